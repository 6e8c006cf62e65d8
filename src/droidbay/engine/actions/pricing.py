"""From an action's terms to its quote, with the blockers that every action shares."""

from collections.abc import Iterable, Sequence

from droidbay.base import Refusal
from droidbay.engine.actions.base import Command, Purchase, Terms, Waivable
from droidbay.engine.calendar import HOUR
from droidbay.engine.names import counted
from droidbay.engine.quotes import Blocker, Cost, Quote
from droidbay.engine.records.base import Character, Purse
from droidbay.engine.records.jobs import FULL_DAY, Path, overlap
from droidbay.engine.records.world import World


def payer_of(world: World, action: Command) -> Purse | Character:
    return world.holder(action.payer if isinstance(action, Purchase) else None)


def quote(world: World, action: Command, terms: Terms) -> Quote:
    costs = list(terms.costs)
    credits = sum(cost.credits for cost in costs)
    if isinstance(action, Purchase) and action.price is not None:
        costs.append(Cost(label="The GM's adjustment", credits=action.price - credits))
        credits = action.price
    blockers = [
        *terms.blockers,
        *(() if terms.paid_later else _shortfalls(payer_of(world, action), credits - terms.may_save, terms)),
        *busy(world, terms.crew, terms.daily),
        *_claimed(world, terms.claims),
    ]
    waive = action.waive if isinstance(action, Waivable) else ()
    waived = [blocker for blocker in blockers if blocker.code in waive or "all" in waive]
    steps = [*terms.steps, *(task.forecast() for task in terms.tasks)]
    hours = sum(step.hours for step in steps)
    outcomes = {"success": 1.0}
    for step in steps:
        reached = outcomes["success"]
        for outcome, chance in step.outcomes.items():
            outcomes[outcome] = (0 if outcome == "success" else outcomes.get(outcome, 0)) + reached * chance
    return Quote(
        title=terms.title,
        credits=credits,
        cp=terms.cp,
        hours=hours,
        days=round(sum(step.calendar_hours for step in steps) * HOUR / world.rules.day, 12),
        chance=outcomes["success"],
        outcomes=outcomes,
        blockers=[blocker for blocker in blockers if blocker not in waived],
        waived=waived,
        steps=steps,
        costs=costs,
        notes=terms.notes,
        danger=terms.danger,
    ).sealed()


def refusal(blockers: list[Blocker]) -> Refusal:
    return Refusal(blockers[0].code, " ".join(blocker.message for blocker in blockers))


def _shortfalls(payer: Purse | Character, credits: int, terms: Terms) -> Iterable[Blocker]:
    if credits > payer.credits:
        whose = payer.name if isinstance(payer, Character) else "the party's purse"
        yield Blocker(
            code="credits",
            message=f"It costs {credits:,} credits and {whose} has {payer.credits:,}. "
            f"Award {credits - payer.credits:,} more, or name another payer.",
        )
    if terms.subject and terms.cp > terms.subject.cp:
        yield Blocker(
            code="cp",
            message=f"It takes {terms.cp} CP and {terms.subject.name} has {terms.subject.cp}. "
            f"Award {terms.cp - terms.subject.cp} more, or aim lower.",
        )


def busy(world: World, crew: Iterable[str], daily: int = 0) -> Iterable[Blocker]:
    running = [job for job in world.jobs if job.status == "running"]
    for member in crew:
        jobs = [job for job in running if member in job.crew]
        hours = [daily, *(job.daily for job in jobs)]
        if jobs and (hours.count(0) > 1 or sum(hours) + hours.count(0) > FULL_DAY):
            job = max(jobs, key=lambda job: job.daily or (0 if daily else FULL_DAY))
            share = f" for {counted(job.daily, 'hour')} a day" if job.daily else ""
            room = daily and sum(hours[1:]) + hours.count(0) < FULL_DAY
            advice = f"{'Take fewer hours a day, wait' if room else 'Wait'} for it, pause it, or queue this job."
            yield Blocker(
                code="busy", message=f"{world.name_of(member)} is busy{share} with {job.title} ({job.id}). {advice}"
            )


def _claimed(world: World, claims: Sequence[Path]) -> Iterable[Blocker]:
    for job in world.jobs:
        if any(overlap(ours, theirs) for ours in claims for theirs in job.claims):
            yield Blocker(
                code="under_way",
                message=f"{job.title} ({job.id}) is already changing this. Finish or cancel it, or queue this job.",
            )
