"""Asking the GM, and the GM's answer."""

from typing import Literal

from droidbay.base import Refusal
from droidbay.dice.sources import StopFor
from droidbay.engine.actions.base import Action, Command, Terms
from droidbay.engine.names import Name, fold, listed
from droidbay.engine.quotes import Quote
from droidbay.engine.records.base import PlayerRequest
from droidbay.engine.records.world import World
from droidbay.engine.unit_of_work import UnitOfWork

MOST_WAITING = 20


def request_named(world: World, name: str | None) -> PlayerRequest:
    waiting = world.all(PlayerRequest)
    id = name and f"request-{fold(name).removeprefix('request-')}"
    if found := next((each for each in waiting if id in (None, each.id)), None):
        return found
    raise Refusal("unknown_name", "No such request is waiting. It may have been answered already.")


def if_approved(title: str) -> str:
    """An action's own title would tell of it as done."""
    return f"If approved: {title.removesuffix('.')}."


def ask(
    work: UnitOfWork,
    player: str,
    command: Command,
    offer: Quote,
    reasons: list[str],
    dice: tuple[tuple[str, ...], StopFor],
) -> None:
    own = [each for each in work.world.all(PlayerRequest) if fold(each.player) == fold(player)]
    if any(each.action == command.as_data() and each.digest == offer.digest for each in own):
        raise Refusal("asked_already", "You have asked for this already. Wait for the GM, or withdraw the request.")
    if len(own) >= MOST_WAITING:
        raise Refusal(
            "too_many_requests", f"You have {MOST_WAITING} requests waiting. Withdraw one, or wait for the GM."
        )
    request = PlayerRequest(
        id=work.world.new_id("request"),
        player=player,
        title=offer.title.removesuffix("."),
        reasons=tuple(reasons),
        action=command.as_data(),
        roll=dice[0],
        stop_for=dice[1],
        digest=offer.digest,
    )
    work.put(request)
    work.write("request", f"{player} asks the GM, since {listed(reasons)}. {if_approved(request.title)}")


class Approve(Command):
    """Do what a player has asked for."""

    positional = ("request",)
    rolls_dice = True
    kind: Literal["approve"] = "approve"
    request: Name | None = None
    """Its id or number. Without it, the oldest."""
    anyway: bool = False
    """Even if its terms have changed since it was asked."""


class Decline(Action):
    """Turn a player's request down. A player can withdraw their own."""

    positional = ("request",)
    kind: Literal["decline"] = "decline"
    request: Name | None = None
    """Its id or number. Without it, the oldest."""

    def terms(self, world: World) -> Terms:
        request = request_named(world, self.request)
        title = f"{request.player}'s request is dropped, so this does not happen: {request.title}."
        return Terms(title, removes=[request.id])
