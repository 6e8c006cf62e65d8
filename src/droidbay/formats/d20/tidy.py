"""From a forum post or a scanned page to plain lines."""

import re
import unicodedata

from droidbay.formats.cleanup import printable, visible, without_entities

# Unlike in a D6 block, headings, cells and stars mean nothing here, so no mark is kept of them.
# Every repeat is bounded, so that one long line takes no longer than many short ones.
_MARKUP = [
    (r"<summary>\s{0,9}Spoiler:?\s{0,9}</summary>", ""),
    (r"<(?:br|/p|/div|/li|/tr|/h\d|hr|/summary)\b[^<>]{0,300}>|\[(?:\*|hr|br|/tr)\]", "\n"),
    (r"</t[dh]>|\[/t[dh]\]", " "),
    (r"</?[a-z][a-z0-9]{0,9}(?:\s[^<>]{0,300})?/?>", ""),
    (r"\[spoiler=\"?([^][\n\"]{1,120})\"?\]", "\\1\n"),
    (r"\[/?(?:[bius]|url|size|colou?r|font|s?block|spoiler|quote|code|center|list|indent|table|t[rdh])"
     r"(?:=[^][]{0,300})?\]", ""),
    (r"\[\[(?:[^][|]{0,200}\|)?([^][|]{1,200})\]\]", r"\1"),
    (r"!\[[^][]{0,200}\]\([^()]{0,600}\)|\[img\][^][]{0,600}\[/img\]", ""),
    (r"\[([^][]{1,200})\]\((?:https?:|/|#)[^()]{0,600}\)", r"\1"),
    (r"(?m)^[ \t]{0,20}(?:```|~~~)\w{0,20}", ""),
    (r"\*+|_{2,}|'{2,}|`|\\(?=\W)|(?<!\w)_|_(?!\w)", ""),
]  # fmt: skip
_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-") | {"×": "x", "\ufffd": " "})
_PRIVATE_USE = re.compile(r"[\ue000-\uf8ff]")
_PAGE = re.compile(r"\W{0,9}page \d{1,4}\W{0,9}", re.I)
_BULLET = re.compile(r"^(?:[>#=•·▪|]+ ?|- (?=\D)){1,9}")
_NAMES = r"(?:(?:str|dex|con|int|wis|cha)[a-z]{0,9}\W{1,5})"
_CELL = r"(\d{1,2}|-{1,2})(?: ?\([+-]?\d{1,2}\))?"
_TABLE = re.compile(rf"\b({_NAMES}{{5,6}})(?<=\s)((?:{_CELL}(?:[\s|]{{1,4}}|$)){{5,6}})", re.I)


def _from_table(table: re.Match[str]) -> str:
    """Abilities as a row of names over a row of scores."""
    names, scores = re.findall(r"\w+", table[1]), re.findall(_CELL, table[2])
    if len(names) != len(scores):
        return table[0]
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True)) + "\n"


def _line(line: str) -> str:
    if "|" in line and line.lstrip().startswith("|"):
        line = line.replace("|", " ")
    line = _BULLET.sub("", " ".join(line.split())).rstrip("= ")
    return "" if _PAGE.fullmatch(line) or not line.strip("-=~:.| ") else line


def tidy(text: str) -> str:
    """Rules and page marks become blank lines, and no two blank lines are left together."""
    text = _PRIVATE_USE.sub("", visible(printable(without_entities(text))))
    # NFKC would make a word of the trade mark sign.
    text = unicodedata.normalize("NFKC", text.replace("™", "")).translate(_SIGNS)
    for markup, plain in _MARKUP:
        text = re.sub(markup, plain, text, flags=re.I)
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(map(_line, text.split("\n")))).strip()
    return _TABLE.sub(_from_table, re.sub(r"(?<=[a-z])-\n(?=[a-z])", "-", text))


def loose(word: str) -> str:
    """A pattern for a word that a scanner may have broken up or misread."""
    slips = {"i": "[il1|]", "l": "[li1|]", "o": "[o0]", "d": "[do]", "s": "[s5]", " ": r"\s?"}
    return " ?".join(slips.get(letter, re.escape(letter)) for letter in word)


DIGIT = r"(?-i:[0-9lIOoS|])"


def number(text: str) -> int:
    """Of `DIGIT`s, with any separators between them."""
    return int(re.sub(r"\D", "", text.translate(str.maketrans("lI|OoS", "111005"))))
