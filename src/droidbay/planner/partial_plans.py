"""Parts of plans, with their figures: dropping those that another beats, and finding the best pair that fits."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter, or_
from typing import Any

from droidbay.engine.choices import Move
from droidbay.planner.graph import Picks

Partial = tuple[Any, ...]
"""Credits, CP and time; its rank; its cost above the cheapest; and how it was made."""
RANK, EXCESS, MADE = 3, 4, 5
EMPTY: Partial = (0, 0, 0, 0, 0, None)
by_rank, by_excess = itemgetter(RANK), itemgetter(EXCESS)
_BLOCK = 4096


def undominated(partials: list[Partial], limited: Sequence[int]) -> list[Partial]:
    """Drop each that a better-ranked one beats or equals in all the `limited` measures. List the coarsest first."""
    partials.sort(key=by_rank)
    if not limited:
        return partials[:1]
    # For each value of the first measure, a staircase in the other two: as one rises the other falls.
    level, across, down = limited if len(limited) == 3 else (None, limited[0], limited[-1])
    stairs: dict[int, tuple[list[int], list[int]]] = {}
    kept = []
    for partial in partials:
        height, x, y = 0 if level is None else partial[level], partial[across], partial[down]
        for other, (xs, ys) in stairs.items():
            if other <= height and (step := bisect_right(xs, x)) and ys[step - 1] <= y:
                break
        else:
            kept.append(partial)
            xs, ys = stairs.setdefault(height, ([], []))
            start = end = bisect_right(xs, x)
            while end < len(ys) and ys[end] >= y:
                end += 1
            xs[start:end], ys[start:end] = [x], [y]
    return kept


def best_pairs(many: list[Partial], few: list[Partial], caps: list[float]) -> Iterator[tuple[int, Partial, Partial]]:
    """Pair each of `many` with the best-ranked of `few` that keeps within the caps. Yield the joint rank, and both."""
    few = sorted(few, key=by_rank)
    for start in range(0, len(few), _BLOCK):
        block, unpaired = few[start : start + _BLOCK], []
        (credits, by_credits), (cps, by_cp), (times, by_time) = (_up_to(block, measure) for measure in range(3))
        for partial in many:
            fitting = (
                by_credits[bisect_right(credits, caps[0] - partial[0])]
                & by_cp[bisect_right(cps, caps[1] - partial[1])]
                & by_time[bisect_right(times, caps[2] - partial[2])]
            )
            if fitting:
                partner = block[-fitting.bit_length()]
                yield partial[RANK] + partner[RANK], partial, partner
            else:
                unpaired.append(partial)
        many = unpaired


def _up_to(block: list[Partial], measure: int) -> tuple[list[int], list[int]]:
    """Return the amounts in order, and a bit set of the plans up to each. The best-ranked has the highest bit."""
    ordered = sorted((partial[measure], bit) for bit, partial in enumerate(reversed(block)))
    return [amount for amount, _ in ordered], list(accumulate((1 << bit for _, bit in ordered), or_, initial=0))


def picks_of(made: Any) -> Picks:
    """Flatten how a plan was made: moves, pairs in order, and lists of one that go ahead of the rest."""
    picks, todo = [], [(made, False)]
    while todo:
        made, first = todo.pop()
        if isinstance(made, Move):
            picks.append((first, made))
        elif made:
            todo += [(part, first or isinstance(made, list)) for part in reversed(made)]
    return picks
