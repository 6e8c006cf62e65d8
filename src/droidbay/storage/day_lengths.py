"""When the length of a day was changed, so that older journal entries keep their dates."""

import json
import sqlite3
from dataclasses import dataclass

from droidbay.engine.shared_actions.corrections import same_date
from droidbay.storage.database import decoding


@dataclass(frozen=True)
class DayLengths:
    """An index of the entries that changed the hours in a day."""

    changes: list[tuple[int, int, int]]
    """Each entry's id, with the hours before and after it, oldest first."""

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "DayLengths":
        row = db.execute("SELECT value FROM meta WHERE key = 'day lengths'").fetchone()
        with decoding():
            return cls([(id, before, after) for id, before, after in json.loads(row[0])] if row else [])

    @classmethod
    def note(cls, db: sqlite3.Connection, entry: int, before: int, after: int) -> None:
        changes = [*cls.of(db).changes, (entry, before, after)]
        db.execute("REPLACE INTO meta VALUES ('day lengths', ?)", (json.dumps(changes),))

    def clock_today(self, entry: int, clock: int) -> int:
        """Return the clock that gives an entry its date under the present calendar."""
        hours = next((before for id, before, _ in self.changes if id > entry), None)
        return clock if hours is None else same_date(clock, hours, self.changes[-1][2])
