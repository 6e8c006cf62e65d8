"""The article's two tables, as printed and as played."""

import pytest

from droidbay.rules.d6.academy.tables import advice_bonus
from droidbay.rules.d6.house_rules import D6Rules
from droidbay.rules.d6.reference import references
from tests.rules.d6.academy.school import SKILL
from tests.rules.d6.cast import blockers, rolls

ADVICE = [
    # The margins, the bonus, and Musel's 3D+2 with it.
    (-13, -1, "1D", "4D+2"),
    (0, 5, "1D+1", "5D"),
    (6, 10, "1D+2", "5D+1"),
    (11, 15, "2D", "5D+2"),
    (16, 20, "2D+1", "6D"),
    (21, 25, "2D+2", "6D+1"),
    (26, 200, "3D", "6D+2"),
]
PRACTICE = [
    # Dice, level, an exercise's number, the easiest task that counts, hours.
    (1, "Easy", 8, 6, 8),
    (2, "Moderate", 13, 11, 16),
    (3, "Moderate", 13, 11, 24),
    (4, "Difficult", 18, 16, 32),
    (5, "Difficult", 18, 16, 40),
    (6, "Very Difficult", 25, 21, 48),
    (7, "Very Difficult", 25, 21, 56),
    (8, "Heroic", 35, 31, 64),
    (9, "Heroic+4", 39, 39, 72),
    (10, "Heroic+8", 43, 43, 80),
    (12, "Heroic+16", 51, 51, 96),
]


@pytest.mark.parametrize(("low", "high", "bonus", "pool"), ADVICE)
def test_a_row_of_the_advice_table(school, low, high, bonus, pool):
    assert {str(advice_bonus(margin)) for margin in range(low, high + 1)} == {bonus}
    for margin in (low, high):
        result = school.do("roll", "Musel", SKILL, vs="14", adviser="Danyul", dice=[14 + margin, 14])
        assert str(rolls(result)[-1].pool) == pool


@pytest.mark.parametrize(("dice", "level", "number", "easiest", "hours"), PRACTICE)
def test_a_row_of_the_practice_table(school, dice, level, number, easiest, hours):
    for code in (f"{dice}D", f"{dice}D+2"):
        school.knows("14D", code)
        practice = school.subject().practice
        assert (practice.difficulty, practice.hours_needed, practice.successful_needed) == (level, hours, hours / 2)
        assert school.ask("practise", SKILL).steps[0].against.split()[0] == str(number)
        assert blockers(school.ask("log-practice", SKILL, hours=1, difficulty=str(easiest - 1))) == ["too_easy"]
    school.task(hours / 2 - 0.5, easiest)
    school.task(hours / 2 + 0.5, easiest, failed=True)
    assert school.code() == f"{dice}D+2"
    school.task(0.5, easiest)
    assert school.code() == f"{dice + 1}D"


def test_exercises_use_the_campaigns_numbers(school):
    school.rules(moderate=11, heroic=40)
    school.knows("14D")
    assert school.ask("practise", SKILL).steps[0].against == "11 (Moderate)"
    school.knows("14D", "10D")
    assert school.ask("practise", SKILL).steps[0].against == "48 (Heroic)"


@pytest.mark.parametrize(
    ("rules", "name", "row"),
    [
        ({}, "Study", ["3D", "3", "60", "48", "30"]),
        ({"scholar_price": "specialization", "quick_university": False}, "Study", ["3D", "2", "40", "40", "20"]),
        ({}, "Training", ["4D", "4 CP, 7 days", "2 CP, 7 days", "8 CP, 21 days", "40 CP, 210 days"]),
        (
            {"training_times": "R&E"},
            "Training",
            ["2D", "2 CP, 2 days", "1 CP, 1 day", "4 CP, 20 days", "20 CP, 100 days"],
        ),
    ],
)
def test_the_tables_to_look_up_follow_the_house_rules(rules, name, row):
    assert row in next(table.rows for table in references(D6Rules(**rules)) if table.name == name)
