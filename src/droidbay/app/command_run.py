"""One command, from the GM or a player, inside its transaction."""

import sqlite3
from pathlib import Path
from random import Random

from droidbay.access import rights
from droidbay.access.player_view import PlayerView
from droidbay.access.requests import Approve, Decline, ask, request_named
from droidbay.app import views
from droidbay.app.commands import Options, asked_for, meant, terms_of
from droidbay.app.file_commands import FileTerms
from droidbay.app.undo import JournalCommand, Redo, Undo
from droidbay.app.waiting import has_changed
from droidbay.base import Refusal
from droidbay.dice.sources import Dice, Typed
from droidbay.engine.actions.base import Command, Terms, Work
from droidbay.engine.actions.pricing import quote, refusal
from droidbay.engine.jobs.starting import edit
from droidbay.engine.names import counted, fold
from droidbay.engine.performing import carry_out
from droidbay.engine.quotes import Quote
from droidbay.engine.records.base import PlayerRequest
from droidbay.engine.records.world import World
from droidbay.engine.unit_of_work import MISTYPED, UnitOfWork
from droidbay.storage.journal import Entry, Journal
from droidbay.storage.records import load, save

_OWN_FAULTS = (*MISTYPED, "roll_needed")
"""Refusals that come from a player's dice, and so give no secret away."""


class StaleQuote(Refusal):
    def __init__(self, offer: Quote) -> None:
        super().__init__("stale_quote", "The terms have changed since that quote. Look at the new one first.")
        self.offer = offer


def reasons_to_ask(
    world: World, player: str, command: Command, terms: Terms, offer: Quote, typed: bool = False
) -> list[str]:
    """Nothing, if the player can go ahead."""
    if isinstance(command, Decline):
        if fold(request_named(world, command.request).player) != fold(player):
            raise rights.forbidden("decline somebody else's request")
        return []
    reasons = list(rights.reasons_to_ask(world, player, command, terms, offer))
    return [] if world.rules.trust_players else reasons + ["the dice are typed in"] * typed


def _at_own_cost(world: World, command: Command, terms: Terms) -> Command:
    """A job that is free when it is queued may cost something by the time that it starts."""
    if isinstance(command, Work) and command.queue and terms.subject and not world.rules.trust_players:
        return command.but(payer=command.payer or terms.subject.id)
    return command


