"""What a text holds beyond the sheet's fields, and what the user should check."""

from dataclasses import dataclass, field

from droidbay.engine.names import LONGEST_TEXT
from droidbay.formats.cleanup import one_line

_EXCERPT = 80


def excerpt(text: str) -> str:
    """Quoted, and short enough for a message."""
    words = one_line(text[: 4 * _EXCERPT])
    return f'"{words[:_EXCERPT]}…"' if len(words) > _EXCERPT else f'"{words}"'


@dataclass
class Remarks:
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)

    def set_aside(self, text: str, why: str = "was not understood") -> None:
        if text:
            self.notes.append(text)
            self.warn(f"{excerpt(text)} {why}, so it is in the notes.")

    def unread(self, text: str) -> None:
        """Punctuation alone is not worth a note."""
        if any(map(str.isalnum, text)):
            self.set_aside(text.strip())

    def cut(self, what: str, text: str) -> str:
        if len(text) > LONGEST_TEXT:
            self.warn(
                f"{what} has {len(text):,} characters, and a sheet holds {LONGEST_TEXT:,}. "
                f"It is left out from {excerpt(text[LONGEST_TEXT:])} on."
            )
        return text[:LONGEST_TEXT]
