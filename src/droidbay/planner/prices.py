"""What a unit of each limit is worth, from the linear programme in which plans may be blended.

Any prices give a true bound on the best plan, so rounding here can slow the search but never mislead it.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import mul

from droidbay.engine.choices import Figures
from droidbay.planner.graph import Weights

PENALTY = 1e5
"""For passing a limit by its own size, against an objective of about 1."""
TOLERANCE, MOST_PIVOTS = 1e-7, 200


def weigh(weights: Weights, figures: Sequence[float]) -> float:
    return float(sum(map(mul, weights, figures)))


def limit_prices(
    objective: Weights, limits: Mapping[int, int], known: list[Figures], cheapest: Callable[[Weights], Figures]
) -> dict[int, float]:
    """Run the simplex method, asking for the `cheapest` plan only when no `known` one helps. Adds to `known`."""
    measures = list(limits)
    sizes = [max(limits[measure], known[0][measure] / 1000, 1) for measure in measures]
    unit = max(weigh(objective, plan) for plan in known) or max(objective)
    rows = len(measures) + 1

    def column(plan: Figures) -> tuple[float, list[float]]:
        over = [(plan[measure] - limits[measure]) / size for measure, size in zip(measures, sizes, strict=True)]
        return weigh(objective, plan) / unit, [*over, 1]

    def along(row: int, sign: int) -> list[float]:
        return [sign if row == other else 0 for other in range(rows)]

    # Each limit starts with its slack, or its excess, in the basis. The last row makes the blend one whole plan.
    cost, first = column(known[0])
    signs = [-1 if over > 0 else 1 for over in first[:-1]]
    inverse = [[*along(row, sign)[:-1], -sign * first[row]] for row, sign in enumerate(signs)] + [along(rows - 1, 1)]
    costs = [*(PENALTY if sign < 0 else 0 for sign in signs), cost]
    columns = [(PENALTY if sign < 0 else 0, along(row, sign)) for row in range(rows - 1) for sign in (1, -1)]
    columns += map(column, known)
    prices = dict.fromkeys(measures, 0.0)
    for _ in range(MOST_PIVOTS):
        duals = [weigh(costs, entries) for entries in zip(*inverse, strict=True)]
        prices = {m: max(0, -dual) * unit / size for m, dual, size in zip(measures, duals, sizes, strict=False)}
        cost, entering = min(columns, key=lambda each: each[0] - weigh(duals, each[1]))
        if cost - weigh(duals, entering) > -TOLERANCE:
            if (plan := cheapest([weight + prices.get(at, 0) for at, weight in enumerate(objective)])) in known:
                break
            known.append(plan)
            columns.append(column(plan))
            cost, entering = columns[-1]
            if cost - weigh(duals, entering) > -TOLERANCE:
                break
        if (leaving := _pivot(inverse, entering)) is None:
            break
        costs[leaving] = cost
    return prices


def _pivot(inverse: list[list[float]], entering: list[float]) -> int | None:
    direction = [weigh(row, entering) for row in inverse]
    ratios = [
        (row[-1] / step, at) for at, (row, step) in enumerate(zip(inverse, direction, strict=True)) if step > 1e-11
    ]
    if not ratios:
        return None
    leaving = min(ratios)[1]
    scaled = [entry / direction[leaving] for entry in inverse[leaving]]
    for at, step in enumerate(direction):
        inverse[at] = (
            scaled if at == leaving else [old - step * new for old, new in zip(inverse[at], scaled, strict=True)]
        )
    return leaving
