import pytest

from droidbay.engine.calendar import Calendar
from droidbay.refusals import Malformed
from tests.engine.workshop import DAY, HOUR, refused


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("0s", 0),
        ("45 secs", 45),
        ("15m", 900),
        ("6H", 6 * HOUR),
        (" 3d ", 3 * DAY),
        ("1.5 days", 36 * HOUR),
        ("2 weeks", 10 * DAY),
        ("1mo", 35 * DAY),
        ("1d6h", 30 * HOUR),
        ("1 week, 2 days and 3 hrs", 7 * DAY + 3 * HOUR),
    ],
)
def test_durations(typed, seconds):
    assert Calendar().duration(typed) == seconds


@pytest.mark.parametrize("typed", ["", "3", "d", "-3d", "3 parsecs", "3d soon", "1,00,0 days", "1e3d", "100001d"])
def test_what_is_no_duration(typed):
    with pytest.raises(Malformed):
        Calendar().duration(typed)


def test_units_follow_the_house_calendar():
    calendar = Calendar(hours_per_day=20, days_per_week=7, days_per_month=30)
    assert calendar.duration("1w") == 140 * HOUR
    assert calendar.duration("1 month") == 600 * HOUR
    assert calendar.date(21 * HOUR) == "day 1, 01:00"


def test_dates_start_on_day_one():
    assert Calendar().date(0) == "day 0, 00:00"
    assert Calendar().date(DAY - 1) == "day 0, 23:59"
    assert Calendar().date(1000 * DAY + 90 * 60) == "day 1,000, 01:30"


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0, "no time"), (1, "1 second"), (900, "15 minutes"), (HOUR, "1 hour"), (84 * HOUR, "3.5 days")],
)
def test_lengths(seconds, words):
    assert Calendar().length(seconds) == words


def test_waiting_moves_the_clock(party):
    party.do("wait", "2 weeks")
    assert (party.show()["clock"], party.show()["date"]) == (10 * DAY, "day 10, 00:00")


def test_waiting_needs_a_duration_or_a_job(party):
    with refused(party, "no_job", "how long"):
        party.do("wait")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(59, "59 seconds"), (60, "1 minute"), (59 * 60, "59 minutes"), (23 * HOUR, "23 hours"), (DAY, "1 day")],
)
def test_a_length_is_given_in_the_largest_unit_that_it_fills(seconds, words):
    assert Calendar().length(seconds) == words


def test_the_longest_wait_is_100_000_days():
    assert Calendar().duration("100000d") == 100_000 * DAY
