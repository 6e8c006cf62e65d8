import pytest


def test_a_droid_has_two_more_armor_class_than_an_organic(desk):
    assert (desk.show("Mechanic")["armor_class"], desk.sheet().armor_class) == (10, 12)


def test_a_droid_hits_at_its_hit_dice_with_strength_or_dexterity(desk):
    sheet = desk.sheet("blaster pistol", scores="13,14,10,10,10")
    assert {attack.name: attack.to_hit for attack in sheet.attacks} == {"hand": 2 + 1, "blaster pistol": 2 + 2}
    assert desk.sheet(degree=3).hit_bonus == 1


def test_a_droid_has_no_constitution_and_passes_such_checks(bay):
    assert "con" not in bay.build()["abilities"]
    entry = bay.do("classic.check", "Roger", "constitution").entries[0]
    assert (entry.tone, list(entry.rolls)) == ("good", [])


def test_a_droid_starts_with_darkvision_two_languages_and_a_hundred_hours(desk):
    sheet = desk.sheet()
    assert sheet.senses == ["sees in the dark to 20 m"]
    assert (sheet.languages, sheet.battery_hours) == (["Basic", "Binary"], 100)


def test_a_droid_has_no_off_hand(bay):
    bay.build()
    for name, loss in (("Roger", 0), ("Mechanic", 2)):
        plain = bay.chance("classic.attack", name, "hand", "12")
        assert plain - bay.chance("classic.attack", name, "hand", "12", off_hand=True) == loss


def test_radiation_and_rust_are_easier_to_save_against_and_energy_harder(bay):
    assert bay.build("rust inhibitor", degree=1)["saves"] == {"radiation": 11, "energy": 17, "rust": 13}
    chances = [bay.chance("classic.save", "Roger", hazard) for hazard in (None, "radiation", "energy", "rust")]
    assert chances == [6, 10, 4, 8]


@pytest.mark.parametrize("hazard", ["poison", "disease", "vacuum", "drowning", "force"])
def test_what_only_harms_the_living_needs_no_save(bay, hazard):
    bay.build()
    assert (bay.chance("classic.save", "Roger", hazard), bay.chance("classic.save", "Mechanic", hazard)) == (20, 6)


def test_a_basic_processor_tries_only_natural_skills_and_its_programs(desk):
    checks = desk.sheet(skill={"computer": 2}).checks
    assert [checks[key].number for key in ("search", "computer", "repair", "cha")] == [10, 10, None, None]


def test_a_heuristic_processor_tries_the_rest_at_four_less(desk):
    checks = desk.sheet("heuristic processor").checks
    assert (checks["repair"].number, checks["cha"].number) == (4, 8)


def test_an_organic_starts_with_6_hit_points_one_hit_die_a_save_of_15_and_no_bonus(desk):
    sheet = desk.show("Mechanic")
    assert [sheet[key] for key in ("hp", "hit_dice", "save", "hit_bonus", "xp", "credits")] == [6, 1, 15, 0, 0, 0]
