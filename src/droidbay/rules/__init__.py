"""The rulesets. Each is imported when it is asked for, so that a plan loads only the one that its campaign plays."""

from pkgutil import resolve_name

from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset

RULESETS = {"d6": "droidbay.rules.d6.ruleset:D6", "classic": "droidbay.rules.classic.ruleset:CLASSIC"}
DEFAULT_RULES = "d6"


def ruleset_named(name: str) -> Ruleset:
    ruleset: Ruleset = resolve_name(RULESETS[name])
    return ruleset


def all_rulesets() -> list[Ruleset]:
    return [ruleset_named(name) for name in RULESETS]


def ruleset_of(world: World) -> Ruleset:
    """Return the ruleset that a world is played under."""
    return next(each for each in map(ruleset_named, RULESETS) if type(world.rules) in each.records)
