"""Who a stat block describes: a readable name, and droid or organic."""

import re

from droidbay.formats.d6_text.blocks import Block
from droidbay.formats.reading import Kind

_SMALL_WORDS = {"OF", "THE", "AND", "IN", "ON", "TO", "DE"}
_DESIGNATION = re.compile(r".*\d.*|[^AEIOUY]+|[IVX]+|..")
_TRADES = """mechanic|tech|technician|engineer|programmer|repair(?:er|man|woman)|specialist|expert|builder|designer|
    maker|smith|dealer|merchant|trader|sales(?:man|woman)|hunter|wrangler|handler|slicer|thief|rights|owner|tinkerer"""
_TRADE = re.compile(rf"\b(?:droid|astromech)[ -](?:\w+[ ])?(?:{_TRADES})s?\b", re.IGNORECASE | re.VERBOSE)
_MACHINE = re.compile(
    r"^(?!TK-)(?=\S*\d)[A-Z\d]{1,4}-[A-Z\d]{1,4}\b|(?i:\b(?:robot|automat(?:on|a)|[- ]series|degree)\b)"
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
    """A droid mechanic is none."""
    return bool(_DROID.search(_TRADE.sub("", text)))


def droid_or_organic(block: Block, stated: str | None, *descriptions: str) -> Kind:
    """`stated` is its "Kind:", and `descriptions` are its name, Type and species."""
    if stated and stated.lower() in ("droid", "organic"):
        return "droid" if stated.lower() == "droid" else "organic"
    if stated:
        block.remarks.set_aside(f"Kind: {stated}", "is neither droid nor organic")
    if any(map(names_a_droid, descriptions)):
        return "droid"
    person = bool(block.first("species")) or any(_TRADE.search(text) for text in descriptions)
    equipped, priced = block.first("equipped with"), block.first("cost") or block.first("availability")
    if person and equipped:
        block.remarks.warn(
            'It is read as an organic, though it has "Equipped With". If that is wrong, treat it as a droid.'
        )
    elif priced and not person and not equipped:
        block.remarks.warn(
            f'It is read as a droid because it has "{priced.label}". If that is wrong, treat it as an organic.'
        )
    elif not (person or equipped) and any(map(_MACHINE.search, descriptions)):
        block.remarks.warn("It is read as a droid because of its name. If that is wrong, treat it as an organic.")
        return "droid"
    return "droid" if (equipped or priced) and not person else "organic"
