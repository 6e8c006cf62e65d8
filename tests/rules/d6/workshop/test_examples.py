"""The article's worked examples, in its order and with its dice."""

import pytest

from tests.rules.d6.cast import CP, rolls

TEAM = {"by": ["Arnold", "Alix", "Vaurianne"], "leader": "Sara"}
WEEK = 5 * 24


@pytest.fixture
def bugged_dodge(cast):
    cast.work("develop", "dodge", "4D", dice=[14, 9, 17, 13], **TEAM)
    return cast


@pytest.fixture
def knone(cast):
    stats = {"dexterity": "4D", "strength": "4D", "blaster": "6D", "dodge": "6D"}
    cast.do("add", "Rob")
    result = cast.do("build", "Knone", stats, by="Rob", now=True, dice=[1, 25, 2, 2, 2, 1, 25, 2, 1, 3, 1, 3])
    assert [roll.target for roll in rolls(result) if roll.target] == [25, 25, 3, 3]
    return cast


def codes(cast, *stats):
    sheet = cast.show("Knone")
    return [(sheet["attributes"] | sheet["skills"])[stat] for stat in stats]


def test_arnold_fits_dexterity_with_2d_plus_5(cast):
    removal, fitting = cast.ask("hardware", "dexterity", "2D").steps
    assert (removal.roll, removal.against, removal.rolls[0]) == ("2D+5", "3 (Very Easy)", "Time (1D hours)")
    assert (fitting.roll, fitting.against, fitting.rolls[0]) == ("2D+5", "13 (Moderate)", "Time (1D days)")
    odds = {"success": 4 / 9, "failure": 7 / 18, "part_ruined": 1 / 6, "droid_destroyed": 0}
    assert fitting.outcomes == pytest.approx(odds)


@pytest.mark.parametrize(("start", "goal", "cp"), [("2D+2", "3D", 10), ("2D", "3D+1", 45)])
def test_cp_for_an_attribute(cast, start, goal, cp):
    cast.set("R2rien", f"technical={start}")
    cast.work("hardware", "technical", goal, dice=["app", 30, "app", 30])
    assert (cast.r2["attributes"]["technical"], cast.r2["cp"]) == (goal, CP - cp)


def test_mechanical_4d_lifts_piloting_and_not_astrogation(cast):
    cast.work("hardware", "mechanical", "4D", dice=[2, 8, 1, 25])
    assert (cast.r2["skills"]["starship piloting"], cast.r2["skills"]["astrogation"]) == ("4D", "5D")


def test_arnold_ruins_the_part_puts_the_old_one_back_and_finds_dodge_easy(cast):
    result = cast.work("hardware", "dexterity", "2D", dice=[1, "4 6 4", 6, "2 1"])
    assert [roll.total for roll in rolls(result)] == [1, 19, 6, 5]
    assert (cast.r2["attributes"]["dexterity"], cast.r2["faults"]) == ("0D", {"dexterity": "ruined"})
    assert str(rolls(cast.do("roll", "R2rien", "astrogation"))[0].pool) == "5D"

    result = cast.work("hardware", "dexterity", "1D", dice=[8, 15, 7, 8])
    assert [(str(roll.pool), roll.target) for roll in rolls(result)] == [("2D", None), ("2D+5", 8)] * 2
    assert (cast.r2["attributes"]["dexterity"], cast.r2["cp"], cast.spent, cast.spares) == ("1D", CP, 5400, [])
    assert cast.hours == 1 + 6 * 24 + 8 + 7
    assert cast.ask("software", "dodge", "4D").steps[0].against == "8 (Easy)"


def test_an_astrogation_6d_package_takes_9_cp(cast):
    cast.work("software", "astrogation", "6D", dice=[4, 3])
    assert (cast.r2["skills"]["astrogation"], cast.r2["cp"], cast.spent, cast.hours) == ("6D", CP - 9, 2520, 4)


@pytest.mark.parametrize(("command", "shared_by"), [(14, 3), (8, 2)])
def test_sara_leads_dodge_4d_in_the_tables_3d_weeks_not_the_examples_1d(cast, command, shared_by):
    result = cast.work("develop", "dodge", "4D", dice=[command, 12, 17, 13], **TEAM)
    assert [str(roll.pool) for roll in rolls(result)] == ["2D+1", "3D", "4D", "2D+7"]
    assert cast.hours == 12 * WEEK / shared_by


def test_17_against_13_gives_dodge_3d_plus_2_safe_only_when_very_easy(bugged_dodge):
    assert bugged_dodge.r2["skills"]["dodge"] == "3D+2"
    bugged_dodge.do("roll", "R2rien", "dodge", vs="very easy", dice=[1, 9])
    assert not bugged_dodge.r2["shut_down"]
    bugged_dodge.do("roll", "R2rien", "dodge", vs="easy", dice=[1])
    assert bugged_dodge.r2["shut_down"]


