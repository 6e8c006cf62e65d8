"""The Builder and the sheet of a classic campaign."""

from contextlib import suppress
from random import Random

from fastapi import APIRouter, Response
from pydantic import ValidationError
from starlette.datastructures import ImmutableMultiDict

from droidbay.base import Refusal
from droidbay.campaign.fields import slots
from droidbay.campaign.file import Campaign, Snapshot
from droidbay.campaign.journal import Filter
from droidbay.classic.catalogue import Catalogue, catalogue_of
from droidbay.classic.designs import roll_score
from droidbay.classic.editing import editable
from droidbay.classic.entries import StockModel
from droidbay.classic.house_rules import rules_of
from droidbay.classic.listing import listing, matching
from droidbay.classic.ruleset import CLASSIC
from droidbay.classic.sheets import Being, Droid
from droidbay.classic.tables import APPENDAGES, DEGREES, DROID_ABILITIES
from droidbay.classic.views import ClassicSheet, view
from droidbay.classic.workshop.building import BUILT_CREDITS, BuildDroid
from droidbay.dice.sources import Dice
from droidbay.game.table import Table
from droidbay.game.world import World
from droidbay.web.current import Open
from droidbay.web.dialogs import quote_context
from droidbay.web.forms import Posted, Typed, given
from droidbay.web.rendering import page, render
from droidbay.web.suggestions import holdable

router = APIRouter()
_FIRST_DESIGN = StockModel.model_construct(name="Droid", degree=2, scores=(10,) * 5, price=0)


def _shelves(catalogue: Catalogue, words: str, droid: Droid | None, new: bool) -> dict[str, object]:
    """A new droid's drive and arms are chosen with its body, and an organic can only carry things."""
    parts = [part for part in matching(catalogue, words) if not (new and part.family in ("drive", "arm"))]
    if droid is None and not new:
        parts = [part for part in parts if part.portable or part.fitting in ("carried", "outside")]
    return {"shelves": [(listing(catalogue, p, droid, new=new), p.holds, holdable(catalogue, p)) for p in parts]}


def _draft(campaign: Campaign, world: World, form: Typed) -> dict[str, object]:
    droid = None
    # The quote says what is wrong with the draft; the catalogue then shows prices for no droid in particular.
    with suppress(Refusal, ValidationError):
        (record,) = BuildDroid.model_validate(given(BuildDroid, form)).terms(world.copy()).changes
        droid = record if isinstance(record, Droid) else None
    shelves = _shelves(catalogue_of(world), form.get("_words", ""), droid, new=True)
    return quote_context(campaign, "classic.build", form) | shelves


def _starting_from(world: World, design: StockModel) -> Typed:
    taken = {one.name for one in world.all(Being)}
    names = (f"{design.name[:100]}-{number}" for number in range(1, len(taken) + 2))
    return ImmutableMultiDict[str, str](
        [
            ("name", next(name for name in names if name not in taken)),
            *((field, str(getattr(design, field))) for field in ("degree", "size", "locomotion")),
            *(("scores:each", str(score)) for score in design.scores),
            *(("appendage", end) for end in design.appendages),
            *(("skill", f"{name}={points}") for name, points in design.skills.items()),
            *(("part", part) for part in design.parts),
            ("list_price", str(design.price or "")),
        ]
    )


def builder(campaign: Campaign, snapshot: Snapshot, like: str) -> Response:
    world, catalogue = snapshot.world, catalogue_of(snapshot.world)
    design = catalogue.model(like) if like else _FIRST_DESIGN
    values = _starting_from(world, design)
    return page(
        "classic/builder.html",
        campaign,
        snapshot,
        design=design,
        values=values,
        fields={slot.name: slot for slot in slots(BuildDroid)},
        catalogue=catalogue,
        degrees=DEGREES,
        appendages=APPENDAGES[::-1],
        scores=dict(zip(DROID_ABILITIES, design.scores, strict=True)),
        **_draft(campaign, world, values),
    )


@router.post("/builder/draft")
def draft(campaign: Open, form: Posted) -> Response:
    return render("classic/draft.html", **_draft(campaign, campaign.read().world, form))


@router.post("/builder/scores")
def roll_scores(campaign: Open) -> Response:
    world, random = campaign.read().world, Random()
    table = Table(CLASSIC, world, Dice(random))
    scores = {name: roll_score(table, rules_of(world), name) for name in DROID_ABILITIES}
    return render("classic/scores.html", scores=scores, starting_credits=BUILT_CREDITS * random.randint(1, 4))


def character(campaign: Campaign, snapshot: Snapshot, id: str, edit: bool, words: str) -> Response:
    world = snapshot.world
    who, catalogue = world.character(id, Being), catalogue_of(world)
    sheets = [one for one in snapshot.overview.characters if isinstance(one, ClassicSheet)]
    repairs = {one.name: one.checks["repair"].number or 0 for one in sheets if one.can_act}
    return page(
        "classic/character.html",
        campaign,
        snapshot,
        one=view(world, who),
        mechanics=sorted(filter(repairs.get, repairs), key=lambda name: (name == who.name, -repairs[name])),
        editable=editable(who) if edit else None,
        catalogue=catalogue,
        words=words,
        latest=campaign.log(Filter(character=who.id, limit=5))[::-1],
        **_shelves(catalogue, words, who if isinstance(who, Droid) else None, new=False),
    )
