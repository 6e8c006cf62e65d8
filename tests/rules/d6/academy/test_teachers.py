"""Who may teach, and Part 4: a scholar as teacher."""

import pytest

from tests.rules.d6.academy.school import CP, FAIL, PASS, SKILL, SUBJECT
from tests.rules.d6.cast import blockers, rolls


def test_a_teacher_needs_the_new_code(school):
    assert blockers(school.ask("train", SKILL, "5D", by="Tavi")) == []
    assert blockers(school.ask("train", SKILL, "5D+1", by="Tavi")) == ["teacher"]
    assert blockers(school.ask("train", "technical", by="Tavi")) == ["teacher"]
    school.set("Tavi", "technical=3D+1")
    assert blockers(school.ask("train", "technical", by="Tavi")) == []


@pytest.mark.parametrize(("theory", "blocked"), [("6D", []), ("5D+2", ["teacher"])])
def test_a_scholar_must_be_2d_past_the_goal(school, theory, blocked):
    school.set("Danyul", f"{SUBJECT}={theory}")
    assert blockers(school.ask("train", SKILL, "4D", by="Danyul")) == blocked


@pytest.mark.parametrize("skill", ["blaster", "medicine"])
def test_a_scholar_teaches_only_what_can_be_practised(school, skill):
    school.set("Danyul", f"scholar: {skill}=10D")
    assert blockers(school.ask("train", skill, by="Danyul")) == ["teacher"]


def test_knowledge_alone_makes_no_teacher(school):
    school.set("Danyul", f"{SUBJECT}=none", "knowledge=7D", "scholar=10D")
    assert blockers(school.ask("train", SKILL, by="Danyul")) == ["teacher"]


def test_nobody_teaches_himself(school):
    school.knows("10D")
    assert blockers(school.ask("train", SKILL, by="Musel")) == ["teacher"]
    assert blockers(school.ask("practise", SKILL, by="Musel")) == ["teacher"]


@pytest.mark.parametrize("teacher", ["Tavi", "Danyul"])
def test_a_teacher_is_busy(school, teacher):
    school.do("train", "Musel", SKILL, by=teacher)
    assert blockers(school.quote("software", "ASP", "search", "2D", by=teacher)) == ["busy"]


@pytest.mark.parametrize(
    ("edition", "start", "fields", "exercises", "days", "cp"),
    [
        ("2E", "3D+2", {}, 3, 3, 3),
        ("2E", "5D", {}, 5, 7, 5),
        # No CP are taken for days that Part 3's 40 hours would fill anyway.
        ("2E", "5D", {"extra_cp": 6}, 5, 4, 5 + 3),
        ("R&E", "5D", {}, 5, 5, 5),
        ("R&E", "3D+2", {"used": True}, 3, 2.4, 3),
    ],
)
def test_under_a_scholar_the_longer_time_holds(school, edition, start, fields, exercises, days, cp):
    school.rules(training_times=edition)
    school.set("Musel", f"{SKILL}={start}")
    school.work("train", SKILL, by="Danyul", dice=[PASS] * exercises, **fields)
    assert (school.code(), school.days, school.musel["cp"]) == ({"3D+2": "4D", "5D": "5D+1"}[start], days, CP - cp)


def test_the_successful_hours_are_needed_too(school):
    school.work("train", SKILL, by="Danyul", dice=[PASS, PASS, *[FAIL] * 7, PASS])
    assert (school.code(), school.days, school.musel["cp"]) == ("4D", 4, CP - 3)


def test_a_scholars_pupil_may_prepare_and_take_advice(school):
    # Two exercises of 8 hours give the 12 successful ones.
    result = school.work("train", SKILL, by="Danyul", adviser="Danyul", dice=[39, PASS, 13, PASS])
    assert [str(roll.pool) for roll in rolls(result)] == ["10D", "6D+2", "10D", "5D"]
    assert (school.code(), school.days) == ("4D", 3)
    assert school.ask("train", SKILL, by="Danyul", prepare=True).steps[0].roll == "5D"
    school.refuses("Only training under a scholar", "train", "Musel", SKILL, by="Tavi", prepare=True)


def test_a_scholar_who_has_the_skill_teaches_by_it(school):
    school.set("Danyul", f"{SKILL}=4D")
    result = school.work("train", SKILL, by="Danyul")
    assert (rolls(result), school.code(), school.days) == ([], "4D", 3)


def test_cancelled_lessons_return_the_cp_and_are_not_practice(school):
    school.knows("5D")
    school.do("train", "Musel", SKILL, by="Danyul")
    school.do("wait", "1d", dice=[PASS, PASS])
    school.do("cancel", "1")
    assert (school.code(), school.musel["cp"], school.practised()) == ("3D+2", CP, (0, 0))
