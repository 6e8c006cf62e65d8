"""The best plan among those whose parts weigh little more than the lightest."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from droidbay.engine.choices import CP, CREDITS, TIME, AllOf, Move
from droidbay.planner.graph import Graph, Picks
from droidbay.planner.labels import EMPTY, MADE, RANK, Label, best_pairs, by_excess, picks_of, unbeaten

WORK, WIDEST, NARROW = 4_000_000, 300_000, 60
"""The labels that may be made in all and at once. Past either, a choice keeps only so many."""


@dataclass
class Effort:
    tell: Callable[[float], None] = lambda share: None
    """Called now and then with the share of the allowed work that is done."""
    allowed: int = WORK
    done: int = 0
    cut_short: bool = False

    def spend(self, labels: int) -> None:
        self.done += labels
        if labels > NARROW:
            self.tell(min(1, self.done / self.allowed))


class Listing:
    def __init__(self, graph: Graph, ranks: Sequence[int], values: Sequence[float], effort: Effort) -> None:
        self.graph, self.ranks, self.values, self.effort = graph, ranks, values, effort
        self.around = graph.around(values)

    def best(self, slack: float, limits: Mapping[int, int], ranked_by: int | None) -> Picks | None:
        """No plan within `slack` of the lightest is better. `ranked_by` is a measure that the rank already follows."""
        self.slack, self.caps = slack, [limits.get(measure, float("inf")) for measure in (CREDITS, CP, TIME)]
        self.watched = [measure for measure in (CP, CREDITS, TIME) if measure in limits and measure != ranked_by]
        self.labels: dict[int, list[Label]] = {}
        root = self.graph.root
        tops = self._open(root) if self.graph.chooses[root] else [root]
        found = min((whole for top in tops for whole in self._wholes(top)), key=itemgetter(0), default=None)
        return picks_of(found[1]) if found else None

    def _open(self, at: int) -> list[int]:
        """A node's parts that are in play."""
        parts, values = self.graph.parts[at], self.values
        if not self.graph.chooses[at]:
            return list(parts)
        return [part for part in parts if values[part] - values[at] <= self.slack - self.around[at]]

    def _pieces(self, at: int) -> Iterator[int]:
        """What a node is the sum of, cut as small as it can be."""
        node, parts = self.graph.nodes[at], self._open(at)
        if (isinstance(node, AllOf) and not node.first) or (self.graph.chooses[at] and len(parts) == 1):
            for part in parts:
                yield from self._pieces(part)
        else:
            yield at

    def _wholes(self, at: int) -> Iterator[tuple[int, Any]]:
        """The last sum would be by far the largest, so it is never listed: its halves are paired off."""
        parts = [self._listed(piece) for piece in self._pieces(at)]
        if not all(parts):
            return
        floors = [[min(map(itemgetter(measure), part)) for measure in range(3)] for part in parts]
        front, back, start, end = [EMPTY], [EMPTY], 0, len(parts)
        while start < end and front and back:
            if len(front) * len(parts[start]) <= len(back) * len(parts[end - 1]):
                front = self._sum(front, parts[start], self.slack, floors[start + 1 :], last=start + 1 == end)
                start += 1
            else:
                back = self._sum(parts[end - 1], back, self.slack, floors[: end - 1], last=start + 1 == end)
                end -= 1
        self.effort.spend((len(front) + len(back)) // 2)
        if len(front) > len(back):
            pairs = best_pairs(front, back, self.caps)
        else:
            pairs = ((rank, ahead, behind) for rank, behind, ahead in best_pairs(back, front, self.caps))
        yield from ((rank, (ahead[MADE], behind[MADE])) for rank, ahead, behind in pairs)

    def _listed(self, top: int) -> list[Label]:
        needed, todo = {top}, [top]
        while todo:
            fresh = [part for part in self._open(todo.pop()) if part not in needed and part not in self.labels]
            needed.update(fresh)
            todo += fresh
        for at in sorted(needed):
            self.labels[at] = self._list(at)
        return self.labels[top]

    def _list(self, at: int) -> list[Label]:
        node, room = self.graph.nodes[at], self.slack - self.around[at]
        if isinstance(node, Move):
            return [(*node.figures[:3], self.ranks[at], 0, node)]
        if isinstance(node, AllOf):
            found, *others = [self.labels[part] for part in self.graph.parts[at]] or [[EMPTY]]
            for part in others:
                found = self._sum(found, part, room)
            return [(*label[:MADE], [label[MADE]]) for label in found] if node.first else found
        return self._thinned(
            [
                (credits, cp, time, rank, excess + gap, made)
                for part in self._open(at)
                for gap in [self.values[part] - self.values[at]]
                for credits, cp, time, rank, excess, made in self.labels[part]
                if excess + gap <= room
            ]
        )

    def _sum(
        self, ahead: list[Label], behind: list[Label], room: float, rest: Sequence[list[int]] = (), last: bool = False
    ) -> list[Label]:
        """`rest` is the least that each other part of the plan will add."""
        most_credits, most_cp, most_time = (cap - sum(each[at] for each in rest) for at, cap in enumerate(self.caps))
        behind = sorted(behind, key=by_excess)
        excesses = list(map(by_excess, behind))
        if len(ahead) * len(behind) > WIDEST < sum(bisect_right(excesses, room - by_excess(each)) for each in ahead):
            shorter = (self._narrowed(ahead), behind) if len(ahead) > len(behind) else (ahead, self._narrowed(behind))
            return self._sum(*shorter, room, rest, last)
        found = [
            (credits + credits2, cp + cp2, time + time2, rank + rank2, excess + excess2, (made, made2))
            for credits, cp, time, rank, excess, made in ahead
            for credits2, cp2, time2, rank2, excess2, made2 in behind[: bisect_right(excesses, room - excess)]
            if credits + credits2 <= most_credits and cp + cp2 <= most_cp and time + time2 <= most_time
        ]
        return found if last or len(ahead) == 1 or len(behind) == 1 else self._thinned(found)

    def _thinned(self, labels: list[Label]) -> list[Label]:
        if len(labels) < 2:
            return labels
        self.effort.spend(len(labels))
        kept = unbeaten(labels, self.watched)
        while self.effort.done > self.effort.allowed and len(kept) > NARROW:
            kept = self._narrowed(kept)
        return kept

    def _narrowed(self, labels: list[Label]) -> list[Label]:
        """The lighter half, and the best in each measure, which keep the limits within reach."""
        self.effort.cut_short = True
        extremes = [min(labels, key=itemgetter(at)) for at in (RANK, *self.watched)]
        return list(
            {id(each): each for each in (*extremes, *sorted(labels, key=by_excess)[: len(labels) // 2])}.values()
        )
