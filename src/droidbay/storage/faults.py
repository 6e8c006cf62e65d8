"""Finding what is wrong with a campaign file, from its pages up to its balances."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path

from droidbay.engine.jobs.simulation import check_steps
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.refusals import Code, Refusal
from droidbay.rules import RULESETS, ruleset_named
from droidbay.storage.database import as_stored, decoding, in_current_format
from droidbay.storage.journal import Changes, read_changes, read_entry
from droidbay.storage.records import load

MOST = 20
_DAMAGE = {
    Code.DAMAGED: "The file is damaged.",
    Code.NOT_A_CAMPAIGN: "The file is not a Droidbay campaign, or its start is damaged.",
    Code.NO_CAMPAIGN: "The file is missing.",
}
_UNREADABLE = "Journal entry {} can't be read."
_STRAYS = {
    "Journal entry {} belongs to no command.": "SELECT id FROM entries WHERE command NOT IN (SELECT id FROM commands)",
    "Command {} has lost its entries.": "SELECT id FROM commands WHERE id NOT IN (SELECT command FROM entries)",
    "Command {} has an unknown state.": (
        "SELECT id FROM commands WHERE state NOT IN ('done', 'undone', 'dropped', 'rewind')"
    ),
    "Journal entry {} is missing.": "SELECT DISTINCT entry FROM mentions WHERE entry NOT IN (SELECT id FROM entries)",
}


def is_damage(refusal: Refusal) -> bool:
    """Say whether the file is at fault. One that is locked, newer or out of reach may well be sound."""
    return refusal.code in _DAMAGE


def faults_of(path: Path, like: Path | None = None) -> list[str]:
    """List a file's faults. It looks at a copy in memory, so that play goes on meanwhile."""
    with closing(sqlite3.connect(":memory:")) as copy:
        try:
            with as_stored(path) as db:
                db.backup(copy)
        except Refusal as refusal:
            if not is_damage(refusal):
                raise
            return [_DAMAGE[refusal.code]]
        return faults(copy, path, like)


def faults(db: sqlite3.Connection, path: Path, like: Path | None = None) -> list[str]:
    """List a database's faults. Entries that are the same in `like`, a file that has passed, are not read again."""
    try:
        return list(islice(_search(db, path, like), MOST))
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return [f"The file is damaged ({error})."]
    except Refusal as refusal:
        if not is_damage(refusal):
            raise
        return ["The rules, the clock, the purse or the list of issued ids is missing or can't be read."]


def _search(db: sqlite3.Connection, path: Path, like: Path | None) -> Iterator[str]:
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        yield f"The file is damaged ({verdict.splitlines()[-1]})."
        return
    with in_current_format(db) as current:
        yield from _content_faults(current, path, like)


def _content_faults(db: sqlite3.Connection, path: Path, like: Path | None) -> Iterator[str]:
    rules = dict(db.execute("SELECT key, value FROM meta")).get("rules")
    if rules in RULESETS and (unreadable := list(_record_faults(db, ruleset_named(rules)))):
        yield from unreadable
        return
    ruleset, world = load(db, path)
    with decoding():
        yield from world_faults(world)
    for sentence, query in _STRAYS.items():
        yield from (sentence.format(id) for (id,) in db.execute(query).fetchall())
    yield from _entry_faults(db, ruleset, like)


def _record_faults(db: sqlite3.Connection, ruleset: Ruleset) -> Iterator[str]:
    for id, data in db.execute("SELECT id, data FROM records").fetchall():
        try:
            with decoding():
                if ruleset.load(json.loads(data)).id != id:
                    yield f"Record {id} holds another record's id."
        except Refusal:
            yield f"Record {id} can't be read."


def world_faults(world: World) -> Iterator[str]:
    for id, record in world.records.items():
        prefix, _, number = id.rpartition("-")
        if number.isdecimal() and int(number[:18]) > world.issued.get(prefix, 0):
            yield f"The id {id[:40]} is in use, and would be issued again."
        for balance in sorted(record.balances):
            if (amount := getattr(record, balance)) < 0:
                yield f"The balance of {balance} is {amount:,} for {world.name_of(id)}."
    for job in world.broken_jobs:
        yield f"{job.title} ({job.id}) lacks its tasks or its characters."


def job_faults(world: World) -> Iterator[str]:
    """Name each job whose stored answers don't fit its task. The rest of the campaign is sound, and is backed up."""
    for job in (job for job in world.jobs if job.tasks):
        try:
            check_steps(world, job)
        except Refusal as refusal:
            if refusal.code == Code.JOB_MISMATCH:
                yield f"{job.title} ({job.id}) has stored steps that don't fit its task."


def _entry_faults(db: sqlite3.Connection, ruleset: Ruleset, like: Path | None) -> Iterator[str]:
    query = "SELECT id, kind, job, text, facts, changes FROM entries WHERE id = ?"
    for (id,) in _unchecked(db, like):
        *row, changes = db.execute(query, (id,)).fetchone()
        try:
            read_entry(*row)
            yield from change_faults(ruleset, id, read_changes(changes))
        except Refusal:
            yield _UNREADABLE.format(id)


def change_faults(ruleset: Ruleset, entry: int, changes: Changes) -> Iterator[str]:
    """Undo has to be able to put back each record."""
    try:
        with decoding():
            for data in filter(None, chain.from_iterable(changes.values())):
                ruleset.load(data)
    except Refusal:
        yield _UNREADABLE.format(entry)


def _unchecked(db: sqlite3.Connection, like: Path | None) -> list[tuple[int]]:
    if like:
        # Damage to that file is no fault of this one.
        with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            db.execute("ATTACH ? AS passed", (str(like),))
            return db.execute(
                "SELECT id FROM main.entries e LEFT JOIN passed.entries p USING (id) WHERE "
                "(e.kind, e.job, e.text, e.facts, e.changes) IS NOT (p.kind, p.job, p.text, p.facts, p.changes)"
            ).fetchall()
    return db.execute("SELECT id FROM main.entries").fetchall()
