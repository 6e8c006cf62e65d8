"""Changing the house rules and the party's location."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field, ValidationError

from droidbay.engine.actions.base import Action, Facts
from droidbay.engine.actions.fields import Pairs
from droidbay.engine.actions.terms import Terms
from droidbay.engine.names import Name, find, listed
from droidbay.engine.records.base import Place, Record
from droidbay.engine.records.world import World
from droidbay.refusals import Malformed
from droidbay.validation import malformed

R = TypeVar("R", bound=Record)
Settings = Annotated[dict[Name, Name | bool | int | float], Pairs, Field(max_length=100)]
_CALENDARS = {
    "galactic": {"days_per_week": 5, "days_per_month": 35},
    "earth": {"days_per_week": 7, "days_per_month": 30},
}


def shown(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).removesuffix(".0")


def _changed(record: R, settings: Settings, what: str) -> Terms:
    old = record.model_dump()
    fields = {name: name for name in old if name != "id"}
    given = {find(name.replace("-", "_").replace(" ", "_"), fields, what): value for name, value in settings.items()}
    if not given:
        raise Malformed("Nothing to change.", f"Write SETTING=VALUE, with any of {listed(fields, 'or')}.")
    try:
        new = record.model_validate({**old, **given})
    except ValidationError as error:
        raise malformed(error.errors()) from error
    words = [
        f"{name.replace('_', ' ')} {shown(value)} (was {shown(old[name])})"
        for name, value in new.model_dump().items()
        if value != old[name]
    ]
    return Terms(f"The GM sets the {what}s: {listed(words) or 'no change'}.", changes=[new])


class SetRules(Action):
    """Change house rules. The past, and jobs under way, keep their terms."""

    positional = ("settings",)
    kind: Literal["set-rules"] = "set-rules"
    facts = Facts("Change house rules", "GM's corrections")
    settings: Settings = Field({}, description="Such as cp_on_credit=on wild_one=add. The `rules` command lists them.")
    calendar: Literal["galactic", "earth"] | None = Field(
        None, description="5-day weeks and 35-day months, or 7 and 30."
    )

    def terms(self, world: World) -> Terms:
        return _changed(world.rules, {**self.settings, **_CALENDARS.get(self.calendar or "", {})}, "house rule")


class SetLocation(Action):
    """Move the party, or change what its market offers."""

    positional = ("settings",)
    kind: Literal["set-location"] = "set-location"
    facts = Facts("Change the location", "GM's corrections")
    settings: Settings = Field(
        description="Such as name=Tatooine availability=2 hardware_factor=1.5. The `rules` command lists them."
    )

    def terms(self, world: World) -> Terms:
        return _changed(world.get("location", Place), self.settings, "location detail")
