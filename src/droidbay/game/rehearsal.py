"""Trying actions out on a copy of the world, where nobody is busy and nothing is too dear."""

from random import Random

from droidbay.dice.sources import Dice
from droidbay.game.actions import Terms
from droidbay.game.deals import edit
from droidbay.game.jobs import Ending, Job, Verdict
from droidbay.game.records import Character
from droidbay.game.table import Table
from droidbay.game.world import World

PLENTY = 10**6


def without_jobs(world: World) -> World:
    return World(
        {id: record for id, record in world.records.items() if not isinstance(record, Job)}, dict(world.issued)
    )


def at_leisure(world: World, who: Character) -> World:
    """With no jobs, and with all the CP that `who` could want."""
    world = without_jobs(world)
    world.records[who.id] = who.earn(PLENTY)[0]
    return world


def begun(world: World, terms: Terms) -> World:
    table = _table(world)
    edit(table, terms)
    return table.world


def ended(world: World, job: Job, ending: Ending) -> tuple[World, Verdict]:
    """After the job's first task. Where that ends the job, the other tasks hand back what they hold."""
    table = _table(world)
    verdict = ending.finish(table, job)
    for task in job.tasks[1:] if verdict.ends_job else ():
        task.abandon(table, job, 0)
    return table.world, verdict


def job_for(action: dict[str, object], terms: Terms) -> Job:
    subject = terms.subject.id if terms.subject else None
    fields = {"id": "", "title": terms.title, "action": action, "subject": subject, "cp": terms.cp}
    return Job.model_validate(fields).but(tasks=tuple(terms.tasks))


def gone_well(world: World, action: dict[str, object], terms: Terms) -> World:
    world, job = begun(world, terms), job_for(action, terms)
    for place, task in enumerate(terms.tasks):
        world, _ = ended(world, job.but(tasks=job.tasks[place:]), task.endings()[0])
    return world


def _table(world: World) -> Table:
    # An ending needs neither dice nor a ruleset.
    return Table(None, world, Dice(_UNUSED))  # type: ignore[arg-type]


_UNUSED = Random(0)
