import pytest

from tests.dice.reference import reaches, rolled
from tests.rules.d6.cast import CP, blockers, rolls

DEX = ("hardware", "dexterity", "2D")
OLD, NEW = "Dexterity 1D hardware", "Dexterity 2D hardware"


def said(result):
    return " ".join(entry.text for entry in result.entries)


@pytest.mark.parametrize(
    ("total", "code", "fault", "damage", "spares"),
    [
        (18, "2D", None, "none", [OLD]),
        (17, "0D", "missing", "none", [OLD, NEW]),
        (9, "0D", "missing", "none", [OLD, NEW]),
        (8, "0D", "ruined", "none", [OLD]),
        (6, "0D", "ruined", "none", [OLD]),
        (5, "0D", "ruined", "destroyed", [OLD]),
    ],
)
def test_the_four_outcomes_against_18(cast, total, code, fault, damage, spares):
    cast.work(*DEX, difficulty=18, dice=[1, 3, 1, total])
    sheet = cast.r2
    assert (sheet["attributes"]["dexterity"], sheet["faults"].get("dexterity")) == (code, fault)
    assert (sheet["damage"], cast.spares, sheet["cp"]) == (damage, spares, CP - 15 * (total == 18))


@pytest.mark.parametrize(("total", "fault"), [(11, "loose"), (5, "ruined")])
def test_a_failed_removal_stops_the_job_and_keeps_the_new_part(cast, total, fault):
    cast.work(*DEX, removal_difficulty=12, dice=[1, total])
    assert (cast.r2["attributes"]["dexterity"], cast.r2["faults"]) == ("0D", {"dexterity": fault})
    assert (cast.spares, cast.r2["cp"]) == ([NEW], CP)
    cast.work(*DEX, dice=[1, 3, 1, 13])
    assert (cast.spent, cast.spares) == (5400, [OLD] if fault == "loose" else [])


@pytest.mark.parametrize("worst", ["destroyed", "severely damaged"])
def test_the_worst_outcome_is_warned_of_with_its_chance(cast, worst):
    cast.rules(worst_fitting=worst)
    # 2D+5 is under 6 only on a wild 1.
    assert cast.ask("hardware", "dexterity", "3D").danger == f"The chance that R2rien is {worst} is 16.7%."
    assert cast.ask(*DEX).danger is None
    cast.work("hardware", "dexterity", "3D", dice=[1, 3, 2, "6 1"])
    assert cast.r2["damage"] == worst


def test_destruction_ends_all_work_on_the_droid(cast):
    cast.do("develop", "R2rien", "search", "4D", by="Alix")
    cast.work(*DEX, dice=[1, 0])
    assert cast.show()["jobs"] == []
    cast.refuses("destroyed", "repair", "R2rien", by="Arnold")


def test_the_attribute_is_0d_on_the_bench_and_skills_keep_their_codes(cast):
    cast.do("hardware", "R2rien", "mechanical", "3D", by="Arnold", dice=[2])
    cast.do("wait", "2h", dice=[8, 7])
    assert [cast.quote("roll", "R2rien", skill).steps[0].roll for skill in ("sensors", "astrogation")] == ["0D", "5D"]
    assert blockers(cast.ask("research", "dodge", "2D")) == ["busy"]


def test_the_bonus_follows_the_attribute_being_fitted(cast):
    assert [step.roll for step in cast.ask("hardware", "strength", "2D").steps] == ["2D+4", "2D+4"]


@pytest.mark.parametrize(("line", "hours"), [("none", 8 * 24), ("comparable", 11.5), ("own", 11.5 / 3)])
def test_assembly_lines(cast, line, hours):
    assert cast.ask("hardware", "technical", "3D+1", assembly_line=line).steps[1].hours == pytest.approx(hours)
    cast.do("set-location", {"assembly_line": line})
    assert cast.ask("hardware", "technical", "3D+1").steps[1].hours == pytest.approx(hours)


def test_one_upgrade_is_one_attempt_however_many_rolls_it_took(cast):
    cast.work(*DEX, dice=[1, 3, 1, 12])
    cast.work(*DEX, dice=[1, 12])
    cast.work(*DEX, dice=[1, 13])
    assert (cast.r2["attempts"], cast.spent) == ({"dexterity": 1}, 5400)
    cast.work("hardware", "dexterity", "2D+1", dice=[2, 8, 2, 13])
    assert cast.ask("software", "dodge", "4D").steps[0].against == "13 (Moderate)"
    assert cast.ask("software", "search", "4D").steps[0].against == "3 (Very Easy)"


