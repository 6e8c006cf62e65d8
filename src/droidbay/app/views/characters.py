"""A character of either game, as it is shown."""

from collections.abc import Iterable

from droidbay.engine.records.base import Character, Record
from droidbay.engine.records.world import World
from droidbay.rules.classic import sheets as classic
from droidbay.rules.classic import views as classic_views
from droidbay.rules.classic.views import ClassicSheet
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.views import SheetView, view

AnySheet = SheetView | ClassicSheet


def sheet(world: World, who: Character) -> AnySheet:
    if isinstance(who, classic.Being):
        return classic_views.view(world, who)
    assert isinstance(who, Sheet)
    return view(who)


def sheets(world: World, records: Iterable[Record | None]) -> list[AnySheet]:
    return [sheet(world, record) for record in records if isinstance(record, Character)]
