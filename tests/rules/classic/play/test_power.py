import shutil
from random import Random

import pytest

from droidbay.app.campaign import Campaign
from tests.rules.classic.play.bay import SHIELDED, Bay

HOUR = 3600


@pytest.mark.parametrize(("parts", "hours", "recharge"), [((), 100, 1), (("second battery",), 200, 2)])
def test_each_pack_lasts_100_hours_and_recharges_in_one_for_20_credits(bay, parts, hours, recharge):
    bay.droid("Scout", *parts)
    bay.take_the_field()
    bay.wait(f"{hours - 1}h")
    bay.act("check", "Scout", "search")
    bay.wait("1h")
    assert bay.refused("check", "Scout", "search") == "out_of_action"
    credits = bay.credits
    bay.act("recharge", "Scout")
    assert (bay["Scout"].charge, bay.minutes, bay.credits) == (hours * HOUR, 60 * (hours + recharge), credits - 20)


def test_a_droid_is_shut_down_while_it_recharges(bay):
    bay.take_the_field()
    bay.wait("10h")
    bay.act("recharge", "Unit", now=False)
    assert bay.refused("check", "Unit", "search") == "out_of_action"
    bay.act("damage", "Unit", "1")
    bay.wait("1h")
    assert bay["Unit"].charge == 100 * HOUR


def test_an_interrupted_recharge_keeps_only_what_it_took_in(bay):
    bay.take_the_field()
    bay.wait("100h")
    bay.act("recharge", "Unit", now=False)
    bay.wait("15 minutes")
    bay.do("pause")
    assert (bay["Unit"].charge, bay.world.jobs) == (25 * HOUR, [])


def test_the_partys_own_station_is_free_and_works_anywhere(bay):
    bay.take_the_field(public_station=False)
    bay.wait("10h")
    assert bay.refused("recharge", "Unit") == "no_station"
    bay.act("equip", "Mech", "recharge station")
    offer = bay.offer("recharge", "Unit")
    assert (offer.credits, offer.blockers) == (0, [])


def test_out_of_the_field_droids_recharge_by_themselves(bay):
    bay.set("Unit", battery_hours=0)
    bay.wait("500h")
    assert bay["Unit"].charge == 100 * HOUR


def test_a_willing_droid_shuts_down_without_a_roll_and_saves_its_battery(bay):
    bay.take_the_field()
    assert not bay.offer("shut-down", "Unit").steps
    bay.act("shut-down", "Unit")
    assert bay.refused("attack", "Unit", "hand", "10") == "out_of_action"
    bay.wait("500h")
    bay.act("restart", "Unit")
    assert bay["Unit"].charge == 100 * HOUR
    assert "hits" in bay.act("attack", "Unit", "hand", "10", dice=[20, 1])


@pytest.mark.parametrize(("dice", "off"), [([11], False), ([12, 19], False), ([12, 18], True)])
def test_an_unwilling_droid_is_grabbed_and_then_takes_a_repair_check(bay, dice, off):
    assert bay.offer("shut-down", "Unit", by="Mech").chance == pytest.approx(9 / 20 * 18 / 20)
    bay.act("shut-down", "Unit", by="Mech", dice=dice)
    assert bay["Unit"].switched_off == off


@pytest.mark.parametrize(("lock", "faces"), [("coded lock", 16 - 8), ("mechanical lock", 18 - 8)])
def test_locked_access_takes_computer_or_repair_at_minus_8(bay, lock, faces):
    bay.droid("Safe", lock)
    assert bay.faces("shut-down", "Safe", by="Mech", grabbed=True) == faces


@pytest.mark.parametrize("field", [True, False])
@pytest.mark.parametrize("rounds", [7, 20])
def test_batteries_shields_and_timers_are_the_same_in_one_step_or_many(bay, tmp_path, field, rounds):
    bay.droid("Wall", *SHIELDED, "communications jammer", "fire extinguisher", skill={"computer": 4})
    bay.droid("Quick", "reactor", "fast medium shield generator")
    bay.do("set-location", {"in_the_field": field})
    bay.act("jam", "Wall", dice=[1])
    bay.act("extinguish", "Wall", cloud=True)
    for name in ("Wall", "Quick", "Unit"):
        bay.act("damage", name, "23" if name != "Unit" else "3")
    bay.set("Wall", battery_hours=0.04)
    bay.act("cycle", "Unit", now=False)
    other = Bay(Campaign(shutil.copy(bay.campaign.path, tmp_path / "other.droidbay")))
    other.rounds(rounds % 6)
    if rounds // 6:
        other.wait(f"{rounds // 6} minutes")
    bay.rounds(rounds)
    assert other.records == bay.records


def test_any_way_of_slicing_the_time_gives_the_same_droid(bay):
    bay.droid("Wall", *SHIELDED)
    bay.act("damage", "Wall", "21")
    random = Random(4)
    for field in (True, False):
        bay.do("set-location", {"in_the_field": field})
        world, wall = bay.world, bay["Wall"]
        for _ in range(200):
            start = sliced = wall.but(charge=random.randrange(300), jamming=True).timing(
                "boost", random.randrange(1, 300)
            )
            steps = [random.randrange(1, 80) for _ in range(random.randrange(2, 6))]
            for seconds in steps:
                sliced = sliced.after(seconds, world)
            assert sliced == start.after(sum(steps), world)


def test_a_battery_can_be_set_to_empty_but_no_lower(bay):
    bay.set("Unit", battery_hours="0")
    assert bay.refused("set", "Unit", {"battery_hours": "-0.5"}) == "malformed"
