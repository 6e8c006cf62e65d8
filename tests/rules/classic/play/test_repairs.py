import pytest


@pytest.fixture(autouse=True)
def dented(bay):
    bay.act("damage", "Unit", "12")


def test_a_droid_does_not_heal(bay):
    bay.wait("30d")
    assert bay["Unit"].hp == 8


@pytest.mark.parametrize(("dice", "hp"), [([14, 5], 13), ([15], 8)])
def test_half_an_hour_and_a_check_at_minus_4_restore_1d6(bay, dice, hp):
    assert bay.faces("repair", "Unit", by="Mech") == 14
    bay.act("repair", "Unit", by="Mech", dice=dice)
    assert (bay["Unit"].hp, bay.minutes) == (hp, 30)


def test_repeated_tries_stop_when_the_droid_is_whole(bay):
    bay.act("repair", "Unit", by="Mech", tries=9, dice=[1, 6, 20, 1, 5, 1, 6])
    assert (bay["Unit"].hp, bay.minutes) == (20, 120)


def test_the_quoted_time_allows_for_stopping_early(bay):
    bay.set("Unit", hp=18)
    second_try = 1 - 0.7 * 5 / 6
    assert bay.offer("repair", "Unit", by="Mech", tries=2).hours == pytest.approx(0.5 * (1 + second_try))


def test_repairs_need_a_kit_and_are_minus_4_untrained(bay):
    bay.act("add", "Novice", scores="10,10,14,10,10,10")
    assert bay.refused("repair", "Unit", by="Novice") == "no_kit"
    bay.act("equip", "Novice", "parts kit")
    assert bay.faces("repair", "Unit", by="Novice") == 6


def test_a_fine_kit_double_time_and_a_welder_each_give_2(bay):
    bay.set("Mech", repair=1)
    assert bay.refused("repair", "Unit", by="Mech", welding=True) == "no_part"
    bay.act("equip", "Mech", "fine parts kit")
    bay.act("equip", "Mech", "welder")
    assert bay.faces("repair", "Unit", by="Mech") == 13
    assert bay.faces("repair", "Unit", by="Mech", double_time=True) == 15
    assert bay.faces("repair", "Unit", by="Mech", double_time=True, welding=True) == 17
    assert bay.offer("repair", "Unit", by="Mech", double_time=True).hours == 1


def test_a_diagnostic_package_gives_4_to_repair_checks_on_its_droid(bay):
    bay.droid("Patient", "diagnostic package")
    bay.act("damage", "Patient", "1")
    assert bay.faces("repair", "Patient", by="Mech") == 18
    assert bay.faces("wipe", "Patient", by="Mech") == 14
    assert bay.faces("shut-down", "Patient", by="Unit", grabbed=True, modifier=-10) == 10


def test_a_droid_repairs_itself_with_a_kit(bay):
    bay.act("equip", "Unit", "parts kit")
    bay.act("repair", "Unit", by="Unit", dice=[12, 4])
    assert bay["Unit"].hp == 12


@pytest.mark.parametrize("mishap", [("damage", "Unit", "8"), ("shut-down", "Unit")])
def test_a_droid_that_goes_down_stops_repairing_itself(bay, mishap):
    bay.act("equip", "Unit", "parts kit")
    bay.act("repair", "Unit", by="Unit", now=False)
    bay.act(*mishap)
    assert not bay.world.jobs


def test_a_repair_outlasts_its_patient_going_down_but_not_its_worker(bay):
    bay.act("repair", "Unit", by="Mech", now=False)
    bay.act("damage", "Unit", "8")
    assert bay.world.jobs
    bay.act("damage", "Mech", "30")
    assert not bay.world.jobs


def test_a_repair_under_way_never_revives_a_wreck(bay):
    bay.act("repair", "Unit", by="Mech", tries=3, now=False)
    bay.set("Unit", hp=-10)
    bay.wait("2h", dice=[1, 6])
    assert bay["Unit"].hp == -10


def test_a_worker_stops_trying_before_its_battery_dies(bay):
    bay.act("equip", "Unit", "parts kit")
    bay.take_the_field()
    bay.set("Unit", battery_hours=1.25)
    assert "too low" in bay.act("repair", "Unit", by="Unit", tries=9, dice=[20, 20])
    assert bay.minutes == 60
    assert bay.refused("repair", "Unit", by="Unit") == "battery"


@pytest.mark.parametrize(("degree", "hours", "hp"), [(2, 3, 4), (2, None, 9), (4, 3, 7), (4, None, 17)])
def test_a_cycle_restores_a_point_per_hit_die_an_hour_for_up_to_8(bay, degree, hours, hp):
    bay.droid("Sleeper", degree=degree)
    bay.act("damage", "Sleeper", "19")
    bay.act("cycle", "Sleeper", hours=hours)
    assert (bay["Sleeper"].hp, bay.minutes) == (hp, 60 * (hours or 8))


def test_a_droid_is_shut_down_for_its_cycle_and_damage_breaks_it(bay):
    bay.act("cycle", "Unit", now=False)
    bay.wait("7h")
    assert bay.refused("check", "Unit", "search") == "out_of_action"
    bay.act("damage", "Unit", "1")
    bay.wait("2h")
    assert bay["Unit"].hp == 7


def test_a_paused_cycle_restores_nothing(bay):
    bay.act("cycle", "Unit", now=False)
    bay.wait("7h")
    bay.do("pause")
    assert (bay["Unit"].hp, bay.world.jobs) == (8, [])


def test_there_is_one_cycle_a_day_and_none_at_0_hit_points(bay):
    bay.act("cycle", "Unit", hours=1)
    bay.wait("22h")
    assert bay.refused("cycle", "Unit") == "once_a_day"
    bay.wait("1h")
    assert not bay.offer("cycle", "Unit").blockers
    bay.act("damage", "Unit", "9")
    assert bay.refused("cycle", "Unit") == "out_of_action"


def test_a_station_diagnoses_for_a_computer_check(bay):
    assert "8 of 20 hit points" in bay.act("diagnose", "Unit", by="Mech", dice=[16])
    assert "hit points" not in bay.act("diagnose", "Unit", by="Mech", dice=[17])
    bay.take_the_field(public_station=False)
    assert bay.refused("diagnose", "Unit", by="Mech") == "no_station"


def test_a_queued_repair_waits_for_a_worker_who_is_shut_down(bay):
    bay.act("equip", "Unit", "parts kit")
    bay.droid("Other")
    bay.act("damage", "Other", "5")
    bay.act("cycle", "Other", hours=1, now=False)
    bay.act("repair", "Other", by="Unit", queue=True, now=False)
    bay.act("shut-down", "Unit")
    bay.wait("2h")
    assert [job.status for job in bay.world.jobs] == ["queued"]
    bay.act("restart", "Unit")
    assert [job.status for job in bay.world.jobs] == ["running"]
