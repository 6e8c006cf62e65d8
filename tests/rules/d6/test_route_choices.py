"""Who is offered for each route, and where a route stops being offered."""

import pytest

from droidbay.dice.codes import DieCode
from droidbay.rules.d6.routes import routes
from tests.rules.d6.cast import JOINT


def offered(party, name, stat, code, who="R2"):
    found = routes(party.campaign.read().world, who, stat, DieCode.parse(code))
    return [route.who for route in found if route.name.startswith(name)]


@pytest.fixture
def pair(party):
    party.do("add", "R2", {"dodge": "3D"}, is_droid=True, cp=500)
    party.do("add", "Ace", {JOINT: "5D", "dodge": "4D", "command": "3D"})
    party.do("add", "Bee", {JOINT: "4D", "dodge": "5D"})
    return party


def test_the_best_worker_is_offered_once_and_the_better_commander_leads_the_pair(pair):
    assert offered(pair, "Write it", "dodge", "4D")[:2] == ["Ace", "Ace and Bee, led by Ace"]


@pytest.mark.parametrize(("command", "leader"), [("1D+2", "Ace"), ("2D+1", "Cy")])
def test_a_commander_who_works_too_counts_1d_less_than_one_who_only_leads(pair, command, leader):
    pair.do("add", "Cy", {"command": command, "perception": "1D", "technical": "1D"})
    teams = [who for who in offered(pair, "Fit hardware", "dexterity", "3D") if "led by" in who]
    assert teams == [f"Ace and Bee, led by {leader}"]


def test_an_organic_teacher_is_offered_before_a_droid_and_then_a_specialist(pair):
    pair.do("add", "Tutor", {"dodge": "5D"}, is_droid=True)
    assert offered(pair, "Teach it", "dodge", "5D") == ["Bee", "Tutor", "6D specialist"]


@pytest.mark.parametrize(("code", "grade"), [("6D", "6D"), ("6D+1", "10D")])
def test_with_no_teacher_good_enough_only_the_best_is_shown(pair, code, grade):
    pair.do("add", "Tutor", {"dodge": "4D+2"}, is_droid=True)
    assert offered(pair, "Teach it", "dodge", code) == ["Bee", f"{grade} specialist"]


def test_hardware_is_a_route_to_a_higher_skill_up_to_5d_2(pair):
    pair.do("set", "R2", {"dodge bugs": "1"})
    codes = ("3D", "3D+1", "5D+2", "6D")
    assert [bool(offered(pair, "Fit Dexterity", "dodge", code)) for code in codes] == [False, True, True, False]


@pytest.mark.parametrize(("code", "grades"), [("2D+2", 1), ("3D", 2), ("4D+2", 2), ("5D", 3)])
def test_specialists_are_offered_up_to_the_first_who_needs_no_roll(pair, code, grades):
    hired = [who for who in offered(pair, "Fit hardware", "dexterity", code) if "specialist" in who]
    assert hired == ["6D specialist", "10D specialist", "12D specialist"][:grades]


def test_the_better_of_two_scholars_is_offered_as_adviser(pair):
    pair.do("set", "Bee", {"scholar: droid repair": "6D"})
    pair.do("add", "Cy", {"scholar: droid repair": "5D"})
    assert [who for who in offered(pair, "Fit", "dexterity", "3D") if "advised" in who] == ["Ace, advised by Bee"]


@pytest.mark.parametrize(("cp", "spare"), [(2, False), (3, True)])
def test_saving_days_is_offered_only_with_cp_to_spare(pair, cp, spare):
    pair.do("add", "Cy", cp=cp)
    assert any("save days" in who for who in offered(pair, "Train it", "dodge", "2D+1", "Cy")) == spare


def test_a_free_teacher_is_offered_before_one_in_the_workshop(pair):
    pair.do("add", "Cy", cp=9)
    pair.do("develop", "R2", "search", "4D", by="Bee")
    assert {"with Ace", "with Bee"} & set(offered(pair, "Train it", "dodge", "2D+1", "Cy")) == {"with Ace"}


def test_with_the_best_worker_busy_only_the_free_one_prepares_or_teaches(pair):
    pair.do("set", "Ace", {"dodge": "5D"})
    pair.do("set", "R2", {"dexterity attempts": "3"})
    pair.do("develop", "R2", "search", "4D", by="Ace")
    assert [who for who in offered(pair, "Buy", "dodge", "4D") if "prepared" in who] == ["Bee, prepared"]
    assert offered(pair, "Teach it", "dodge", "4D") == ["Bee", "6D specialist"]


def test_one_team_is_offered_though_a_likelier_one_is_busy(pair):
    pair.do("set", "Ace", {"command": "9D"})
    for name in ("Cy", "Di"):
        pair.do("add", name, {JOINT: "3D+2"})
    pair.do("develop", "R2", "search", "4D", by="Di")
    assert len([who for who in offered(pair, "Fit hardware", "dexterity", "4D") if "led by" in who]) == 1