def test_a_specialist_is_paid_for_the_mean_time_and_makes_no_attempt(cast):
    cast.work(*DEX, specialist="6D", dice=[6, 6])
    # 3.5 hours and 3.5 days round up to 4 days.
    assert (cast.spent, cast.hours, cast.r2["attempts"]) == (5400 + 400, 6 + 6 * 24, {})


@pytest.mark.parametrize(
    ("grade", "code", "roll"),
    [("6D", "2D+2", None), ("6D", "3D", "6D"), ("10D", "4D+2", None), ("10D", "5D", "10D"), ("12D", "5D+2", None)],
)
def test_what_a_specialist_must_roll_for(cast, grade, code, roll):
    assert cast.ask("hardware", "dexterity", code, specialist=grade).steps[1].roll == roll


def test_refitting_a_code_already_paid_for_is_free(cast):
    cast.work("hardware", "technical", "1D", specialist="6D")
    assert cast.r2["attributes"]["technical"] == "1D"
    back = cast.ask("hardware", "technical", "2D")
    assert (back.cp, back.credits, cast.ask("hardware", "technical", "2D+1").cp) == (0, 0, 10)


def test_stock_past_the_limits_is_legal_but_upgrades_are_capped(cast):
    cast.do("add", "Lifter", {"strength": "8D", "lifting": "15D"}, is_droid=True)
    cast.do("award", credits=10_000)
    cast.do("hardware", "Lifter", "strength", "2D", specialist="12D", now=True)
    cast.do("hardware", "Lifter", "strength", "8D", specialist="12D", now=True)
    assert cast.show("Lifter")["attributes"]["strength"] == "8D"
    cast.refuses(r"5D\+2", "hardware", "Lifter", "strength", "8D+1", specialist="12D")


@pytest.mark.parametrize(("pace", "roll", "hours"), [("prepare", "3D+5", 2 * 28), ("rush", "1D+5", 28 / 2)])
def test_preparing_and_rushing(cast, pace, roll, hours):
    result = cast.work(*DEX, dice=[4, 3, 1, 13], **{pace: True})
    assert (str(rolls(result)[-1].pool), cast.hours) == (roll, hours)
    assert cast.ask("hardware", "strength", "2D", specialist="6D", **{pace: True}).hours == 3.5 + 84


def test_a_team_adds_dice_to_its_best_worker(cast):
    team = {"by": ["Arnold", "Vaurianne"], "leader": "Sara"}
    # They average 3D, so Easy co-ordinates both. Vaurianne's 3D+4 is the better roll.
    led = reaches(rolled(2, 1), 8)
    chance = led * reaches(rolled(4, 4), 13) + (1 - led) * reaches(rolled(3, 4), 13)
    assert cast.ask(*DEX, **team).steps[1].chance == pytest.approx(chance)
    result = cast.work(*DEX, dice=[1, 7, 3, 1, 8, 13], **team)
    assert [str(roll.pool) for roll in rolls(result) if roll.target] == ["3D+4", "4D+4"]


def test_cp_and_force_points_on_a_fitting(cast):
    result = cast.work(*DEX, dice=[1, "fp 24", 1, "9 cp 4"])
    assert (str(rolls(result)[1].pool), cast.r2["attributes"]["dexterity"]) == ("5D+4", "2D")
    assert (cast.show("Arnold")["cp"], cast.show("Arnold")["force_points"]) == (9, 0)


def test_the_gm_sets_the_number_and_cp_follow_a_roll_that_is_due(cast):
    cast.do("hardware", "R2rien", "dexterity", "2D", by="Arnold", now=True, dice=[1, 3, 1], stop_for="checks")
    cast.do("settle", difficulty=15, dice=[13], stop_for="checks")
    cast.do("settle", add_cp=True, dice=[2], stop_for="checks")
    assert (cast.r2["attributes"]["dexterity"], cast.show("Arnold")["cp"]) == ("2D", 9)


def test_the_fitter_with_the_higher_mean_rolls_for_a_team(cast):
    # 3D+4 averages 14.5, and 4D+1 averages 15.
    cast.do("add", "Nimble", {"droid repair": "3D", "dexterity": "4D"})
    cast.do("add", "Skilled", {"droid repair": "4D", "dexterity": "1D"})
    reasons = cast.ask("hardware", "dexterity", "2D", by=["Nimble", "Skilled"]).steps[-1].reasons
    assert "+1 for Skilled's Dexterity 1D" in reasons


def test_a_specialist_has_no_cp_to_add(cast):
    what = ("hardware", "R2rien", "dexterity", "3D")
    cast.refuses("can take no CP", *what, specialist="6D", now=True, dice=[1, 2, "17 cp 3"])


def test_new_hardware_tells_only_of_the_skills_that_it_lifts(cast):
    assert "It lifts Starship piloting to 4D." in said(cast.work("hardware", "mechanical", "4D", specialist="10D"))
