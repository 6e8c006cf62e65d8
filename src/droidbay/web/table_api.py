"""The GM's routes for links and backups."""

from fastapi import APIRouter, Request

from droidbay.access.links import Links
from droidbay.app.views import Restored, Revoked, SharedLinks
from droidbay.engine.names import Name
from droidbay.storage import backups, checking
from droidbay.web.api import REFUSALS
from droidbay.web.current import Open

router = APIRouter(prefix="/api", tags=["The GM's table"], responses=REFUSALS)


@router.get("/links")
def list_links(request: Request, campaign: Open) -> SharedLinks:
    """Everyone's link. There are none unless the campaign is shared."""
    return SharedLinks(links=sharing.links(campaign) if (sharing := request.app.state.sharing) else [])


@router.post("/links/revoke")
def revoke_link(request: Request, campaign: Open, player: Name = "GM") -> Revoked:
    """Replace a player's link, or the GM's."""
    revoked = Links(campaign.path).revoke_named(campaign.read().world.players, player)
    return Revoked(revoked=revoked, links=list_links(request, campaign).links)


@router.get("/backups")
def list_backups(campaign: Open) -> backups.Copies:
    """The campaign's backups, newest first."""
    return backups.Copies.of(campaign.path)


@router.post("/backups")
def back_up(campaign: Open) -> backups.Copy:
    """Make a backup now."""
    return backups.back_up(campaign.path)


@router.post("/backups/restore")
def restore(campaign: Open, backup: Name) -> Restored:
    """Go back to a backup, by its name or number. The campaign as it is now is kept as another."""
    name = backups.chosen(campaign.path, backup).name
    return Restored(backup=name, text=backups.restore(campaign.path, name))


@router.get("/check")
def check(campaign: Open) -> checking.Report:
    """Whether the campaign's file is whole."""
    return checking.check(campaign.path)
