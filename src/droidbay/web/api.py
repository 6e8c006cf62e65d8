"""The command line's `--json` objects. A refusal is `{"error": {"code", "message"}}` and changes nothing."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, Header, Query, Request, Response
from pydantic import Field

from droidbay.access.links import mark
from droidbay.app import views
from droidbay.app.commands import COMMANDS, KINDS, Options
from droidbay.app.exporting import Export, export
from droidbay.app.library import Library
from droidbay.app.views import Tables
from droidbay.base import Model
from droidbay.dice.codes import DieCode
from droidbay.engine.quotes import Quote
from droidbay.engine.records.base import Character
from droidbay.planner import planner
from droidbay.planner.answers import Plans, Reach
from droidbay.planner.questions import PlanQuestion, ReachQuestion
from droidbay.refusals import Blocker
from droidbay.rules.classic.listing import Listings, listings
from droidbay.rules.d6.academy.progress import Academy, academy
from droidbay.rules.d6.house_rules import D6Rules, rules_of
from droidbay.rules.d6.queries import Odds, OddsQuestion, Stock
from droidbay.rules.d6.routes import routes
from droidbay.rules.d6.workshop.building import build_or_buy
from droidbay.storage.journal import Filter
from droidbay.web.current import Open


class Refused(Model):
    error: Blocker
    quote: Quote | None = Field(None, description="The new one, after `stale_quote`.")


class Revision(Model):
    campaign: str
    revision: int


class RunOptions(Options):
    dry_run: bool = Field(False, description="Give the quote and change nothing.")


# FastAPI needs its request models built, which the command line puts off.
_REQUESTS: list[type[Model]] = [RunOptions, Filter, OddsQuestion, Export, PlanQuestion, ReachQuestion, *KINDS.values()]
for _model in _REQUESTS:
    _model.model_config["defer_build"] = False
    _model.model_rebuild(force=True)

REFUSALS: dict[int | str, dict[str, Any]] = {
    401: {"model": Refused, "description": "The campaign is shared, and no link was given"},
    403: {"model": Refused, "description": "Only the GM can do that"},
    404: {"model": Refused, "description": "An unknown name"},
    409: {"model": Refused, "description": "The rules or the file refuse"},
    422: {"model": Refused, "description": "Malformed input"},
}
# A player's build may become a request, which has no body to show yet.
_BUILT = views.BuildResult | views.BuildPreview | views.Result
_ASKING: list[Any] = ["Looking things up"]
router = APIRouter(prefix="/api", responses=REFUSALS)


@router.get("/campaign", tags=_ASKING)
def show_campaign(campaign: Open) -> views.Overview:
    """The date, the purse, the party, its jobs and its spares."""
    return campaign.read().overview


@router.get("/characters/{name:path}", tags=_ASKING)
def show_character(campaign: Open, name: str) -> views.AnySheet:
    """One character, by name or id."""
    world = campaign.read().world
    return views.sheet(world, world.character(name, Character))


@router.get("/routes", tags=_ASKING)
def list_routes(campaign: Open, name: str, stat: str, code: str, attribute: str | None = None) -> views.Routes:
    """Every route by which the character `name` can bring an attribute or skill to `code`."""
    return views.Routes(routes=routes(campaign.read().world, name, stat, DieCode.parse(code), attribute))


@router.post("/plan", tags=["Plans"])
def find_plans(campaign: Open, question: PlanQuestion) -> Plans:
    """The best ways to a set of goals, with their odds. It changes nothing."""
    snapshot = campaign.read()
    return planner.answer(snapshot.ruleset, snapshot.world, question)


@router.post("/reach", tags=["Plans"])
def find_reach(campaign: Open, question: ReachQuestion) -> Reach:
    """The highest that a skill or attribute can reach within limits. It changes nothing."""
    snapshot = campaign.read()
    return planner.reach(snapshot.ruleset, snapshot.world, question)


@router.get("/odds", tags=_ASKING)
def give_odds(request: Request, question: Annotated[OddsQuestion, Query()]) -> Odds:
    """A roll's exact odds, under the open campaign's house rules. In a query, write + as %2B."""
    campaign = request.app.state.campaign
    return question.answer(rules_of(campaign.read().world) if campaign else D6Rules())


@router.get("/log", tags=_ASKING)
def read_log(campaign: Open, wanted: Annotated[Filter, Query()]) -> views.Log:
    """The journal, oldest first."""
    return views.Log(entries=campaign.log(wanted))


@router.get("/academy", tags=_ASKING)
def show_academy(campaign: Open) -> Academy:
    """Each Scholar subject beside its practical skill, with progress in hours."""
    return academy(campaign.read().world)


@router.get("/stock", tags=_ASKING)
def compare_stock(campaign: Open) -> Stock:
    """Building and buying the four stock droids, at local prices."""
    return Stock(droids=build_or_buy(campaign.read().world))


@router.get("/rules", tags=_ASKING)
def show_rules(campaign: Open) -> views.Settings:
    """The house rules and the location."""
    return views.settings(campaign.read().world)


@router.get("/tables", tags=_ASKING)
def show_tables(campaign: Open) -> Tables:
    """The rules' tables."""
    return Tables(tables=views.tables(campaign.read().world))


@router.get("/catalogue", tags=_ASKING)
def show_catalogue(campaign: Open, words: str = "", droid: str | None = None) -> Listings:
    """A classic campaign's parts that hold `words`. With `droid`, priced for it, and why any can't be fitted."""
    return listings(campaign.read().world, words, droid)


@router.get("/library", tags=_ASKING)
def show_library(campaign: Open, words: str = "") -> views.Models:
    """Your own models for this campaign's rules that hold `words`."""
    snapshot = campaign.read()
    return views.Models(models=views.sheets(snapshot.world, Library(snapshot.ruleset).models(words)))


@router.get("/export", tags=_ASKING)
def export_file(campaign: Open, wanted: Annotated[Export, Query()]) -> Response:
    """A character, everyone, the journal or the whole campaign, as a file."""
    file = export(campaign, wanted)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.file_name)}"}
    return Response(file.content, media_type=file.media_type, headers=headers)


@router.get("/revision", tags=_ASKING)
def show_revision(campaign: Open) -> Revision:
    """A number that grows with every write, from any program."""
    return Revision(campaign=mark(campaign.path), revision=campaign.revision())


def _acting(body: Any, answer: Any = views.Result | views.Preview) -> Callable[..., views.Result | views.Preview]:
    def act(
        campaign: Open,
        action: body,
        options: Annotated[RunOptions, Query()],
        idempotency_key: Annotated[
            str | None, Header(max_length=200, description="A repeat with the same key acts once.")
        ] = None,
    ) -> answer:
        return campaign.quote(action) if options.dry_run else campaign.run(action, options, idempotency_key)

    return act


router.post("/actions", tags=["Any action"], name="act", description="Any action below, named by its `kind`.")(
    _acting(Annotated[reduce(or_, KINDS.values()), Body(discriminator="kind")], _BUILT | views.Preview)
)
for _group, _commands in COMMANDS.items():
    for _command in _commands:
        _kind = _command.command()
        _body = _command if any(field.is_required() for field in _command.model_fields.values()) else None
        router.post(f"/actions/{_kind}", tags=[_group], name=_kind, description=_command.__doc__)(
            _acting(
                _body or Annotated[_command, Body(default_factory=_command)], *[_BUILT] * (_kind == "classic.build")
            )
        )
