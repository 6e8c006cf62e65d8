"""Going back to a backup. The file that it replaces is kept, whatever its state."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from droidbay.base import Refusal
from droidbay.campaign.backups.listing import Copy, chosen
from droidbay.campaign.backups.making import draft_faults, drafted, flush, keep_latest
from droidbay.campaign.backups.marks import Marks
from droidbay.campaign.backups.shelf import Shelf
from droidbay.campaign.database import check_format, connection, transaction
from droidbay.campaign.faults import faults_of, is_damage
from droidbay.campaign.home import SUFFIX
from droidbay.campaign.journal import Entry, Journal
from droidbay.campaign.stored import load, save_issued

UNSEEN = 10_000
"""Entries that a damaged file may have had beyond the last that was noted."""


def restore(path: Path, which: str | int | None = None) -> str:
    """By name, or by number with the newest as 1. With neither, the newest good one."""
    shelf, copy = Shelf.of(path), chosen(path, which)
    with shelf.turn():
        source = shelf.folder / f"{copy.name}{SUFFIX}"
        if which is not None and (found := faults_of(source)):
            raise Refusal("damaged", f"The backup {copy.name} can't be used. {found[0]} Choose another.")
        with transaction(source) as db:
            draft = drafted(shelf, db, "restored")
        kept = _overwrite(shelf, draft, copy) if _opens(shelf.campaign) else _replace(shelf, draft, copy)
        with suppress(Refusal):
            keep_latest(shelf)
    return f"Restored the backup of {copy.words}. {kept}".strip()


def _opens(path: Path) -> bool:
    try:
        with transaction(path):
            return True
    except Refusal as refusal:
        if not is_damage(refusal):
            raise
        return False


def _overwrite(shelf: Shelf, draft: Path, copy: Copy) -> str:
    """In place and in one transaction, since other processes may have the file open."""
    with connection(shelf.campaign) as db:
        # The backup API wants no open transaction. In this mode the lock outlasts it, so no write slips in between.
        db.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
        check_format(db, shelf.campaign)
        present = drafted(shelf, db, "present")
        damaged = bool(draft_faults(shelf, present))
        marks = Marks()
        with suppress(sqlite3.DatabaseError, Refusal):
            marks = Marks.of(db)
        _stamp(shelf, draft, copy, marks, UNSEEN if damaged else 0)
        kept = present.replace(shelf.next_file("damaged" if damaged else "before-restore"))
        # Not `connection`, which would blame the draft for trouble with the campaign's file.
        with closing(sqlite3.connect(draft)) as restored:
            restored.backup(db)
    return _set_aside(shelf, kept) if damaged else f"To go back to how it was, restore {kept.stem}."


def _replace(shelf: Shelf, draft: Path, copy: Copy) -> str:
    """Nobody can be writing to a file that doesn't open."""
    _stamp(shelf, draft, copy, Marks(), UNSEEN)
    flush(draft)
    aside = shelf.next_file("damaged")
    with suppress(FileNotFoundError):
        shutil.copymode(shelf.campaign, draft)
    # A rollback journal left behind would be played into the restored file.
    for ending in ("", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{shelf.campaign}{ending}").replace(f"{aside}{ending}")
    draft.replace(shelf.campaign)
    return _set_aside(shelf, aside)


def _set_aside(shelf: Shelf, damaged: Path) -> str:
    # The copy of the last write is about to be replaced, and may be all that is left of the newest play.
    with suppress(Refusal):
        if not faults_of(shelf.latest):
            flush(shelf.latest)
            shelf.latest.replace(shelf.next_file("before-restore"))
    return f"The damaged file is kept as {damaged}." if damaged.exists() else ""


def _stamp(shelf: Shelf, draft: Path, copy: Copy, marks: Marks, gap: int) -> None:
    """Open pages follow the highest entry, and an id never names two things, so neither may go back."""
    marks |= Marks.noted(shelf)
    for one in shelf.held():
        with suppress(Refusal), transaction(one.file) as db:
            marks |= Marks.of(db)
    with transaction(draft, write=True) as db:
        marks = marks.but(revision=marks.revision + gap + 1)
        journal = Journal(db)
        text = f"The GM restores the backup of {copy.words}."
        told = Entry(id=marks.revision, kind="restore", clock=load(db, draft)[1].now, text=text)
        # Filed as undo files itself, so undo and redo go on from where the backup left them.
        journal.store(journal.open_command("rewind"), told, {})
        save_issued(db, marks.issued)
    marks.note(shelf)
