"""The Table page: links, who plays whom, the GM's secrets, and backups."""

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from droidbay.access.links import Links
from droidbay.engine.actions.fields import input_fields
from droidbay.storage import backups
from droidbay.web.current import Open
from droidbay.web.forms import Posted
from droidbay.web.guard import cookie_name
from droidbay.web.rendering import page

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
def table(request: Request, campaign: Open) -> Response:
    snapshot, sharing, is_gm = campaign.read(), request.app.state.sharing, campaign.player is None
    links = sharing.links(campaign) if sharing and is_gm else []
    return page(
        "table.html",
        campaign,
        snapshot,
        links=[(link, segno.make(link.url).svg_data_uri(light="#fff")) for link in links],
        switches=[slot for slot in input_fields(type(snapshot.world.rules)) if slot.name in SWITCHES],
        copies=backups.backups(campaign.path) if is_gm else [],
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
