"""Where a figure changes its words, and a purse or a day is just enough."""

import pytest

from droidbay.base import Refusal
from droidbay.game.calendar import Calendar
from droidbay.game.quotes import percent
from tests.game.workshop import DAY, HOUR, jobs, research, text


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(59, "59 seconds"), (60, "1 minute"), (59 * 60, "59 minutes"), (23 * HOUR, "23 hours"), (DAY, "1 day")],
)
def test_a_length_is_given_in_the_largest_unit_that_it_fills(seconds, words):
    assert Calendar().length(seconds) == words


def test_the_longest_wait_is_100_000_days():
    assert Calendar().duration("100000d") == 100_000 * DAY


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (0.0009, "<0.1%"), (0.001, "0.1%"), (0.5, "50%"), (0.999, "99.9%"), (0.9991, ">99.9%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_nothing_or_to_certainty(chance, words):
    assert percent(chance) == words


@pytest.mark.parametrize(("what", "has"), [("credits", 0), ("cp", 5)])
def test_an_award_can_take_all_that_there_is_and_no_more(shop, what, has):
    assert " gets 1 " in text(shop.do("award", "Arnold", **{what: 1}))
    with pytest.raises(Refusal, match=r"only|less than 0"):
        shop.do("award", "Arnold", **{what: -has - 2})
    shop.do("award", "Arnold", **{what: -has - 1})
    assert shop.show("Arnold")[what] == 0


def test_the_date_takes_the_days_last_hour_and_none_past_it(party):
    party.do("set-date", 2, hour=23)
    assert party.show()["clock"] == 2 * DAY + 23 * HOUR
    party.do("set-date", 2)
    assert party.show()["clock"] == 2 * DAY
    with pytest.raises(Refusal, match="0 to 23"):
        party.do("set-date", 2, hour=24)


def test_one_cp_left_over_comes_back(shop):
    shop.do("software", "R2", "search", "1D+1", by="Arnold")
    assert shop.show("R2")["cp"] == 99
    shop.do("cancel", "1")
    assert shop.show("R2")["cp"] == 100


def test_a_job_that_is_cancelled_as_a_pip_ends_keeps_that_pip(shop):
    research(shop)
    shop.do("wait", "3h")
    shop.do("cancel", "1")
    assert (shop.show("R2")["skills"], shop.show("R2")["cp"]) == ({"search": "1D+1"}, 96)


def test_a_wrong_name_lists_the_choices_while_there_are_one_to_twelve(party):
    for count in range(1, 14):
        party.do("add", f"Clone {count}")
        with pytest.raises(Refusal) as refusal:
            party.quote("dismiss", "Zzyzx")
        assert ("Choose from" in refusal.value.message) == (count <= 12)


def test_a_bought_droid_has_no_points_or_credits_of_its_own(shop):
    shop.do("buy", "9G")
    assert [shop.show("9G")[key] for key in ("cp", "force_points", "credits")] == [0, 0, 0]


def test_a_command_with_two_entries_is_recorded_on_the_first(shop):
    for droid in ("R2", "Bolt"):
        research(shop, droid)
    assert [entry.action for entry in shop.do("pause").entries] == [{"kind": "pause"}, None]


def test_a_job_that_waits_for_its_roll_has_no_time_left(shop):
    shop.do("software", "R2", "search", "2D", by="Arnold", dice=[3], now=True, stop_for="checks")
    assert jobs(shop, "ends") == [3 * HOUR]


def test_only_the_party_shares_in_an_award(shop):
    for role, cp in (("npc", 5), ("party", 6), ("hidden", 6)):
        shop.do("cast", "Arnold", role)
        shop.do("award", cp=1)
        assert shop.show("Arnold")["cp"] == cp
