"""Changing an attribute: the old hardware comes out, and the new goes in."""

from typing import Annotated, Literal

from pydantic import Field

from droidbay.dice.codes import ONE_DIE, DieCode
from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.fields import DroidName, GmCall, GmOverride, Rare
from droidbay.engine.actions.terms import JobTerms
from droidbay.engine.names import Name
from droidbay.engine.records.world import World
from droidbay.refusals import Code, Refusal
from droidbay.rules.d6.house_rules import Difficulty
from droidbay.rules.d6.location import AssemblyLine, location_of
from droidbay.rules.d6.skills import attribute_named, title
from droidbay.rules.d6.workshop.bench import charge_cp
from droidbay.rules.d6.workshop.crews import Paced, whole_droid
from droidbay.rules.d6.workshop.fitting import FitPart, RemovePart, fitting_terms, taken_out, warn_of_destruction
from droidbay.rules.d6.workshop.market import obtain
from droidbay.rules.d6.workshop.tables import HARDWARE_CP, cp_between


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
        droid, attribute, crew = whole_droid(world, self.droid), attribute_named(self.attribute), self.crew(world)
        socket, line = droid.hardware[attribute], self.assembly_line or location_of(world).line_for(droid.model)
        if socket.working and socket.code == self.code:
            raise Refusal(Code.NO_GAIN, f"{droid.name} already has {socket.part}.", "Choose another code.")
        terms = JobTerms(f"{droid.name}'s {title(attribute)} {self.code} hardware", subject=droid)
        terms.claims = [(droid.id, "hardware", attribute)]
        terms.relies_on += [*terms.claims, (droid.id, "attributes", attribute), *droid.skill_paths(attribute)]
        counts = not crew.specialist and droid.blueprint.get(attribute) != self.code
        if socket.part and socket.condition == "loose" and socket.part.code == self.code:
            emptied, part = taken_out(world, droid, attribute)
            assert part
            terms.changes = [emptied]
            terms.notes.append("The part that would not come out is fitted again where it is.")
        else:
            part = obtain(world, terms, droid, attribute, self.code)
            if socket.part:
                like = socket.part.code.plus(-ONE_DIE.pips)
                removal = fitting_terms(crew, terms, attribute, like, line, self.removal_difficulty)
                terms.tasks.append(RemovePart(label=f"Removing the {socket.part}", counts=counts, **removal))
        cp = cp_between(HARDWARE_CP, droid.attributes[attribute], self.code)
        on_credit = charge_cp(world, terms, droid, attribute, self.code, cp)
        fitting = fitting_terms(crew, terms, attribute, self.code, line, self.difficulty)
        terms.tasks.append(
            FitPart(label=f"Installing the {part}", part=part, counts=counts, on_credit=on_credit, **fitting)
        )
        if socket.working and self.code < socket.code:
            terms.notes.append(f"This lowers {title(attribute)} from {socket.code}.")
        if counts and not socket.counted:
            terms.notes.append(f"Afterwards, software under {title(attribute)} is a level harder to install.")
        crew.book(terms, droid)
        warn_of_destruction(world, terms, droid.name)
        return terms