class CommandRun:
    def __init__(self, db: sqlite3.Connection, path: Path, options: Options) -> None:
        self.db, self.journal, self.options, self.actor = db, Journal(db), options, "GM"
        self.ruleset, self.before = load(db, path)
        self.veil = PlayerView(self.before)
        self.work = UnitOfWork(self.ruleset, self.before, Dice(Random(options.seed), options.roll, options.stop_for))

    def by_gm(self, command: Command, follows: int | None) -> views.Result:
        terms = self._terms(command, self.work.world)
        if isinstance(terms, FileTerms) and terms.write_files:
            return self._write_files(command, terms)
        if isinstance(command, Undo | Redo):
            edit(self.work, terms)
            self.work.write(command.kind, terms.title)
        elif isinstance(command, Approve):
            self._approve(command, terms)
        else:
            carry_out(self.work, command, terms, self.options.now)
        if isinstance(command, JournalCommand):
            # It quotes what it reverses, which may be secret.
            self.work.entries[0].audience = "gm"
            return self._filed(command.file(self.journal), terms.warnings)
        return self._filed(self.journal.ending_with(follows) or self.journal.open_command(), terms.warnings)

    def by_player(self, command: Command, player: str) -> views.Result:
        """It is judged on what the player can see, so that no refusal tells of anything else."""
        options, seen, self.actor = self.options, self.veil.world.copy(), player
        self.work.player = player
        rights.check_allowed(command)
        if options.now or options.seed is not None:
            raise rights.forbidden("move the clock" if options.now else "seed the dice")
        terms = self._terms(command, seen)
        offer = quote(seen, command, terms)
        if offer.blockers and not getattr(command, "queue", False):
            raise refusal(offer.blockers)
        # Typed points count too, since the next roll to fall due may be somebody else's.
        typed = any(each != Typed() for each in self.work.dice.typed)
        if reasons := reasons_to_ask(seen, player, command, terms, offer, typed):
            ask(self.work, player, command, offer, reasons, (options.roll, options.stop_for))
            self.work.dice.typed.clear()
        else:
            self._unveiled(_at_own_cost(seen, command, terms), offer, player)
        return self._filed(self.journal.open_command(), terms.warnings, for_player=True)

    def _terms(self, command: Command, world: World) -> Terms:
        terms = terms_of(command, self.ruleset, world, self.journal)
        if self.options.digest and self.options.digest != (offer := quote(world, meant(world, command), terms)).digest:
            raise StaleQuote(offer)
        return terms

    def _unveiled(self, command: Command, seen: Quote, player: str) -> None:
        world, veil = self.work.world, self.veil
        if command.at_once and getattr(world.rules, "secret_bugs", False):
            # Asking for each roll would tell of a bug check.
            self.work.dice.stop_for = "none"
        unseen = Refusal("ask_the_gm", "Something that only the GM can see is in the way. Ask the GM to do this.")
        try:
            terms = terms_of(command, self.ruleset, world, self.journal)
            real = quote(world, command, terms)
            if real.credits > seen.credits or real.cp > seen.cp or veil.hidden & rights.involved(world, command, terms):
                raise unseen
            # With no name given, the first job or request may be one that the player can't see.
            another = terms.title != seen.title and veil.names(terms.title)
            if reasons_to_ask(world, player, command, terms, real) or another:
                raise unseen
            carry_out(self.work, command, terms)
        except Refusal as reason:
            if reason.code in _OWN_FAULTS or veil.world.records == self.before.records:
                raise
            raise unseen from None

    def _approve(self, command: Approve, terms: Terms) -> None:
        work, request = self.work, request_named(self.before, command.request)
        action = asked_for(request)
        if not command.anyway and has_changed(self.ruleset, self.veil, request):
            raise Refusal("stale_quote", "Its terms have changed since it was asked. Approve it anyway, or decline it.")
        work.dice = Dice(Random(self.options.seed), request.roll or self.options.roll, request.stop_for)
        work.player = request.player
        carry_out(work, action, terms)
        work.remove(request.id)
        work.write(command.kind, f"The GM approves {request.player}'s request.")
        work.entries.insert(0, work.entries.pop())

    def _write_files(self, command: Command, terms: FileTerms) -> views.Result:
        if terms.blockers:
            raise refusal(terms.blockers)
        assert terms.write_files
        terms.write_files(self.db)
        told = Entry(id=0, kind=command.kind, clock=self.before.now, text=terms.title)
        sheets = views.sheets(terms.world or self.before, terms.changes)
        return views.Result(entries=[told], characters=sheets, warnings=terms.warnings)

    def _filed(self, number: int, warnings: list[str], for_player: bool = False) -> views.Result:
        before, world, veils = self.before, self.work.world, (self.veil, PlayerView(self.work.world))
        save(self.db, before, world)
        for entry in self.work.entries:
            if any(veil.covers(entry, for_player) for veil in veils):
                entry.audience = "gm"
        entries = [self.journal.append(number, entry, self.actor) for entry in self.work.entries]
        if for_player:
            entries, before, world = list(veils[1].entries(entries)), veils[0].world, veils[1].world
        changed = {id: record for id, record in world.records.items() if before.records.get(id) != record}
        unused = len(self.work.dice.typed)
        return views.Result(
            entries=entries,
            job=self.work.job,
            request=next((id for id, record in changed.items() if isinstance(record, PlayerRequest)), None),
            characters=views.sheets(world, changed.values()),
            waiting=[views.job_view(self.ruleset, world, job) for job in world.jobs if job.needs_roll],
            stopped=[plan for plan in views.plan_views(world) if plan.stopped and plan.id in changed],
            warnings=[*warnings, *([f"{counted(unused, 'typed roll')} went unused."] if unused else [])],
        )
