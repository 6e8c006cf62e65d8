from itertools import product
from random import Random

import pytest

from droidbay.engine.choices import AllOf, Charge, Move, OneOf
from droidbay.planner.graph import Graph
from droidbay.planner.listing import Effort
from droidbay.planner.search import MEASURES, Search, order_for


def knapsack(random, items):
    """Prices that trade against time almost evenly, which is the hard kind."""
    choices = []
    for _ in range(items):
        sizes = [random.randint(100, 999) for _ in range(3)]
        choices.append(
            [Move({}, [Charge("", size)], random.randint(0, 9), 1000 - size + random.randint(0, 20)) for size in sizes]
        )
    return choices, Graph(AllOf([OneOf(moves) for moves in choices]))


@pytest.mark.parametrize("seed", range(12))
def test_the_search_alone_against_brute_force(seed):
    choices, graph = knapsack(Random(seed), 8)
    sums = [tuple(map(sum, zip(*(move.figures for move in moves), strict=True))) for moves in product(*choices)]
    limits = dict(enumerate(Random(seed).choice(sums)[:3]))
    fitting = [each for each in sums if all(each[at] <= limit for at, limit in limits.items())]
    for at, measure in enumerate(MEASURES):
        best = Search(graph, Effort()).best(order_for(measure), limits)
        assert (best.figures, best.proved) == (min(fitting, key=lambda each: (each[at], each)), True)


def test_a_search_that_runs_out_of_work_says_so_and_still_keeps_the_limits():
    effort = Effort(allowed=50)
    best = Search(knapsack(Random(1), 30)[1], effort).best(order_for(MEASURES[0]), {1: 110, 2: 14_000 * 10**6})
    assert (effort.cut_short, best.proved, best.figures[1] <= 110, best.figures[2] <= 14_000 * 10**6) == (
        True,
        False,
        True,
        True,
    )
