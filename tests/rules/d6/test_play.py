import pytest

from droidbay.rules.d6.base_tables import band
from tests.dice.reference import reaches, rolled
from tests.rules.d6.cast import blockers, rolls


def test_difficulty_bands():
    assert [band(number) for number in (1, 5, 6, 10, 11, 15, 16, 20, 21, 30, 31, 99)] == sorted([*range(6)] * 2)


def test_default_numbers_and_equalling_succeeds(cast):
    levels = {"very easy": 3, "Easy": 8, "mod": 13, "difficult": 18, "VD": 25, "heroic": 35, "heroic+10": 45, "7": 7}
    for level, number in levels.items():
        (roll,) = rolls(cast.do("roll", "Arnold", "dodge", vs=level, dice=[number]))
        assert (roll.target, roll.passed) == (number, True)


def test_the_gms_roll_has_a_wild_die(cast):
    gm, roll = rolls(cast.do("roll", "Alix", "dodge", vs="3D", dice=["2 5 1", 2]))
    assert (gm.total, roll.passed) == (2, True)
    assert cast.quote("roll", "Alix", "dodge", vs="3D").chance == pytest.approx(reaches(rolled(5) - rolled(3), 0))


@pytest.mark.parametrize(("skill", "limit"), [("astrogation", 2), ("dex", 2), ("dodge", 5), ("blaster: rifle", 5)])
def test_cp_after_the_roll(cast, skill, limit):
    cast.set("Arnold", "blaster: rifle=5D")
    cast.do("roll", "Arnold", skill, dice=[10])
    for _ in range(limit):
        result = cast.do("add-cp", "Arnold", dice=["6 1"])
    assert (rolls(result)[0].total, cast.show("Arnold")["cp"]) == (10 + 7 * limit, 10 - limit)
    cast.refuses(f"at most {limit}", "add-cp", "Arnold")


def test_a_force_point_doubles_the_code_and_excludes_cp(cast):
    quote = cast.quote("roll", "Arnold", "dexterity", vs="25", force_point=True)
    assert quote.chance == pytest.approx(reaches(rolled(7, 1), 25))
    assert str(rolls(cast.do("roll", "Arnold", "dexterity", force_point=True))[0].pool) == "7D+1"
    cast.refuses("Force Point", "add-cp", "Arnold")
    cast.refuses("no Force Point", "roll", "Arnold", "dexterity", force_point=True)


@pytest.mark.parametrize(
    ("how", "pool"), [({"prepare": True}, "6D"), ({"rush": True}, "2D"), ({"extra_dice": -1, "bonus": 4}, "4D+4")]
)
def test_modifiers(cast, how, pool):
    assert str(rolls(cast.do("roll", "R2rien", "astrogation", **how))[0].pool) == pool


def test_reflexes_cannot_be_prepared(cast):
    skills = "dodge, melee parry, brawling parry, melee combat, running, starfighter piloting, space transports, "
    for skill in (skills + "repulsorlift operation, hide, sneak").split(", "):
        assert blockers(cast.quote("roll", "Arnold", skill, prepare=True)) == ["reflex"]


@pytest.mark.parametrize(
    ("name", "damage", "pool"),
    [("Arnold", "wounded", "2D"), ("Arnold", "wounded twice", "1D"), ("R2rien", "heavily damaged", "3D")],
)
def test_damage_takes_dice_off(cast, name, damage, pool):
    cast.set(name, f"damage={damage}")
    assert cast.quote("roll", name, "astrogation").steps[0].roll == pool


def test_an_untrained_skill_rolls_its_attribute_unless_advanced(cast):
    assert cast.quote("roll", "Arnold", "blaster").steps[0].roll == "3D+2"
    cast.refuses("advanced", "roll", "Arnold", "medicine")


@pytest.mark.parametrize(("vs", "cause"), [("4Q", "4Q"), ("tricky", "tricky"), ("999", "200")])
def test_bad_opposition(cast, vs, cause):
    cast.refuses(cause, "roll", "Arnold", "dodge", vs=vs)


def test_a_cp_added_after_a_roll_is_quoted_and_charged_as_one(cast):
    cast.do("roll", "Arnold", "dodge", vs="20", dice=[15])
    assert cast.quote("add-cp", "Arnold").cp == 1
    assert rolls(cast.do("add-cp", "Arnold", dice=[5]))[0].total == 20
    assert cast.show("Arnold")["cp"] == 9


def test_only_a_droid_that_is_shut_down_is_told_to_restart(cast):
    cast.do("shut-down", "R2rien")
    cast.set("Arnold", "damage=incapacitated")
    assert ["Restart" in cast.quote("roll", who, "dodge").blockers[0].message for who in ("R2rien", "Arnold")] == [
        True,
        False,
    ]


def test_dice_taken_away_stop_at_0d(cast):
    assert cast.quote("roll", "Alix", "dodge", extra_dice=-6).steps[0].roll == "0D"
