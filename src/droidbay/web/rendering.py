"""The templates, and what every page is given."""

from operator import contains
from secrets import token_hex
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from droidbay.access.links import mark
from droidbay.access.rights import plays
from droidbay.app.campaign import Campaign, Snapshot
from droidbay.app.commands import KINDS
from droidbay.dice.rolls import aim
from droidbay.engine.actions.base import Access
from droidbay.engine.names import capital, counted
from droidbay.engine.quotes import percent
from droidbay.engine.records.base import Character
from droidbay.engine.shared_actions.settings import shown
from droidbay.rules.classic.checks import topic_title
from droidbay.rules.d6.difficulty import LEVELS
from droidbay.rules.d6.skills import ATTRIBUTES, STANDARD, title
from droidbay.web import chances, wording


def form_url(action: dict[str, Any]) -> str:
    """Where the dialog for an action is, filled in with these fields."""
    return f"/form/{action['kind']}?{_query(action)}"


def planner_url(question: dict[str, Any]) -> str:
    return f"/planner?{_query(question)}"


def _plain(number: Any) -> Any:
    """15, not 15.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _query(fields: dict[str, Any]) -> str:
    def typed(value: Any) -> Any:
        return [f"{key}={each}" for key, each in value.items()] if isinstance(value, dict) else _plain(value)

    return urlencode({name: typed(value) for name, value in fields.items() if name != "kind"}, doseq=True)


_templates = Environment(
    loader=PackageLoader("droidbay.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "percent": percent,
    "stat": title,
    "capital": capital,
    "counted": counted,
    "setting": shown,
    "figure": "{:,}".format,
    "words": wording.words,
    "action": wording.title,
    "label": wording.label,
    "for_page": wording.for_page,
    "plain": _plain,
    "topic": topic_title,
}
_templates.tests["contains"] = contains
_templates.globals |= {
    "form_url": form_url,
    "gm_only": lambda kind: KINDS[kind].facts.access is Access.GM,
    "planner_url": planner_url,
    "aim": aim,
    "chances": chances,
    "ATTRIBUTES": ATTRIBUTES,
    "SKILLS": STANDARD,
    "LEVELS": LEVELS,
}


def render(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(context), status)


def page(template: str, campaign: Campaign, snapshot: Snapshot, /, **context: Any) -> HTMLResponse:
    common = {
        "campaign_name": campaign.path.stem,
        "mark": mark(campaign.path),
        "player": campaign.player,
        "own": {one.id for one in snapshot.world.all(Character) if plays(campaign.player, one)}
        if campaign.player
        else (),
        "nonce": token_hex(8),
        "snapshot": snapshot,
        "party": snapshot.overview,
        "calendar": snapshot.world.rules,
        "classic": snapshot.ruleset.name == "classic",
    }
    return render(template, **common | context)
