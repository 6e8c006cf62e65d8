"""The campaign's house rules and location, and the tables that follow from them."""

from droidbay.base import Model
from droidbay.engine.records.world import World
from droidbay.engine.views import Reference
from droidbay.rules.classic.house_rules import ClassicRules, Whereabouts
from droidbay.rules.classic.reference import references as classic_references
from droidbay.rules.d6.house_rules import D6Rules, rules_of
from droidbay.rules.d6.location import Location
from droidbay.rules.d6.reference import references


class Settings(Model):
    house_rules: D6Rules | ClassicRules
    location: Location | Whereabouts


def settings(world: World) -> Settings:
    return Settings.model_validate({"house_rules": world.rules, "location": world.records["location"]})


def tables(world: World) -> list[Reference]:
    return classic_references(world) if isinstance(world.rules, ClassicRules) else references(rules_of(world))
