"""A job stops when it loses what it needs."""

import pytest

from tests.engine.workshop import jobs, refused, text


def test_a_paused_job_does_not_resume_with_its_worker_down_unless_the_gm_waives_it(bay):
    bay.act("fit", "Unit", "comlink", by="Mech", now=False)
    bay.do("pause")
    bay.set("Mech", hp="0")
    with refused(bay, "out_of_action", "Mech is incapacitated"):
        bay.do("resume")
    bay.do("resume", waive=["out_of_action"])
    bay.do("wait", dice=[1])
    assert bay["Unit"].has("comlink")


@pytest.mark.parametrize(
    ("name", "hp", "reason"),
    [
        ("Mech", "-10", "Mech is dead."),
        ("Unit", "-10", "Unit is destroyed."),
        ("Unit", "20", "has all its hit points."),
    ],
)
def test_a_correction_stops_a_repair(bay, name, hp, reason):
    bay.set("Unit", hp="5")
    bay.act("repair", "Unit", by="Mech", now=False)
    assert text(bay.do("classic.set", name, {"hp": hp})).endswith(reason)
    assert jobs(bay) == ["paused"]


def test_parts_come_off_a_wreck(bay):
    bay.act("fit", "Unit", "comlink", by="Mech", dice=[1])
    bay.act("remove", "Unit", "comlink", by="Mech", now=False)
    bay.set("Unit", hp="-10")
    assert jobs(bay) == ["running"]


def test_a_battery_that_runs_out_in_the_field_stops_the_work_before_its_roll(bay):
    bay.droid("Other")
    bay.act("fit", "Other", "comlink", by="Unit", now=False)
    bay.do("reschedule", "1", "200h")
    bay.take_the_field()
    assert "stops. Unit is out of power." in text(bay.do("wait"))
    assert not bay["Other"].has("comlink")
