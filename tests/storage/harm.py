"""Ways to damage a campaign file, and to look at it without Droidbay."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def purse(path):
    return json.loads(sql(path, "SELECT data FROM records WHERE id = 'purse'")[0][0]).get("credits", 0)


def folder(path):
    return Path(f"{path}.backups")


def shelved(path, reason="*"):
    """Oldest first."""
    return sorted(folder(path).glob(f"2*-{reason}.droidbay"))


def overwrite(path, at, content):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(content)


def wipe_table(path, table):
    [(page,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    overwrite(path, (page - 1) * 4096, bytes(4096))


def _set_purse(value):
    return lambda path: sql(path, f"UPDATE records SET data = {value} WHERE id = 'purse'")


# Each with the words that `check` has for it. With these the campaign can't be shown.
FATAL = {
    "deleted": (Path.unlink, "is missing"),
    "emptied": (lambda path: path.write_bytes(b""), "not a Droidbay campaign"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:6000]), "is damaged"),
    "start overwritten": (lambda path: overwrite(path, 0, b"Dear Arnold," * 9), "its start is damaged"),
    "schema format garbled": (lambda path: overwrite(path, 44, b"\xff" * 4), "is damaged"),
    "records wiped": (lambda path: wipe_table(path, "records"), "is damaged"),
    "record not JSON": (_set_purse("'{'"), "Record purse can't be read"),
    "record not UTF-8": (_set_purse("CAST(x'ff' AS TEXT)"), "is damaged"),
    "clock lost": (lambda path: sql(path, "DELETE FROM records WHERE id = 'clock'"), "the clock"),
}
DAMAGE = FATAL | {
    "table dropped": (lambda path: sql(path, "DROP TABLE mentions"), "no such table"),
    "index wiped": (lambda path: wipe_table(path, "entries_by_command"), "is damaged"),
    "overdrawn": (_set_purse("json_set(data, '$.credits', -5)"), "-5"),
    "entry garbled": (lambda path: sql(path, "UPDATE entries SET changes = x'00' WHERE id = 2"), "entry 2 can't"),
    "entry lost": (lambda path: sql(path, "DELETE FROM entries WHERE id = 2"), "Command 2 has lost its entries"),
    "command lost": (lambda path: sql(path, "DELETE FROM commands WHERE id = 2"), "entry 2 belongs to no command"),
}
