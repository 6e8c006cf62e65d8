"""Naming characters that arrive several at a time."""

from collections import Counter
from collections.abc import Sequence

from droidbay.game.names import LONGEST_NAME, counted, fold, listed
from droidbay.game.records import Character


def numbered(name: str, seen: Counter[str]) -> str:
    """The name, or if it is among those `seen`, the same with a number. It joins them."""
    free = name
    while seen[fold(free)]:
        seen[fold(name)] += 1
        free = f"{name[: LONGEST_NAME - 7]} ({seen[fold(name)]})"
    seen[fold(free)] += 1
    return free


def roll_call(people: Sequence[Character], noun: str) -> str:
    """Their names if they are few, and otherwise their number."""
    return listed(one.name for one in people) if 0 < len(people) <= 6 else counted(len(people), noun)
