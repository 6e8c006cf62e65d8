"""A whole campaign as JSON: its records and its journal, so that a restored one can still undo."""

import json
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, ValidationError

from droidbay import migrations
from droidbay.base import Model
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset, dump
from droidbay.formats import documents
from droidbay.formats import text as text_files
from droidbay.formats.documents import Data
from droidbay.migrations.applying import upgraded_document
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.rules import RULESETS, ruleset_named
from droidbay.storage.database import decoding
from droidbay.storage.faults import change_faults, job_faults, world_faults
from droidbay.storage.journal import Changes, Entry, Journal, State, read_changes
from droidbay.storage.records import save
from droidbay.validation import malformed

MOST_BYTES = 500 * 2**20
_HEAD = re.compile(r'"droidbay"\s*:\s*"campaign"')
Id = Annotated[int, Field(ge=1, lt=2**53)]


class ArchivedEntry(Entry):
    """A journal entry with what undo needs."""

    id: Id
    changes: Changes
    """Each record before and after."""


class ArchivedCommand(Model):
    """One command, which undo treats as a whole."""

    id: Id
    state: State
    entries: list[ArchivedEntry] = Field(min_length=1)


class CampaignDocument(documents.Header):
    """The export of a whole campaign."""

    issued: dict[str, Annotated[int, Field(ge=0, lt=2**53)]]
    records: list[Data]
    journal: list[ArchivedCommand]


def is_campaign(text: str) -> bool:
    """Say whether it is a campaign's export. Only the start of a large file is looked at."""
    # A small one may have had its keys sorted.
    return documents.is_json(text) and bool(_HEAD.search(text, 0, text_files.MOST_BYTES))


def is_large(start: bytes) -> bool:
    """Only a campaign's export, as it was written, may pass the usual limit."""
    return len(start) > text_files.MOST_BYTES and is_campaign(start[:200].decode(errors="replace"))


def decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig") if is_large(data) else text_files.read_text(data)
    except UnicodeDecodeError:
        raise Malformed("The export is not UTF-8 text.", "Export the campaign again.") from None


def written_out(db: sqlite3.Connection, ruleset: Ruleset, world: World) -> str:
    """Return the campaign's export, with one record or command to a line."""
    states = dict(db.execute("SELECT id, state FROM commands"))
    commands: dict[int, Data] = {}
    rows = db.execute("SELECT id, command, kind, job, text, facts, changes FROM entries ORDER BY id")
    with decoding():
        for id, number, kind, job, text, facts, changes in rows:
            entry = {"id": id, "kind": kind, "job": job, "text": text, **json.loads(facts)}
            command = commands.setdefault(number, {"id": number, "state": states[number], "entries": []})
            command["entries"].append(entry | {"changes": read_changes(changes)})
    head = {"droidbay": "campaign", "version": migrations.FORMAT, "rules": ruleset.name, "issued": world.issued}
    records = [dump(record) for _, record in sorted(world.records.items())]
    lists = (("records", records), ("journal", commands.values()))
    parts = [f' "{name}": [\n' + ",\n".join(f"  {_json(item)}" for item in items) + "\n ]" for name, items in lists]
    return ",\n".join([_json(head)[:-1], *parts]) + "\n}\n"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Archive:
    """A campaign's export that has been read and checked."""

    ruleset: Ruleset
    world: World
    journal: list[ArchivedCommand]

    @classmethod
    def read(cls, text: str) -> "Archive":
        if len(text) > MOST_BYTES:
            raise Refusal(Code.TOO_LARGE, "The export is over 500 MB.", "Copy the campaign's own file instead.")
        data, *others = documents.parse(text)
        if others or documents.kind_of(data) != "campaign":
            raise Malformed("A campaign's export is imported on its own.", "Give only that.")
        try:
            document = CampaignDocument.model_validate(upgraded_document(data))
        except ValidationError as error:
            raise malformed(error.errors()) from None
        if document.rules not in RULESETS:
            raise Refusal(Code.NEWER_FILE, "This export uses rules that this version lacks.", "Upgrade Droidbay.")
        ruleset = ruleset_named(document.rules)
        world = World.of(documents.read_record(ruleset, record) for record in document.records)
        world.issued = dict(document.issued)
        archive = cls(ruleset, world, document.journal)
        if fault := next(archive._faults(len(document.records)), None):
            raise Malformed("The export is damaged.", f"{fault} Export the campaign again.")
        return archive

    def _faults(self, records: int) -> Iterator[str]:
        """Yield all that `check` would find, since a campaign with a fault is never backed up."""
        world, entries = self.world, [entry for command in self.journal for entry in command.entries]
        for id, record in self.ruleset.new_world().records.items():
            if type(world.records.get(id)) is not type(record):
                yield f'Its "{id}" record is missing.'
        if len(world.records) < records or any(len({x.id for x in ids}) < len(ids) for ids in (entries, self.journal)):
            yield "An id is used twice."
        yield from world_faults(world)
        yield from job_faults(world)
        for entry in entries:
            yield from change_faults(self.ruleset, entry.id, entry.changes)

    def restore(self, db: sqlite3.Connection) -> None:
        """Write it over a campaign that has no history."""
        db.execute("DELETE FROM records")
        db.execute("REPLACE INTO meta VALUES ('rules', ?)", (self.ruleset.name,))
        save(db, World({}), self.world)
        db.executemany("INSERT INTO commands VALUES (?, ?)", [(command.id, command.state) for command in self.journal])
        journal = Journal(db)
        for command in self.journal:
            for entry in command.entries:
                journal.store(command.id, entry, entry.changes)
