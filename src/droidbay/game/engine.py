"""Carrying out an action: at once, as a job, or from the queue."""

from droidbay.game.actions import Action, Command, Terms, Work
from droidbay.game.clock import advance
from droidbay.game.deals import adopt, start, strike
from droidbay.game.pricing import quote, refusal
from droidbay.game.queue import enqueue, start_queued
from droidbay.game.table import Table


def perform(table: Table, action: Action, now: bool = False) -> None:
    carry_out(table, action, action.terms(table.world), now)


def carry_out(table: Table, action: Command, terms: Terms, now: bool = False) -> None:
    offer = quote(table.world, action, terms)
    if isinstance(action, Work) and action.queue and offer.blockers:
        table.job = enqueue(table, action, terms)
    elif offer.blockers:
        raise refusal(offer.blockers)
    elif terms.decide:
        return perform(table, terms.decide(table), now)
    elif terms.tasks:
        start(table, action, terms, offer)
    elif terms.effect:
        paid, _ = strike(table, action, terms, offer)
        terms.effect(table)
        table.happenings[0].text += f" {paid}".rstrip()
    else:
        paid, _ = strike(table, action, terms, offer)
        table.write(action.kind, f"{terms.title} {paid}".strip())
    entry = table.happenings[0]
    entry.action = action.as_data()
    if terms.secret:
        entry.audience = "gm"
    adopt(table, entry, table.player)
    start_queued(table)
    if now and table.job:
        advance(table, done=lambda: not any(table.job in (job.id, job.plan) for job in table.world.jobs))
    return None
