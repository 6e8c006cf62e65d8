"""Carrying one job forward: through its rolls to the next wait, or to its end."""

from copy import copy

from droidbay.dice.rolls import Call, Roll
from droidbay.dice.sources import Dice
from droidbay.engine.records.base import Character
from droidbay.engine.records.jobs import Job, Verdict
from droidbay.engine.scripts import Delay
from droidbay.engine.unit_of_work import UnitOfWork


def run_job(work: UnitOfWork, job: Job) -> None:
    """Go on until the job must wait for the clock or a person, or is over."""
    while job.tasks:
        step = _next_step(work, job)
        if isinstance(step, Verdict):
            job = _conclude(work, job, step)
        elif isinstance(step, Delay):
            work.put(job.but(due=work.world.now + step.seconds, length=step.seconds, secret=step.rolled))
            say = work.write_secret if step.rolled and work.world.rules.secret_times else work.add
            say(job.tasks[0].announce(work.world.rules.length(step.seconds)), job)
            return
        elif (answered := _answer(work, job, job.call or step)) is None:
            return
        else:
            job = answered


def _next_step(work: UnitOfWork, job: Job) -> Call | Delay | Verdict:
    script = job.tasks[0].play(work, job)
    try:
        step = next(script)
        for answer in job.progress:
            step = script.send(answer)
    except StopIteration as end:
        verdict: Verdict = end.value
        return verdict
    return step


def _answer(work: UnitOfWork, job: Job, call: Call) -> Job | None:
    dice = _dice_for(work, job)
    if job.shown:
        return None if dice.stops_at(call) else accept(work, job, job.shown)
    roll = dice.answer(call)
    if roll is None:
        if job.call is None:
            work.put(job.but(call=call))
            _say(work, job, roll_is_due(call))
        return None
    work.charge(call.roller, roll.cp, roll.force_point, call.topic)
    return consider(work, job.but(call=call), roll)


def roll_is_due(call: Call) -> str:
    return f"A roll is due ({call.label}, {call.pool})."


def _say(work: UnitOfWork, job: Job, text: str) -> None:
    (work.write_secret if job.tasks[0].is_secret else work.add)(text, job)


def _dice_for(work: UnitOfWork, job: Job) -> Dice:
    dice = copy(work.dice)
    # Dice typed ahead for a new job must not go to another that happens to fall due first.
    if work.job not in (None, job.id, job.plan):
        dice.typed = []
    if job.every_roll and dice.stop_for == "checks":
        dice.stop_for = "all"
    return dice


def consider(work: UnitOfWork, job: Job, roll: Roll) -> Job | None:
    """Accept the roll, unless it falls short while a person is there to add CP."""
    call = job.call
    assert call
    roller = work.world.records.get(call.roller or "")
    can_add = (
        isinstance(roller, Character)
        and roller.points_for(call.topic) > 0
        and roll.cp < call.cp_limit
        and not roll.force_point
    )
    if roll.passed or not can_add or work.dice.typed or not work.dice.stops_at(call):
        return accept(work, job, roll)
    work.put(job.but(shown=roll))
    work.show(roll)
    _say(work, job, f"{roll.total} falls short of {roll.target}; CP may still be added.")
    return None


def accept(work: UnitOfWork, job: Job, roll: Roll) -> Job:
    work.show(roll)
    return job.but(progress=(*job.progress, roll), call=None, shown=None)


def _conclude(work: UnitOfWork, job: Job, verdict: Verdict) -> Job:
    job = job.but(tasks=(*verdict.then, *job.tasks[1:]), progress=(), length=0, cp=max(0, job.cp - verdict.cp_spent))
    kind = job.action["kind"]
    text = verdict.text
    if verdict.ends_job or not job.tasks:
        text = f"{text} {wind_up(work, job)}".strip()
        job = job.but(tasks=())
    entry = work.write(kind, text, job, "good" if verdict.good else "bad")
    entry.retry = verdict.retry
    if verdict.cover:
        entry.audience = "gm"
        work.write(kind, verdict.cover, job)
    for other in work.world.jobs if verdict.subject_lost else ():
        if job.subject in other.characters:
            cancel(work, other)
    return job


def wind_up(work: UnitOfWork, job: Job) -> str:
    """Take the job off the calendar and hand back what it holds."""
    worked = job.length - job.remaining(work.world.now)
    verdicts = [task.abandon(work, job, 0 if place else worked) for place, task in enumerate(job.tasks)]
    sentences = [verdict.text for verdict in verdicts if verdict]
    unspent = job.cp - sum(verdict.cp_spent for verdict in verdicts if verdict)
    if unspent > 0:
        subject, follows = work.world.get(job.subject, Character).earn(unspent)
        work.put(subject)
        sentences += [f"{subject.name} gets {unspent} CP back.", follows]
    work.remove(job.id)
    return " ".join(sentences).strip()


def cancel(work: UnitOfWork, job: Job, why: str = "") -> None:
    work.write("cancel", f"{job.title} is cancelled{why}. {wind_up(work, job)}".strip(), job)
