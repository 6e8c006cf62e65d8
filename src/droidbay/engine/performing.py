"""Carrying out an action: at once, as a job, or from the queue."""

from droidbay.engine.actions.base import Action, Command, Terms, Work
from droidbay.engine.actions.pricing import quote, refusal
from droidbay.engine.jobs.clock import advance
from droidbay.engine.jobs.queue import enqueue, start_queued
from droidbay.engine.jobs.starting import adopt, apply_and_charge, start
from droidbay.engine.unit_of_work import UnitOfWork


def perform(work: UnitOfWork, action: Action, now: bool = False) -> None:
    carry_out(work, action, action.terms(work.world), now)


def carry_out(work: UnitOfWork, action: Command, terms: Terms, now: bool = False) -> None:
    offer = quote(work.world, action, terms)
    if isinstance(action, Work) and action.queue and offer.blockers:
        work.job = enqueue(work, action, terms)
    elif offer.blockers:
        raise refusal(offer.blockers)
    elif terms.decide:
        return perform(work, terms.decide(work), now)
    elif terms.tasks:
        start(work, action, terms, offer)
    elif terms.effect:
        paid, _ = apply_and_charge(work, action, terms, offer)
        terms.effect(work)
        work.entries[0].text += f" {paid}".rstrip()
    else:
        paid, _ = apply_and_charge(work, action, terms, offer)
        work.write(action.kind, f"{terms.title} {paid}".strip())
    entry = work.entries[0]
    entry.action = action.as_data()
    if terms.secret:
        entry.audience = "gm"
    adopt(work, entry, work.player)
    start_queued(work)
    if now and work.job:
        advance(work, done=lambda: not any(work.job in (job.id, job.plan) for job in work.world.jobs))
    return None
