import pytest

from droidbay.dice.codes import DieCode
from droidbay.refusals import Refusal
from droidbay.rules.d6.routes import routes


def ways(cast, stat, code, under=None):
    return routes(cast.campaign.read().world, "R2rien", stat, DieCode.parse(code), under)


def test_every_way_to_a_skill(cast):
    found = {(way.name, way.who): (way.quote.credits, way.quote.cp) for way in ways(cast, "starship piloting", "4D")}
    assert found["Buy a package", "Vaurianne"] == (1125, 6)
    assert found["Buy a package", "6D specialist"] == (1225, 6)
    assert found["Write it", "Vaurianne"] == (0, 6)
    assert found["Teach it", "Vaurianne"] == (0, 27)
    assert found["Teach it", "6D specialist"] == (600, 27)
    assert found["Research it", "by itself"] == (0, 36)
    assert found["Fit Mechanical 4D", "Vaurianne"] == (22_500, 75)


@pytest.mark.parametrize(("stat", "code"), [("dexterity", "3D"), ("dodge", "2D")])
def test_each_route_is_an_action_with_the_same_quote(cast, stat, code):
    for way in ways(cast, stat, code):
        assert cast.quote(**way.action).digest == way.quote.digest


def test_a_closed_route_says_why(cast):
    closed = {way.name: way.closed.message for way in ways(cast, "astrogation", "8D") if way.closed}
    assert closed.keys() == {"Teach it", "Research it"}
    assert "7D" in closed["Research it"]


def test_debugging_is_a_route_to_the_code_aimed_at(cast):
    cast.work("develop", "dodge", "4D", dice=[3, 17, 13])
    assert {way.quote.cp for way in ways(cast, "dodge", "4D") if way.name == "Debug it"} == {0}
    assert "Debug it" not in {way.name for way in ways(cast, "dodge", "4D+1")}


def test_a_free_worker_is_offered_beside_a_better_busy_one(cast):
    cast.do("develop", "R2rien", "search", "4D", by="Vaurianne")
    assert {"Arnold", "Vaurianne"} <= {way.who for way in ways(cast, "dexterity", "2D")}


def test_a_skill_of_ones_own_is_not_taken_for_an_abbreviation(cast):
    assert ways(cast, "astro", "2D", under="knowledge")[0].quote.title == "R2rien's Astro 2D package"


@pytest.mark.parametrize(
    ("stat", "code", "cause"), [("dex", "6D", "5D"), ("dodge", "13D", "12D"), ("astrogation", "4D", "already")]
)
def test_a_goal_with_no_route(cast, stat, code, cause):
    with pytest.raises(Refusal, match=cause):
        ways(cast, stat, code)


def test_preparing_is_offered_only_where_it_helps(cast):
    assert "Vaurianne, prepared" not in {way.who for way in ways(cast, "dodge", "2D") if way.name == "Buy a package"}
    assert "Vaurianne, prepared" in {way.who for way in ways(cast, "dexterity", "2D")}
