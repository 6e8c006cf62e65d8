import pytest

from droidbay.refusals import Refusal
from droidbay.rules.classic.catalogue import shipped
from droidbay.rules.classic.items import make_item

# Named as the article names them, for a medium droid that lists at 2,000.
PRICES = """
Armor +3 to AC | 1500 | 8; Armor, +5 | 6000 | 16; +7 to AC | 12000 | 35; Backup Processor | 100 | 0
Comlink | 250 | 0.1; Communications Countermeasures | 1000 | 3; Communications Jammer | 5000 | 5
Diagnostic Package | 250 | 4; Droid Caller | 10 | 0.2; Electroshock Probe | 400 | 1
Simple limbs | 200 | 0; Sturdy limbs | 500 | 0; Verbobrain attachment | 500 | 0.5
Fire Extinguisher | 50 | 3; Flamethrower | 400 | 7; Fusion Reactor, mini | 750 | 15; Mini Fusion Reactor | 750 | 15
Heuristic Processor | 2000 | 5; Hidden Holster | 500 | 0.5; Improved Sensor Package | 200 | 2.5
Internal Storage | 500 | 0; Internal Storage, Medium-size | 500 | 0; medium shield | 10000 | 20
Locked Access | 50 | 0.5; Locked Access (mechanical) | 50 | 0.5; Magnetic Feet | 80 | 5
Recording Unit, Audio | 100 | 2; Recording Unit: Video | 250 | 5; Recording Unit (Holo) | 400 | 5
Remote Processor, 5-km Range | 1000 | 10; Remote Processor 50km | 10000 | 100
Remote Processor (500 km) | 100000 | 1000; Remote Processor 5,000-km | 1000000 | 10000
Remote Receiver | 50 | 1; Remote Receiver Jammer | 2000 | 2; Remote Receiver Signal Booster | 500 | 2
Repulsorlift Unit | 4000 | 0; Restraining Bolt | 5 | 0.1; Rust Inhibitor | 40 | 0; Scomp Link | 100 | 1
Second Battery | 400 | 4; Self Destruct | 500 | 5; Infrared vision | 150 | 1.5; Lowlight vision | 200 | 2
Motion sensor | 100 | 1; Sonic sensors | 100 | 1; Telescopic sensors | 100 | 1.5; 360 degree vision | 200 | 1
Sensor Booster | 200 | 5; Sensor Countermeasure Package | 1000 | 2
Shield Generator 10 (3) | 5000 | 10; Shield Generator, medium | 10000 | 20; Shield Generator 20 | 15000 | 30
Shield Generator, small, fast | 10000 | 20; Fast shield 15 | 20000 | 40; Fast large shield generator | 30000 | 60
Telescopic Appendage | 25 | 2; Tool Mount | 10 | 0.2; Vocabulator | 50 | 0.5; Weapon-Detection Package | 1500 | 5
Translator Unit - 8 pen | 200 | 1; Translator Unit (-4) | 500 | 2; Translator Unit, Base Score | 1000 | 4
Translator Unit +4 bonus | 2000 | 8; Weapon Mount | 30 | 1; Integrated Weapon | 530 | 1; Welder/Cutter | 300 | 1.5
Droid Recharge Station | 4000 | 5000; Droid Socket | 10000 | 1000
"""


def item(name, size="medium"):
    return make_item(shipped(), name, size, 2000)


@pytest.mark.parametrize("row", [row.strip() for line in PRICES.strip().splitlines() for row in line.split(";")])
def test_a_part_has_the_articles_name_price_and_weight(row):
    name, price, weight = row.split(" | ")
    assert (item(name).price, item(name).weight) == (int(price), float(weight))


@pytest.mark.parametrize(
    ("heading", "choice"),
    [
        ("Armor", "heavy plating"),
        ("Extra Appendages", "sturdy limb"),
        ("Recording Unit", "holo recorder"),
        ("Remote Processor", "remote processor 50 km"),
        ("Sensors", "infrared vision"),
        ("Shield Generator", "medium shield generator"),
        ("Translator Unit", "translator unit -8"),
    ],
)
def test_a_heading_with_several_parts_under_it_lists_them(heading, choice):
    with pytest.raises(Refusal, match=f"could be .*{choice}"):
        item(heading)


def test_storage_and_repulsorlifts_go_by_the_droids_size():
    storage = [item("internal storage", size) for size in ("small", "medium", "large")]
    assert [(each.price, each.stores) for each in storage] == [(250, 0.5), (500, 1), (1500, 2)]
    assert [item("repulsorlift", size).price for size in ("small", "large", "huge")] == [4000, 4000, 8000]


