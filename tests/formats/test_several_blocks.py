"""Where one block ends and the next begins, and what becomes of those that are no character."""

import json

import pytest

from droidbay.formats.d6_text.reader import read_blocks
from droidbay.formats.reading import Reading, Unread
from droidbay.formats.recognition import read_each
from droidbay.refusals import Code, Refusal
from droidbay.rules import ruleset_named
from tests.formats.actors import actor
from tests.formats.blocks import block, read

SAGA = """Scrub Droid CL 1
Small 5th-degree droid nonheroic 2
Defenses Ref 12, Fort 9, Will 10
hp 7; Threshold 8
Speed 6 squares
Abilities Str 8, Dex 14, Con -, Int 10, Wis 10, Cha 7
Cost: 900"""
SPEEDER = "Dust Hopper\nCraft: Ubrik speeder\nScale: Speeder\nMove: 80\nCost: 9,000\nBody Strength: 2D"
PISTOL = "Needler\nModel: Vex N2\nType: Hold-out blaster\nScale: Character\nAmmo: 6\nCost: 300\nDamage: 3D"
EXTRAS = [
    "2 Gate Guards. All stats are 2D except: blaster 4D. Move: 10. Pike (STR+2D), whistle.",
    "Lt. Ila Brin. Dexterity 3D, blaster 5D, Knowledge 3D, Perception 4D, Strength 2D+1. Move: 11. Map, comlink.",
    "Porter. All stats are 2D except: Strength 3D. Move: 9. Barrow.",
]


def found(text, rules="d6"):
    ruleset = ruleset_named(rules)
    each = read_each(ruleset, ruleset.new_world(), text)
    return [it.sheet for it in each if isinstance(it, Reading)], [str(it) for it in each if isinstance(it, Unread)]


@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
def test_paragraphs_with_the_name_run_in(between):
    sheets, _ = found(between.join(EXTRAS))
    assert [(one.name, str(one.attributes["strength"]), one.details["move"], one.gear) for one in sheets] == [
        ("2 Gate Guards", "2D", "10", ("Pike (STR+2D)", "whistle")),
        ("Lt. Ila Brin", "2D+1", "11", ("Map", "comlink")),
        ("Porter", "3D", "9", ("Barrow",)),
    ]


def test_a_wrapped_paragraph_is_not_part_of_the_gear_above():
    above = "Guard. All stats are 2D except: blaster 4D. Equipment: Pike, whistle."
    below = "Ila. Dexterity 3D, dodge\n4D, Knowledge 3D, Perception\n4D, Strength 1D. Move: 10.\nMap, comlink."
    guard, ila = found(f"{above}\n{below}")[0]
    assert (guard.gear, ila.gear, str(ila.attributes["perception"])) == (("Pike", "whistle"), ("Map", "comlink"), "4D")


@pytest.mark.parametrize("first", ["All stats are 2D except: Strength 4D", "DEXTERITY 3D\nPERCEPTION 2D\nSTRENGTH 4D"])
def test_even_two_attributes_start_another_character(first):
    sheets, _ = found(f"Marsh Cat\n{first}\nMove: 14\nMarsh Kit\nDEXTERITY 1D\nDodge 3D\nSTRENGTH 1D")
    assert [(one.name, str(one.attributes["strength"])) for one in sheets] == [("Marsh Cat", "4D"), ("Marsh Kit", "1D")]


def test_a_line_in_brackets_under_a_name_is_a_note():
    names = ["Oss Terrik", "Wick", "Dara Vel"]
    texts = [block(f"{name}\n(Before the war)\nType: Scout", end="Equipment: Rope, lamp") for name in names]
    sheets, _ = found("\n".join(texts))
    assert [(one.name, one.gear, one.notes) for one in sheets] == [
        (name, ("Rope", "lamp"), "(Before the war)") for name in names
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (SPEEDER, '"Dust Hopper" is a ship'),
        (PISTOL, '"Needler" is a ship, a vehicle or an item'),
        (SAGA, '"Scrub Droid CL 1" has ability scores'),
        (block("Oss").replace("DEXTERITY 2D", "DEXTERITY 4Q"), '"Oss": Dexterity: "4Q"'),
    ],
    ids=["vehicle", "weapon", "saga", "mistyped"],
)
def test_a_block_that_is_left_out_is_named_and_changes_no_other(other, reason, place, between):
    texts = [block(end="Equipment: Rope, lamp"), block("Wick")]
    sheets, unread = found(between.join([*texts[:place], other, *texts[place:]]))
    assert sheets == [read(text).sheet for text in texts]
    assert [reason in each for each in unread] == [True]


