"""Whole families of parts: what each holds, reaches and withstands, and how many a droid can have."""

import pytest

from droidbay.refusals import Refusal
from tests.rules.classic.random_play import BLASTERS, LARGEST

SIZES = ("small", "medium", "large")


def largest_and_next(name):
    return BLASTERS[BLASTERS.index(name) :][:2]


@pytest.mark.parametrize("mount", LARGEST)
def test_a_mount_holds_up_to_its_blaster_at_each_size(desk, mount):
    for size, largest in zip(SIZES, LARGEST[mount], strict=True):
        for blaster in largest_and_next(largest):
            blockers = desk.blockers("reactor", f"{mount}: {blaster}", size=size)
            assert blockers == ([] if blaster == largest else ["size"]), (size, blaster)


@pytest.mark.parametrize(
    ("size", "largest"),
    [("small", "sporting blaster"), ("medium", "heavy blaster pistol"), ("large", "blaster carbine")],
)
def test_a_holster_holds_up_to_its_blaster_at_each_size(bay, size, largest):
    bay.build("hidden holster", *largest_and_next(largest), size=size)
    offers = [bay.quote("classic.stow", "Roger", blaster, "holster") for blaster in largest_and_next(largest)]
    assert [bool(offer.blockers) for offer in offers] == [False, True]


@pytest.mark.parametrize("place", ["torso", "arm", "leg"])
def test_a_weapon_slot_costs_500_more_than_a_mount_and_is_quicker_to_draw_from(bay, place):
    slot = bay.sheet(f"{place} weapon slot").items[-1]
    assert (slot.price, slot.weight) == (30 + 500, 1)
    bay.build(f"{place} weapon slot: blaster pistol")
    assert bay.quote("classic.initiative", "Roger", drawing="blaster pistol").steps[0].roll == "1d6-2"
    assert bay.chance("classic.attack", "Roger", "blaster pistol", "12", drawn=True) == 11 - 1


@pytest.mark.parametrize(("points", "reduction"), [(10, 3), (15, 6), (20, 9)])
def test_a_fast_shield_is_as_strong_as_a_slow_one(desk, points, reduction):
    sheet = desk.sheet("reactor", f"fast shield {points}", size="small")
    assert (sheet.shield, sheet.damage_reduction) == (points, reduction)


@pytest.mark.parametrize("km", [5, 50, 500, 5000])
def test_a_remote_processor_reaches_as_far_as_its_name_says(desk, km):
    assert desk.sheet("remote receiver", f"remote processor {km} km").ranges_km == {"link": km}


@pytest.mark.parametrize("bonus", ["-8", "-4", "+0", "+4"])
def test_a_translator_gives_the_modifier_in_its_name(bay, bonus):
    bay.build(f"translator unit {bonus}", degree=3, scores="10,10,12,10,10")
    assert bay.chance("classic.translate", "Roger", "Bocce") == 12 + int(bonus)


def test_a_socket_has_a_scomp_link(desk):
    checks = desk.sheet("droid socket", degree=2, skill={"computer": 1}).checks
    assert (checks["computer"].number, checks["computer: information"].number) == (13, 15)


def test_a_weapon_detector_helps_to_spot_a_weapon_slot(bay):
    bay.build("weapon-detection package", scores="10,10,10,18,10")
    assert bay.chance("classic.check", "Roger", "search: weapon slot") == 18 - 15 + 4


@pytest.mark.parametrize("end", ["probe", "tool", "claw", "hand"])
def test_a_droids_own_two_arms_are_free_and_there_is_no_third(desk, end):
    offer = desk.plan(appendage=[end, end])
    assert (offer.credits, offer.blockers) == (0, [])
    assert desk.blockers(end, appendage=[end, end]) == ["count"]


def test_a_droids_own_drive_is_free(desk):
    assert [desk.plan(locomotion=drive).credits for drive in ("walking", "wheeled", "tracked", "hover")] == [0] * 4


def test_a_sturdy_limb_with_a_claw_is_priced_and_limited_like_one_with_a_hand(desk):
    limbs = ["limb controller", "sturdy claw limb", "sturdy claw limb"]
    offer = desk.plan(*limbs, list_price=2000)
    assert (offer.credits, offer.blockers) == (500 + 2 * 2000 // 4, [])
    assert desk.blockers(*limbs, "sturdy claw limb", list_price=2000) == ["count"]


def test_a_droid_has_two_legs_to_hide_a_holster_in(desk):
    assert [desk.blockers(*["hidden holster"] * count) for count in (2, 3)] == [[], ["count"]]


@pytest.mark.parametrize(
    ("most", "parts"),
    [
        (12, ["weapon mount", "tool mount", "telescopic appendage"]),
        (8, ["simple limb"]),
        (4, ["electroshock probe", "welder", "flamethrower", "fire extinguisher"]),
    ],
)
def test_the_rulings_limits_where_the_article_has_none(desk, most, parts):
    for part in parts:
        limbs = ["limb controller", *["sturdy limb"] * 2, *["simple limb"] * 8 * (part != "simple limb")]
        over = ["count" in desk.blockers(*limbs, *[part] * n, list_price=100) for n in (most, most + 1)]
        assert over == [False, True], part


@pytest.mark.parametrize(
    "part",
    [
        "blaster pistol, full auto",
        "blaster pistol, linked",
        "torso weapon slot: blaster pistol, wrist",
        "weapon mount: blaster pistol, claw grip",
    ],
)
def test_an_option_is_refused_where_it_makes_no_sense(desk, part):
    with pytest.raises(Refusal, match="Leave it out"):
        desk.plan(part)
