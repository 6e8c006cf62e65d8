"""Where a sheet's figures stop, and what a quote warns of just there."""

import pytest

from droidbay.base import Refusal

LEAST = {"str": 3, "hit_dice": 1, "max_hp": 1, "save": 1, "degree": 1, "repair": 0, "xp": 0, "credits": 0}
LEAST |= {"shield": 0, "battery_hours": 0, "distance_km": 0, "burning": 0}


def notes(offer):
    return " ".join(offer.notes)


def test_a_correction_goes_down_to_a_figures_least_and_no_lower(bay):
    bay.build(skill={"repair": 1}, starting_credits=10)
    bay.do("classic.set", "Roger", {"xp": 5, "distance_km": 5, "burning": 1})
    for field, least in LEAST.items():
        assert not bay.quote("classic.set", "Roger", {field: least}).blockers
        with pytest.raises(Refusal, match=r"in range|greater than or equal"):
            bay.quote("classic.set", "Roger", {field: least - 1})


def test_an_organic_starts_with_6_hit_points_one_hit_die_a_save_of_15_and_no_bonus(desk):
    sheet = desk.show("Mechanic")
    assert [sheet[key] for key in ("hp", "hit_dice", "save", "hit_bonus", "xp", "credits")] == [6, 1, 15, 0, 0, 0]


def test_a_build_says_how_many_skill_points_are_left_if_any_are(desk):
    assert "1 skill point left" in notes(desk.plan(skill={"search": 3}))
    assert "left to place" not in notes(desk.plan(skill={"search": 4}))


@pytest.mark.parametrize(("kg", "words"), [(40, None), (41, "slower, with -1"), (100, "with -2"), (101, "can't move")])
def test_a_fitting_warns_when_it_takes_strength_ten_past_a_limit(bay, kg, words):
    bay.build()
    bay.do("classic.extend", text=f'[[part]]\nname = "ballast"\nprice = 0\nweight = {kg}')
    said = notes(bay.quote("classic.fit", "Roger", "ballast", by="Mechanic"))
    assert words in said if words else "kg" not in said
    assert ("can't move" in " ".join(bay.plan("ballast").warnings)) == (kg > 100)


def test_points_can_be_moved_but_not_added_on_a_droid_that_has_too_many(bay):
    bay.build(skill={"search": 6}, waive=["skill_points"])

    def blockers(**skills):
        offer = bay.quote("classic.reprogram", "Roger", skills, by="Mechanic", willing=True)
        return [blocker.code for blocker in offer.blockers]

    assert (blockers(search=5), blockers(search=5, listen=1), blockers(listen=1)) == ([], [], ["skill_points"])


def test_the_spares_supply_only_the_pieces_of_a_mount_that_they_have(bay):
    bay.build("blaster rifle")
    bay.do("classic.drop", "Roger", "blaster rifle")
    prices = [
        bay.quote("classic.fit", "Roger", f"weapon mount: {weapon}", by="Mechanic").credits
        for weapon in ("blaster rifle", "blaster pistol", "blaster rifle, linked")
    ]
    assert prices == [30, 30 + 500, 30 + 1000]


def test_two_spare_weapons_supply_a_linked_pair(bay):
    bay.build("blaster rifle", "blaster rifle")
    for _ in range(2):
        bay.do("classic.drop", "Roger", "blaster rifle")
    assert bay.quote("classic.fit", "Roger", "weapon mount: blaster rifle, linked", by="Mechanic").credits == 30


def test_a_mount_may_be_named_with_its_size_before_what_it_holds(desk):
    assert desk.plan("weapon mount, medium: blaster pistol").credits == 30 + 500


def test_the_best_three_of_four_dice_make_a_score_and_a_typed_total_stops_at_18(bay):
    bay.do("set-rules", {"score_dice": 4})
    scores = bay.build(degree=5, scores=None, dice=[10, 24, "5 1 4 3", 10, 10])["abilities"]
    assert (scores["dex"], scores["int"]) == (18, 12)


def test_a_low_rolled_intelligence_learns_no_language(bay):
    sheet = bay.build(degree=5, scores=None, language=["Bocce", "Huttese"], dice=[10, 10, 8, 10, 10])
    assert sheet["languages"] == ["Basic", "Binary"]


def test_the_first_class_is_announced_once_at_2000_xp(bay):
    bay.build("heuristic processor")
    awards = [bay.do("award", "Roger", xp=xp).entries[0].text for xp in (1999, 1, 1)]
    assert ["first class" in text for text in awards] == [False, True, False]


def test_a_battery_is_corrected_to_the_hundredth_of_an_hour(bay):
    bay.build()
    for hours in (50.26, 50.3):
        bay.do("classic.set", "Roger", {"battery_hours": hours})
        assert bay.show("Roger")["battery_hours"] == hours


@pytest.mark.parametrize(("purse", "blockers"), [(1999, ["credits"]), (2000, [])])
def test_a_heros_build_is_blocked_only_if_the_highest_starting_credits_fall_short(bay, purse, blockers):
    bay.do("set-purse", purse)
    assert bay.blockers("medium plating", starting_credits=None) == blockers
    bay.do("set-purse", 0)
    assert bay.blockers("light plating", starting_credits=None) == []


def test_a_class_ends_with_its_table(bay):
    table = "levels = [{ xp = 0, hit = 0, save = 14, points = 0 }]"
    bay.do("classic.extend", text=f'[[class]]\nname = "novice"\nhit_die = 4\n{table}')
    bay.build("heuristic processor")
    bay.do("award", "Roger", xp=2000)
    bay.do("classic.level-up", "Roger", "novice")
    with pytest.raises(Refusal, match="ends at level 1"):
        bay.quote("classic.level-up", "Roger", "novice")


def test_a_correction_says_what_was_there_and_splits_only_languages_at_commas(bay):
    bay.build()
    values = {"search": 1, "distance_km": 2, "languages": "Bocce, Huttese", "gear": "Rope, 20 m"}
    assert bay.do("classic.set", "Roger", values).entries[0].text.count("(was 0)") == 2
    assert (bay.show("Roger")["languages"][2:], bay.show("Roger")["gear"]) == (["Bocce", "Huttese"], ["Rope, 20 m"])


def test_a_tool_mount_goes_on_the_arm_that_is_a_tool_already(desk):
    assert sorted(desk.sheet("tool mount", appendage=["hand", "tool"]).appendages) == ["hand", "tool"]


def test_hit_points_still_to_roll_are_shown_as_their_mean(desk):
    assert desk.sheet(hit_points=None).hp == 2 * 4.5


def test_a_correction_can_restore_every_hit_point(bay):
    bay.build()
    for hp in (1, 8):
        bay.do("classic.set", "Roger", {"hp": hp})
        assert bay.show("Roger")["hp"] == hp


def test_a_shield_that_the_gm_lowers_regains_points_after_a_whole_minute(bay):
    bay.build("reactor", "medium shield generator")
    bay.do("classic.set", "Roger", {"shield": 5})
    for wait, shield in (("59s", 5), ("1s", 10)):
        bay.do("wait", wait)
        assert bay.show("Roger")["shield"] == shield


def test_the_start_of_two_names_for_one_skill_is_not_ambiguous(desk):
    assert desk.sheet(skill={"compu": 1}).skills == {"computer": 1}
