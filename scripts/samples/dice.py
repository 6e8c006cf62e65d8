"""Choosing typed dice, for rolls that are known only once a job asks for them."""

from collections.abc import Callable
from typing import Literal

from scripts.samples.facts import Data
from scripts.samples.release import Release

Wish = Literal["pass", "fail"] | int
"""How a roll is to come out, or its total."""


def total_for(call: Data, wish: Wish) -> str:
    """A failure is by one, so that it wrecks nothing that another job needs."""
    if isinstance(wish, int):
        return str(wish)
    if (target := call["target"]) is None:
        count, _, rest = call["pool"].upper().partition("D")
        return str(3 * int(count or 0) + int(rest.partition("+")[2] or 0))
    if call["under"]:
        return str(min(19, max(1, target)) + (wish == "fail"))
    # A wild roll may be any total, and a wide margin makes advice count for more.
    return str(target - 1 if wish == "fail" else target + 7 * bool(call["wild"]))


def take_with_dice(
    release: Release, step: Data, next_die: Callable[[Data, list[str]], str | None]
) -> tuple[Data, Data]:
    """Take the step with one more die each time, until `next_die` has none for its result. Gives both."""
    untouched, dice = release.path.read_bytes(), list(step.get("roll", []))
    while True:
        step = step | {"roll": dice} if dice else step
        result = release.take(step)
        assert not any("unused" in warning for warning in result["warnings"]), step
        if (die := next_die(result, dice)) is None:
            return step, result
        # An undo would leave the attempt in the journal, and use up ids.
        release.path.write_bytes(untouched)
        dice = [*dice, die]
