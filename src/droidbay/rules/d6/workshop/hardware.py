"""Changing an attribute: the old hardware comes out, and the new goes in."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from droidbay.dice.codes import ONE_DIE, DieCode
from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.fields import DroidName, GmCall, GmOverride, Rare
from droidbay.engine.actions.terms import JobTerms
from droidbay.engine.names import Name
from droidbay.engine.records.world import World
from droidbay.refusals import Code, Refusal
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.house_rules import Difficulty
from droidbay.rules.d6.location import AssemblyLine, location_of
from droidbay.rules.d6.skills import Attribute, attribute_named, title
from droidbay.rules.d6.workshop.crews import Paced, intact_droid
from droidbay.rules.d6.workshop.fitting import (
    FitPart,
    Fitting,
    RemovePart,
    fitting_fields,
    fitting_for,
    taken_out,
    warn_of_destruction,
)
from droidbay.rules.d6.workshop.market import obtain
from droidbay.rules.d6.workshop.tables import HARDWARE_CP, cp_between
from droidbay.rules.d6.workshop.tasks import charge_cp


class HardwareChange(NamedTuple):
    """What it takes to give an attribute new hardware. The action and the planner both price it from this."""

    in_place: bool
    """The part is one that would not come out, so nothing is bought or removed."""
    removal: Fitting | None
    installation: Fitting
    cp: int
    counts: bool
    """It counts as an attempt on the attribute."""
    adds_attempt: bool
    """It counts, and is not a retry of a change that already has."""


def hardware_change(
    world: World, droid: Droid, attribute: Attribute, code: DieCode, line: AssemblyLine, hired: bool
) -> HardwareChange:
    socket = droid.hardware[attribute]
    in_place = bool(socket.part and socket.condition == "loose" and socket.part.code == code)
    # Taking a part out is as hard as installing one that is 1D lower.
    removal = fitting_for(world, socket.part.code.plus(-ONE_DIE.pips), line) if socket.part and not in_place else None
    cp = cp_between(HARDWARE_CP, droid.attributes[attribute], code)
    counts = not hired and droid.blueprint.get(attribute) != code
    return HardwareChange(in_place, removal, fitting_for(world, code, line), cp, counts, counts and not socket.counted)


class Hardware(Paced):
    """Change a droid's attribute: remove the old hardware, then install the new."""

    positional = ("droid", "attribute", "code")
    kind: Literal["hardware"] = "hardware"
    facts = Facts("Fit hardware", "Workshop", Access.PLAYER)
    droid: DroidName = Field(description="Which droid.")
    attribute: Name = Field(description="Such as dexterity.")
    code: DieCode = Field(description="The new code, up to 5D+2. A spare that fits is used before a part is bought.")
    assembly_line: Rare[Annotated[AssemblyLine | None, GmCall("the assembly line")]] = Field(
        None, description="An assembly line to work on. Without it, the location's."
    )
    removal_difficulty: GmOverride[Difficulty | None] = Field(
        None, description="As GM, the number to beat for the removal."
    )

    def terms(self, world: World) -> JobTerms:
        droid, attribute, crew = intact_droid(world, self.droid), attribute_named(self.attribute), self.crew(world)
        socket, line = droid.hardware[attribute], self.assembly_line or location_of(world).line_for(droid.model)
        if socket.working and socket.code == self.code:
            raise Refusal(Code.NO_GAIN, f"{droid.name} already has {socket.part}.", "Choose another code.")
        terms = JobTerms(f"{droid.name}'s {title(attribute)} {self.code} hardware", subject=droid)
        terms.claims = [(droid.id, "hardware", attribute)]
        terms.relies_on += [*terms.claims, (droid.id, "attributes", attribute), *droid.skill_paths(attribute)]
        change = hardware_change(world, droid, attribute, self.code, line, hired=bool(crew.specialist))
        if change.in_place:
            emptied, part = taken_out(world, droid, attribute)
            assert part
            terms.changes = [emptied]
            terms.notes.append("The part that would not come out is fitted again where it is.")
        else:
            part = obtain(world, terms, droid, attribute, self.code)
        if change.removal:
            removal = fitting_fields(crew, terms, attribute, change.removal, self.removal_difficulty)
            terms.tasks.append(RemovePart(label=f"Removing the {socket.part}", counts=change.counts, **removal))
        on_credit = charge_cp(world, terms, droid, attribute, self.code, change.cp)
        fitting = fitting_fields(crew, terms, attribute, change.installation, self.difficulty)
        terms.tasks.append(
            FitPart(label=f"Installing the {part}", part=part, counts=change.counts, on_credit=on_credit, **fitting)
        )
        if socket.working and self.code < socket.code:
            terms.notes.append(f"This lowers {title(attribute)} from {socket.code}.")
        if change.adds_attempt:
            terms.notes.append(f"Afterwards, software under {title(attribute)} is a level harder to install.")
        crew.book(terms, droid)
        warn_of_destruction(world, terms, droid.name)
        return terms
