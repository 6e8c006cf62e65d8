"""Lines of a block: their indents, wrapping and brackets."""

import re
from collections.abc import Iterable

from droidbay.formats.cleanup import BULLET

INDENT_MARK = "\x02"
"""Left at the start of a line for a later step. No input holds it: see `printable`."""
_DASH_BULLET = re.compile(r"^( *)[-–—+](?= (?!\d+D?$)|[^\W\d])")


def tidy(line: str) -> str:
    """With single spaces and one kind of bullet. Its indent stays."""
    words = " ".join(line.split())
    return _DASH_BULLET.sub(rf"\1{BULLET}", " " * indent(line) + words) if words else ""


def indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def unwrap(lines: Iterable[str]) -> str:
    """One line from several. A hyphen at the break stays, because it may belong to a range or a model."""
    text = "\n".join(line for line in lines if line)
    return re.sub(r"(?<=\w[-/])\n", "", text).replace("\n", " ").strip()


def opened(text: str) -> int:
    """How many more brackets it opens than it closes."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")
