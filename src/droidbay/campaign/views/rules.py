"""The campaign's house rules and location, and the tables that follow from them."""

from droidbay.base import Model
from droidbay.classic.house_rules import ClassicRules, Whereabouts
from droidbay.classic.reference import references as classic_references
from droidbay.d6.house_rules import D6Rules, rules_of
from droidbay.d6.location import Location
from droidbay.d6.reference import references
from droidbay.game.reference import Reference
from droidbay.game.world import World


class Settings(Model):
    house_rules: D6Rules | ClassicRules
    location: Location | Whereabouts


def settings(world: World) -> Settings:
    return Settings.model_validate({"house_rules": world.calendar, "location": world.records["location"]})


def tables(world: World) -> list[Reference]:
    return classic_references(world) if isinstance(world.calendar, ClassicRules) else references(rules_of(world))
