import pytest

from tests.rules.classic.play.bay import SHIELDED


@pytest.fixture
def torch(bay):
    bay.droid("Torch", "flamethrower", "fire extinguisher", "reactor")


@pytest.mark.parametrize(("size", "dice"), [("tiny", 4), ("small", 5), ("medium", 6), ("large", 8), ("huge", 10)])
def test_a_self_destruct_goes_by_size_and_only_bystanders_save(bay, size, dice):
    bay.droid("Bomb", "self-destruct")
    bay.set("Bomb", size=size)
    bay.act("self-destruct", "Bomb", near=["Mech", "Unit"], dice=["3 " * dice, "4 5", 15, 14])
    assert (bay["Bomb"].hp, bay["Mech"].hp, bay["Unit"].hp) == (20 - 3 * dice, 26, 11)
    assert not bay["Bomb"].has("self-destruct")


def test_a_self_destruct_is_inside_the_shield(bay):
    bay.droid("Bomb", "self-destruct", *SHIELDED)
    bay.act("self-destruct", "Bomb", dice=[10, 2])
    assert bay["Bomb"].hp == 10


def test_a_flamethrower_attacks_5_plus_the_dexterity_bonus_whatever_the_armor(bay, torch):
    bay.droid("Tank", "heavy plating", scores=(16, 16, 12, 10, 10))
    assert bay.faces("attack", "Torch", "flamethrower", "Tank") == 15


def test_fire_deals_3d6_then_2d6_then_1d6(bay, torch):
    bay.act("attack", "Torch", "flamethrower", "Unit", dice=[10, "1 2 3", 14])
    bay.act("next-round", dice=["2 2"])
    bay.act("next-round", dice=[6])
    bay.rounds(1)
    assert bay["Unit"].hp == 4


def test_a_save_halves_the_flame(bay, torch):
    bay.act("attack", "Torch", "flamethrower", "Unit", dice=[10, 11, 15])
    assert bay["Unit"].hp == 15


def test_one_shot_covers_everybody_in_the_arc(bay, torch):
    bay.act("attack", "Torch", "flamethrower", "Unit", also=["Mech", "7"], dice=[10, 6, 1, 10, 8, 20, 2])
    shots = next(item.charges for item in bay["Torch"].items if item.part.name == "flamethrower")
    assert (bay["Unit"].hp, bay["Mech"].hp, shots) == (14, 26, 4)
    assert bay.refused("attack", "Torch", "hand", "Unit", also=["Mech"]) == "no_part"
    assert bay.refused("attack", "Torch", "flamethrower", "Unit", also=["unit"]) == "malformed"


def test_dice_typed_for_a_fire_do_not_go_to_a_job_that_ends_in_that_round(bay):
    bay.act("fit", "Unit", "restraining bolt", by="Mech", now=False)
    bay.set("Mech", burning=2)
    bay.act("next-round", dice=["6 5", 1])
    assert (bay["Mech"].hp, bay["Unit"].bolted) == (19, True)


@pytest.mark.parametrize(
    ("use", "item", "price"),
    [
        (("attack", "Torch", "flamethrower", "5"), "flamethrower", 100),
        (("extinguish", "Torch"), "fire extinguisher", 25),
    ],
)
def test_a_cartridge_holds_five_uses_even_with_a_reactor(bay, torch, use, item, price):
    for _ in range(5):
        bay.act(*use)
    assert bay.refused(*use) == "empty"
    credits = bay.credits
    bay.act("reload", "Torch", item)
    assert credits - bay.credits == price
    assert not bay.offer(*use).blockers


def test_an_extinguisher_puts_out_somebody_who_is_burning(bay, torch):
    assert bay.refused("extinguish", "Torch", target="Unit") == "no_change"
    bay.act("attack", "Torch", "flamethrower", "Unit", dice=[10, 6, 1])
    bay.act("extinguish", "Torch", target="Unit")
    bay.rounds(1)
    assert bay["Unit"].hp == 14


def test_a_cloud_gives_cover_spreads_2_m_a_round_and_clears_in_three(bay, torch):
    assert "2 m across" in bay.act("extinguish", "Torch", cloud=True)
    bay.rounds(1)
    assert "4 m across" in bay.act("extinguish", "Torch", cloud=True)
    bay.rounds(2)
    assert bay.faces("attack", "Mech", "hand", "Torch") == 5
    bay.rounds(1)
    assert bay.faces("attack", "Mech", "hand", "Torch") == 9


def test_an_electroshock_probe_deals_2d6_to_a_droid_and_stuns_an_organic(bay):
    bay.droid("Zap", "electroshock probe")
    bay.act("attack", "Zap", "electroshock probe", "Unit", dice=[19, "6 5"])
    bay.act("attack", "Zap", "electroshock probe", "Mech", dice=[19, 14])
    assert (bay["Unit"].hp, bay["Mech"].hp) == (9, 30)
    assert bay.refused("check", "Mech", "search") == "out_of_action"
    bay.rounds(1)
    assert not bay.offer("check", "Mech", "search").blockers


def test_a_welder_is_a_1d6_melee_weapon(bay):
    bay.droid("Spark", "welder")
    assert bay.faces("attack", "Spark", "welder", "14") == 10
    assert "Damage (1d6)" in bay.offer("attack", "Spark", "welder", "14").steps[0].rolls
