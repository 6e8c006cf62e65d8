"""The Bay, Academy, Journal and Rules pages."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from droidbay.app import views
from droidbay.app.commands import kinds_of
from droidbay.engine.actions.fields import input_fields
from droidbay.rules.d6.academy import progress
from droidbay.rules.d6.house_rules import rules_of
from droidbay.rules.d6.queries import OddsQuestion
from droidbay.storage.journal import Filter
from droidbay.web.current import Open
from droidbay.web.rendering import page, render
from droidbay.web.wording import title

router = APIRouter()
_LATEST = 5


@router.get("/")
def bay(campaign: Open) -> Response:
    return page("bay.html", campaign, campaign.read(), latest=campaign.log(Filter(limit=_LATEST))[::-1])


@router.get("/academy")
def academy(campaign: Open) -> Response:
    snapshot = campaign.read()
    scholars = sorted(progress.academy(snapshot.world).scholars, key=lambda one: not one.subjects)
    return page("academy.html", campaign, snapshot, scholars=scholars)


@router.get("/journal")
def journal(campaign: Open, wanted: Annotated[Filter, Query()]) -> Response:
    entries = campaign.log(wanted)[::-1]
    older = entries[-1].id if len(entries) == wanted.limit and entries[-1].id > 1 else None
    snapshot = campaign.read()
    kinds = sorted(kinds_of(snapshot.ruleset), key=title)
    return page("journal.html", campaign, snapshot, entries=entries, wanted=wanted, older=older, kinds=kinds)


@router.get("/rules")
def rules(campaign: Open) -> Response:
    snapshot = campaign.read()
    settings = views.settings(snapshot.world)
    return page(
        "rules.html",
        campaign,
        snapshot,
        settings=settings,
        input_fields=input_fields,
        tables=views.tables(snapshot.world),
    )


@router.get("/rules/odds")
def odds(campaign: Open, roll: str, vs: str = "", cp: int = 0) -> Response:
    question = OddsQuestion(roll=roll, vs=vs.strip() or None, cp=cp)
    return render("parts/odds.html", answer=question.answer(rules_of(campaign.read().world)))
