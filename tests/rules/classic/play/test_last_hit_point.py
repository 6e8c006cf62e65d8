"""What changes between 1 hit point and none, and at -10."""

import pytest


@pytest.mark.parametrize(("damage", "jobs"), [(29, 1), (30, 0)])
def test_a_worker_carries_on_with_one_hit_point(bay, damage, jobs):
    bay.act("fit", "Unit", "comlink", by="Mech", now=False)
    assert ("down" in bay.act("damage", "Mech", str(damage))) == (not jobs)
    assert len(bay.show()["jobs"]) == jobs


@pytest.mark.parametrize(
    ("hp", "hours", "causes"), [(1, 9, []), (0, 9, ["is incapacitated"]), (1, 0, ["is out of power"])]
)
def test_a_maintenance_cycle_takes_a_hit_point_and_some_power(bay, hp, hours, causes):
    bay.set("Unit", hp=hp, battery_hours=hours)
    blockers = bay.offer("cycle", "Unit").blockers
    assert len(blockers) == len(causes)
    assert all(cause in blocker.message for cause, blocker in zip(causes, blockers, strict=True))


@pytest.mark.parametrize(("hp", "mended", "wakes"), [(0, 1, True), (-1, 1, False), (1, 1, False)])
def test_a_repair_wakes_a_droid_when_it_reaches_one_hit_point(bay, hp, mended, wakes):
    bay.set("Unit", hp=hp)
    assert ("back in action" in bay.act("repair", "Unit", by="Mech", dice=[1, mended])) == wakes


@pytest.mark.parametrize(("damage", "burning"), [(29, True), (30, False)])
def test_a_wreck_stops_burning(bay, damage, burning):
    bay.set("Unit", burning=2)
    bay.act("damage", "Unit", str(damage))
    assert ("burning" in bay.show("Unit")["states"]) == burning


def test_a_new_mind_with_fewer_hit_points_leaves_a_running_chassis_running(bay):
    bay.droid("Shell", "heuristic processor")
    bay.do("award", "Shell", xp=2000)
    bay.act("level-up", "Shell", "soldier", dice=[8])
    bay.set("Shell", hp=2)
    bay.act("backup", "Unit")
    bay.act("transfer", "Unit", "Shell", by="Mech", dice=[1])
    assert [sheet["hp"] for sheet in bay.show()["characters"] if sheet["kind"] == "droid"] == [20, 1]
