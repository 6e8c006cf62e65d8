"""The combined-action tables of the Second Edition."""

from bisect import bisect_right
from collections.abc import Sequence

from droidbay.dice.codes import DieCode

COMMANDED = (
    (0, 0, 2, 10, 40, 1500),
    (0, 0, 4, 15, 60, 1500),
    (0, 2, 6, 25, 100, 1500),
    (0, 2, 10, 40, 150, 1500),
    (0, 4, 15, 60, 250, 1500),
    (2, 4, 25, 100, 400, 1500),
    (4, 10, 40, 150, 600, 1500),
    (4, 15, 60, 250, 1000, 1500),
)
"""By the workers' average dice, from 1D, and the level that the Command roll reaches."""

BONUS_STEPS = (2, 4, 6, 10, 15, 25, 40, 60, 100, 150, 250, 400, 600, 1000, 1500)


def average(codes: Sequence[DieCode], step: int = 1) -> DieCode:
    """To the nearest `step` pips. A tie rounds up."""
    whole = step * len(codes)
    return DieCode((2 * sum(code.pips for code in codes) + whole) // (2 * whole) * step)


def commanded(average_dice: int, total: int, numbers: Sequence[int]) -> int:
    """The most workers that a Command roll co-ordinates. One always counts."""
    levels = bisect_right(numbers, total)
    return max(1, COMMANDED[max(1, min(8, average_dice)) - 1][levels - 1] if levels else 0)


def bonus_dice(workers: int) -> int:
    return bisect_right(BONUS_STEPS, workers)
