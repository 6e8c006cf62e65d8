"""Changing an attribute: the old hardware comes out, and the new goes in."""

from typing import Any, Literal

from droidbay.base import Refusal
from droidbay.d6.difficulty import band
from droidbay.d6.droids import Droid, Part
from droidbay.d6.house_rules import Difficulty, rules_of
from droidbay.d6.location import AssemblyLine, location_of
from droidbay.d6.skills import REPAIR, Attribute, attribute_named, title
from droidbay.d6.workshop.bench import BenchTask, again, charge_cp, installed
from droidbay.d6.workshop.crews import Crew, Paced, paced, whole_droid
from droidbay.d6.workshop.market import obtain, resale, shelve
from droidbay.d6.workshop.tables import HARDWARE_CP, cp_between, hardware_row
from droidbay.dice.codes import ONE_DIE, DieCode
from droidbay.game.actions import Terms
from droidbay.game.jobs import Job, Verdict
from droidbay.game.names import Name, listed
from droidbay.game.quotes import percent
from droidbay.game.scripts import Span
from droidbay.game.table import Table
from droidbay.game.world import World


def fitting_outcome(total: int, difficulty: int) -> str:
    if total >= difficulty:
        return "success"
    if 3 * total < difficulty:
        return "droid_destroyed"
    return "part_ruined" if 2 * total < difficulty else "failure"


class _Fitting(BenchTask):
    outcomes = ("success", "failure", "part_ruined", "droid_destroyed")

    attribute: Attribute
    counts: bool
    """As a past attempt."""
    worst: Literal["destroyed", "severely damaged"]

    def outcome(self, total: int, difficulty: int) -> str:
        return fitting_outcome(total, difficulty)

    def attempted(self, droid: Droid) -> Droid:
        socket = droid.hardware[self.attribute]
        if not self.counts or socket.counted:
            return droid
        return droid.with_socket(self.attribute, attempts=socket.attempts + 1, counted=True)

    def mishap(self, table: Table, job: Job, droid: Droid, outcome: str, text: str) -> Verdict:
        """Whatever went wrong, the attribute is 0D until it is put right."""
        if outcome == "droid_destroyed":
            droid = droid.but(damage=self.worst, repair_tries=0, repair_parts=None)
            text += f" {droid.name} is {self.worst}."
        table.put(droid)
        if droid.damage == "destroyed":
            return Verdict(text, good=False, ends_job=True, subject_lost=True)
        text += f" Until it is put right, {droid.name}'s {title(self.attribute)} is 0D."
        return Verdict(text, good=False, ends_job=job.action["kind"] != "build", retry=self.retry(job, droid))

    def retry(self, job: Job, droid: Droid) -> dict[str, Any]:
        return job.action


class RemovePart(_Fitting):
    kind: Literal["remove-part"] = "remove-part"

    def finish(self, table: Table, job: Job, droid: Droid, outcome: str) -> Verdict:
        droid = self.attempted(droid)
        socket = droid.hardware[self.attribute]
        old = f"{droid.name}'s old {title(self.attribute)} hardware"
        if outcome == "success":
            return Verdict(f"{old} comes out. {empty_socket(table, droid, self.attribute)}".strip())
        ruined = outcome != "failure" or socket.condition == "ruined"
        droid = droid.with_socket(self.attribute, condition="ruined" if ruined else "loose")
        return self.mishap(
            table,
            job,
            droid,
            outcome,
            f"{old} {'will not come out' if outcome == 'failure' else 'is ruined where it sits'}.",
        )


def _taken_out(world: World, droid: Droid, attribute: Attribute) -> tuple[Droid, Part | None]:
    """The droid with an empty socket, and the part if it is whole. A factory part takes its share of the salvage."""
    socket = droid.hardware[attribute]
    part = socket.part if socket.condition != "ruined" else None
    if part and part.worth is None and droid.salvage is not None:
        part = part.but(worth=min(droid.salvage, resale(rules_of(world), part)))
        droid = droid.but(salvage=droid.salvage - (part.worth or 0))
    return droid.with_socket(attribute, part=None, condition="working"), part


def empty_socket(table: Table, droid: Droid, attribute: Attribute) -> str:
    droid, part = _taken_out(table.world, droid, attribute)
    table.put(droid)
    return shelve(table, part) if part else ""


