"""Copying a droid's programming to a computer, and transferring it to a new chassis."""

from typing import Literal

from pydantic import Field

from droidbay.dice.codes import Pool
from droidbay.dice.rolls import Call
from droidbay.engine.actions.base import Access, Action, Facts
from droidbay.engine.actions.fields import DroidName
from droidbay.engine.actions.terms import JobTerms, Terms
from droidbay.engine.calendar import MINUTE
from droidbay.engine.names import Name, find, fold
from droidbay.engine.quotes import Step
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World
from droidbay.engine.scripts import Script, Span, ask
from droidbay.engine.tasks import Verdict
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.rules.classic.checks import Check
from droidbay.rules.classic.figures import Figure
from droidbay.rules.classic.legality import trimmed
from droidbay.rules.classic.rolled_actions import whole_droid
from droidbay.rules.classic.sheets import Backup, Droid
from droidbay.rules.classic.tables import LOWEST_SCORE
from droidbay.rules.classic.workshop.procedures import Procedure, Service, must_be_another, patient

POINTS_LOST = 2
_MIND = (
    *("skills", "first_skills", "points", "levels", "xp", "languages", "translated", "memories", "glitch"),
    *("hero", "independent", "owner", "notes"),
)


class BackUp(Action):
    """Copy a droid's programming to a computer, over any earlier copy."""

    positional = ("droid",)
    kind: Literal["classic.backup"] = "classic.backup"
    facts = Facts("Backup", "Classic: the mind", Access.PLAYER)
    droid: DroidName = Field(description="Whose.")

    def terms(self, world: World) -> Terms:
        droid = whole_droid(world, self.droid)
        id = next((old.id for old in world.all(Backup) if old.droid.id == droid.id), None) or world.new_id("backup")
        backup = Backup(id=id, droid=droid.but(items=()), made=world.now)
        return Terms(f"{droid.name}'s programming is backed up.", changes=[backup], claims=[(id,)])


def _move_in(work: UnitOfWork, backup: Backup, chassis: Droid) -> str:
    mind, old = backup.droid, work.world.records.get(backup.droid.id)
    scores = {name: mind.abilities[name] for name in ("int", "wis", "cha")}
    droid = chassis.but(
        abilities=chassis.abilities | scores, stumped={}, **{field: getattr(mind, field) for field in _MIND}
    )
    droid = droid.but(wounds=min(droid.wounds, droid.max_hp - min(1, chassis.hp)))
    if isinstance(old, Droid) and old.destroyed:
        name = work.world.free_name(f"{old.name[:100]} (wreck #)", f"{old.name[:100]} (wreck)")
        work.put(old.but(name=name, credits=0, hero=False, player=None))
        droid = droid.but(name=old.name, credits=droid.credits + old.credits)
    elif old is None:
        droid = droid.but(name=work.world.free_name(f"{mind.name[:100]} (#)", mind.name))
    # Who plays it is the table's business, and may have changed since the backup.
    droid = droid.but(**{field: getattr(old or mind, field) for field in ("player", "npc", "hidden", "gm_notes")})
    work.put(droid)
    work.remove(backup.id)
    return f"{mind.name} wakes in {chassis.name}'s body."


def likeness(mind: Droid, chassis: Droid) -> Figure:
    """To the Repair check of a transfer."""
    if mind.degree != chassis.degree:
        return Figure().plus(-16, "a different degree")
    if mind.id == chassis.id or (mind.model and fold(mind.model) == fold(chassis.model or "")):
        return Figure().plus(-8, "the same model")
    return Figure().plus(-12, "a different model")


class Transferring(Procedure):
    """Loading a backup into a chassis."""

    shuts_down = True
    kind: Literal["transfer"] = "transfer"
    backup: str

    def forecast(self) -> Step:
        then = ["After a failure, Intelligence (1d20)", "If that fails too, Intelligence lost (1d6)"]
        return self.checks[0].step(self.label, self.hours, then=then)

    def play(self, work: UnitOfWork, job: Job) -> Script[Verdict]:
        yield from self.time.play()
        backup = work.world.get(self.backup, Backup)
        if (yield from ask("check", self.checks[0].call)).passed:
            return Verdict(_move_in(work, backup, patient(work, job)))
        mind, score = backup.droid, backup.droid.abilities["int"]
        text = f"The transfer fails, and {mind.name} loses {POINTS_LOST} skill points"
        if not (
            yield from ask(
                "intelligence", Check.of(f"{mind.name}'s Intelligence", Figure.of(score, "Intelligence")).call
            )
        ).passed:
            lost = (yield from ask("intelligence-lost", Call(label="Intelligence lost", pool=Pool(1, sides=6)))).total
            mind = mind.but(abilities=mind.abilities | {"int": max(LOWEST_SCORE, score - lost)})
            text += f" and {score - mind.abilities['int']} Intelligence"
        mind = mind.but(points=mind.points - min(POINTS_LOST, mind.all_points))
        work.put(backup.but(droid=mind.but(skills=trimmed(mind.skills, mind.all_points))))
        return Verdict(f"{text} for good.", good=False, retry=job.action)


class TransferMind(Service):
    """Load a backup into another droid, in half an hour. Each failure does lasting harm to the backup."""

    positional = ("backup", "droid")
    kind: Literal["classic.transfer"] = "classic.transfer"
    facts = Facts("Transfer to a new chassis", "Classic: the mind", Access.PLAYER)
    backup: Name = Field(description="The name of the droid that was backed up, or the backup's id.")
    droid: DroidName = Field(description="The new chassis: a droid that the party has bought or built.")

    def terms(self, world: World) -> JobTerms:
        backups = world.all(Backup)
        known = {each.droid.name: each for each in backups}
        known |= {world.name_of(each.droid.id): each for each in backups if each.droid.id in world.records}
        backup = next((each for each in backups if each.id == fold(self.backup)), None)
        backup = backup or find(self.backup, known, "backup", "" if backups else "Nobody has been backed up.")
        mind, chassis = backup.droid, whole_droid(world, self.droid)
        terms, worker = self.bench(world, chassis, f"Transferring {mind.name} to {chassis.name}")
        must_be_another(worker, chassis)
        terms.claims = [(backup.id,), *((chassis.id, field) for field in _MIND)]
        terms.involves = [mind.id]
        terms.danger = f"{chassis.name}'s own programming would be overwritten."
        terms.notes.append("A failure costs 2 skill points, and 1d6 Intelligence unless an Intelligence check passes.")
        if mind.levels and not chassis.learns:
            terms.notes.append(f"{chassis.name} has no heuristic processor: {mind.name} would gain no more levels.")
        test = self.test(world, terms, worker, likeness(mind, chassis))
        task = Transferring(label="The transfer", time=Span.fixed(30 * MINUTE), checks=(test,), backup=backup.id)
        return self.doing(world, terms, worker, task)
