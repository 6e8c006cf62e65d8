"""The academy's switches. `training_times` is tested with training."""

import pytest

from tests.rules.d6.academy.school import CP, PASS, SKILL, SUBJECT
from tests.rules.d6.cast import blockers


@pytest.mark.parametrize(("price", "points"), [("skill", 2 + 2 + 2 + 3 + 3), ("specialization", 1 + 1 + 1 + 2 + 2)])
def test_the_price_of_a_scholar_pip(school, price, points):
    school.rules(scholar_price=price)
    assert school.ask("study", SKILL, "3D+2").hours == 10 * points
    assert school.ask("train", SUBJECT, "3D+2").cp == points


@pytest.mark.parametrize(("quick", "hours"), [("on", 48), ("off", 60)])
def test_the_quick_university(school, quick, hours):
    school.rules(quick_university=quick)
    school.knows("3D+2")
    assert school.ask("study", SKILL, "4D", university=True).hours == hours


def test_a_course_under_way_keeps_its_terms(school):
    school.do("study", "Musel", SKILL, "4D", university=True)
    school.rules(quick_university="off", scholar_price="specialization")
    school.do("wait")
    assert (school.code(SUBJECT), school.days) == ("4D", (120 + 48) / 10)


@pytest.mark.parametrize(
    ("switch", "skill", "points", "cp"),
    [("on", SKILL, 0, CP - 1), ("on", "security", 1, CP - 2), ("off", SKILL, 1, CP - 2)],
)
def test_study_points_go_first_on_rolls_of_their_skill(school, switch, skill, points, cp):
    school.rules(study_points_on_rolls=switch)
    school.do("log-study", "Musel", SKILL, hours_a_day=10)
    school.do("roll", "Musel", skill, vs="20", dice=["10 cp 3"])
    school.do("add-cp", "Musel", dice=[3])
    assert (school.studied()[0], school.musel["cp"]) == (points, cp)
    school.refuses("at most 2", "add-cp", "Musel")


def test_a_study_point_can_save_a_workshop_roll(school):
    school.rules(study_points_on_rolls="on")
    school.set("Musel", "cp=0")
    school.do("log-study", "Musel", SKILL, hours_a_day=10)
    school.do("software", "ASP", "search", "2D", by="Musel", difficulty=13, now=True, dice=[1, 11], stop_for="checks")
    school.do("settle", add_cp=True, dice=[2])
    assert (school.show("ASP")["skills"], school.studied()) == ({"search": "2D"}, (0, 0))


@pytest.mark.parametrize(("switch", "blocked"), [("on", ["one_pip"]), ("off", [])])
@pytest.mark.parametrize("teacher", ["Tavi", "Danyul"])
def test_one_pip_between_adventures(school, switch, blocked, teacher):
    school.rules(one_pip=switch)
    assert blockers(school.ask("train", SKILL, "4D+1")) == blocked
    school.work("train", SKILL, by=teacher)
    assert blockers(school.ask("train", SKILL)) == blocked
    assert blockers(school.ask("train", "dodge")) == []


def test_only_the_partys_award_of_cp_ends_an_adventure(school):
    school.rules(one_pip="on")
    school.work("train", SKILL)
    school.do("award", "Musel", cp=5)
    school.do("award", cp=5, mid_adventure=True)
    school.do("award", credits=5)
    assert blockers(school.ask("train", SKILL)) == ["one_pip"]
    school.do("award", cp=5)
    assert blockers(school.ask("train", SKILL)) == []


def test_one_pip_never_limits_study_or_practice(school):
    school.rules(one_pip="on")
    school.work("train", SUBJECT)
    school.work("study", SKILL, "4D+1")
    school.work("practise", SKILL, "4D+1", dice=[PASS] * 7)
    assert (school.code(SUBJECT), school.code()) == ("4D+1", "4D+1")


def test_training_follows_the_calendars_weeks_and_months(school):
    school.do("set-rules", calendar="earth")
    assert school.ask("train", "strength", tutor=True).days == 2 * 30
    school.rules(training_times="R&E")
    assert school.ask("train", "strength", tutor=True).days == 20 * 7
