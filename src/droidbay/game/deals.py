"""Striking a deal: making an action's changes, charging its quote and starting its job."""

from droidbay.game.actions import Command, Purchase, Terms
from droidbay.game.jobs import Job
from droidbay.game.pricing import payer_of
from droidbay.game.quotes import Quote
from droidbay.game.records import Character, called
from droidbay.game.running import drive
from droidbay.game.table import Happening, Table


def edit(table: Table, terms: Terms) -> None:
    table.put(*terms.changes)
    for id in terms.removes:
        table.remove(id)


def strike(table: Table, action: Command, terms: Terms, offer: Quote) -> tuple[str, int]:
    """Make the changes, charge the quote, and say so. Where the GM waived a shortfall, the rest is forgiven."""
    if terms.paid_later:
        return "", 0
    # The changes may bring in a character whom the payer's name also fits.
    payer = payer_of(table.world, action)
    edit(table, terms)
    payer = table.world.get(payer.id, type(payer))
    sentences = ["The GM sets the price."] if isinstance(action, Purchase) and action.price is not None else []
    if credits := min(offer.credits, payer.credits):
        table.put(payer.but(credits=payer.credits - credits))
        sentences.append(f"{called(payer)} pays {credits:,} credits.")
    if cp := min(offer.cp, terms.subject.cp if terms.subject else 0):
        assert terms.subject
        table.charge(terms.subject.id, cp)
        sentences.append(f"{terms.subject.name} {'sets aside' if terms.tasks else 'spends'} {cp} CP.")
    sentences += [f'The GM waives this: "{blocker.message}"' for blocker in offer.waived]
    return " ".join(sentences), cp


def start(table: Table, action: Command, terms: Terms, offer: Quote, in_line: Job | None = None) -> None:
    """A new job is the command's own. One that was `in_line` keeps its id and its plan."""
    paid, cp = strike(table, action, terms, offer)
    job = table.ruleset.job(
        id=in_line.id if in_line else table.world.new_id("job"),
        title=terms.title,
        action={field: value for field, value in action.as_data().items() if field not in ("waive", "queue", "price")},
        subject=terms.subject and terms.subject.id,
        plan=in_line and in_line.plan,
        every_roll=in_line.every_roll if in_line else table.dice.stop_for == "all",
        crew=tuple(terms.crew),
        daily=terms.daily,
        claims=tuple(terms.claims),
        relies_on=tuple(terms.relies_on),
        cp=cp,
        started=table.world.now,
        tasks=tuple(terms.tasks),
    )
    table.put(job)
    if not in_line:
        table.job = job.id
    by = f", with {terms.workers}" if terms.workers else ""
    table.write(action.kind, f"Work starts: {job.title}{by}. {paid}".strip(), job)
    drive(table, job)


def adopt(table: Table, entry: Happening, player: str | None) -> None:
    """A player plays whoever their action brings in."""
    for id, (before, after) in entry.changes.items():
        if player and before is None and isinstance(after, Character) and id in table.world.records:
            table.put(table.world.get(id, Character).but(player=player))
            table.write("assign", f"{after.name} is played by {player}.")
