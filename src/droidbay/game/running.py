"""Carrying one job forward: through its rolls to the next wait, or to its end."""

from copy import copy

from droidbay.dice.rolls import Call, Roll
from droidbay.dice.sources import Dice
from droidbay.game.jobs import Job, Verdict
from droidbay.game.records import Character
from droidbay.game.scripts import Delay
from droidbay.game.table import Table


def drive(table: Table, job: Job) -> None:
    """Go on until the job must wait for the clock or a person, or is over."""
    while job.tasks:
        step = _next_step(table, job)
        if isinstance(step, Verdict):
            job = _conclude(table, job, step)
        elif isinstance(step, Delay):
            table.put(job.but(due=table.world.now + step.seconds, length=step.seconds, secret=step.rolled))
            say = table.whisper if step.rolled and table.world.calendar.secret_times else table.add
            say(job.tasks[0].announce(table.world.calendar.length(step.seconds)), job)
            return
        elif (answered := _answer(table, job, job.call or step)) is None:
            return
        else:
            job = answered


def _next_step(table: Table, job: Job) -> Call | Delay | Verdict:
    script = job.tasks[0].play(table, job)
    try:
        step = next(script)
        for answer in job.progress:
            step = script.send(answer)
    except StopIteration as end:
        verdict: Verdict = end.value
        return verdict
    return step


def _answer(table: Table, job: Job, call: Call) -> Job | None:
    dice = _dice_for(table, job)
    if job.shown:
        return None if dice.stops_at(call) else accept(table, job, job.shown)
    roll = dice.answer(call)
    if roll is None:
        if job.call is None:
            table.put(job.but(call=call))
            _say(table, job, roll_is_due(call))
        return None
    table.charge(call.roller, roll.cp, roll.force_point, call.topic)
    return consider(table, job.but(call=call), roll)


def roll_is_due(call: Call) -> str:
    return f"A roll is due ({call.label}, {call.pool})."


def _say(table: Table, job: Job, text: str) -> None:
    (table.whisper if job.tasks[0].is_secret else table.add)(text, job)


def _dice_for(table: Table, job: Job) -> Dice:
    dice = copy(table.dice)
    # Dice typed ahead for a new job must not go to another that happens to fall due first.
    if table.job not in (None, job.id, job.plan):
        dice.typed = []
    if job.every_roll and dice.stop_for == "checks":
        dice.stop_for = "all"
    return dice


def consider(table: Table, job: Job, roll: Roll) -> Job | None:
    """Accept the roll, unless it falls short while a person is there to add CP."""
    call = job.call
    assert call
    roller = table.world.records.get(call.roller or "")
    can_add = (
        isinstance(roller, Character)
        and roller.points_for(call.topic) > 0
        and roll.cp < call.cp_limit
        and not roll.force_point
    )
    if roll.passed or not can_add or table.dice.typed or not table.dice.stops_at(call):
        return accept(table, job, roll)
    table.put(job.but(shown=roll))
    table.show(roll)
    _say(table, job, f"{roll.total} falls short of {roll.target}; CP may still be added.")
    return None


def accept(table: Table, job: Job, roll: Roll) -> Job:
    table.show(roll)
    return job.but(progress=(*job.progress, roll), call=None, shown=None)


def _conclude(table: Table, job: Job, verdict: Verdict) -> Job:
    job = job.but(tasks=(*verdict.then, *job.tasks[1:]), progress=(), length=0, cp=max(0, job.cp - verdict.cp_spent))
    kind = job.action["kind"]
    text = verdict.text
    if verdict.ends_job or not job.tasks:
        text = f"{text} {wind_up(table, job)}".strip()
        job = job.but(tasks=())
    entry = table.write(kind, text, job, "good" if verdict.good else "bad")
    entry.retry = verdict.retry
    if verdict.cover:
        entry.audience = "gm"
        table.write(kind, verdict.cover, job)
    for other in table.world.jobs if verdict.subject_lost else ():
        if job.subject in other.characters:
            cancel(table, other)
    return job


def wind_up(table: Table, job: Job) -> str:
    """Take the job off the calendar and hand back what it holds."""
    worked = job.length - job.remaining(table.world.now)
    verdicts = [task.abandon(table, job, 0 if place else worked) for place, task in enumerate(job.tasks)]
    sentences = [verdict.text for verdict in verdicts if verdict]
    unspent = job.cp - sum(verdict.cp_spent for verdict in verdicts if verdict)
    if unspent > 0:
        subject, follows = table.world.get(job.subject, Character).earn(unspent)
        table.put(subject)
        sentences += [f"{subject.name} gets {unspent} CP back.", follows]
    table.remove(job.id)
    return " ".join(sentences).strip()


def cancel(table: Table, job: Job, why: str = "") -> None:
    table.write("cancel", f"{job.title} is cancelled{why}. {wind_up(table, job)}".strip(), job)
