"""Adding the GM's own entries to the catalogue."""

from typing import Literal

from pydantic import Field

from droidbay.engine.actions.base import Action, Facts
from droidbay.engine.actions.terms import Terms
from droidbay.engine.names import listed
from droidbay.engine.records.world import World
from droidbay.refusals import Code, Refusal
from droidbay.rules.classic.catalogue import SECTIONS, Catalogue, broken, read_catalogue, shipped
from droidbay.rules.classic.designs import assemble
from droidbay.rules.classic.entries import StockModel
from droidbay.rules.classic.house_rules import rules_of
from droidbay.rules.classic.items import make_item
from droidbay.rules.classic.legality import faults
from droidbay.rules.classic.tables import ABILITY_NAMES

MOST_ENTRIES = 1000


def _check_model(whole: Catalogue, model: StockModel) -> None:
    field = "skills"
    try:
        for skill in model.skills:
            whole.skill(skill)
        field = "parts"
        for part in model.parts:
            make_item(whole, part, model.size, model.price)
        field = "locomotion"
        droid = assemble(whole, model, model.price)
    except Refusal as reason:
        raise broken("model", f'"{model.name}"', field, reason.message) from reason
    for name in set(model.foreign) - {each for part in whole.parts for each in (part.key, part.family)}:
        raise broken("model", f'"{model.name}"', "foreign", f'There is no part or family called "{name}".')
    for fault in faults(droid):
        raise broken(
            "model", f'"{model.name}"', "skills" if fault.code == Code.SKILL_POINTS else "parts", fault.message
        )


def check_references(whole: Catalogue) -> None:
    parts = {name for part in whole.parts for name in (part.key, part.family)}
    skills = {*ABILITY_NAMES, *(skill.name for skill in whole.skills)}
    for part in whole.parts:
        wanted = {
            "needs": set(part.needs) - parts,
            "conflicts": set(part.conflicts) - parts,
            "checks": {key.partition(":")[0] for key in part.checks} - skills,
        }
        for field, unknown in wanted.items():
            if unknown:
                what = "skill or ability" if field == "checks" else "part or family"
                raise broken("part", f'"{part.name}"', field, f'There is no {what} called "{min(unknown)}".')
    for model in whole.models:
        _check_model(whole, model)


class Extend(Action):
    """Add parts, skills, classes and models from a TOML file. Droids keep the parts that they have."""

    reads_file = "A catalogue file"
    kind: Literal["classic.extend"] = "classic.extend"
    facts = Facts("Extend the catalogue", "Classic: characters")
    text: str = Field(
        max_length=1_000_000, description="Entries that each start with [[part]], [[skill]], [[class]] or [[model]]."
    )
    replace: bool = Field(False, description="Drop earlier additions first.")

    def terms(self, world: World) -> Terms:
        rules_of(world)
        added = read_catalogue(self.text)
        own = (Catalogue() if self.replace else world.get("catalogue", Catalogue)).plus(added)
        new = [entry.name for field, _ in SECTIONS.values() for entry in getattr(added, field)]
        if not new and not self.replace:
            raise Refusal(Code.BAD_CATALOGUE, "The catalogue has no entries.", "Start one with [[part]].")
        if sum(len(getattr(own, field)) for field, _ in SECTIONS.values()) > MOST_ENTRIES:
            raise Refusal(
                Code.TOO_LARGE, f"A campaign takes at most {MOST_ENTRIES:,} entries of its own.", "Use fewer."
            )
        check_references(shipped().plus(own))
        named = listed([*new[:8], f"{len(new) - 8} more"] if len(new) > 9 else new)
        title = f"The GM adds {named} to the catalogue." if new else "The GM drops all additions to the catalogue."
        return Terms(title, changes=[own])
