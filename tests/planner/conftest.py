import pytest

from droidbay.planner.planner import answer
from droidbay.planner.questions import PlanQuestion


@pytest.fixture
def bay(party):
    """An R2, a good mechanic and a pilot, with no specialist at hand."""
    party.do("award", credits=24_525)
    party.do("buy", "R2", name="R2")
    party.do("add", "Tavi", {"dexterity": "3D", "technical": "4D", "droid repair": "6D", "droid programming": "5D"})
    party.do("award", "R2", cp=60)
    party.do("set-location", {"specialists": "none"})
    return party


@pytest.fixture
def ask():
    def ask(party, *goals, name="R2", no_risk=True, **fields):
        snapshot = party.campaign.read()
        question = PlanQuestion(name=name, goals=goals, no_risk=no_risk, **fields)
        return answer(snapshot.ruleset, snapshot.world, question)

    return ask
