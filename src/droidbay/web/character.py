"""The Character page: a live sheet, and every route to a higher code."""

from fastapi import APIRouter, Response

from droidbay.dice.codes import DieCode
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import ATTRIBUTES
from droidbay.rules.d6.views import view
from droidbay.storage.journal import Filter
from droidbay.web import classic
from droidbay.web.current import Open
from droidbay.web.goals import goal_for
from droidbay.web.rendering import page

router = APIRouter()


def _refits(sheet: Sheet) -> dict[str, DieCode]:
    """What is still to be fitted or loaded, after a failure."""
    if not isinstance(sheet, Droid):
        return {}
    return {name: sheet.attributes[name] for name in ATTRIBUTES if not sheet.hardware[name].working} | sheet.blueprint


@router.get("/characters/{id}")
def character(
    campaign: Open, id: str, stat: str = "", code: str = "", under: str = "", edit: bool = False, words: str = ""
) -> Response:
    snapshot = campaign.read()
    if snapshot.ruleset.name == "classic":
        return classic.character(campaign, snapshot, id, edit, words)
    sheet = snapshot.world.character(id, Sheet)
    return page(
        "character.html",
        campaign,
        snapshot,
        one=view(sheet),
        sheet=sheet,
        refits=_refits(sheet),
        asked={"stat": stat, "code": code, "under": under},
        goal=goal_for(snapshot.world, sheet, stat, code, under) if stat.strip() else None,
        edit=edit,
        latest=campaign.log(Filter(character=sheet.id, limit=5))[::-1],
    )
