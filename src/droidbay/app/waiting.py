"""Players' requests as they stand now."""

from droidbay.access.player_view import PlayerView
from droidbay.access.requests import if_approved
from droidbay.app.commands import asked_for, terms_of
from droidbay.app.views import RequestView
from droidbay.base import Refusal
from droidbay.engine.actions.pricing import quote
from droidbay.engine.quotes import Quote
from droidbay.engine.records.base import PlayerRequest
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset


def _quoted(ruleset: Ruleset, world: World, request: PlayerRequest) -> Quote | None:
    try:
        return quote(world, command := asked_for(request), terms_of(command, ruleset, world.copy(), None))
    except Refusal:
        return None


def has_changed(ruleset: Ruleset, veil: PlayerView, request: PlayerRequest) -> bool:
    """As the player would see it."""
    offer = _quoted(ruleset, veil.world, request)
    return offer is None or offer.digest != request.digest


def _view(ruleset: Ruleset, world: World, veil: PlayerView, request: PlayerRequest) -> RequestView:
    offer = _quoted(ruleset, world, request)
    return RequestView(
        **request.model_dump(include={"id", "player", "reasons", "action", "roll"}),
        title=if_approved((offer or request).title),
        quote=offer,
        changed=has_changed(ruleset, veil, request),
    )


def request_views(ruleset: Ruleset, world: World, veil: PlayerView) -> list[RequestView]:
    return [_view(ruleset, world, veil, request) for request in world.all(PlayerRequest)]
