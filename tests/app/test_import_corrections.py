"""Corrections to one of several characters, and blocks that are left out."""

import pytest

from droidbay.app import views
from droidbay.app.importing import Import
from droidbay.rules import ruleset_named
from tests.formats.blocks import block, skills

WICK = block("Wick", dexterity="Blastr 4D")


def terms(text, **fields):
    ruleset = ruleset_named("d6")
    return Import(text=text, **fields).terms(ruleset, ruleset.new_world(), is_new=True)


def test_one_unreadable_block_among_305_is_named_and_the_rest_join():
    texts = [block(f"Scout {number}") for number in range(1, 306)]
    texts[199] = texts[199].replace("STRENGTH 2D", "STRENGTH 2Q")
    offer = terms("\n\n".join(texts))
    assert (len(offer.changes), offer.blockers) == (304, [])
    assert [each.startswith('Block 200 is left out. In the block "Scout 200"') for each in offer.warnings] == [True]


def test_one_character_changes_kind():
    text = f"{block()}\n\nWick\nDEXTERITY 3D\nPERCEPTION 3D\nSTRENGTH 3D"
    pell, wick = terms(text, correct={"2.kind": "droid"}).changes
    assert (pell.kind, wick.kind, str(wick.attributes["knowledge"])) == ("organic", "droid", "1D")
    assert "Wick" in terms(text, correct={"2.kind": "teapot"}).blockers[0].cause


@pytest.mark.parametrize(("edit", "code"), [({}, "4D"), ({"blastr": "5D"}, "5D")])
def test_a_suggestion_is_accepted(edit, code):
    offer = terms(WICK, correct={"blastr means": "blaster", **edit})
    assert (skills(offer.changes[0]), offer.warnings) == ({"blaster": code}, [])


def test_an_id_follows_its_character_through_edits_of_the_text():
    pell, wick = (each.reading.sheet.id for each in terms(f"{block()}\n\n{WICK}").offers)
    fields = {"skip": [pell], "correct": {f"{wick}.strength": "4D", f"{wick}.blastr": "6D"}}
    oss, after = terms(f"{block('Oss')}\n\n{block('Wick')}", **fields).changes
    assert [str(one.attributes["strength"]) for one in (oss, after)] == ["2D", "4D"]
    assert skills(after) == {}


def test_the_preview_offers_suggestions_gear_and_figures():
    text = block("Wick", dexterity="Blastr 4D", end="Move: 10\nCredits: 50\nEquipment: Rope, lamp")
    (card,) = views.preview(ruleset_named("d6").new_world(), Import(text=text), terms(text)).offered
    assert card.suggestions == {"blastr": "blaster"}
    edits = {"move": "8", "cp": "3", "credits": "1,200", "gear": "Tent\r\nlamp"}
    assert [card.as_read[field] for field in edits] == ["10", "0", "50", "Rope\nlamp"]
    (wick,) = terms(text, correct={f"{card.character.id}.{field}": value for field, value in edits.items()}).changes
    assert (wick.details, wick.cp, wick.credits, wick.gear) == ({"move": "8"}, 3, 1200, ("Tent", "lamp"))
