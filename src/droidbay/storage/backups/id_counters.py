"""How far a campaign's ids have got. Kept among the backups, so that it outlasts the file."""

import json
import sqlite3
from contextlib import suppress

from droidbay.base import Model
from droidbay.storage.backup_folder import BackupFolder
from droidbay.storage.database import decoding
from droidbay.storage.journal import Journal


class IdCounters(Model):
    """The highest journal entry, and the last number given to each kind of id."""

    revision: int = 0
    issued: dict[str, int] = {}

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "IdCounters":
        with decoding():
            issued = json.loads(dict(db.execute("SELECT key, value FROM meta"))["issued"])
            return cls(revision=Journal(db).revision, issued=issued)

    @classmethod
    def noted(cls, folder: BackupFolder) -> "IdCounters":
        with suppress(FileNotFoundError, ValueError):
            return cls.model_validate_json((folder.path / "ids.json").read_bytes())
        return cls()

    def __or__(self, other: "IdCounters") -> "IdCounters":
        issued = {key: max(self.issued.get(key, 0), other.issued.get(key, 0)) for key in self.issued | other.issued}
        return IdCounters(revision=max(self.revision, other.revision), issued=issued)

    def note(self, folder: BackupFolder) -> None:
        folder.put(folder.path / "ids.json", (self | self.noted(folder)).model_dump_json().encode())
