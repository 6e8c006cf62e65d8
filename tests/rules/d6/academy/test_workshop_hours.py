"""Workshop jobs count as practice by themselves."""

import pytest

from tests.rules.d6.academy.school import SKILL, SUBJECT

REPAIR = "scholar: droid repair"


@pytest.fixture(autouse=True)
def theory(school):
    school.set("Musel", f"{SUBJECT}=5D", f"{REPAIR}=5D", "droid repair=4D")


def load(school, skill, hours, total, difficulty=13, **fields):
    fields = {"by": "Musel", **fields}
    school.do("software", "ASP", skill, "2D", difficulty=difficulty, now=True, dice=[hours, total], **fields)


def fit(school, days, total):
    """3D hardware is Difficult. Taking the old part out is not, and takes an hour."""
    school.do("hardware", "ASP", "dexterity", "3D", by="Musel", now=True, dice=[1, 20, days, total])


@pytest.mark.parametrize(
    ("difficulty", "total", "counted"), [(11, 11, (5, 5)), (11, 10, (5, 0)), (30, 30, (5, 5)), (10, 11, (0, 0))]
)
def test_a_job_counts_if_it_is_hard_enough(school, difficulty, total, counted):
    load(school, "search", 5, total, difficulty)
    assert (school.practised(), school.practised(REPAIR)) == (counted, (0, 0))


@pytest.mark.parametrize(("total", "counted"), [(18, (30, 16)), (17, (30, 0))])
def test_a_long_job_counts_10_hours_a_day(school, total, counted):
    fit(school, 3, total)
    assert school.practised(REPAIR) == counted


def test_one_long_job_earns_one_pip(school):
    fit(school, 12, 18)
    assert (school.code("droid repair"), school.practised(REPAIR)) == ("4D+1", (0, 0))


def test_short_jobs_share_the_days_limit(school):
    for skill in ("search", "dodge", "sensors"):
        load(school, skill, 6, 12)
    assert school.practised() == (10, 0)
    school.do("wait", "6h")
    load(school, "cultures", 3, 13)
    assert school.practised() == (13, 3)


def test_study_takes_its_share_of_the_day(school):
    school.do("study", "Musel", "cultures", "4D", hours_a_day=6)
    fit(school, 3, 18)
    assert school.practised(REPAIR) == (12, 12)


def test_time_spent_preparing_counts(school):
    load(school, "search", 4, 13, prepare=True)
    assert school.practised() == (8, 8)


def test_a_helper_in_a_team_learns_too(school):
    school.do("software", "ASP", "search", "2D", by=["Tavi", "Musel"], difficulty=13, now=True, dice=[4, 13, 13])
    assert school.practised() == (4, 4)


@pytest.mark.parametrize(("total", "successful"), [(13, 10), (12, 0)])
def test_written_software_is_a_success_if_it_has_no_bugs(school, total, successful):
    school.do("develop", "ASP", "search", "1D+1", by="Musel", difficulty=13, now=True, dice=[1, total])
    assert school.practised() == (10, successful)


def test_work_counts_only_while_the_theory_is_ahead(school):
    school.knows("3D+2")
    load(school, "search", 6, 13)
    school.knows("5D")
    assert (school.code(SKILL), school.practised()) == ("3D+2", (0, 0))
