from math import sqrt
from random import Random

import pytest

from droidbay.dice.sources import Dice
from droidbay.planner.planner import answer
from droidbay.planner.questions import PlanQuestion
from tests.planner.playing import Game

DROID = {"kind": "add", "name": "Pupil", "is_droid": True, "stats": {"dexterity": "2D"}}
FITTER = {"technical": "2D+2", "dexterity": "3D", "perception": "1D", "strength": "1D"}
CODER = {"technical": "2D", "droid programming": "3D", "dexterity": "2D", "command": "4D"}
STUDENT = {"knowledge": "3D", "technical": "2D+2", "strength": "3D+1"}
CLASSIC = [
    {"kind": "classic.buy", "model": "Pathfinder", "name": "Pupil"},
    {"kind": "classic.add", "name": "Dessa", "scores": "10,10,11,10,10,10", "skill": {"repair": 1}, "hit_points": 5},
]


def add(name, stats):
    return {"kind": "add", "name": name, "stats": stats}


# Each has its campaign, its question, and how the planner should come by the figures.
SCENES = {
    "ruined parts": (
        [DROID, add("Arnold", FITTER)],
        {"goals": {"dexterity": "3D"}, "best": "time", "credits": 26_000, "days": 25},
        "simulation",
    ),
    "bugs": (
        [DROID, add("Musel", CODER), add("Tavi", CODER)],
        {"goals": {"dodge": "3D+1"}, "best": "credits", "cp": 6, "days": 40},
        "exact",
    ),
    "a whole refit": (
        [DROID, add("Arnold", FITTER)],
        {"goals": {"dexterity": "2D+2", "perception": "2D", "dodge": "4D", "search": "3D"}, "best": "time", "days": 30},
        "simulation",
    ),
    "study and an attribute": (
        [add("Pupil", STUDENT)],
        {"goals": {"security": "3D+1", "strength": "3D+2"}, "best": "cp", "cp": 50, "days": 150},
        "exact",
    ),
    "classic": (CLASSIC, {"part": ["tracked"], "goals": {"sneak": "2"}, "best": "credits", "credits": 300}, "exact"),
}


def planned(scene):
    steps, asked, _ = SCENES[scene]
    game = Game("classic" if scene == "classic" else "d6")
    game.do({"kind": "award", "credits": 10**7})
    for step in steps:
        game.do(step)
    question = PlanQuestion(name="Pupil", no_specialists=True, **asked)
    return game.fund("Pupil"), question, answer(game.ruleset, game.world, question).plans[0]


def playthrough(start, plan, dice):
    """Its fate, credits, CP and days, taking the journal's advice after each failure."""
    game, fate = start.copy(), "done"
    for step in plan.steps:
        for _ in range(50):
            if (entry := game.do(step, dice)).tone != "bad" or not (step := entry.retry):
                break
        if entry.tone == "bad":
            fate = "destroyed" if getattr(game.who("Pupil"), "damage", "") == "destroyed" else "given up"
            break
    credits, cp = start.world.purse.credits - game.world.purse.credits, start.who("Pupil").cp - game.who("Pupil").cp
    return fate, {"credits": credits, "cp": cp, "days": (game.world.now - start.world.now) / game.world.rules.day}


@pytest.mark.parametrize("runs", [60, pytest.param(2500, marks=pytest.mark.soak)])
@pytest.mark.parametrize("scene", SCENES)
def test_risk_agrees_with_real_playthroughs(scene, runs):
    game, question, plan = planned(scene)
    risk, dice = plan.risk, Dice(Random(1))
    played = [playthrough(game, plan, dice) for _ in range(runs)]
    done = [spent for fate, spent in played if fate == "done"]

    def errors(chance, among=runs, exact=False):
        """Four standard errors, and one run for the coarseness of a count."""
        return (
            4 * sqrt(chance * (1 - chance) * (1 / among + (0 if exact or not risk.runs else 1 / risk.runs))) + 1 / among
        )

    def agrees(count, chance, exact=False):
        assert count / runs == pytest.approx(chance, abs=errors(chance, exact=exact))

    assert risk.method == SCENES[scene][2]
    limits = {name: limit for name in ("credits", "cp", "days") if (limit := getattr(question, name)) is not None}
    agrees(sum(all(spent[name] <= limit for name, limit in limits.items()) for spent in done), risk.within_limits)
    assert 0.05 < risk.within_limits < 0.95
    agrees(len(done), risk.finishes, exact=True)
    agrees(sum(fate == "destroyed" for fate, _ in played), risk.droid_destroyed, exact=True)
    for point in risk.done_by[::6]:
        agrees(sum(spent["days"] <= point.day + 1e-6 for spent in done), point.chance)
    for name in ("credits", "days"):
        for share, figure in ((0.5, getattr(risk, f"median_{name}")), (0.9, getattr(risk, f"p90_{name}"))):
            under, up_to = (sum(spent[name] < figure + edge for spent in done) / len(done) for edge in (-1e-6, 1e-6))
            assert under - errors(share, len(done)) <= share <= up_to + errors(share, len(done))


def test_a_package_that_may_fail_is_bought_again():
    """1D against 3 passes 4 times in 6, and a 2D package costs 270."""
    game = Game()
    game.do(DROID)
    game.do(add("Arnold", {"technical": "1D"}))
    question = PlanQuestion(name="Pupil", goals={"search": "2D"}, no_specialists=True, credits=540, cp=3, best="time")
    (plan,) = answer(game.ruleset, game.world, question).plans
    risk = plan.risk
    assert (plan.credits, plan.chance, risk.method, risk.margin) == (270, pytest.approx(2 / 3), "exact", 0)
    assert (risk.within_limits, risk.median_credits, risk.p90_credits) == (pytest.approx(8 / 9), 270, 810)
    assert (risk.droid_destroyed, risk.finishes) == (0, pytest.approx(1))


def test_a_spare_that_cannot_be_bought_again_is_the_only_try():
    game = Game()
    for step in (DROID, add("Arnold", {"technical": "1D"}), {"kind": "award", "credits": 270}):
        game.do(step)
    game.do({"kind": "buy-part", "stat": "search", "code": "2D"})
    game.do({"kind": "set-location", "settings": {"availability": "0", "specialists": "none"}})
    (plan,) = answer(game.ruleset, game.world, PlanQuestion(name="Pupil", goals={"search": "2D"}, best="time")).plans
    assert (plan.credits, plan.risk.finishes) == (0, pytest.approx(2 / 3))


def test_a_simulation_is_seeded_and_gives_its_margin():
    first, second = (planned("a whole refit")[2].risk for _ in range(2))
    chance = first.within_limits
    assert (first == second, first.runs) == (True, 5000)
    assert first.margin == pytest.approx(1.96 * sqrt(chance * (1 - chance) / 5000), rel=0.02)
