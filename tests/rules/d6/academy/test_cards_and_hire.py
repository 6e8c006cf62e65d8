"""Walker's two ways to find tasks: skillware cards that may run out, and customers who pay a low rate."""

from itertools import product
from math import prod

import pytest

from tests.dice.reference import reaches, rolled
from tests.rules.d6.academy.school import FAIL, PASS, SKILL
from tests.rules.d6.cast import blockers


@pytest.fixture
def student(school):
    """At 3D+2 a pip takes 24 hours, 12 of them successful: three exercises of 4 hours."""
    school.knows("5D")
    return school


def test_when_the_cards_run_out_the_hours_are_kept_and_more_can_be_bought(student):
    last = student.work("practise", SKILL, cards=4, price=40, dice=[PASS, FAIL, FAIL, PASS]).entries[-1]
    assert "cards have run out" in last.text
    assert (student.code(), student.practised(), student.show()["jobs"]) == ("3D+2", (16, 8), [])
    student.do(**last.retry, price=40, now=True, dice=[PASS])
    assert (student.code(), student.spent) == ("4D", 80)


def test_the_last_card_can_earn_the_pip(student):
    student.work("practise", SKILL, cards=3, dice=[PASS] * 3)
    assert (student.code(), student.days) == ("4D", 2.4)


@pytest.mark.parametrize("cards", [2, 3, 8])
def test_the_quote_gives_the_chance_that_the_cards_last(student, cards):
    each, chance, hours = reaches(rolled(3, 2), 13), 0, 0
    for passes in product((True, False), repeat=cards):
        weight = prod(each if passed else 1 - each for passed in passes)
        wins = [place for place, passed in enumerate(passes, 1) if passed]
        chance += weight * (len(wins) >= 3)
        hours += weight * (max(24, 4 * wins[2]) if len(wins) >= 3 else 4 * cards)
    quote = student.ask("practise", SKILL, cards=cards)
    assert quote.outcomes == pytest.approx({"success": chance, "out_of_cards": 1 - chance})
    assert quote.hours == pytest.approx(hours)


def test_cards_that_make_no_sense(student):
    student.refuses("one pip at a time", "practise", "Musel", SKILL, "4D+1", cards=5)
    student.refuses("own parts", "practise", "Musel", SKILL, cards=5, for_hire=True)


def test_customers_pay_for_the_successful_hours_only(student):
    student.do("set-location", ["student_wage=7"])
    assert "7 credits an hour for 12 hours" in student.ask("practise", SKILL, for_hire=True).notes[0]
    student.work("practise", SKILL, for_hire=True, dice=[FAIL, PASS, FAIL, PASS, PASS])
    assert (student.code(), student.musel["credits"], student.spent) == ("4D", 7 * 12, 0)
    student.do("take-back", "1")
    assert (student.code(), student.musel["credits"]) == ("3D+2", 0)


def test_a_long_task_pays_no_more_than_the_hours_that_the_pip_needs(student):
    student.work("practise", SKILL, for_hire=True, exercise_hours=500, dice=[PASS])
    assert student.musel["credits"] == 5 * 12


def test_some_places_hire_no_students(student):
    student.do("set-location", ["student_wage=0"])
    assert blockers(student.ask("practise", SKILL, for_hire=True)) == ["no_customers"]
    assert blockers(student.ask("practise", SKILL)) == []
