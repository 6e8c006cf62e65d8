"""Sheets and rolls as players see them under the house rule of secret bugs."""

from collections.abc import Iterable
from typing import TypeVar

from droidbay.dice.rolls import Call, Roll
from droidbay.rules.d6.bugs import BUG_CHECK, BUG_CHECK_FIRST
from droidbay.rules.d6.sheets import Sheet

R = TypeVar("R", Call, Roll)


def unmarked(roll: R) -> R:
    return roll.but(reasons=tuple(reason for reason in roll.reasons if reason != BUG_CHECK_FIRST))


def sound_rolls(rolls: Iterable[Roll]) -> list[Roll]:
    """A bug check shows only if it fails."""
    return [unmarked(roll) for roll in rolls if roll.label != BUG_CHECK or not roll.passed]


def sound_sheet(one: Sheet) -> Sheet:
    sound = {
        key: skill.at(max(skill.code, skill.bug.aimed), skill.paid_for).but(bug=None)
        for key, skill in one.skills.items()
        if skill.bug
    }
    last = one.last_roll and one.last_roll.but(roll=unmarked(one.last_roll.roll))
    return one.but(skills=one.skills | sound, last_roll=last)
