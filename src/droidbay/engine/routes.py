"""The ways to a goal, each with its quote or the reason that it is closed."""

from dataclasses import dataclass
from typing import Any

from droidbay.base import Model, Refusal
from droidbay.engine.actions.base import Action
from droidbay.engine.actions.pricing import quote
from droidbay.engine.quotes import Blocker, Quote
from droidbay.engine.records.world import World


@dataclass(frozen=True)
class Way:
    name: str
    who: str
    action: Action


class Route(Model):
    name: str
    who: str
    action: dict[str, Any]
    """As the API accepts it."""
    quote: Quote | None = None
    closed: Blocker | None = None
    """Why the rules give no quote at all."""


def priced(world: World, way: Way) -> Route:
    route = Route(name=way.name, who=way.who, action=way.action.as_data())
    try:
        return route.but(quote=quote(world, way.action, way.action.terms(world)))
    except Refusal as reason:
        return route.but(closed=Blocker.of(reason))
