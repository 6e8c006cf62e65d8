"""The one way in: telling which format a text is in, and reading every character in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.formats import classic_text, documents
from droidbay.formats.d6_text.reader import read_blocks
from droidbay.formats.d20.reader import is_d20, read_d20
from droidbay.formats.foundry.reader import is_actor, read_actor
from droidbay.formats.generator.reader import is_save, read_save
from droidbay.formats.reading import Kind, Reading
from droidbay.formats.text import check_size
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.rules.classic.catalogue import catalogue_of


def read_any(
    ruleset: Ruleset, world: World, text: str, treat_as: Kind | None = None, name: str | None = None
) -> Sequence[Reading[Character]]:
    check_size(len(text.encode(errors="replace")))
    if documents.is_json(text):
        if not (values := documents.parse(text)):
            raise Malformed("The JSON is an empty list.", "Export at least one character.")
        return [_from_json(ruleset, value, treat_as, name) for value in values]
    if ruleset.name == "classic":
        return _classic(ruleset, world, text, name)
    try:
        return read_blocks(text, treat_as, name)
    except Refusal:
        if classic_text.is_classic_block(text) or is_d20(text):
            raise documents.wrong_rules(ruleset, "classic", "This stat block") from None
        raise


def _classic(ruleset: Ruleset, world: World, text: str, name: str | None) -> Sequence[Reading[Character]]:
    if classic_text.is_classic_block(text):
        return classic_text.read_classic_blocks(text, catalogue_of(world), name)
    if is_d20(text):
        return read_d20(text, catalogue_of(world), name)
    try:
        read_blocks(text, name="Anyone")
    except Refusal:
        advice = 'Paste a Saga or d20 droid, with its line of scores such as "Str 9, Dex 14", or a classic block.'
        raise Malformed("No stat block was found.", advice) from None
    raise documents.wrong_rules(ruleset, "d6", "This stat block")


def _from_json(ruleset: Ruleset, value: Any, treat_as: Kind | None, name: str | None) -> Reading[Character]:
    if documents.kind_of(value) == "character":
        reading = documents.read_character(ruleset, value)
        if treat_as not in (None, reading.sheet.kind):
            raise Refusal(
                Code.WRONG_KIND, f"{reading.sheet.name} was exported as a {reading.sheet.kind}, and stays one."
            )
        return replace(reading, sheet=reading.sheet.but(name=name or reading.sheet.name))
    for what, recognise, read in (
        ("A Foundry actor", is_actor, read_actor),
        ("A generator save", is_save, read_save),
    ):
        if recognise(value):
            documents.check_rules(ruleset, "d6", what)
            return read(value, treat_as, name)
    known = "a Droidbay export, a Foundry OpenD6 Space actor or a swd6-character-generator save"
    raise Malformed(f"This JSON is not {known}.")
