"""Undoing what terminals, PDFs and word processors do to characters, and splitting what is left."""

import html
import re
import unicodedata

BULLET = "•"
_CONTROLS = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")  # With a terminal's colours.
_INVISIBLE = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Symbol fonts put their bullets in the private-use area.
_BULLETS = re.compile(r"[●○◦▪▫■□◆◇♦►▶▸‣⁃∙\ue000-\uf8ff]|(?<!\S)·")
_LIGATURES_AND_WIDE = re.compile(r"[\ufb00-\ufb06\uff01-\uff5e]")
_ENTITY = re.compile(r"&#?\w{1,30};")
_LOOKALIKES = {0x2010: "-", 0x2011: "-", 0x2212: "-", 0x2502: "|", 0x2551: "|"}


def printable(text: str) -> str:
    """With one kind of line break, and no control character that a sheet would refuse."""
    return _CONTROLS.sub("", "\n".join(text.splitlines()))


def visible(text: str) -> str:
    """A word that a soft hyphen broke is whole again."""
    return re.sub(r"\xad\s*", "", _INVISIBLE.sub("", text))


def without_entities(text: str) -> str:
    """Only those with a semicolon, so that "R&D" and "&copy of" stay."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)


def plain_characters(text: str) -> str:
    """With nothing invisible, and one kind of space, hyphen and bullet."""
    text = _LIGATURES_AND_WIDE.sub(
        lambda match: unicodedata.normalize("NFKC", match[0]), unicodedata.normalize("NFC", visible(text))
    )
    return _BULLETS.sub(BULLET, re.sub(r"[^\S\n\t]", " ", text).translate(_LOOKALIKES))


def one_line(text: str) -> str:
    return " ".join(text.split())


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split wherever the pattern `separator` matches outside round and square brackets."""
    items, start, depth = [], 0, 0
    for mark in re.finditer(rf"[][()]|{separator}", text):
        if mark[0] in "([)]":
            depth = depth + 1 if mark[0] in "([" else max(0, depth - 1)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [*items, text[start:]]
