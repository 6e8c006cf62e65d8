"""How good each of the party is at a workshop job, and whom its form proposes."""

from starlette.datastructures import ImmutableMultiDict

from droidbay.dice.codes import DieCode
from droidbay.engine.records.world import World
from droidbay.rules.d6.house_rules import rules_of
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import PROGRAMMING, REPAIR
from droidbay.rules.d6.trades import trade_skill
from droidbay.web.forms import Typed

_TRADES = {REPAIR: ("hardware", "build", "repair"), PROGRAMMING: ("software", "develop", "debug", "wipe")}


def trade_codes(world: World, kind: str) -> dict[str, DieCode]:
    """By name, for those who can work."""
    return {
        one.name: one.code(trade_skill(rules_of(world), one, trade))
        for trade, kinds in _TRADES.items()
        if kind in kinds
        for one in world.party(Sheet)
        if not one.out_of_action
    }


def best_worker(codes: dict[str, DieCode]) -> tuple[str, str]:
    """As a form's field: the best of them, or a specialist if there is nobody."""
    return ("by", max(codes, key=codes.__getitem__)) if codes else ("specialist", "10D")


def with_a_worker(form: Typed, codes: dict[str, DieCode]) -> Typed:
    """Where a workshop form names nobody. A droid is not proposed for work on itself."""
    if not codes or "by" in form or "specialist" in form:
        return form
    others = {name: code for name, code in codes.items() if name != form.get("droid")}
    return ImmutableMultiDict([*form.multi_items(), best_worker(others)])
