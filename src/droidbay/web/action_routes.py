"""Doing what a page asks for, and telling what came of it."""

from hashlib import sha256

from fastapi import APIRouter, Request, Response

from droidbay.app.commands import Options
from droidbay.app.views import Result
from droidbay.engine.records.world import World
from droidbay.refusals import Code, Refusal
from droidbay.rules.d6.play import who_can_add_cp
from droidbay.rules.d6.sheets import Sheet
from droidbay.web.current import Open
from droidbay.web.forms import Posted, check_rows, read_command
from droidbay.web.rendering import render

router = APIRouter()


@router.post("/do/{kind}")
def do(request: Request, campaign: Open, kind: str, form: Posted) -> Response:
    check_rows(form)
    command, before = read_command(kind, form), campaign.read().world
    if "_sure" not in form and (danger := campaign.quote(command).danger):
        raise Refusal(Code.CONFIRM, f"{danger} Tick the box to go ahead.")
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
    world = campaign.read().world
    response = render(
        "parts/told.html",
        result=result,
        kind=kind,
        calendar=world.rules,
        roller=_roller(world, result),
        goes_on=_goes_on(world, result) if kind == "settle" and not campaign.player else None,
        is_news=False,
    )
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


def _roller(world: World, result: Result) -> Sheet | None:
    """Who may add CP to the roll just made."""
    if not result.entries or result.entries[0].kind not in ("roll", "add-cp"):
        return None
    return who_can_add_cp(world, result.entries[0].characters)
