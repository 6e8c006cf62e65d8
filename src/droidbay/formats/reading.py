"""What every reader gives."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from droidbay.engine.records.base import Character

Kind = Literal["droid", "organic"]
C = TypeVar("C", bound=Character, covariant=True)


@dataclass(frozen=True)
class Reading(Generic[C]):
    sheet: C
    """With no id yet."""
    warnings: list[str]
    """Every guess, and every piece of text that was not understood."""
