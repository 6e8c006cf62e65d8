"""Turning a file's bytes into text."""

from droidbay.refusals import Code, Malformed, Refusal

MOST_BYTES = 5 * 1024 * 1024
# Short texts fit too many code pages to choose among them all.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# A PDF's soft hyphens and symbol-font bullets count as noise, and exceed the default allowance.
_NOISE = 0.5


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(Code.TOO_LARGE, "The text is over 5 MB.", "Give only the stat blocks that you want.")


def read_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    check_size(len(data))
    # Not `best()`, which takes UTF-8 with a PDF's bullets for cp1252.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_NOISE)
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise Malformed("This is not a text file.", "Open it, copy the stat block and paste that, or save it as text.")
    return str(match)
