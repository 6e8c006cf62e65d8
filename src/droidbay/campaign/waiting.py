"""Players' requests as they stand now."""

from droidbay.base import Refusal
from droidbay.campaign.approvals import if_approved
from droidbay.campaign.commands import asked_for, terms_of
from droidbay.campaign.veil import Veil
from droidbay.campaign.views import RequestView
from droidbay.game.pricing import quote
from droidbay.game.quotes import Quote
from droidbay.game.requests import PlayerRequest
from droidbay.game.ruleset import Ruleset
from droidbay.game.world import World


def _quoted(ruleset: Ruleset, world: World, request: PlayerRequest) -> Quote | None:
    try:
        return quote(world, command := asked_for(request), terms_of(command, ruleset, world.copy(), None))
    except Refusal:
        return None


def has_changed(ruleset: Ruleset, veil: Veil, request: PlayerRequest) -> bool:
    """As the player would see it."""
    offer = _quoted(ruleset, veil.world, request)
    return offer is None or offer.digest != request.digest


def _view(ruleset: Ruleset, world: World, veil: Veil, request: PlayerRequest) -> RequestView:
    offer = _quoted(ruleset, world, request)
    return RequestView(
        **request.model_dump(include={"id", "player", "reasons", "action", "roll"}),
        title=if_approved((offer or request).title),
        quote=offer,
        changed=has_changed(ruleset, veil, request),
    )


def request_views(ruleset: Ruleset, world: World, veil: Veil) -> list[RequestView]:
    return [_view(ruleset, world, veil, request) for request in world.all(PlayerRequest)]
