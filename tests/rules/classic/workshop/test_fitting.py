import pytest

from droidbay.refusals import Refusal


def fit(bay, part, *dice, **fields):
    return bay.do("classic.fit", "Roger", part, by="Mechanic", dice=dice, now=True, **fields)


def remove(bay, part):
    return bay.do("classic.remove", "Roger", part, by="Mechanic", dice=[1, 1], now=True)


def test_each_kind_of_part_has_its_penalty_and_time(bay):
    bay.build()
    kinds = {
        "tracked": (18 - 8, 5 * 24),
        "heuristic processor": ((18 - 4) * (16 - 4) / 20, 1),
        "telescopic appendage": (18 - 4, 1),
        "comlink": (18 - 2, 1),
        "tool mount: hydrospanner": (18 - 2, 10 / 60),
        "weapon mount: blaster pistol": (18 - 2, 10 / 60),
        "restraining bolt": (18, 10 / 3600),
    }
    for part, expected in kinds.items():
        offer = bay.quote("classic.fit", "Roger", part, by="Mechanic")
        assert (20 * offer.chance, offer.hours) == pytest.approx(expected), part


@pytest.mark.parametrize("degree", [1, 2, 3, 5])
def test_a_weapon_on_a_civilian_takes_four_more_in_place_of_the_wrong_model(bay, degree):
    bay.build(degree=degree)
    for wrong in (False, True):
        assert (
            bay.chance("classic.fit", "Roger", "weapon mount: blaster pistol", by="Mechanic", wrong_model=wrong) == 12
        )
    assert bay.chance("classic.fit", "Roger", "welder", by="Mechanic") == 16


def test_a_vocabulator_is_not_meant_for_a_droideka(bay):
    bay.do("classic.buy", "droideka")
    assert bay.chance("classic.fit", "Droideka", "vocabulator", by="Mechanic") == 18 - 2 - 4


def test_a_diagnostic_package_helps_whoever_works_on_the_droid(bay):
    bay.build("diagnostic package")
    assert bay.chance("classic.fit", "Roger", "tracked", by="Mechanic") == 18 - 8 + 4


def test_a_droid_modifies_itself_at_four_less_but_never_its_processor(bay):
    bay.build(skill={"repair": 4})
    assert bay.chance("classic.fit", "Roger", "comlink", by="Roger") == 12 - 2 - 4
    with pytest.raises(Refusal, match="its own processor"):
        bay.quote("classic.fit", "Roger", "heuristic processor", by="Roger")


@pytest.mark.parametrize(("dice", "processor"), [((14, 12), "heuristic"), ((15, 1), "basic"), ((1, 13), "basic")])
def test_a_processor_takes_both_checks(bay, dice, processor):
    bay.build()
    fit(bay, "heuristic processor", *dice)
    assert bay.show("Roger")["processor"] == processor


def test_a_failure_loses_the_time_and_keeps_the_part(bay):
    bay.build()
    fit(bay, "comlink", 17)
    assert "comlink" not in bay.parts()
    fit(bay, "comlink", 16)
    assert "comlink" in bay.parts()
    assert (bay.show()["credits"], bay.show()["clock"]) == (2_000_000 - 250, 2 * 3600)


def test_a_new_drive_takes_the_old_ones_place(bay):
    bay.build()
    start, end = fit(bay, "tracks", 1).entries
    assert "Fitting Roger's tracked drive" in start.text
    assert "Roger now has the tracked drive, in place of the walking drive." in end.text
    assert bay.show("Roger")["speeds"] == {"tracked": 10}


def test_a_hover_drive_cannot_be_bought_later_but_can_be_put_back(bay):
    bay.build(locomotion="hover")
    bay.build(name="Other")
    assert [each.code for each in bay.quote("classic.fit", "Other", "hover", by="Mechanic").blockers] == [
        "factory_only"
    ]
    remove(bay, "hover drive")
    assert bay.show("Roger")["move"] == 0
    fit(bay, "hover", 1)
    assert bay.show("Roger")["move"] == 10


def test_a_part_that_another_needs_stays_on(bay):
    bay.build("reactor", "shield 15")
    with pytest.raises(Refusal, match="needs a reactor"):
        remove(bay, "Fusion Reactor (mini)")


def test_a_removed_part_takes_its_effect_along_and_sells_for_a_tenth(bay):
    bay.build("second battery")
    remove(bay, "second battery")
    bay.do("classic.sell", "second battery")
    assert (bay.show("Roger")["battery_hours"], bay.show()["credits"]) == (100, 2_000_000 - 400 + 40)


def test_a_spare_weapon_goes_on_a_new_mount_without_being_bought_again(bay):
    bay.build("blaster rifle")
    bay.do("classic.drop", "Roger", "blaster rifle")
    quote = bay.quote("classic.fit", "Roger", "weapon mount: blaster rifle, linked", by="Mechanic")
    assert quote.credits == 30 + 1000
    fit(bay, "weapon mount: blaster rifle, full auto", 1)
    assert bay.show()["credits"] == 2_000_000 - 1000 - 30 - 250
    assert bay.quote("classic.equip", "Roger", "blaster rifle").credits == 1000


def test_gear_is_carried_and_parts_are_fitted(bay):
    bay.build()
    with pytest.raises(Refusal, match="needs no fitting"):
        fit(bay, "blaster pistol")
    with pytest.raises(Refusal, match="Fit it to a droid"):
        bay.do("classic.equip", "Roger", "vocabulator")


@pytest.mark.parametrize(
    ("size", "place", "largest", "too_big"),
    [
        ("small", "holster", "sporting blaster", "blaster pistol"),
        ("medium", "holster", "heavy blaster pistol", "carbine"),
        ("large", "holster", "carbine", "flamethrower"),
        ("small", "storage", "hold-out blaster", "blaster pistol"),
        ("medium", "storage", "blaster pistol", "heavy blaster pistol"),
        ("large", "storage", "heavy blaster pistol", "carbine"),
    ],
)
def test_holsters_and_storage_hold_what_the_droids_size_allows(bay, size, place, largest, too_big):
    bay.build("hidden holster", "internal storage", largest, size=size)
    bay.do("classic.equip", "Roger", too_big)
    assert bay.quote("classic.stow", "Roger", largest, place).blockers == []
    assert [blocker.code for blocker in bay.quote("classic.stow", "Roger", too_big, place).blockers] == ["room"]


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
