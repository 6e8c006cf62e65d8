"""How good each of the party is at a workshop job, to show beside their name."""

from droidbay.d6.house_rules import rules_of
from droidbay.d6.sheets import Sheet
from droidbay.d6.skills import PROGRAMMING, REPAIR
from droidbay.d6.trades import trade_skill
from droidbay.dice.codes import DieCode
from droidbay.game.world import World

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
