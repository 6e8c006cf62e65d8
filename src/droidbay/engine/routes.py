"""The ways to a goal, each with its quote or the reason that it is closed."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field

from droidbay.base import Model
from droidbay.engine.actions.base import Action
from droidbay.engine.actions.pricing import quote
from droidbay.engine.quotes import Quote
from droidbay.engine.records.world import World
from droidbay.refusals import Blocker, Refusal


@dataclass(frozen=True)
class Way:
    """A route before it is quoted."""

    name: str
    who: str
    action: Action


class Route(Model):
    """One way to a goal."""

    name: str
    who: str
    action: dict[str, Any] = Field(description="As the API accepts it.")
    quote: Quote | None = None
    closed: Blocker | None = Field(None, description="Why the rules give no quote at all.")


def priced(world: World, way: Way) -> Route:
    route = Route(name=way.name, who=way.who, action=way.action.as_data())
    try:
        return route.but(quote=quote(world, way.action, way.action.terms(world)))
    except Refusal as reason:
        return route.but(closed=reason.blockers[0])
