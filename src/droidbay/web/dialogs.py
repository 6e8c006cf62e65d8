"""Any action's form, and its quote as the form is filled in."""

from fastapi import APIRouter, Request, Response

from droidbay.app.campaign import Campaign
from droidbay.engine.actions.base import Waivable
from droidbay.engine.actions.fields import InputField, input_fields
from droidbay.rules.d6.workshop.stock import STOCK
from droidbay.web.crews import trade_codes, with_a_worker
from droidbay.web.current import Open
from droidbay.web.forms import Posted, Typed, attempt, command_type, given
from droidbay.web.rendering import render
from droidbay.web.suggestions import suggestions

router = APIRouter()


def quote_context(campaign: Campaign, kind: str, form: Typed) -> dict[str, object]:
    action = command_type(kind)
    fields = given(action, form)
    missing = [slot for slot in input_fields(action) if slot.required and slot.name not in fields]
    offer, problem = (None, None) if missing else attempt(lambda: campaign.quote(action.model_validate(fields)))
    return {
        "offer": offer,
        "typed": form,
        "problem": problem,
        "missing": missing,
        "kind": kind,
        "verb": kind.rpartition(".")[2],
        "classic": kind.startswith("classic."),
        "at_once": action.at_once,
        "is_job": action.takes_time,
        "waivable": issubclass(action, Waivable) and campaign.player is None,
        "queued": "queue" in form,
        "calendar": campaign.read().world.rules,
    }


def asked(campaign: Campaign, kind: str) -> list[InputField]:
    """The fields that need a control. The quote has its own for waiving, and for correcting an import."""
    unasked = {"waive", *(each.name for each in input_fields(command_type(kind)) if each.gm_only and campaign.player)}
    if kind == "import":
        unasked |= {"pick", "skip", "correct"}
    if kind == "award":
        unasked |= {"xp"} if campaign.read().world.rules.points == "CP" else {"cp", "mid_adventure"}
    return [slot for slot in input_fields(command_type(kind)) if slot.name not in unasked]


@router.get("/form/{kind}")
def dialog(request: Request, campaign: Open, kind: str) -> Response:
    action, snapshot = command_type(kind), campaign.read()
    workers = trade_codes(snapshot.world, kind)
    values = with_a_worker(request.query_params, workers)
    context, fields = quote_context(campaign, kind, values), asked(campaign, kind)
    optional = [slot for slot in fields if not slot.required and slot.name not in action.positional]
    rare = [slot for slot in optional if slot.rare or slot.names_job]
    chosen = [slot for slot in fields if slot.name in action.positional and slot.shape not in ("list", "pairs")]
    about = values.get("droid") or values.get("character") or ""
    return render(
        "parts/dialog.html",
        about=action.__doc__,
        chosen=chosen,
        common=[slot for slot in fields if slot not in rare and slot not in chosen],
        rare=rare,
        values=values,
        untouched=True,
        settled=action.facts.confirm_only,
        party=snapshot.overview,
        offered={"stock": list(STOCK), "trade": workers} | suggestions(snapshot.world, kind, about),
        **context,
    )


@router.post("/quote/{kind}")
def quote(campaign: Open, kind: str, form: Posted) -> Response:
    return render("parts/quote.html", **quote_context(campaign, kind, form))
