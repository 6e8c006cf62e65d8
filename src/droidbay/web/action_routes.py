"""Doing what a page asks for, and telling what came of it."""

from hashlib import sha256

from fastapi import APIRouter, Request, Response

from droidbay.app.commands import Options
from droidbay.app.views import Result
from droidbay.engine.records.world import World
from droidbay.refusals import Code, Refusal
from droidbay.web.forms import Posted, check_rows, read_command
from droidbay.web.viewer import Viewer, Viewing

router = APIRouter()


@router.post("/do/{kind}")
def do(request: Request, viewer: Viewing, kind: str, form: Posted) -> Response:
    check_rows(form)
    campaign, before, command = viewer.campaign, viewer.world, read_command(kind, form, viewer.rules.labels)
    if "_sure" not in form and (danger := campaign.quote(command).danger):
        if "_digest" in form:
            raise Refusal(Code.CONFIRM, danger, "Tick the box to go ahead.")
        # A form that shows no quote has no box to tick.
        return viewer.render("parts/confirm.html", 409, kind=kind, form=form, danger=danger)
    every_roll = form.get("_real_dice", str(before.rules.real_dice)).lower() == "true"
    typed = [text.strip() or "app" for text in form.getlist("_roll")]
    while typed and typed[-1] == "app":
        typed.pop()
    options = Options(
        now="_now" in form,
        roll=tuple(typed),
        stop_for="none" if command.at_once else "all" if every_roll else "none" if "_app_rolls" in form else "checks",
        digest=form.get("_digest"),
    )
    # The page's nonce changes with each refresh, so a double tap acts once and a second tap acts again.
    nonce = request.headers.get("x-nonce")
    key = nonce and sha256(repr((nonce, command.as_data(), typed)).encode()).hexdigest()
    result = campaign.run(command, options, key)
    after = Viewer(campaign, viewer.rulesets)
    world = after.world
    goes_on = _goes_on(world, result) if kind == "settle" else None
    response = after.render("parts/toast.html", result=result, goes_on=goes_on, is_news=False)
    response.headers["HX-Trigger"] = "done"
    new = [one.id for one in result.characters if one.id not in before.records and one.id in world.records]
    if result.request:
        return response
    if command.facts.adds_character and len(new) <= 1 and "library" not in form:
        response.headers["HX-Redirect"] = f"/characters/{new[0]}" if new else "/"
    elif kind in ("dismiss", "start-plan"):
        response.headers["HX-Redirect"] = "/"
    return response


def _goes_on(world: World, result: Result) -> str | None:
    """The job that has had its roll, and now waits only for the clock."""
    running = {job.id for job in world.jobs if job.status == "running"}
    return None if result.waiting else next((entry.job for entry in result.entries if entry.job in running), None)
