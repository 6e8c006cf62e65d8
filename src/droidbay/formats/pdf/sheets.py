"""Characters as one PDF."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.formats.pdf.classic import classic_page
from droidbay.formats.pdf.d6 import d6_page
from droidbay.formats.pdf.pieces import Page
from droidbay.rules.classic.sheets import Being
from droidbay.rules.d6.academy.progress import academy
from droidbay.rules.d6.sheets import Sheet

_TEMPLATE = Path(__file__).parent / "templates" / "sheets.typ"
_PAPERS = {"a4": "a4", "letter": "us-letter"}


def sheets_pdf(world: World, characters: Sequence[Character], paper: Literal["a4", "letter"] = "a4") -> bytes:
    """A sheet for each of these characters of the campaign, each starting on a new page."""
    import typst

    data = {
        "paper": _PAPERS[paper],
        "date": world.rules.date(world.now),
        "sheets": [page.model_dump(mode="json") for page in _pages(world, characters)],
    }
    # As an input, a player's text is only ever a string to Typst, never markup.
    return typst.compile(_TEMPLATE, format="pdf", sys_inputs={"data": json.dumps(data)})


def _pages(world: World, characters: Sequence[Character]) -> list[Page]:
    scholars = {one.id: one for one in academy(world).scholars} if world.all(Sheet) else {}

    def page(who: Character) -> Page:
        if isinstance(who, Being):
            return classic_page(world, who)
        assert isinstance(who, Sheet)
        return d6_page(who, scholars.get(who.id))

    return [page(who) for who in characters]
