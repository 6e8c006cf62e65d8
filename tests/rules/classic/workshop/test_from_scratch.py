import pytest

from droidbay.refusals import Refusal


def notes(offer):
    return " ".join(offer.notes)


@pytest.mark.parametrize(
    ("degree", "scores", "save", "points", "hit_dice"),
    [
        (1, [8, 10, 12, 10, 8], 15, 10, 1),
        (2, [8, 12, 12, 10, 10], 15, 10, 1),
        (3, [8, 10, 10, 8, 12], 15, 8, 1),
        (4, [10, 12, 8, 10, 8], 17, 4, 2),
        (5, [12, 10, 10, 8, 8], 15, 4, 1),
    ],
)
def test_a_degree_sets_scores_save_points_and_hit_dice(desk, degree, scores, save, points, hit_dice):
    sheet = desk.sheet(degree=degree)
    assert (list(sheet.abilities.values()), sheet.save, sheet.hit_dice) == (scores, save, hit_dice)
    assert desk.blockers(degree=degree, skill={"repair": points - 1, "Wis/Search": 1}) == []
    assert desk.blockers(degree=degree, skill={"repair": points, "Computers": 1}) == ["skill_points"]


@pytest.mark.parametrize(
    ("size", "strength", "dexterity", "move", "armor_class", "sneak"),
    [("Small", 10, 12, 7, 12, 12), ("Medium-size", 12, 10, 10, 12, 10), ("large", 14, 8, 13, 12 - 1 - 1, 8 - 4)],
)
def test_size_changes_scores_movement_armor_and_stealth(desk, size, strength, dexterity, move, armor_class, sneak):
    sheet = desk.sheet(degree=5, size=size)
    assert (sheet.abilities["str"], sheet.abilities["dex"], sheet.move) == (strength, dexterity, move)
    assert (sheet.armor_class, sheet.checks["sneak"].number) == (armor_class, sneak)


def test_a_small_droid_is_harder_for_a_large_creature_to_hit(bay):
    bay.build(degree=5, size="small")
    bay.do("classic.add", "Rancor", size="large")
    assert [bay.chance("classic.attack", name, "hand", "Roger") for name in ("Mechanic", "Rancor")] == [9, 8]


def test_scores_stop_at_three_and_may_pass_eighteen(desk):
    scores = desk.sheet(degree=2, size="small", scores="4,18,10,10,10").abilities
    assert (scores["str"], scores["dex"]) == (3, 22)


@pytest.mark.parametrize("scores", ["10,10,10,10", "10,10,10,10,19", "2,10,10,10,10", "a,b,c,d,e"])
def test_scores_that_no_dice_give_are_refused(desk, scores):
    with pytest.raises(Refusal, match="STR,DEX,INT,WIS,CHA"):
        desk.plan(scores=scores)


@pytest.mark.parametrize(
    ("size", "damage"),
    [
        ("small", [None, "1d2", "1d3", "1d2"]),
        ("medium", ["1", "1d3", "1d6", "1d3"]),
        ("large", ["1d2", "1d6", "1d8", "1d6"]),
    ],
)
def test_melee_damage_goes_by_size_and_appendage(desk, size, damage):
    sheets = [desk.sheet(size=size, appendage=pair) for pair in (["Probe", "Tool"], ["claw", "hand"])]
    blows = {attack.name: attack.damage for sheet in sheets for attack in sheet.attacks}
    assert [blows.get(end) for end in ("probe", "tool", "claw", "hand")] == damage


def test_a_tool_handles_things_at_four_less_and_a_probe_not_at_all(desk):
    assert desk.sheet(appendage=["tool"]).checks["dex: handling"].number == 8
    assert desk.sheet(appendage=["probe"]).checks["dex: handling"].number is None


def test_a_wrist_weapon_makes_a_tool_of_its_arm(desk):
    sheet = desk.sheet("weapon mount: blaster pistol, wrist", appendage=["hand"])
    assert (sheet.appendages, sheet.checks["dex: handling"].number) == (["tool"], 8)


def test_a_claw_fires_only_a_blaster_that_is_modified_for_it(desk):
    attacks = desk.sheet("blaster pistol", "blaster rifle, claw grip", appendage=["claw"]).attacks
    assert [bool(attack.unusable) for attack in attacks[:2]] == [True, False]