@pytest.mark.parametrize(
    ("name", "price", "weight"),
    [
        ("Weapon Mount: Blaster Rifle", 30 + 1000, 1 + 4.5),
        ("weapon mount (blaster rifle, full-auto)", 30 + 1250, 1 + 4.5),
        ("weapon mount: blaster rifle, fire-linked, full auto", 30 + 2 * 1250, 1 + 2 * 4.5),
        ("integrated weapon, arm: blaster pistol, full auto", 30 + 500 + 625, 1 + 1),
        ("tool mount: welder", 10 + 300, 0.2 + 1.5),
    ],
)
def test_a_mount_adds_the_price_and_weight_of_what_it_holds(name, price, weight):
    assert (item(name).price, item(name).weight) == (price, weight)


@pytest.mark.parametrize(
    "parts",
    [
        ["medium shield generator", "mini fusion reactor"],
        ["backup processor", "remote receiver"],
        ["signal booster", "remote receiver"],
        ["remote processor 5 km", "remote receiver"],
        ["sensor booster", "improved sensor package"],
        ["simple limb", "limb controller"],
        ["sturdy limb", "limb controller"],
        ["weapon mount: heavy repeating blaster", "mini fusion reactor"],
    ],
)
def test_some_parts_need_another(desk, parts):
    size = "large" if "heavy" in parts[0] else "medium"
    assert desk.blockers(parts[0], list_price=2000, size=size) == ["needs"]
    assert desk.blockers(*parts, list_price=2000, size=size) == []


def test_a_receiver_is_only_for_a_droid_without_a_processor_of_its_own(desk):
    assert desk.blockers("heuristic processor", "remote receiver") == ["conflict"]


@pytest.mark.parametrize(
    ("part", "most"),
    [
        *(("internal storage", 5), ("sturdy limb", 2), ("second battery", 1), ("tool mount", 2)),
        *(("torso weapon slot", 2), ("arm weapon slot", 2), ("leg weapon slot", 2)),
    ],
)
def test_some_parts_are_limited_in_number(desk, part, most):
    assert desk.blockers("limb controller", *[part] * most, list_price=2000) == []
    assert set(desk.blockers("limb controller", *[part] * (most + 1), list_price=2000)) == {"count"}


def test_one_arm_has_one_weapon_slot(desk):
    assert desk.blockers("arm weapon slot", "arm weapon slot", appendage=["hand"]) == ["count"]


@pytest.mark.parametrize(
    ("mount", "size", "largest", "too_big"),
    [
        ("weapon mount", "small", "heavy blaster pistol", "carbine"),
        ("weapon mount", "medium", "blaster rifle", "repeating blaster"),
        ("arm weapon slot", "small", "hold out blaster", "sporting blaster"),
        ("leg weapon slot", "medium", "blaster pistol", "heavy blaster pistol"),
        ("arm weapon slot", "large", "heavy blaster pistol", "carbine"),
        ("torso weapon slot", "small", "blaster pistol", "heavy blaster pistol"),
        ("torso weapon slot", "medium", "heavy blaster pistol", "carbine"),
        ("torso weapon slot", "large", "carbine", "blaster rifle"),
    ],
)
def test_the_droids_size_limits_what_a_mount_holds(desk, mount, size, largest, too_big):
    assert desk.blockers("reactor", f"{mount}: {largest}", size=size) == []
    assert desk.blockers("reactor", f"{mount}: {too_big}", size=size) == ["size"]


def test_a_shield_covers_droids_up_to_its_size(desk):
    assert desk.blockers("reactor", "shield 10") == ["size"]
    assert desk.blockers("reactor", "shield 15", size="large") == ["size"]
    sheets = [desk.sheet("reactor", f"shield {points}", size="small") for points in (10, 15, 20)]
    assert [(sheet.shield, sheet.damage_reduction) for sheet in sheets] == [(10, 3), (15, 6), (20, 9)]


def test_a_socket_is_for_astromechs(desk):
    assert (desk.blockers("droid socket"), desk.blockers("droid socket", degree=2)) == (["degree"], [])


def test_extra_limbs_need_a_list_price(desk):
    with pytest.raises(Refusal, match="25% of the droid's list price"):
        desk.plan("limb controller", "sturdy limb")


def test_the_sheet_says_where_each_loose_thing_would_stow(desk):
    # A medium droid's holster takes up to a heavy blaster pistol, and its storage 1 kg.
    loose = {"heavy blaster pistol": "holster", "parts kit": "storage", "blaster rifle": None, "blast vest": None}
    items = desk.sheet("hidden holster", "internal storage", *loose).items
    assert {item.name: item.stows_in for item in items if item.fitting == "carried"} == loose


def test_a_mount_may_be_named_with_its_size_before_what_it_holds(desk):
    assert desk.plan("weapon mount, medium: blaster pistol").credits == 30 + 500
