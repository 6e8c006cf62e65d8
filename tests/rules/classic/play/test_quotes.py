"""What a deed's quote shows before any die is thrown."""

import pytest

DEEDS = [
    ("check", "Mech", "repair"),
    ("save", "Mech"),
    ("initiative", "Mech"),
    ("damage", "Mech", "2d6"),
    ("attack", "Mech", "hand", "12"),
    ("self-destruct", "Zap"),
    ("level-up", "Zap", "soldier"),
    ("buy", "Hauler"),
    ("next-round",),
]


def test_a_deed_is_quoted_as_taking_no_working_time(bay):
    bay.droid("Zap", "self-destruct")
    bay.set("Mech", burning=1)
    assert [[step.hours for step in bay.offer(*deed).steps] for deed in DEEDS] == [[0]] * len(DEEDS)


def test_an_attack_lists_the_rolls_that_follow_a_hit(bay):
    bay.droid("Zap", "electroshock probe", "flamethrower")
    rolls = {
        ("electroshock probe", "Mech"): ["Mech's save (1d20)"],
        ("electroshock probe", "Unit"): ["Damage (2d6)"],
        ("flamethrower", "Mech"): ["Damage (3d6)", "Mech's save (1d20)"],
        ("hand", "Mech"): ["Damage (1d3)"],
    }
    assert {attack: bay.offer("attack", "Zap", *attack).steps[0].rolls[1:] for attack in rolls} == rolls


def test_an_attack_hits_on_a_20_and_misses_on_a_1_whatever_the_armor_class(bay):
    assert [bay.faces("attack", "Mech", "hand", armor) for armor in ("0", "100")] == [19, 1]


def test_a_check_to_restore_hit_points_starts_from_the_plain_skill(bay):
    assert bay.faces("check", "Mech", "repair: damage") == 18


def test_of_two_weapons_alike_the_loaded_one_fires_by_either_name(bay):
    for name in ("Mech", "Unit"):
        bay.act("equip", name, "hold-out blaster")
    for _ in range(6):
        bay.act("attack", "Mech", "hold-out blaster", "5", dice=[1])
    bay.act("drop", "Mech", "hold-out blaster")
    bay.act("equip", "Unit", "hold-out blaster")
    assert [item["charges"] for item in bay.show("Unit")["items"][-2:]] == [6, 0]
    assert not any(bay.offer("attack", "Unit", name, "5").blockers for name in ("hold-out blaster", "hold out blaster"))


def test_an_extinguisher_counts_down_its_rounds(bay):
    bay.droid("Hose", "fire extinguisher")
    for left in ("4 rounds", "3 rounds", "2 rounds", "1 round", "0 rounds"):
        assert f"with {left} of" in bay.act("extinguish", "Hose")
    assert "with 0 rounds of" in bay.act("extinguish", "Hose", waive=["empty"])


@pytest.mark.parametrize(("hours", "blockers"), [(1, ["battery"]), (1.01, [])])
def test_a_worker_in_the_field_needs_more_charge_than_the_job_takes(bay, hours, blockers):
    bay.droid("Other")
    bay.take_the_field()
    bay.set("Unit", battery_hours=hours)
    assert [each.code for each in bay.offer("fit", "Other", "comlink", by="Unit").blockers] == blockers


def test_three_digits_are_an_opponents_number_and_four_are_a_name(bay):
    bay.act("add", "1138")
    assert "1138's" in bay.offer("check", "Mech", "search", opponent="1138").steps[0].against
    assert "(113)" in bay.offer("check", "Mech", "search", opponent="113").steps[0].against


@pytest.mark.parametrize(("face", "words"), [(5, "carries on"), (6, "freezes")])
def test_a_drone_that_ties_with_a_receiver_jammer_carries_on(bay, face, words):
    assert words in bay.act("jam-receivers", "12", target=["10"], dice=[7, face])


def test_shrapnel_is_2d6(bay):
    bay.droid("Bomb", "self-destruct")
    assert bay.offer("self-destruct", "Bomb").steps[0].rolls == ["The blast (6d6)", "Shrapnel (2d6)"]


def test_two_tries_at_a_repair_are_two_and_the_last_has_no_word_of_another(bay):
    bay.take_the_field()
    bay.act("equip", "Unit", "parts kit")
    bay.set("Unit", hp=5, battery_hours=1.25)
    assert "another try" not in bay.act("repair", "Unit", by="Unit", tries=2, dice=[20, 20])
    assert (bay.minutes, bay["Unit"].hp) == (60, 5)


def test_recalibrating_takes_1d6_hours(bay):
    bay.set("Unit", glitch="minor")
    assert bay.offer("fix-glitch", "Unit", by="Mech", willing=True).hours == 3.5
