"""The one way in: telling which format a text is in, and reading every character in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.formats import documents
from droidbay.formats.reading import Kind, Reading
from droidbay.formats.registry import FORMATS
from droidbay.formats.text import check_size
from droidbay.refusals import Code, Malformed, Refusal


def read_any(
    ruleset: Ruleset, world: World, text: str, treat_as: Kind | None = None, name: str | None = None
) -> Sequence[Reading[Character]]:
    check_size(len(text.encode(errors="replace")))
    if documents.is_json(text):
        if not (values := documents.parse(text)):
            raise Malformed("The JSON is an empty list.", "Export at least one character.")
        return [_from_json(ruleset, value, treat_as, name) for value in values]
    try:
        return FORMATS[ruleset.name].read_text(world, text, treat_as, name)
    except Refusal:
        if rules := next((rules for rules, formats in FORMATS.items() if formats.is_text(text)), None):
            documents.check_rules(ruleset, rules, "This stat block")
        raise


def _from_json(ruleset: Ruleset, value: Any, treat_as: Kind | None, name: str | None) -> Reading[Character]:
    if documents.kind_of(value) == "character":
        reading = documents.read_character(ruleset, value)
        if treat_as not in (None, reading.sheet.kind):
            raise Refusal(
                Code.WRONG_KIND, f"{reading.sheet.name} was exported as a {reading.sheet.kind}, and stays one."
            )
        return replace(reading, sheet=reading.sheet.but(name=name or reading.sheet.name))
    for rules, formats in FORMATS.items():
        for format in formats.json:
            if format.matches(value):
                documents.check_rules(ruleset, rules, format.title)
                return format.read(value, treat_as, name)
    known = "a Droidbay export, a Foundry OpenD6 Space actor or a swd6-character-generator save"
    raise Malformed(f"This JSON is not {known}.")
