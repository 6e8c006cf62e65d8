import re

import pytest

from droidbay.base import Refusal

VISOR = '[[part]]\nname = "Visor"\nprice = 75\n'
MODEL = '[[model]]\nname = "Mule"\ndegree = 5\nscores = [10, 10, 10, 10, 10]\nprice = 900\n'
RANK = "{ xp = 0, hit = 0, save = 15, points = 1 }"


def test_a_part_from_the_gms_file_has_its_price_weight_and_effect(bay):
    text = f'\ufeff{VISOR}weight = 2\narmor = 1\nchecks = {{ "Search:Sight" = 3 }}\nby_size.large.price = 90\n'
    bay.do("classic.extend", text=text.replace("\n", "\r\n"))
    sheet = bay.sheet("visor")
    assert (sheet.parts_cost, sheet.load_kg, sheet.armor_class, sheet.checks["search: sight"].number) == (90, 2, 13, 13)


def test_a_new_price_leaves_fitted_parts_as_they_were(bay):
    bay.build("comlink")
    bay.do("classic.extend", text='[[part]]\nname = "comlink"\nprice = 1')
    assert (bay.show("Roger")["parts_cost"], bay.sheet("comlink").parts_cost) == (250, 1)


def test_a_model_from_the_gms_file_can_be_bought(bay):
    bay.do("classic.extend", text=f'{VISOR}{MODEL}parts = ["visor"]')
    bay.do("classic.buy", "mule")
    assert (bay.parts("Mule")[-1], bay.show()["credits"]) == ("visor", 2_000_000 - 900)


@pytest.mark.parametrize(
    ("text", "entry", "field"),
    [
        ('[[part]]\nname = "Visor"', '"Visor"', "price"),
        ("[[part]]\nprice = 1", "number 1", "name"),
        (f"{VISOR}weight = -1", '"Visor"', "weight"),
        (f"{VISOR}weight = nan", '"Visor"', "weight"),
        (f"{VISOR}wieght = 1", '"Visor"', "wieght"),
        (f'{VISOR}weapon.damage = "lots"', '"Visor"', "weapon.damage"),
        (f'{VISOR}needs = ["nose"]', '"visor"', "needs"),
        (f"{VISOR}checks.juggling = 1", '"visor"', "checks"),
        (VISOR * 2, '"visor"', "name"),
        (f'{MODEL}parts = ["shield 15"]', '"Mule"', "parts"),
        (f"{MODEL}skills.repair = 5", '"Mule"', "skills"),
        (f'{MODEL}locomotion = "comlink"', '"Mule"', "locomotion"),
        (f'{MODEL}foreign = ["nose"]', '"Mule"', "foreign"),
        (f'[[class]]\nname = "Cook"\nhit_die = 4\nlevels = [{RANK}, {RANK}]', '"Cook"', "levels"),
    ],
)
def test_a_broken_file_is_refused_with_the_entry_and_the_field(desk, text, entry, field):
    with pytest.raises(Refusal, match=re.escape(f"{entry}, field `{field}`")):
        desk.quote("classic.extend", text=text)


def test_a_correction_changes_the_sheet_and_says_what_it_was(bay):
    bay.build()
    entry = bay.do(
        "classic.set", "Roger", ["Hit Points=4", "max-hp=12", "Strength=16", "repair=3", "size=Large"]
    ).entries[0]
    sheet = bay.show("Roger")
    assert (sheet["hp"], sheet["max_hp"], sheet["load_limits"][0], sheet["skills"]) == (4, 12, 64, {"repair": 3})
    assert "size large (was medium)" in entry.text


def test_a_droid_is_either_owned_or_independent(bay):
    bay.build()
    bay.do("classic.set", "Roger", ["owner=Mechanic"])
    assert bay.show("Roger")["standing"] == "Mechanic's hero"
    bay.do("classic.set", "Roger", ["independent=yes"])
    bay.do("classic.set", "Roger", ["independent=no"])
    assert bay.show("Roger")["standing"] == "the party's hero"


def test_a_correction_that_makes_no_sense_changes_nothing(bay):
    before = bay.build()
    for value in ("str=2", "hp=lots", "burning=-1", "name=", "degree=6", "con=10", "repair=5", "distance_km=nan"):
        with pytest.raises(Refusal):
            bay.do("classic.set", "Roger", [value])
    assert bay.show("Roger") == before
