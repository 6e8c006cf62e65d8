"""What a ruleset tells the planner: every way to some goals, as a tree of choices whose costs add up."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log
from operator import le
from typing import Any

from droidbay.engine.actions.base import Action
from droidbay.engine.actions.terms import Terms
from droidbay.engine.calendar import HOUR
from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World

Figures = tuple[int, int, int, int]
"""Credits, CP, time and risk. Whole numbers, so that equal sums are ties in whatever order they are added."""
CREDITS, CP, TIME, RISK = range(4)
TICKS_A_SECOND, RISK_UNIT = 10**6, 10**12
Bill = Sequence[tuple[str, int]]
Data = Mapping[str, Any]


class Move:
    """One action, or a cost that belongs to the next action."""

    __slots__ = ("action", "bill", "chance", "cp", "figures", "seconds", "series")

    def __init__(
        self,
        action: Data | None,
        bill: Bill = (),
        cp: int = 0,
        seconds: float = 0,
        chance: float = 1,
        series: Hashable = None,
    ) -> None:
        self.action, self.bill, self.cp, self.seconds, self.chance = action, bill, cp, seconds, chance
        self.series = series
        """Neighbours of one series are pips of one action, the last."""
        # Chances multiply, so their logarithms add.
        risk = max(1, round(-log(chance) * RISK_UNIT)) if chance < 1 else 0
        self.figures: Figures = (sum(credits for _, credits in bill), cp, round(seconds * TICKS_A_SECOND), risk)


@dataclass(eq=False, slots=True)
class AllOf:
    parts: Sequence["Choice"]
    """In the order that they are done."""
    first: bool = False
    """They go ahead of everything else in the plan."""


@dataclass(eq=False, slots=True)
class OneOf:
    parts: Sequence["Choice"]
    """Of equals, the earlier is taken."""


Choice = Move | AllOf | OneOf
NOTHING = AllOf(())


def all_of(*parts: Choice | None) -> Choice | None:
    """None stands for something that can't be done."""
    if None in parts:
        return None
    needed = [part for part in parts if part and part is not NOTHING]
    return AllOf(needed) if len(needed) > 1 else needed[0] if needed else NOTHING


def one_of(options: Iterable[Choice | None]) -> Choice | None:
    possible = list(dict.fromkeys(option for option in options if option))
    return OneOf(possible) if len(possible) > 1 else possible[0] if possible else None


def beats(figures: Sequence[float], other: Sequence[float]) -> bool:
    """Or equals, on every measure."""
    return all(map(le, figures, other))


def best_of(moves: Iterable[Move | None]) -> Choice | None:
    """A choice of those that no other beats."""
    kept: list[Move] = []
    for move in sorted(filter(None, moves), key=lambda move: move.figures):
        if not any(beats(other.figures, move.figures) for other in kept):
            kept.append(move)
    return one_of(kept)


def move_for(action: Action, terms: Terms, series: Hashable = None) -> Move | None:
    """With the figures of the action's own terms. None if the rules are in the way."""
    if terms.blockers:
        return None
    seconds, chance = 0.0, 1.0
    for step in terms.forecast():
        seconds, chance = seconds + step.calendar_hours * HOUR, chance * step.chance
    return Move(action.as_data(), bill_of(terms), terms.cp, seconds, chance, series) if chance else None


def bill_of(terms: Terms) -> Bill:
    return [(cost.label, cost.credits) for cost in terms.costs]


@dataclass(frozen=True)
class PlanRequest:
    who: Character
    goals: Mapping[str, str]
    """As typed."""
    parts: Sequence[str] = ()
    specialists: bool = True
    no_bugs: bool = False
    busy: frozenset[str] = frozenset()
    """Those whose help is asked for last."""
    without: frozenset[str] = frozenset()
    """Those whose help is not asked for."""


@dataclass
class PlanOptions:
    choice: Choice | None
    goals: list[str]
    """In words."""
    closed: list[str] = field(default_factory=list)
    """Why nothing reaches them, if there is no choice."""
    notes: list[str] = field(default_factory=list)
    owed: int = 0
    """CP that go to something else before any step can have them."""


@dataclass(frozen=True)
class Planning:
    prospects: Callable[[World, PlanRequest], PlanOptions]
    rungs: Callable[[World, Character, str], list[str]]
    """A stat's present value, then each that a goal could name above it."""
    words: Callable[[Data], tuple[str, str]]
    """What a step is, and who does it."""
