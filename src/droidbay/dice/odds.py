"""Exact odds with the wild die, in integer arithmetic and with no cut-off on explosions."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise, zip_longest
from math import fsum
from operator import mul, sub
from typing import TypeVar

from droidbay.dice.codes import Pool
from droidbay.dice.rolls import Wild

Outcome = TypeVar("Outcome", bound=Hashable)
_remember = lru_cache(maxsize=1 << 16)


@cache
def _sums(dice: int, sides: int = 6) -> tuple[int, ...]:
    """The ways to throw each total with plain dice."""
    if dice == 0:
        return (1,)
    running = [0] * (sides + 1) + list(accumulate(_sums(dice - 1, sides) + (0,) * sides))
    return tuple(high - low for low, high in zip(running[: -sides - 1], running[sides:-1], strict=True))


@cache
def _tails(dice: int, drop_highest: bool) -> tuple[int, ...]:
    """The ways to throw each total or more."""
    ways = list(_sums(dice))
    if drop_highest and dice:
        ways = [0] * len(ways)
        for top in range(1, 7):
            for total, count in enumerate(_sums(dice, top)[top:]):
                ways[total] += count
            for total, count in enumerate(_sums(dice, top - 1)[top:]):
                ways[total] -= count
    return tuple(accumulate(reversed(ways)))[::-1]


@cache
def _wild_tails(dice: int, drops: bool, throws: int) -> tuple[int, ...]:
    """The ways to each total or more, from 0, with the wild die thrown that many times. It is exact up to 6 each."""
    others = _tails(dice - 1, False)
    padded, scale = others[:1] * 5 + others, 6 ** (throws - 1)
    ways = [others[0] * scale * 6]
    for total in range(1, 6 * throws + 1):
        # The other dice make up for a face of 1 to 5, and a 6 leaves a throw that needs 6 less.
        ways.append(scale * sum(padded[total : total + 5]) + ways[total - 6 if total > 6 else 0] // 6)
    if drops:
        fumbles = zip_longest(_tails(dice - 1, True)[1:], others, fillvalue=0)
        for total, (dropped, added) in zip(range(1, len(ways)), fumbles, strict=False):
            ways[total] += scale * (dropped - added)
    return tuple(ways)


def _reaching(pool: Pool, wild: Wild, first: int, count: int) -> tuple[list[int], int]:
    """The ways to reach each of `count` numbers from `first`, and the ways in all."""
    numbers = range(first, first + count)
    if not pool.dice:
        return [int(number <= max(0, pool.flat)) for number in numbers], 1
    # Tables come in a few sizes, so that most questions share one.
    ways = _wild_tails(pool.dice, wild == "drop", 8 << (max(0, first + count - pool.flat) // 48).bit_length())
    return [ways[number - pool.flat if number > max(0, pool.flat) else 0] for number in numbers], ways[0]


@_remember
def at_least(pool: Pool, number: int, wild: Wild = "drop", cp: int = 0) -> Fraction:
    """The chance that `pool`, with `cp` extra exploding dice, equals or beats `number`."""
    if number <= 0:
        return Fraction(1)
    needed = number - pool.flat
    if cp == 0 or needed <= 0:
        (ways,), throws = _reaching(pool, wild, number, 1)
        return Fraction(ways, throws)
    short = (
        Fraction(1, 6 ** (face // 6 + 1)) * (1 - at_least(pool, number - face, wild, cp - 1))
        for face in range(1, min(number, needed))
        if face % 6
    )
    return 1 - sum(short, Fraction())


@_remember
def beats(pool: Pool, other: Pool, wild: Wild = "drop", margin: int = 0, cp: int = 0) -> Fraction:
    """The chance that `pool` comes to at least the roll of `other` plus `margin`."""
    # Past this total both rolls rest on their wild dice, so every six terms are 1/36 of the six before.
    # CP dice bend that ratio; ten more rounds put the difference far below a float's precision.
    steady = 6 * max(pool.dice, other.dice) + abs(pool.flat) + abs(other.flat) + abs(margin) + 1 + (60 if cp else 0)
    theirs, their_throws = _reaching(other, wild, 0, steady + 7)
    ours: Sequence[int | Fraction]
    if cp:
        ours, throws = [at_least(pool, total + margin, wild, cp) for total in range(steady + 6)], 1
    else:
        ours, throws = _reaching(pool, wild, margin, steady + 6)
    terms = list(map(mul, map(sub, theirs, theirs[1:]), ours))
    return Fraction(35 * sum(terms[:steady]) + 36 * sum(terms[steady:]), 35 * throws * their_throws)


@cache
def _rough_tails(dice: int, wild: Wild) -> tuple[list[float], list[float]]:
    """The chance of each total or more, and of each total, until they are too small for a float to notice."""
    ways, throws = _reaching(Pool(dice), wild, 0, 6 * (dice + 24))
    return [each / throws for each in ways], [each / throws for each in map(sub, ways, ways[1:])]


@_remember
def roughly_beats(dice: int, lead: int, other_dice: int, wild: Wild) -> float:
    """`beats` for pools whose flat bonuses differ by `lead`, and are not below 0. It is ten times quicker."""
    ours, theirs = _rough_tails(dice, wild)[0], _rough_tails(other_dice, wild)[1]
    return fsum(map(mul, [1.0] * lead + ours[max(0, -lead) :], theirs))


def totals(pool: Pool) -> dict[int, float]:
    """The chance of each total of plain dice."""
    throws = pool.faces**pool.dice
    return {total + pool.flat: ways / throws for total, ways in enumerate(_sums(pool.dice, pool.faces)) if ways}


def outcome_odds(
    chance_of: Callable[[int], Fraction],
    outcome: Callable[[int], Outcome],
    within: Iterable[int],
    whole: Fraction = Fraction(1),
) -> dict[Outcome, Fraction]:
    """Apply the function that decides one roll to all of them. Totals past either end of `within` count as that end.

    `chance_of(n)` is the chance of n or more, and `whole` that of the roll being made at all.
    """
    runs: list[tuple[Outcome, Fraction]] = []
    for total in within:
        result = outcome(total)
        if not runs or result != runs[-1][0]:
            runs.append((result, chance_of(total) if runs else whole))
    odds: dict[Outcome, Fraction] = {}
    for (result, start), (_, end) in pairwise([*runs, (runs[-1][0], Fraction())]):
        odds[result] = odds.get(result, Fraction()) + start - end
    return odds


def mean(pool: Pool, wild: Wild | None = None) -> Fraction:
    if wild is None or pool.dice == 0:
        return Fraction((pool.faces + 1) * pool.dice, 2) + pool.flat
    # The mean is the sum of the chances to reach each total. Past the dice's top, six terms are 1/6 of the last six.
    ways, throws = _reaching(pool, wild, 1, 6 * pool.dice + abs(pool.flat) + 6)
    return Fraction(5 * sum(ways[:-6]) + 6 * sum(ways[-6:]), 5 * throws)
