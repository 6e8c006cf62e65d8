import pytest


@pytest.fixture(autouse=True)
def bolted(bay):
    bay.act("equip", "Mech", "caller")
    bay.droid("Free", "restraining bolt", skill={"repair": 2})
    bay.droid("Owned", "restraining bolt", skill={"repair": 2}, owner="Mech")


def test_a_caller_reaches_only_a_bolted_droid(bay):
    assert bay.refused("call", "Unit", "come", by="Mech") == "no_part"
    assert bay.refused("call", "Owned", "come", by="Unit") == "no_part"


def test_an_owned_droid_obeys_come_stop_and_orders_without_a_save(bay):
    assert not bay.offer("call", "Owned", "stop", by="Mech").steps
    bay.act("call", "Owned", "stop", by="Mech")
    assert bay.refused("check", "Owned", "search") == "out_of_action"
    for order in ("come", "orders"):
        bay.act("call", "Owned", order, by="Mech")
        assert bay["Owned"].order == order
    assert bay.refused("break-free", "Owned") == "owned"


@pytest.mark.parametrize(("face", "order"), [(14, "come"), (15, None)])
def test_an_independent_droid_saves_to_resist_a_caller(bay, face, order):
    bay.act("call", "Free", "come", by="Mech", dice=[face])
    assert bay["Free"].order == order


def test_breaking_free_is_a_save_at_minus_8_and_then_a_repair_check(bay):
    offer = bay.offer("break-free", "Free")
    assert offer.chance == 0
    assert "23" in offer.notes[0]
    bay.set("Free", save=10)
    assert bay.offer("break-free", "Free").chance == pytest.approx(3 / 20 * 14 / 20)
    bay.act("break-free", "Free", dice=[18, 14])
    assert not bay["Free"].bolted


def test_a_failed_save_waits_24_hours(bay):
    bay.set("Free", save=10)
    bay.act("break-free", "Free", dice=[17])
    bay.wait("23h")
    assert bay.refused("break-free", "Free") == "once_a_day"
    bay.wait("1h")
    assert not bay.offer("break-free", "Free").blockers


def test_once_the_save_is_made_only_the_repair_check_is_left(bay):
    bay.set("Free", save=10)
    bay.act("break-free", "Free", dice=[18, 15])
    assert bay.faces("break-free", "Free") == 14
    assert bay.faces("break-free", "Free", modifier=2) == 16
    bay.act("break-free", "Free", dice=[14])
    assert not bay["Free"].bolted
