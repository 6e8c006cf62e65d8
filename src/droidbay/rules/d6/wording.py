"""Sentences that several rules share, so that they read alike."""

from droidbay.dice.codes import DieCode
from droidbay.refusals import Code, Refusal
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import Stat, stat_title


def no_gain(who: Sheet, stat: Stat, code: DieCode) -> Refusal:
    return Refusal(Code.NO_GAIN, f"{who.name} already has {stat_title(stat)} {code}.", "Aim higher.")


def rises(who: Sheet, stat: Stat, code: DieCode) -> str:
    return f"{who.name}'s {stat_title(stat)} rises to {code}."


def overtaken(who: Sheet, stat: Stat, code: DieCode) -> str:
    return f"{who.name} has reached {stat_title(stat)} {code} another way."
