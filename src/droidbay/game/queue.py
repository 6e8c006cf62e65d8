"""Jobs that wait in line. They hold nothing, and are quoted again when they start."""

from droidbay.base import Refusal
from droidbay.game.actions import Purchase, Terms, Work
from droidbay.game.deals import adopt, start, strike
from droidbay.game.jobs import Job
from droidbay.game.plans import ahead_of, follow_plans, off_plan
from droidbay.game.pricing import quote
from droidbay.game.ruleset import Ruleset
from droidbay.game.table import Table
from droidbay.game.world import World


def queued(table: Table, action: Purchase, terms: Terms) -> Job:
    subject = terms.subject.id if terms.subject and terms.subject.id in table.world.records else None
    return table.ruleset.job(
        id=table.world.new_id("job"),
        title=terms.title.removesuffix(".") if not terms.tasks else terms.title,
        action=action.pinned(table.world, subject).as_data(),
        status="queued",
        player=table.player,
        every_roll=table.dice.stop_for == "all",
        subject=subject,
        crew=tuple(member for member in terms.crew if member in table.world.records),
        started=table.world.now,
    )


def enqueue(table: Table, action: Work, terms: Terms) -> str:
    table.put(job := queued(table, action, terms))
    table.write(action.kind, f"{job.title} is queued.", job)
    return job.id


def start_queued(table: Table) -> None:
    """Quote each queued job again, oldest first, and start those with nothing in the way."""
    follow_plans(table)
    # One start can change the terms of a job already passed over, so each sends us back to the head of the queue.
    while any(_dequeue(table, job) for job in table.world.jobs if job.status == "queued"):
        follow_plans(table)


def _dequeue(table: Table, job: Job) -> bool:
    """Start the job, or drop it if the rules no longer allow it at all. False if it must wait."""
    try:
        if held_back(table.ruleset, table.world, job):
            return False
    except Refusal as reason:
        table.remove(job.id)
        needless = job.plan and reason.code == "no_gain"
        why = "It is no longer needed." if needless else reason.message
        table.write("cancel", f"{job.title} leaves the queue. {why}", job, "good" if needless else "plain")
        return True
    action = table.ruleset.action(job.action)
    terms = action.terms(table.world)
    offer, told = quote(table.world, action, terms), len(table.happenings)
    if terms.tasks:
        start(table, action, terms, offer, job)
    else:
        paid, _ = strike(table, action, terms, offer)
        table.remove(job.id)
        table.write(action.kind, f"{terms.title} {paid}".strip(), job, "good")
    adopt(table, table.happenings[told], job.player)
    return True


def held_back(ruleset: Ruleset, world: World, job: Job) -> str | None:
    """Why a queued job can't start yet."""
    if ahead := ahead_of(world, job):
        return f"It follows {ahead.title}."
    # Pausing for an adventure frees the crew, but not for the next job in line.
    if paused := [other for other in world.jobs if other.status == "paused" and set(other.crew) & set(job.crew)]:
        return f"{paused[0].title} is paused."
    action = ruleset.action(job.action)
    offer = quote(world, action, terms := action.terms(world.copy()))
    return off_plan(world, job, terms, offer) or (offer.blockers[0].cause if offer.blockers else None)
