"""Jobs that stop for a person's dice."""

import pytest

from tests.engine.workshop import DAY, HOUR, fit, jobs, refused, research, text


@pytest.fixture
def due(shop):
    """The old part is out, and Arnold's 4D+2 against 13 is due."""
    fit(shop, now=True, dice=[2, 10, 3], stop_for="checks")
    return shop


def test_typed_dice_carry_a_job_to_its_end(shop):
    result = fit(shop, now=True, dice=[2, "1 2 3 4", 3, "2 3 3 3"])
    assert [roll.total for entry in result.entries for roll in entry.rolls] == [2, 12, 3, 13]
    assert (shop.show()["clock"], shop.show()["credits"], jobs(shop)) == (2 * HOUR + 3 * DAY, 14_600, [])
    assert (shop.show("R2")["attributes"]["dexterity"], shop.show("R2")["cp"]) == ("2D", 85)


def test_a_bad_typed_roll_refuses_the_whole_command(shop):
    with refused(shop, "bad_roll"):
        fit(shop, now=True, dice=[2, 10, 7])


def test_unused_dice_get_a_warning(shop):
    assert fit(shop, dice=[2, 10]).warnings == ["1 typed roll went unused."]


def test_stopping_for_all_asks_for_the_time_too(shop):
    [job] = fit(shop, stop_for="all").waiting
    assert (job.call.purpose, str(job.call.pool)) == ("time", "1D")
    shop.do("settle", dice=[5], stop_for="all")
    assert jobs(shop, "due") == [5 * HOUR]


def test_the_clock_stops_for_a_roll(due):
    [job] = due.show()["jobs"]
    assert (job["status"], job["call"]["pool"], job["call"]["target"]) == ("needs_roll", "4D+2", 13)
    with refused(due, "roll_needed", job="job-1"):
        due.do("wait", "1d", stop_for="checks")


def test_a_long_wait_ends_at_the_roll(shop):
    fit(shop, dice=[2])
    assert shop.do("wait", "9d", stop_for="checks").waiting
    assert shop.show()["clock"] == 2 * HOUR


def test_waiting_without_stops_makes_the_roll(due):
    due.do("wait", "1h", dice=[13])
    assert (jobs(due), due.show()["clock"]) == ([], 3 * HOUR + 3 * DAY)


def test_a_failure_returns_the_cp_and_offers_a_retry(due):
    last = due.do("settle", dice=[12]).entries[-1]
    assert (last.tone, due.show("R2")["cp"]) == ("bad", 100)
    assert due.quote(**last.retry).credits == 0


@pytest.mark.parametrize("die", ["4", "cp 4"])
def test_cp_are_added_after_seeing_the_roll(due, die):
    assert due.do("settle", dice=[9], stop_for="checks").waiting[0].shown.total == 9
    result = due.do("settle", add_cp=True, dice=[die], stop_for="checks")
    assert result.entries[-1].rolls[-1].total == 13
    assert (due.show("Arnold")["cp"], due.show("R2")["attributes"]["dexterity"]) == (4, "2D")


def test_the_second_cp_is_the_last(due):
    due.do("settle", dice=[9], stop_for="checks")
    assert due.do("settle", add_cp=True, dice=[1], stop_for="checks").waiting
    assert not due.do("settle", add_cp=True, dice=[1], stop_for="checks").waiting
    assert (due.show("Arnold")["cp"], due.show("R2")["attributes"]["dexterity"]) == (3, "0D")


def test_a_roll_that_was_seen_stands(due):
    due.do("settle", dice=[9], stop_for="checks")
    with refused(due, "roll_needed"):
        due.do("cancel", "1")
    with refused(due, "force_point"):
        due.do("settle", force_point=True)
    assert due.do("settle", dice=[20], stop_for="checks").entries[-1].tone == "bad"


def test_cp_come_after_the_roll(due):
    with refused(due, "no_roll_due", "roll first"):
        due.do("settle", add_cp=True)


def test_a_roller_without_cp_is_not_asked_and_cannot_spend(shop):
    fit(shop, by="Knone", now=True, dice=[2, 10, 3], stop_for="checks")
    with refused(shop, "cp"):
        shop.do("settle", dice=["9 cp 4"])
    with refused(shop, "force_point"):
        shop.do("settle", force_point=True)
    assert not shop.do("settle", dice=[9], stop_for="checks").waiting


def test_a_force_point_doubles_the_code_and_excludes_cp(due):
    result = due.do("settle", force_point=True, dice=["1 1 1 1 1 1 1 2"], stop_for="checks")
    [roll] = result.entries[-1].rolls
    assert (str(roll.pool), roll.total, result.waiting) == ("8D+2", 11, [])
    assert due.show("Arnold")["force_points"] == 0


@pytest.mark.parametrize(("difficulty", "total", "tone"), [(9, 9, "good"), (20, 19, "bad")])
def test_the_gm_sets_the_difficulty(due, difficulty, total, tone):
    last = due.do("settle", difficulty=difficulty, dice=[total]).entries[-1]
    assert (last.tone, last.rolls[-1].target) == (tone, difficulty)
    assert f"the GM sets the difficulty to {difficulty}" in last.rolls[-1].reasons


def test_a_time_roll_has_no_difficulty(shop):
    fit(shop, stop_for="all")
    with refused(shop, "no_difficulty"):
        shop.do("settle", difficulty=5)


def test_nothing_to_settle(shop):
    research(shop)
    with refused(shop, "no_roll_due"):
        shop.do("settle", "1")


def test_pausing_sets_a_roll_aside(due):
    due.do("pause")
    assert "1 day" in text(due.do("wait", "1d", stop_for="checks"))
    with refused(due, "no_roll_due", "Resume"):
        due.do("settle", "1")
    due.do("resume")
    assert due.do("settle", dice=[13]).entries[-1].tone == "good"


def test_a_job_keeps_the_rules_that_it_started_under(due):
    due.do("set-rules", {"moderate": 17})
    assert due.do("settle", dice=[13]).entries[-1].tone == "good"


@pytest.mark.parametrize("queue", [False, True])
@pytest.mark.parametrize(("begun", "asked"), [("all", ["Time in days"]), ("checks", [])])
def test_a_job_begun_with_every_roll_asked_for_goes_on_asking(shop, queue, begun, asked):
    if queue:
        shop.do("research", "R2", "search", "2D")
    fit(shop, queue=queue, stop_for=begun)
    if queue:
        shop.do("cancel", "1", stop_for="checks")
    shop.do("wait", dice=[1] * (begun == "all"), stop_for="checks")
    assert [job.call.label for job in shop.do("settle", dice=[10], stop_for="checks").waiting] == asked


def test_a_job_that_waits_for_its_roll_has_no_time_left(shop):
    shop.do("software", "R2", "search", "2D", by="Arnold", dice=[3], now=True, stop_for="checks")
    assert jobs(shop, "ends") == [3 * HOUR]
