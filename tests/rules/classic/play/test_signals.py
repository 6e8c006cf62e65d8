import pytest

from droidbay.rules.classic.figures import ranges

DRONE = ("remote receiver", "remote processor 5 km")


def beats(ours, theirs):
    """The chance, counted over the 400 pairs, for numbers from 1 to 19."""
    return pytest.approx(sum(ours - a > theirs - b for a in range(1, 21) for b in range(1, 21)) / 400)


@pytest.fixture
def jammer(bay):
    bay.droid("Noise", "communications jammer", "restraining bolt", skill={"computer": 2}, owner="Mech")
    assert "within 1 km" in bay.act("jam", "Noise", dice=[6])


def test_jamming_is_a_computer_check_at_minus_8_and_goes_on_until_stopped(bay, jammer):
    bay.wait("3d")
    assert bay["Noise"].jamming
    bay.act("jam", "Noise", stop=True)
    assert bay.faces("jam", "Noise") == 6
    bay.act("jam", "Noise", dice=[7])
    assert not bay["Noise"].jamming
    assert bay.refused("jam", "Unit") == "no_part"


@pytest.mark.parametrize("end", [("damage", "Noise", "30"), ("shut-down", "Noise")])
def test_jamming_ends_with_its_droid(bay, jammer, end):
    bay.act(*end)
    assert not bay["Noise"].jamming


def test_counter_jamming_is_opposed_and_the_jammer_has_4_more(bay, jammer):
    assert bay.offer("counter-jam", "Mech", "Noise").chance == beats(16, 18)
    bay.act("counter-jam", "Mech", "Noise", dice=[8, 10])
    assert bay["Noise"].jamming
    bay.act("counter-jam", "Mech", "Noise", dice=[7, 10])
    assert not bay["Noise"].jamming
    assert bay.faces("jam", "Noise") == 6


def test_a_jammer_that_cannot_act_can_still_be_countered(bay, jammer):
    bay.act("equip", "Mech", "caller")
    bay.act("call", "Noise", "stop", by="Mech")
    bay.act("counter-jam", "Mech", "Noise", dice=[2, 19])
    assert not bay["Noise"].jamming


def test_countermeasures_give_4_against_jamming_only(bay):
    bay.droid("Clear", "communications countermeasures", skill={"computer": 2})
    assert bay.offer("counter-jam", "Clear", "10").chance == beats(18, 14)
    assert bay.faces("check", "Clear", "computer") == 14


def test_a_jammed_drone_loses_its_round_and_its_dexterity_bonus(bay):
    bay.act("equip", "Mech", "receiver jammer")
    bay.droid("Drone", *DRONE, scores=(16, 16, 12, 10, 10))
    assert bay.offer("jam-receivers", "Mech").chance == beats(16, 10)
    assert bay.faces("attack", "Mech", "hand", "Drone") == 7
    bay.act("jam-receivers", "Mech", dice=[10, 5])
    assert bay.refused("check", "Drone", "search") == "out_of_action"
    assert bay.faces("attack", "Mech", "hand", "Drone") == 9
    bay.rounds(1)
    assert not bay.offer("check", "Drone", "search").blockers


def test_a_drone_that_beats_the_jammer_acts_normally_and_rolls_once(bay):
    bay.droid("Drone", *DRONE)
    bay.act("jam-receivers", "16", dice=[1, 19])
    assert len(bay.offer("jam-receivers", "16", target=["Drone", "dro"]).steps[0].rolls) == 2
    bay.act("jam-receivers", "16", dice=[15, 2])
    assert not bay.offer("check", "Drone", "search").blockers


def test_a_backup_processor_is_proof_against_jamming_and_lost_contact(bay):
    bay.droid("Drone", *DRONE, "backup processor")
    assert bay.refused("jam-receivers", "16") == "no_target"
    bay.set("Drone", distance_km=6)
    assert not bay.offer("check", "Drone", "search").blockers


def test_a_booster_adds_half_the_range_or_all_of_it_for_an_hour_at_minus_15(bay):
    bay.droid("Drone", *DRONE, "signal booster", skill={"computer": 7})
    assert (ranges(bay["Drone"])["link"], bay.faces("boost-signal", "Drone")) == (7.5, 4)
    bay.act("boost-signal", "Drone", dice=[4])
    bay.set("Drone", distance_km=10)
    bay.wait("59 minutes")
    assert not bay.offer("check", "Drone", "search").blockers
    bay.wait("1 minute")
    assert bay.refused("check", "Drone", "search") == "out_of_action"


def test_sensor_countermeasures_pit_computer_against_wisdom(bay):
    bay.droid("Spy", "sensor countermeasure package", skill={"computer": 2})
    assert bay.offer("evade", "Spy", "Mech").chance == beats(14, 10)
    assert "stays hidden" in bay.act("evade", "Spy", "Mech", dice=[8, 5])
    assert "shows up" in bay.act("evade", "Spy", "Mech", dice=[9, 5])


@pytest.mark.parametrize("bonus", [-8, -4, 0, 4])
def test_a_translator_checks_intelligence_once_for_each_language(bay, bonus):
    bay.droid("Talker", f"translator unit {bonus:+}")
    assert bay.faces("translate", "Talker", "Huttese") == 12 + bonus
    bay.act("translate", "Talker", "Huttese", dice=[12 + bonus])
    bay.act("translate", "Talker", "Bocce", dice=[13 + bonus])
    assert bay.refused("translate", "Talker", "bocce") == "tried"
    assert {bay.refused("translate", "Talker", known) for known in ("huttese", "Basic", "Binary")} == {"no_change"}
