"""The Builder page."""

from fastapi import APIRouter, Response
from starlette.datastructures import ImmutableMultiDict

from droidbay.rules.d6.skills import ATTRIBUTES
from droidbay.rules.d6.workshop.building import USUAL_FRAME, build_or_buy, design
from droidbay.rules.d6.workshop.stock import stock_named
from droidbay.web import classic
from droidbay.web.crews import best_worker, trade_codes
from droidbay.web.current import Open
from droidbay.web.dialogs import asked, quote_context
from droidbay.web.rendering import page

router = APIRouter()


@router.get("/builder")
def builder(campaign: Open, like: str = "") -> Response:
    snapshot = campaign.read()
    if snapshot.ruleset.name == "classic":
        return classic.builder(campaign, snapshot, like)
    world, mechanics = snapshot.world, trade_codes(snapshot.world, "build")
    attributes, skills = design(stock_named(like).stats if like else {})
    rows = [*((name, attributes[name]) for name in ATTRIBUTES), *((name.key, code) for name, code in skills.items())]
    values = ImmutableMultiDict[str, str](
        [
            ("name", world.free_name(f"{like.upper()[:100] or 'Droid'}-#")),
            ("frame", str(USUAL_FRAME)),
            best_worker(mechanics),
            *(("stats", f"{stat}={code}") for stat, code in rows),
        ]
    )
    return page(
        "builder.html",
        campaign,
        snapshot,
        like=like,
        rows=rows,
        values=values,
        fields={slot.name: slot for slot in asked(campaign, "build")},
        offered={"trade": mechanics},
        stock=build_or_buy(world),
        **quote_context(campaign, "build", values),
    )
