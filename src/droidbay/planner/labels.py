"""Parts of plans, with their figures: dropping those that another beats, and finding the best pair that fits."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter, or_
from typing import Any

from droidbay.engine.choices import Move
from droidbay.planner.graph import Picks

Label = tuple[Any, ...]
"""Credits, CP and time; its rank; its weight above the lightest; and how it was made."""
RANK, EXCESS, MADE = 3, 4, 5
EMPTY: Label = (0, 0, 0, 0, 0, None)
by_rank, by_excess = itemgetter(RANK), itemgetter(EXCESS)
_BLOCK = 4096


def unbeaten(labels: list[Label], watched: Sequence[int]) -> list[Label]:
    """Less each that a better-ranked one equals or beats in all the `watched` measures. The coarsest comes first."""
    labels.sort(key=by_rank)
    if not watched:
        return labels[:1]
    # For each value of the first measure, a staircase in the other two: as one rises the other falls.
    level, across, down = watched if len(watched) == 3 else (None, watched[0], watched[-1])
    stairs: dict[int, tuple[list[int], list[int]]] = {}
    kept = []
    for label in labels:
        height, x, y = 0 if level is None else label[level], label[across], label[down]
        for other, (xs, ys) in stairs.items():
            if other <= height and (step := bisect_right(xs, x)) and ys[step - 1] <= y:
                break
        else:
            kept.append(label)
            xs, ys = stairs.setdefault(height, ([], []))
            start = end = bisect_right(xs, x)
            while end < len(ys) and ys[end] >= y:
                end += 1
            xs[start:end], ys[start:end] = [x], [y]
    return kept


def best_pairs(many: list[Label], few: list[Label], caps: Sequence[float]) -> Iterator[tuple[int, Label, Label]]:
    """Each of `many` with the best-ranked of `few` that keeps the sum within the caps, after their joint rank."""
    few = sorted(few, key=by_rank)
    for start in range(0, len(few), _BLOCK):
        block, unpaired = few[start : start + _BLOCK], []
        (credits, by_credits), (cps, by_cp), (times, by_time) = (_up_to(block, measure) for measure in range(3))
        for label in many:
            fitting = (
                by_credits[bisect_right(credits, caps[0] - label[0])]
                & by_cp[bisect_right(cps, caps[1] - label[1])]
                & by_time[bisect_right(times, caps[2] - label[2])]
            )
            if fitting:
                partner = block[-fitting.bit_length()]
                yield label[RANK] + partner[RANK], label, partner
            else:
                unpaired.append(label)
        many = unpaired


def _up_to(block: list[Label], measure: int) -> tuple[list[int], list[int]]:
    """The amounts in order, and for each count of them a set of bits: one a label, the best-ranked highest."""
    ordered = sorted((label[measure], bit) for bit, label in enumerate(reversed(block)))
    return [amount for amount, _ in ordered], list(accumulate((1 << bit for _, bit in ordered), or_, initial=0))


def picks_of(made: Any) -> Picks:
    """A label is made of moves, pairs in order, and lists of one that go ahead of the rest."""
    picks, todo = [], [(made, False)]
    while todo:
        made, first = todo.pop()
        if isinstance(made, Move):
            picks.append((first, made))
        elif made:
            todo += [(part, first or isinstance(made, list)) for part in reversed(made)]
    return picks