class FitPart(_Fitting):
    kind: Literal["fit-part"] = "fit-part"
    part: Part
    on_credit: bool

    def finish(self, table: Table, job: Job, droid: Droid, outcome: str) -> Verdict:
        # The socket is only full here if the GM filled it meanwhile.
        empty_socket(table, self.attempted(droid), self.attribute)
        before = droid = table.world.get(droid.id, Droid)
        if outcome == "failure":
            text = f"The {self.part} will not go into {droid.name}, but is unharmed and goes to the spares."
            shelve(table, self.part)
            return self.mishap(table, job, droid, outcome, text)
        if outcome != "success":
            droid = droid.with_socket(self.attribute, part=self.part, condition="ruined")
            return self.mishap(table, job, droid, outcome, f"The {self.part} is ruined inside {droid.name}.")
        paid = droid.attributes[self.attribute]
        droid = droid.with_socket(self.attribute, part=self.part, counted=False)
        droid = droid.with_attribute(self.attribute, paid if self.on_credit else max(paid, self.part.code))
        lifted = [key for key, skill in droid.skills.items() if skill.effective > before.skills[key].effective]
        text = f"{droid.name} now has {self.part}."
        if lifted:
            text += f" It lifts {listed(map(title, lifted))} to {droid.attribute(self.attribute)}."
        return Verdict(text + installed(table, droid, self.attribute), cp_spent=job.cp)

    def abandon(self, table: Table, job: Job, worked: int) -> Verdict:
        return Verdict(shelve(table, self.part))

    def retry(self, job: Job, droid: Droid) -> dict[str, Any]:
        return again(job, droid, "hardware", attribute=self.attribute, code=str(self.part.code))


def fitting_span(world: World, like: DieCode, line: AssemblyLine) -> Span:
    if line == "none":
        row = hardware_row(like)
        return Span.rolled(row.time, row.unit, world.calendar)
    span = Span.rolled(like.pool, "hour", world.calendar)
    return span.scaled(1 / 3, "divided by 3") if line == "own" else span


def fitting_terms(
    crew: Crew,
    terms: Terms,
    attribute: Attribute,
    like: DieCode,
    line: AssemblyLine,
    difficulty: int | None,
    sure: bool = False,
) -> dict[str, Any]:
    """The time and roll for work as hard as installing hardware of the code `like`."""
    world, row = crew.world, hardware_row(like)
    if crew.specialist and not sure:
        sure = (band(difficulty) if difficulty else row.level) <= crew.specialist.sure_up_to
    check = None if sure else crew.check(REPAIR, terms, row.level, difficulty, feel=attribute)
    return {
        "attribute": attribute,
        "span": paced(fitting_span(world, like, line), check),
        "check": check,
        "worst": rules_of(world).worst_fitting,
    }


def warn_of_destruction(world: World, terms: Terms, name: str) -> None:
    reached, risk = 1.0, 0.0
    for task in terms.tasks:
        outcomes = task.forecast().outcomes
        risk += reached * outcomes.get("droid_destroyed", 0)
        goes_on = 1 - outcomes.get("droid_destroyed", 0) if not isinstance(task, RemovePart) else outcomes["success"]
        reached *= goes_on
    if risk:
        terms.danger = f"There is a {percent(risk)} chance that {name} is {rules_of(world).worst_fitting}."


class Hardware(Paced):
    """Change a droid's attribute: remove the old hardware, then install the new."""

    positional = ("droid", "attribute", "code")
    kind: Literal["hardware"] = "hardware"
    droid: Name
    """Which droid."""
    attribute: Name
    """Such as dexterity."""
    code: DieCode
    """The new code, up to 5D+2. A spare that fits is used before a part is bought."""
    assembly_line: AssemblyLine | None = None
    """An assembly line to work on. Without it, the location's."""
    removal_difficulty: Difficulty | None = None
    """As GM, the number to beat for the removal."""

    def terms(self, world: World) -> Terms:
        droid, attribute, crew = whole_droid(world, self.droid), attribute_named(self.attribute), self.crew(world)
        socket, line = droid.hardware[attribute], self.assembly_line or location_of(world).line_for(droid.model)
        if socket.working and socket.code == self.code:
            raise Refusal("no_gain", f"{droid.name} already has {socket.part}. Choose another code.")
        terms = Terms(f"{droid.name}'s {title(attribute)} {self.code} hardware", subject=droid)
        terms.claims = [(droid.id, "hardware", attribute)]
        terms.relies_on += [*terms.claims, (droid.id, "attributes", attribute)]
        terms.relies_on += [
            (droid.id, "skills", key) for key, each in droid.skills.items() if each.attribute == attribute
        ]
        counts = not crew.specialist and droid.blueprint.get(attribute) != self.code
        if socket.part and socket.condition == "loose" and socket.part.code == self.code:
            emptied, part = _taken_out(world, droid, attribute)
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
