"""The pips on the way to a code. An advanced skill begins at 1D in one step, which is priced as a pip from 1D."""

from droidbay.dice.codes import ONE_DIE, DieCode

Pip = tuple[DieCode, DieCode]
"""The code that prices it, and the code that it reaches."""


def first_pip(start: DieCode, goal: DieCode, advanced: bool = False) -> Pip:
    return (ONE_DIE, min(ONE_DIE, goal)) if advanced and start < ONE_DIE else (start, start.plus(1))


def next_code(start: DieCode, advanced: bool) -> DieCode:
    return first_pip(start, ONE_DIE, advanced)[1]


def ladder(start: DieCode, goal: DieCode, advanced: bool = False) -> list[Pip]:
    pips = []
    while start < goal:
        pips.append(first_pip(start, goal, advanced))
        start = pips[-1][1]
    return pips