def test_a_droid_vehicle_with_attributes_is_a_character():
    (sheet,), unread = found(block("Hauler\nType: Cargo droid\nScale: Speeder\nLength: 4 m\nCrew: None"))
    assert (sheet.name, unread) == ("Hauler", [])


@pytest.mark.parametrize("text", [SAGA, f"{SAGA}\n\n{SAGA}", SAGA.replace("Small 5th-degree droid", "")])
def test_saga_blocks_are_for_the_classic_rules(text):
    with pytest.raises(Refusal, match="is for the classic rules") as refused:
        found(text)
    assert refused.value.code == Code.WRONG_RULES


@pytest.mark.parametrize(
    ("gear", "heading"),
    [
        (" Rope, lamp\nThe Docking Bay\nCrates, drums and cables fill it.", "The Docking Bay"),
        (" Rope, lamp\nTactics\nThey hide behind the crates until someone shoots.", "Tactics"),
        ("\n• Rope\n• lamp\nKnown Faults\n• Sings\n• Leaks", "Known Faults"),
        ("\nRope\nlamp\nADVENTURE HOOKS\nLost map", "ADVENTURE HOOKS"),
    ],
)
def test_a_heading_ends_the_gear(gear, heading):
    sheet = read(block(end=f"Equipment:{gear}")).sheet
    assert sheet.gear == ("Rope", "lamp")
    assert sheet.notes.startswith(heading)


@pytest.mark.parametrize("first", ["Pistol (4D)", "A very long-barrelled and much repaired sporting pistol (4D)"])
def test_an_item_with_capitals_on_its_own_line_is_no_heading(first):
    assert read(block(end=f"Equipment: {first}\nBlast Vest\nRope")).sheet.gear == (first, "Blast Vest", "Rope")


def test_gear_goes_on_beneath_the_credits():
    sheet = read(block(end="EQUIPMENT\n    CREDITS - 1,200\n    Rope, Lamp, 2 Flares (3D)\n\nMove: 10")).sheet
    assert (sheet.credits, sheet.gear) == (1200, ("Rope", "Lamp", "2 Flares (3D)"))


@pytest.mark.parametrize(
    ("model", "kind"),
    [("Droid Repair Shop Owner", "organic"), ("Cyborg pirate", "organic"), ("Human-cyborg relations", "droid")],
)
def test_the_type_says_who_is_alive(model, kind):
    (reading,) = read_blocks(block(f"Pell\nType: {model}", end="Equipped With: Steel arm"))
    assert reading.sheet.kind == kind


def test_files_of_different_formats_are_each_read_by_themselves():
    files = [block("Wick"), json.dumps([actor(), {"name": "Odd"}]), '{ "broken']
    sheets, unread = found("\n\n=== Next file ===\n\n".join(files))
    assert [one.name for one in sheets] == ["Wick", "Pell Arvo"]
    assert [each.partition(" is left out")[0] for each in unread] == ['Entry 2, "Odd",', "File 3"]


def test_one_bad_classic_block_leaves_the_others():
    sound = "Droid: Mop\nDegree: 5\nAbilities: Str 9, Dex 9, Int 9, Wis 9, Cha 9\nHit dice: 1\nHit points: 4"
    sheets, unread = found(sound.replace("Mop", "Pail").replace("Degree: 5", "Degree: 9") + f"\n\n{sound}", "classic")
    assert ([one.name for one in sheets], ["Pail" in each for each in unread]) == (["Mop"], [True])
