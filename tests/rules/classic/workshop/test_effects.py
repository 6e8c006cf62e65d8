import pytest


def test_only_the_best_plating_counts(desk):
    assert [desk.sheet(f"armor +{bonus}").armor_class for bonus in (3, 5, 7)] == [15, 17, 19]
    assert desk.sheet("armor +3", "armor +5").armor_class == 17


def test_armor_worn_over_plating_costs_four_on_actions(desk):
    worn, layered = desk.sheet("blast vest"), desk.sheet("blast vest", "armor +3")
    assert (worn.checks["search"].number, layered.checks["search"].number) == (10, 6)
    assert worn.attacks[0].to_hit - layered.attacks[0].to_hit == 4


def test_only_a_humanoid_wears_armor(desk):
    assert desk.blockers("blast vest", locomotion="tracked") == ["needs"]


@pytest.mark.parametrize(
    ("parts", "topic", "number"),
    [
        (["improved sensor package"], "search", 12),
        (["motion sensor"], "search", 12),
        (["improved sensor package", "motion sensor"], "search", 12),
        (["sonic sensors"], "listen", 12),
        (["sonic sensors"], "search", 10),
        (["360-degree vision"], "search: sight", 12),
        (["weapon-detection package", "motion sensor"], "search: hidden weapons", 14),
        (["scomp link"], "computer: information", 12),
        (["scomp link"], "computer", 10),
        (["communications countermeasures"], "computer: jamming", 14),
        (["welder"], "repair: welding", 12),
        (["remote receiver"], "dex", 10),
        (["remote receiver"], "sneak", 10),
    ],
)
def test_a_part_changes_the_checks_that_it_names(desk, parts, topic, number):
    assert desk.sheet(*parts, skill={"computer": 2, "repair": 2}).checks[topic].number == number


def test_a_weapon_slot_is_spotted_at_fifteen_less(bay):
    bay.build(scores="10,10,10,18,10")
    assert bay.chance("classic.check", "Roger", "search: weapon slot") == 3


def test_infrared_sees_90_metres_and_lowlight_halves_darkness(bay):
    assert "90 m" in bay.build("infrared vision", "lowlight vision")["senses"][0]
    assert bay.chance("classic.check", "Roger", "search", darkness=4) == 8


def test_signals_have_their_ranges(desk):
    sheet = desk.sheet("comlink", "communications jammer", "improved sensor package", "sensor booster")
    assert sheet.ranges_km == {"comlink": 50, "jamming": 1, "sensors": 2}


def test_a_second_battery_doubles_the_hours(desk):
    assert desk.sheet("second battery").battery_hours == 200


def test_a_repulsorlift_hovers_at_ten_metres(desk):
    assert desk.sheet("repulsorlift unit", locomotion="wheeled").speeds["hovering"] == 10


def test_a_drone_is_slow_to_act_and_stops_out_of_range(bay):
    assert bay.build("remote receiver", "remote processor 5 km", "signal booster")["initiative"] == -1
    for km, acts in ((7.5, True), (7.6, False)):
        bay.do("classic.set", "Roger", {"distance_km": km})
        assert bay.show("Roger")["can_act"] == acts


def test_a_backup_processor_carries_on_out_of_range(bay):
    bay.build("remote receiver", "remote processor 5 km", "backup processor")
    bay.do("classic.set", "Roger", {"distance_km": 6})
    assert (bay.show("Roger")["can_act"], bay.show("Roger")["states"]) == (True, ["on its last orders"])


def test_a_reactor_feeds_mounted_blasters_but_not_carried_ones_or_a_flamethrower(desk):
    sheet = desk.sheet("reactor", "weapon mount: blaster rifle", "blaster pistol", "weapon mount: flamethrower")
    assert [attack.shots for attack in sheet.attacks[:3]] == [None, 50, 5]
    assert [item.charges for item in sheet.items[-3:]] == [None, 50, 5]


@pytest.mark.parametrize(
    ("part", "holstered", "initiative", "to_hit"),
    [
        ("blaster pistol", False, "1d6-3", -2),
        ("blaster pistol", True, "1d6-2", -2),
        ("arm weapon slot: blaster pistol", False, "1d6-2", -1),
        ("weapon mount: blaster pistol", False, "1d6", 0),
    ],
)
def test_drawing_a_weapon_depends_on_where_it_is(bay, part, holstered, initiative, to_hit):
    bay.build("hidden holster", part)
    if holstered:
        bay.do("classic.stow", "Roger", "blaster pistol", "holster")
    assert bay.quote("classic.initiative", "Roger", drawing="blaster pistol").steps[0].roll == initiative
    assert bay.chance("classic.attack", "Roger", "blaster pistol", "12", drawn=True) == 11 + to_hit


def test_attacking_with_extra_limbs_costs_two_on_every_attack(bay):
    bay.build("limb controller", "sturdy limb", list_price=2000)
    assert bay.chance("classic.attack", "Roger", "hand", "12", extra_limbs=True) == 11 - 2
