"""The Table page: links, who plays whom, the GM's secrets, and backups."""

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from droidbay.access.links import Links
from droidbay.storage import backups
from droidbay.web.forms import Posted
from droidbay.web.guard import cookie_name
from droidbay.web.viewer import Open, Viewing
from droidbay.web.widgets import setting_widgets

router = APIRouter()
SWITCHES = ("trust_players", "secret_times", "secret_bugs")
_YEAR = 365 * 24 * 3600


@router.get("/join/{token}")
def join(request: Request, campaign: Open) -> Response:
    """The link becomes a cookie, and leaves the address bar."""
    response = RedirectResponse("/", 303)
    if request.state.token:
        secure = request.url.scheme == "https"
        response.set_cookie(cookie_name(campaign), request.state.token, _YEAR, httponly=True, secure=secure)
    return response


@router.get("/table")
def table(request: Request, viewer: Viewing) -> Response:
    sharing = request.app.state.sharing
    links = sharing.links(viewer.campaign) if sharing and viewer.is_gm else []
    return viewer.page(
        "table.html",
        links=[(link, segno.make(link.url).svg_data_uri(light="#fff")) for link in links],
        switches=[widget for name, widget in setting_widgets(viewer.world.rules).items() if name in SWITCHES],
        copies=backups.backups(viewer.campaign.path) if viewer.is_gm else [],
    )


@router.post("/table/revoke")
def revoke(request: Request, campaign: Open, form: Posted) -> Response:
    player, sharing = form.get("player") or None, request.app.state.sharing
    Links(campaign.path).revoke(player)
    # The GM who asked stays in, by the new link.
    to = f"/join/{Links(campaign.path).for_table([])[0].token}" if sharing and player is None else "/table"
    return Response(headers={"HX-Redirect": to})


@router.post("/table/back-up")
def back_up(campaign: Open) -> Response:
    backups.back_up(campaign.path)
    return Response(headers={"HX-Redirect": "/table"})


@router.post("/table/restore")
def restore(campaign: Open, form: Posted) -> Response:
    backups.restore(campaign.path, form.get("backup", ""))
    return Response(headers={"HX-Redirect": "/"})
