import pytest

from tests.dice.reference import reaches, rolled
from tests.rules.d6.cast import CP, rolls

EVERYTHING_CHANGED = {
    "wild_one": "add",
    "very_easy": 5,
    "easy": 10,
    "moderate": 15,
    "one_skill": "on",
    "cp_on_credit": "on",
    "worst_fitting": "severely damaged",
    "quick_pips": "starting at 4D",
    "flat_skill_prices": "on",
    "hours_per_day": 30,
    "days_per_week": 7,
}


@pytest.mark.parametrize(("wild", "total"), [("drop", 2), ("add", 8), ("complication", 8)])
def test_the_wild_1(cast, wild, total):
    cast.rules(wild_one=wild)
    result = cast.do("roll", "Arnold", "astrogation", vs="8", dice=["2 5 1"])
    assert (rolls(result)[0].total, "complication" in result.entries[0].text) == (total, wild == "complication")
    assert cast.quote("roll", "Arnold", "astrogation", vs="8").chance == pytest.approx(reaches(rolled(3, 0, wild), 8))


def test_difficulty_numbers(cast):
    cast.rules(moderate=15)
    assert cast.ask("hardware", "dexterity", "2D").steps[1].against == "15 (Moderate)"


@pytest.mark.parametrize(("calendar", "week", "month"), [("galactic", 5, 35), ("earth", 7, 30)])
def test_calendars(cast, calendar, week, month):
    cast.do("set-rules", calendar=calendar)
    assert [cast.ask("develop", "dodge", code).days for code in ("6D+2", "7D")] == [19.5 * week, 3.5 * month]


@pytest.mark.parametrize(
    ("kind", "what", "fields"),
    [
        ("hardware", ("dexterity", "3D"), {"by": ["Arnold", "Alix"]}),
        ("software", ("blaster: rifle", "4D"), {"by": "Arnold"}),
        ("develop", ("dodge", "4D"), {"by": ["Arnold", "Vaurianne"]}),
        ("teach", ("starship piloting", "5D"), {"by": "Vaurianne"}),
    ],
)
def test_a_change_never_alters_a_job_under_way(cast, kind, what, fields):
    def outcome(seed):
        result = cast.do("wait", seed=seed)
        seen = rolls(result), cast.r2, cast.hours, cast.spent
        cast.do("undo")
        return seen

    cast.do(kind, "R2rien", *what, **fields)
    before = [outcome(seed) for seed in range(4)]
    cast.rules(**EVERYTHING_CHANGED)
    assert [outcome(seed) for seed in range(4)] == before


def test_a_fitting_keeps_its_wild_die_and_its_worst_outcome(cast):
    cast.do("hardware", "R2rien", "dexterity", "3D", by="Arnold", dice=[1])
    cast.rules(**EVERYTHING_CHANGED)
    cast.do("wait", dice=[3, 2, "6 1"])
    assert (cast.r2["damage"], cast.r2["cp"], cast.hours) == ("destroyed", CP, 49)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("wild_one=never", "Wild one"), ("easy=20", "higher"), ("resale_percent=101", "100"), ("colour=red", "colour")],
)
def test_bad_settings(cast, setting, cause):
    cast.refuses(cause, "set-rules", [setting])
