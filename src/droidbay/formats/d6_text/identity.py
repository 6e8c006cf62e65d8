"""Who a stat block describes: a readable name, and droid or organic."""

import re

from droidbay.formats.d6_text.blocks import Block
from droidbay.formats.reading import Kind

OR_DROID, OR_ORGANIC = "If that is wrong, treat it as a droid.", "If that is wrong, treat it as an organic."
_SMALL_WORDS = {"OF", "THE", "AND", "IN", "ON", "TO", "DE"}
_DESIGNATION = re.compile(r".*\d.*|[^AEIOUY]+|[IVX]+|..")
_TRADES = """mechanic|tech|technician|engineer|programmer|repair(?:er|man|woman)|specialist|expert|builder|designer|
    maker|smith|dealer|merchant|trader|sales(?:man|woman)|hunter|wrangler|handler|slicer|thief|rights|owner|tinkerer|
    shop|shopkeeper|store|workshop|parts|manager|collector"""
_TRADE = re.compile(rf"\b(?:droid|astromech)[ -](?:\w+[ ])?(?:{_TRADES})s?\b", re.IGNORECASE | re.VERBOSE)
_MACHINE = re.compile(
    r"^(?!TK-)(?=\S*\d)[A-Z\d]{1,4}-[A-Z\d]{1,4}\b|(?i:\b(?:robot|automat(?:on|a)|[- ]series|degree)\b)"
)
_LIVING = re.compile(
    r"\b(?:cyborg|human|alien|wookiee|twi['’]?lek|rodian|jawa|trandoshan|sullustan|bothan|duros)\b"
    r"(?![ /-](?:cyborg )?rel)",
    re.IGNORECASE,
)
_DROID = re.compile(r"droid(?:eka|s)?\b|\bastromech\b", re.IGNORECASE)


def readable(name: str, model: str) -> str:
    """A name in capitals as it would be written in a sentence. Designations such as R2 and ASP-7 stay."""
    if not name.isupper():
        return name
    # A Type line in mixed case shows how the maker writes each word.
    words: list[str] = [] if model.isupper() else re.findall(r"\w+", model)
    spelled = {word.upper(): word for word in words if word[0].isupper()}

    def word(match: re.Match[str]) -> str:
        text = match[0]
        numbered = len(text) <= 3 and re.match(r"[- ]\d+\b|-\w?\d", name[match.end() :])
        if text in _SMALL_WORDS:
            return text.lower() if match.start() else text.capitalize()
        if numbered or (text not in spelled and _DESIGNATION.fullmatch(text) and text.isascii()):
            return text
        return spelled.get(text, text.capitalize())

    return re.sub(r"\w[\w'’\u0300-\u036f]*", word, name)


def names_a_droid(text: str) -> bool:
    """Say whether the words describe a droid. "Droid mechanic" does not."""
    return bool(_DROID.search(_TRADE.sub("", text)))


def droid_or_organic(block: Block, stated: str | None, *descriptions: str) -> Kind:
    """`stated` is its "Kind:", and `descriptions` are its name, Type and species."""
    if stated and stated.lower() in ("droid", "organic"):
        return "droid" if stated.lower() == "droid" else "organic"
    if stated:
        block.remarks.set_aside(f"Kind: {stated}", "is neither droid nor organic")
    if any(map(names_a_droid, descriptions)):
        return "droid"
    person = bool(block.first("species")) or any(_TRADE.search(text) or _LIVING.search(text) for text in descriptions)
    equipped, priced = block.first("equipped with"), block.first("cost") or block.first("availability")
    if person:
        if equipped:
            block.remarks.warn(f'It is read as an organic, though it has "Equipped With". {OR_DROID}')
        return "organic"
    if equipped:
        return "droid"
    if priced or any(map(_MACHINE.search, descriptions)):
        clue = f'it has "{priced.label}"' if priced else "of its name"
        block.remarks.warn(f"It is read as a droid because {clue}. {OR_ORGANIC}")
        return "droid"
    return "organic"