def test_the_falling_nut(bugged_dodge):
    check, dodge = rolls(bugged_dodge.do("roll", "R2rien", "dodge", vs="moderate", dice=[6, 14]))
    assert (check.target, dodge.passed) == (3, True)


def test_the_bounty_hunter(bugged_dodge):
    assert len(rolls(bugged_dodge.do("roll", "R2rien", "dodge", vs="16", dice=[4, 16]))) == 2
    assert [roll.target for roll in rolls(bugged_dodge.do("roll", "R2rien", "dodge", vs="16", dice=[3]))] == [4]
    bugged_dodge.refuses("shut down", "roll", "R2rien", "astrogation")
    bugged_dodge.do("restart", "R2rien")
    bugged_dodge.do("roll", "R2rien", "astrogation")


# The example's "more than 3" is read as the table's 2.
@pytest.mark.parametrize(
    ("gm", "code", "debug"), [(12, "4D", None), (15, "4D", 0.5), (16, "3D+2", 1.0), (40, "3D+2", 1.0)]
)
def test_debugging_dodge_takes_the_tables_3_weeks_not_the_examples_6(bugged_dodge, gm, code, debug):
    start, cp = bugged_dodge.hours, bugged_dodge.r2["cp"]
    bugged_dodge.work("debug", "dodge", dice=[gm, 13])
    sheet = bugged_dodge.r2
    assert (sheet["skills"]["dodge"], sheet["bugs"].get("dodge", {}).get("debug")) == (code, debug)
    assert (bugged_dodge.hours - start, sheet["cp"]) == (3 * WEEK, cp)


def test_arnold_writes_astrogation_6d(cast):
    result = cast.work("develop", "astrogation", "6D", dice=[17, 34, "13 cp 3 cp 5"])
    assert [(str(roll.pool), roll.total) for roll in rolls(result)] == [("5D", 17), ("6D", 34), ("2D+5", 21)]
    assert (cast.r2["skills"]["astrogation"], cast.r2["cp"], cast.show("Arnold")["cp"]) == ("5D", CP - 9, 8)
    rewrite, fix = cast.ask("develop", "astrogation", "6D"), cast.ask("debug", "astrogation")
    assert (rewrite.cp, rewrite.steps[0].rolls[0]) == (9, "Time (5D weeks)")
    assert (fix.cp, fix.hours) == (0, 17.5 * WEEK)


def test_vaurianne_teaches_for_126_cp_not_the_examples_114(cast):
    cast.work("teach", "starship piloting", "6D+1", by="Vaurianne")
    assert (cast.r2["skills"]["starship piloting"], cast.r2["cp"], cast.hours) == ("6D+1", CP - 126, 34 * 24)


def test_research_into_computers(cast):
    cast.work("research", "computer programming/repair", "4D+1")
    assert (cast.r2["skills"]["computer programming/repair"], cast.r2["cp"], cast.hours) == ("4D+1", CP - 16, 6)


def test_knone_grows_into_his_parts(knone):
    stats = ("dexterity", "strength", "blaster", "dodge")
    assert codes(knone, *stats) == ["1D"] * 4
    knone.do("prioritize", "Knone", ["strength", "dodge"])
    # Each attribute takes 15 + 30 + 45 CP in all, and each skill 6 + 9 after that.
    for cp, expected in [
        (5, ["1D", "1D+1", "1D", "1D"]),
        (5, ["1D+1"] * 4),
        (170, ["4D"] * 4),
        (2, ["4D", "4D", "4D", "4D+1"]),
        (28, ["4D", "4D", "6D", "6D"]),
    ]:
        knone.do("award", "Knone", cp=cp)
        assert (codes(knone, *stats), knone.show("Knone")["cp"]) == (expected, 0)


def test_knone_takes_perception_on_credit(knone):
    knone.do("prioritize", "Knone", ["dodge"])
    knone.do("award", "Knone", cp=180 + 6 + 9)
    assert codes(knone, "blaster", "dodge") == ["5D", "5D+1"]
    knone.refuses("15 CP", "hardware", "Knone", "perception", "2D", by="Rob")
    knone.rules(cp_on_credit="on")
    knone.do("hardware", "Knone", "perception", "2D", by="Rob", now=True, dice=[1, 3, 1, 13])
    assert codes(knone, "perception") == ["1D"]
    knone.do("award", "Knone", cp=4)
    assert codes(knone, "perception", "blaster") == ["1D", "5D"]
    knone.do("award", "Knone", cp=11)
    assert codes(knone, "perception", "blaster", "dodge") == ["2D", "5D", "5D+1"]
