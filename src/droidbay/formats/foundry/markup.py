"""Between plain text and the HTML of Foundry's descriptions."""

import html
import re

from droidbay.formats.cleanup import printable

# html.parser is not linear on unclosed tags in every Python that we support.
_TAG = re.compile(r"<(/?)([a-zA-Z!]\w*+)[^<>]*+>")
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*+\]\{([^{}]*+)\}")
_NO_CHARACTER = re.compile(r"&#[0-9]{20,};?")
_BLOCKS = {"p", "div", "li", "tr", "dt", "dd", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_OPENINGS = {"br": "\n", "hr": "\n", "li": "- ", "img": "[picture]"}


def to_html(text: str) -> str:
    """A paragraph to a line. "@" is escaped too, to tell the user's text from Foundry's links."""
    return "".join(f"<p>{html.escape(line).replace('@', '&#64;')}</p>" for line in text.split("\n")) if text else ""


def to_text(markup: str) -> str:
    if _TAG.search(markup):
        markup = markup.replace(">\n<", "><").replace("\n", " ").replace("</p></li>", "</li>")
    text = _TAG.sub(_layout, _LINK.sub(r"\1", markup))
    return printable(html.unescape(_NO_CHARACTER.sub("\ufffd", text))).rstrip("\n")


def _layout(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if not tag[1]:
        return _OPENINGS.get(name, "")
    return "\n" if name in _BLOCKS else " " if name in ("td", "th") else ""
