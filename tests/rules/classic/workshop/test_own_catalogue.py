"""The figures that a GM's own entries may have, and what they are without them."""

import pytest

from droidbay.refusals import Refusal

PART = '[[part]]\nname = "gadget"\nprice = 0\n'
MODEL = '[[model]]\nname = "Own"\nprice = 0\n'
PLAIN_MODEL = MODEL + "degree = 5\nscores = [9, 9, 9, 9, 9]\n"
CLASS = '[[class]]\nname = "gambler"\n'
LIMITS = [
    (PART + "weight = N", 0, None),
    (PART + "armor = N", 0, None),
    (PART + "repairs = N", -99, 99),
    (PART + "percent = N", 0, None),
    (PART + "most = N", 1, None),
    (PART + "degrees = [N]", 1, 5),
    (PART + "batteries = N", 0, None),
    (PART + 'weapon = { damage = "1d6", bulk = N }', 1, None),
    (PART + "shield = { points = N, reduction = 0 }", 1, None),
    (MODEL + "degree = N\nscores = [9, 9, 9, 9, 9]", 1, 5),
    (MODEL + "degree = 5\nscores = [9, 9, N, 9, 9]", 3, 18),
    (PLAIN_MODEL + "hit_dice = N", 1, None),
    (PLAIN_MODEL + "skills = { search = N }", 1, None),
    (CLASS + "hit_die = N\nlevels = [{ xp = 0, hit = 0, save = 14, points = 0 }]", 2, 20),
    (CLASS + "hit_die = 4\nlevels = [{ xp = 0, hit = 0, save = N, points = 0 }]", 2, 20),
    (CLASS + "hit_die = 4\nlevels = [{ xp = 0, hit = 0, save = 14, points = N }]", 0, None),
]


@pytest.mark.parametrize(("entry", "least", "most"), LIMITS)
def test_a_figure_is_taken_up_to_its_limits_and_not_past_them(desk, entry, least, most):
    for limit, step in [(least, -1), (most, 1)][: 2 if most else 1]:
        assert not desk.quote("classic.extend", text=entry.replace("N", str(limit))).blockers
        with pytest.raises(Refusal, match=r"must be at (least|most)"):
            desk.quote("classic.extend", text=entry.replace("N", str(limit + step)))


@pytest.mark.parametrize("entry", [PLAIN_MODEL + "appendages = []", CLASS + "hit_die = 4\nlevels = []"])
def test_a_model_needs_an_arm_and_a_class_a_level(desk, entry):
    with pytest.raises(Refusal, match="at least 1"):
        desk.quote("classic.extend", text=entry)


@pytest.mark.parametrize(
    ("field", "missing"),
    [('needs = ["luck"]', "part or family"), ("checks = { luck = 1 }", "skill or ability")],
)
def test_a_name_that_means_nothing_is_refused_as_what_it_should_have_been(desk, field, missing):
    with pytest.raises(Refusal, match=f'no {missing} called "luck"'):
        desk.quote("classic.extend", text=PART + field)


def test_a_part_with_only_a_name_and_a_price_changes_nothing_on_the_sheet(bay):
    bay.do("classic.extend", text=PART)
    bare, sheet = bay.sheet(), bay.sheet("gadget")
    assert (sheet.items[-1].effect, sheet.items[-1].charges) == ("", None)
    assert sheet.model_dump(exclude={"items", "devices"}) == bare.model_dump(exclude={"items", "devices"})


def test_a_weapon_with_no_bulk_is_as_small_as_a_hold_out_blaster(bay):
    bay.do("classic.extend", text=PART + 'fitting = "carried"\nweapon = { damage = "1d4" }')
    assert bay.blockers("arm weapon slot: gadget", size="small") == []


def test_a_misspelt_field_is_named_before_the_one_that_it_leaves_missing(desk):
    with pytest.raises(Refusal, match="prise"):
        desk.quote("classic.extend", text='[[part]]\nname = "gadget"\nprise = 5')


def test_a_load_is_weighed_to_the_gram(bay):
    bay.do("classic.extend", text=PART + "weight = 40.001")
    assert (bay.sheet("gadget").load_kg, bay.sheet("gadget").roll_penalty) == (40.001, -1)


def test_a_campaign_takes_1000_entries_of_its_own(desk):
    skills = [f'[[skill]]\nname = "lore {number}"\nability = "int"\n' for number in range(1001)]
    assert not desk.quote("classic.extend", text="".join(skills[:-1])).blockers
    with pytest.raises(Refusal, match="at most 1,000"):
        desk.quote("classic.extend", text="".join(skills))