@pytest.mark.parametrize(
    ("drive", "speeds", "climb"),
    [
        ("Walking", {"walking": 10}, 10),
        ("Wheeled", {"wheeled": 12, "off-road": 3}, None),
        ("Tracked", {"tracked": 10}, 6),
        ("Hover", {"hovering": 10}, 10),
    ],
)
def test_locomotion_sets_movement_and_climbing(desk, drive, speeds, climb):
    sheet = desk.sheet(locomotion=drive)
    assert (sheet.speeds, sheet.checks["climb"].number) == (speeds, climb)


def test_a_droidekas_drive_is_not_for_a_scratch_build(desk):
    assert desk.blockers(locomotion="droideka drive") == ["stock_only"]


def test_the_dice_give_scores_then_credits_then_hit_points(bay):
    bay.do("classic.build", "Roger", degree=2, part=["heuristic processor"], dice=[9, 10, 11, 12, 13, 3, 5])
    sheet = bay.show("Roger")
    assert list(sheet["abilities"].values()) == [7, 12, 13, 12, 13]
    assert (sheet["credits"], sheet["hp"], bay.show()["credits"]) == (3 * 500 * 2 - 2000, 5, 2_000_000)


def test_the_purse_adds_what_the_starting_credits_lack(bay):
    assert bay.build("light plating", starting_credits=None, dice=[1])["credits"] == 0
    assert bay.show()["credits"] == 2_000_000 - 500


def test_a_price_set_by_the_gm_is_all_that_is_paid(bay):
    assert bay.build("light plating", starting_credits=2000, price=100)["credits"] == 2000
    assert bay.show()["credits"] == 2_000_000 - 100


def test_a_body_that_is_no_heros_costs_its_list_price(desk):
    assert desk.plan("comlink", bought=True, list_price=3000, starting_credits=None).credits == 3250


def test_a_hero_that_cannot_learn_is_warned(desk):
    assert "can't gain levels" in desk.plan().warnings[0]
    assert not desk.plan("heuristic processor").warnings


def test_intelligence_gives_room_for_languages(desk):
    clever = {"degree": 3, "scores": "10,10,13,10,10"}
    assert desk.sheet(language=["Bocce", "basic"], **clever).languages == ["Basic", "Binary", "Bocce"]
    assert desk.blockers(language=["Bocce"], **clever) == []
    assert desk.blockers(language=["Bocce", "Huttese"], **clever) == ["languages"]


def test_rolled_intelligence_decides_how_many_of_the_languages_are_learnt(bay):
    sheet = bay.build(degree=1, scores=None, language=["Bocce", "Huttese", "Rodese"], dice=[10, 10, 14, 10, 10])
    assert sheet["languages"] == ["Basic", "Binary", "Bocce", "Huttese"]


def test_a_build_says_how_many_skill_points_are_left_if_any_are(desk):
    assert "1 skill point left" in notes(desk.plan(skill={"search": 3}))
    assert "left to place" not in notes(desk.plan(skill={"search": 4}))


def test_the_best_three_of_four_dice_make_a_score_and_a_typed_total_stops_at_18(bay):
    bay.do("set-rules", {"score_dice": 4})
    scores = bay.build(degree=5, scores=None, dice=[10, 24, "5 1 4 3", 10, 10])["abilities"]
    assert (scores["dex"], scores["int"]) == (18, 12)


def test_a_low_rolled_intelligence_learns_no_language(bay):
    sheet = bay.build(degree=5, scores=None, language=["Bocce", "Huttese"], dice=[10, 10, 8, 10, 10])
    assert sheet["languages"] == ["Basic", "Binary"]


@pytest.mark.parametrize(("purse", "blockers"), [(1999, ["credits"]), (2000, [])])
def test_a_heros_build_is_blocked_only_if_the_highest_starting_credits_fall_short(bay, purse, blockers):
    bay.do("set-purse", purse)
    assert bay.blockers("medium plating", starting_credits=None) == blockers
    bay.do("set-purse", 0)
    assert bay.blockers("light plating", starting_credits=None) == []


def test_a_tool_mount_goes_on_the_arm_that_is_a_tool_already(desk):
    assert sorted(desk.sheet("tool mount", appendage=["hand", "tool"]).appendages) == ["hand", "tool"]


def test_hit_points_still_to_roll_are_shown_as_their_mean(desk):
    assert desk.sheet(hit_points=None).hp == 2 * 4.5
