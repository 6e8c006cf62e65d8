"""Holding a child still at a chosen point of its writing, and killing it there."""

import ctypes
import signal
import sqlite3
from itertools import count
from pathlib import Path

from tests.storage.children import child, limit_files
from tests.storage.harm import folder

_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_Handler = ctypes.CFUNCTYPE(None, ctypes.c_int)


def at_statement(number):
    """Just before the child's nth SQL statement, on any file."""

    def arm(halt):
        connect, counter = sqlite3.connect, count()

        def traced(*arguments, **options):
            db = connect(*arguments, **options)
            db.set_trace_callback(lambda _: next(counter) == number and halt())
            return db

        sqlite3.connect = traced

    return arm


def at_byte(offset):
    """Inside the child's first write beyond this offset of any file, which may be halfway through a commit."""

    def arm(halt):
        limit_files(offset)
        # Python's own handlers would wait until SQLite had returned.
        arm.handler = _Handler(lambda _: halt())
        ctypes.CDLL(None).signal(signal.SIGXFSZ, arm.handler)

    return arm


def kill(point, steps):
    """How many of `steps` were confirmed before the kill. If `point` never comes, it follows the last."""

    def work(pipe):
        def halt():
            pipe.send("halted")
            pipe.recv()

        point(halt)
        for step in steps:
            step()
            pipe.send("confirmed")
        halt()

    with child(work) as (process, pipe):
        confirmed = len(list(iter(pipe.recv, "halted")))
    assert process.exitcode == -signal.SIGKILL
    return confirmed


def landing(path):
    """Where a kill landed, going by what it left on the disk. Call it before anything opens the file."""
    journal = Path(f"{path}-journal")
    if not journal.exists():
        unfinished = (file.name.startswith(("draft", "partial")) for file in folder(path).iterdir())
        return "in a backup" if any(unfinished) else "between transactions"
    # SQLite completes the journal's header just before it starts to overwrite the file itself.
    return "mid-commit" if journal.read_bytes().startswith(_JOURNAL_MAGIC) else "mid-transaction"
