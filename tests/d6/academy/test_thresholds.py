"""Which subject counts, and what training and a cancelled exercise leave alone."""

import pytest

from tests.d6.academy.school import SKILL, SUBJECT
from tests.d6.cast import JOINT, blockers


def test_of_two_subjects_for_a_skill_the_higher_counts(school):
    school.set("Musel", f"{SUBJECT}=3D", f"scholar: {JOINT}=5D")
    assert blockers(school.ask("practise", SKILL, "5D")) == []


def test_training_an_attribute_holds_its_own_skills_and_no_others(school):
    school.set("Musel", "dodge=3D")
    school.do("train", "Musel", "technical")
    held = ["under_way" in blockers(school.ask("train", skill)) for skill in (SKILL, "dodge")]
    assert held == [True, False]


def test_practice_cancelled_before_it_starts_records_no_hours(school):
    school.knows("4D")
    school.do("practise", "Musel", SKILL)
    assert "stands at" not in school.do("cancel", "1").entries[0].text
    assert school.practised() == (0, 0)


def test_training_does_not_lower_an_attribute_that_the_gm_has_raised_since(school):
    school.do("train", "Musel", "technical")
    school.set("Musel", "technical=4D")
    school.do("wait", dice=[20, 10])
    assert (school.musel["attributes"]["technical"], school.code()) == ("4D", "3D+2")


@pytest.mark.parametrize(("kind", "code"), [("practise", "3D+2"), ("train", "3D+2"), ("study", "4D")])
def test_the_code_that_one_has_is_no_goal(school, kind, code):
    school.knows("4D")
    school.refuses("already has", kind, "Musel", SKILL, code)
