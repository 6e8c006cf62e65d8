"""Cutting a list of skills into entries: some words and a die code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from droidbay.formats.cleanup import BULLET
from droidbay.formats.d6_text.codes import ANY_CODE
from droidbay.formats.d6_text.lines import opened
from droidbay.formats.d6_text.skill_names import base_of, standard_skill

PUNCTUATION = " \n.:=*-–—/"
LONGEST_NAME = 100
_TOKEN = re.compile(rf"[()\[\],;|{BULLET}]|(?P<code>{ANY_CODE.pattern})(?P<mark> ?[*†‡]+(?! ?[^\W\d]{{2}}\w* ?:))?")
_BRACKETED_CODE = re.compile(rf"[(\[]({ANY_CODE.pattern})[)\]]")
_MISTYPED = re.compile(r"(?<=[\s:])\d{1,2}[A-Za-z]?(?:\+\d)?(?=[*.]?(?:\s|$))")
_SENTENCE_END = re.compile(r"(?<=[\dD)])\. (?=[A-Z\d])")


@dataclass
class Entry:
    """One item of a list of skills, as printed."""

    words: str
    code: str = ""
    mark: str = ""
    """Of a footnote."""
    rest: str = ""
    """Words after the code that lead to no other code."""

    def __str__(self) -> str:
        return " ".join(f"{self.words} {self.code}{self.mark} {self.rest}".split())


def starts_with_skill(text: str, position: int = 0) -> bool:
    code = ANY_CODE.search(text, position, position + LONGEST_NAME)
    name = text[position : code.start()] if code else ""
    return bool(not opened(name) and standard_skill(base_of(name).strip(PUNCTUATION)))


def first_sentence(text: str) -> tuple[str, str]:
    """In a block written as a paragraph, a full stop ends the skills, and what follows is something else."""
    for end in _SENTENCE_END.finditer(text):
        if not starts_with_skill(text, end.end()):
            return text[: end.start()], text[end.end() :]
    return text, ""


def unbracketed(text: str) -> str:
    """Opens "(blaster 4D, dodge 5D)" at the start of a list, and "blaster (4D)" in a list with no bare code."""
    start = re.match(r"[\s:]*(?:[(\[][^()\[\]]{1,30}[)\]]\s*)??([(\[])\s*(?=(?:\(A\) ?)?[^\W\d]{2})", text)
    if start and (end := _closing(text, start.start(1))):
        inner = text[start.end() : end]
        if ANY_CODE.search(inner) and not is_remark(inner):
            text = f"{text[: start.start(1)]}, {inner}, {text[end + 1 :]}"
    return text if ANY_CODE.search(_BRACKETED_CODE.sub("", text)) else _BRACKETED_CODE.sub(r" \1", text)


def is_remark(words: str) -> bool:
    """ "reduced to 3D" and "with armor 2D" name no skill."""
    code = ANY_CODE.search(words)
    name = words[: code.start()] if code else words
    remark = r"\b(?:to|by|with|without|w/|in|when|while|if|for|vs|due|from|at|max|now|was|armou?red|total|base)\b"
    return not standard_skill(base_of(name)) and bool(re.search(remark, name, re.IGNORECASE))


def _closing(text: str, start: int) -> int | None:
    depth = 0
    for bracket in re.compile(r"[()\[\]]").finditer(text, start):
        if not (depth := depth + opened(bracket[0])):
            return bracket.start()
    return None


def entries(text: str) -> Iterator[Entry]:
    for entry in _cut(text):
        # A standard skill whose code has lost its D ends no entry, and so has run into the next one.
        while len(entry.words) < 3 * LONGEST_NAME and (slip := _MISTYPED.search(entry.words)):
            name, after = entry.words[: slip.start()], entry.words[slip.end() :].lstrip("*.")
            known = standard_skill(name.strip(PUNCTUATION)) and not (name.rstrip().endswith(":") and after.strip())
            if not known or (entry.code and not after.strip()):
                break
            yield Entry(name, slip[0])
            entry.words = after
        if entry.code or entry.words.strip(PUNCTUATION):
            yield entry


def _cut(text: str) -> Iterator[Entry]:
    """An entry ends at a code, or at a comma outside brackets."""
    last: Entry | None = None
    start = depth = 0
    after_code = False
    for token in _TOKEN.finditer(f"{text},"):
        depth = max(0, depth + opened(token[0])) if token.start() < len(text) else 0
        if depth or token[0] in ")]":
            continue
        words, start = text[start : token.start()], token.end()
        if last and after_code:
            last.rest, words = _parted(words, bool(token["code"]))
        after_code = bool(token["code"])
        if after_code and last and not last.code and not words.strip():
            words, last = last.words, None  # A stray comma: "dodge, 4D".
        if after_code or words.strip(PUNCTUATION):
            if last:
                yield last
            last = Entry(words, token["code"] or "", (token["mark"] or "").strip())
    if last:
        yield last


def _parted(words: str, before_code: bool) -> tuple[str, str]:
    """The words after a code, as those that are about it and those that begin the next entry."""
    head, newline, tail = words.partition("\n")
    if not before_code and _MISTYPED.search(head) and not head.lstrip().startswith("("):
        return "", words
    comment = head.strip().endswith((")", ".")) and head.strip().lower() not in ("(a)", "(s)")
    if not before_code or (newline and comment):
        return head, tail
    bracket = re.match(r" ?\([^()]{2,}\)", words)
    return (bracket[0], words[bracket.end() :]) if bracket else ("", words)
