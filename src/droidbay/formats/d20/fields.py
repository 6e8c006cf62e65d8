"""A block cut at its labels, and a list cut at its commas."""

import re
from typing import NamedTuple

from droidbay.formats.cleanup import split_outside_brackets
from droidbay.formats.d20.tidy import loose

_LABELS = {
    "init": "initiative|init",
    "senses": "senses",
    "languages": f"{loose('language')}s?",
    "defenses": "reflex defen[sc]e|defen[sc]es?|def",
    "hp": "hit points|hp",
    "vitality": r"vp ?/ ?wp|vitality ?/ ?wounds?(?: points)?",
    "threshold": "(?:damage )?threshold|dt",
    "immune": "immune|immunities",
    "speed": "speed|spd",
    "size": "size|sz",
    "abilities": f"{loose('abilities')}|ability scores|attributes|attr",
    "feats": f"(?:force )?{loose('feats')}",
    "talents": loose("talents"),
    "skills": f"(?:trained )?{loose('skills')}",
    "systems": f"(?:(?:initial|acquired|additional) )?(?:droid )?{loose('systems')}(?: and accessories)?",
    "possessions": "p ?o ?s{1,2} ?e ?s{1,2} ?[il1] ?o ?n ?s",
    "equipment": f"{loose('equipment')}|gear|inventory",
    "accessories": "accessories",
    "locomotion": "locomotion(?=:)",
    "appendages": "appendages(?=:)|(?<![^\n])(?-i:Appendages)(?= \\w)",
    "processor": "processor(?=:)",
    "availability": loose("availability"),
    "cost": f"(?:total |base |list )?(?:{loose('cost')}|price)",
    "credits": "credits(?=: ?\\d)",
    "other": (
        "melee|ranged|fighting space|base (?:atk|attack)|(?:atk|attack) options|atk|special (?:actions|qualit\\w{1,3})"
        "|sq|sv|face/reach|rep|challenge code|unspent skill points|destiny|force(?: points)?(?=:? ?\\d)|dark side"
        "|dp|fp|force (?:skills|powers)|manufacturer|offense|base stats|notes?(?=:)|description|background"
        "|(?:xp|experience|age|height|weight)(?=:? ?\\d)"
    ),
}
THINGS = ("systems", "locomotion", "processor", "appendages", "accessories", "possessions", "equipment")
_LABEL = re.compile(
    "(?<![a-z0-9])(?:"
    + "|".join(f"(?P<{field}>{pattern})" for field, pattern in _LABELS.items())
    + r")(?-i:(?![a-z])(?:(?<![A-Z])|(?![A-Z])))(?: ?:)?",
    re.I,
)


class Field(NamedTuple):
    """A label and the text that follows it."""

    name: str
    label: str
    text: str

    def __str__(self) -> str:
        return " ".join(f"{self.label} {self.text}".split()).rstrip(";,")


def starts_with_label(line: str) -> bool:
    found = _LABEL.match(line)
    # A name can begin with such a word, as "Melee Training Droid" does.
    return bool(found and (found[0].endswith(":") or not re.search(r"\b(?:Droid|DROID|CL)\b(?! [Tt]raits)", line)))


def _certainty(body: str, found: re.Match[str]) -> int:
    """How sure it is that the word is a label: 0 to 3."""
    before = body[max(0, found.start() - 120) : found.start()]
    capital = not found[0][0].islower() or found.lastgroup == "hp"
    if not before or before.endswith("\n"):
        return 3 if capital or found[0].endswith(":") else 2
    if before.rfind("(") > max(before.rfind(")"), before.rfind("\n")):
        return 0
    if before.rstrip(" ").endswith((";", ".")):
        return 3 if capital else 1
    return 1 if capital else 0


def cut(body: str, scores: tuple[int, int]) -> list[Field]:
    """In order, from the "head" before any label. Of two words that could be the same label, the surer one is."""
    best: dict[str, tuple[int, re.Match[str]]] = {}
    for found in _LABEL.finditer(body):
        name, certainty = found.lastgroup or "", _certainty(body, found)
        early = found.start() < scores[0]
        if scores[0] <= found.start() < scores[1] or (name in ("init", "senses", "abilities") and not early):
            continue
        if (name == "other" and (certainty > 1 or early)) or (name in THINGS and name in best and certainty == 3):
            # These can come more than once.
            name = f"{name} {found.start()}"
        elif name == "other" or (certainty < 2 and not early and name in ("size", "speed", "defenses", "equipment")):
            continue
        if certainty > best.get(name, (0,))[0]:
            best[name] = certainty, found
    marks = sorted([(*found.span(), name.split()[0]) for name, (_, found) in best.items()] + [(*scores, "scores")])
    # An item's price is not the droid's.
    marks = [
        mark
        for before, mark in zip([(0, 0, ""), *marks], marks, strict=False)
        if not (mark[2] == "cost" and best["cost"][0] < 2 and before[2] in THINGS)
    ]
    ends = [start for start, _, _ in marks] + [len(body)]
    return [Field("head", "", body[: ends[0]].strip())] + [
        Field(name, body[start:stop], body[stop:end].strip())
        for (start, stop, name), end in zip(marks, ends[1:], strict=True)
    ]


def list_and_rest(text: str) -> tuple[str, str]:
    """Parts a list from any description that follows it. A scanner leaves blank lines inside lists."""
    lines = text.split("\n")
    depth, last, gap = 0, "", False
    for place, line in enumerate(lines):
        if line and last and depth <= 0 and not last.endswith(",") and not line[0].islower():
            prose = re.search(r"\b(?:is|are|was|were|has|have|can|its|their)\b", re.sub(r"\([^()]*\)?", "", line))
            if prose or (last.endswith(".") and "," not in line) or (gap and not re.search(r"[,+]|^\(", line)):
                return "\n".join(lines[:place]), "\n".join(lines[place:])
        depth += line.count("(") - line.count(")")
        last, gap = line or last, not line
    return text, ""


def entries(text: str) -> list[str]:
    """Split outside brackets, with any line breaks left in. A list with no commas has an entry on each line."""
    has_commas = re.search(r"[,;](?!\d{3})", re.sub(r"\([^()]*\)", "", text))
    marks = r"[,;](?!\d{3})|\.(?=\s[a-z0-9]|$)" if has_commas else r"\n"
    # An unclosed bracket would swallow the rest of the list.
    closed = len(re.findall(r"[(\[]", text)) <= len(re.findall(r"[)\]]", text))
    found = split_outside_brackets(text, marks) if closed else re.split(marks, text)
    cleaned = (re.sub(r"^(?:and|plus)\s", "", entry.strip(" \n.;:")) for entry in found)
    return [entry for entry in cleaned if entry and entry.lower() not in ("none", "-")]
