"""The Start page: the demo, a new campaign, or one from before."""

from os.path import expanduser
from pathlib import Path

from fastapi import APIRouter, Request, Response

from droidbay.app import views
from droidbay.app.campaign import Campaign
from droidbay.app.demo import play_demo
from droidbay.app.importing import Import
from droidbay.refusals import Refusal
from droidbay.storage import home
from droidbay.storage.records import ruleset_named
from droidbay.web.forms import Posted, Typed, attempt, read_command
from droidbay.web.rendering import render

router = APIRouter(prefix="/start")


def _switch(request: Request, campaign: Campaign, to: str = "/") -> Response:
    campaign.read()
    home.remember(campaign.path)
    request.app.state.campaign = campaign
    return Response(headers={"HX-Redirect": to})


@router.get("")
def start() -> Response:
    return render("start.html", known=home.known())


@router.post("/demo")
def open_demo(request: Request, form: Posted) -> Response:
    rules = form.get("rules", "d6")
    campaign = Campaign.create(home.new_path("Classic demo" if rules == "classic" else "Demo"), rules)
    play_demo(campaign)
    return _switch(request, campaign)


def _first_characters(form: Typed) -> views.Preview | None:
    if not form.get("text", "").strip():
        return None
    ruleset, action = ruleset_named("classic" if form.get("rules") == "classic" else "d6"), read_command("import", form)
    assert isinstance(action, Import)
    return views.preview(world := ruleset.new_world(), action, action.terms(ruleset, world, is_new=True))


@router.post("/preview")
def preview(form: Posted) -> Response:
    offer, problem = attempt(lambda: _first_characters(form))
    return render("parts/preview.html", offer=offer, problem=problem, typed=form)


@router.post("/new")
def new(request: Request, form: Posted) -> Response:
    # Read first, so that a bad paste leaves no empty campaign behind.
    if (offer := _first_characters(form)) and offer.blockers:
        raise Refusal.of(*offer.blockers)
    rules = form.get("rules", "d6")
    campaign = Campaign.create(home.new_path(form.get("title", "")), rules)
    joined = campaign.run(read_command("import", form)).characters if offer else []
    empty = "/builder" if rules == "classic" and not joined else "/"
    return _switch(request, campaign, f"/characters/{joined[0].id}" if len(joined) == 1 else empty)


@router.post("/open")
def open_file(request: Request, form: Posted) -> Response:
    return _switch(request, Campaign(Path(expanduser(form.get("path", "").strip().strip('"')))))  # noqa: PTH111
