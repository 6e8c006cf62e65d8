from collections import Counter
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random

import pytest

from droidbay.storage import backups, checking
from droidbay.storage.backups import making
from droidbay.storage.database import transaction
from tests.storage.harm import purse, shelved, sql
from tests.storage.killing import at_byte, at_statement, kill, landing

FUNDS = 1_000_000


def test_a_commit_is_flushed_with_its_folder(path):
    with transaction(path, write=True) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (3,), "SQLite's number for EXTRA"


def seeded_point(random, path, statements):
    if random.random() < 0.5:
        return at_statement(random.randrange(statements))
    return at_byte(random.randrange(path.stat().st_size + 4096))


@pytest.mark.parametrize("kills", [20, pytest.param(200, marks=pytest.mark.soak)])
def test_a_kill_leaves_a_whole_file_with_every_confirmed_action(party, clock, monkeypatch, kills):
    # Every write makes a backup, so that kills land in those too.
    monkeypatch.setattr(making, "INTERVAL", timedelta(0))
    path, random, landed, paid = party.campaign.path, Random(7), Counter(), []
    party.do("award", credits=FUNDS)
    party.do("add", "Tavi", {"dexterity": "3D"})
    for turn in range(kills):
        amounts = [3 * turn + 1, 3 * turn + 2, 3 * turn + 3]
        steps = [partial(party.do, "transfer", amount, receiver="Tavi") for amount in amounts]
        confirmed = kill(seeded_point(random, path, 120), steps)
        landed[where := landing(path) if confirmed < len(steps) else "after the writes"] += 1

        assert checking.check(path).faults == []
        paid += amounts[:confirmed]
        written = [entry.action["credits"] for entry in party.log(kind="transfer", limit=1000)]
        # The action under way may have been saved without being confirmed, but only if its commit was over.
        assert written == paid or (written == [*paid, amounts[confirmed]] and not where.startswith("mid"))
        paid = written
        assert (purse(path), party.show("Tavi")["credits"]) == (FUNDS - sum(paid), sum(paid))
        assert sql(shelved(path)[-1], "PRAGMA integrity_check") == [("ok",)]

        # This also clears what the kill left, which would be taken for the next one's.
        clock.advance(minutes=1)
        assert party.do("note", "Play goes on.").warnings == []
        assert not Path(f"{path}-journal").exists()
    print(dict(landed))
    assert min(landed[where] for where in ("mid-transaction", "mid-commit", "in a backup")) >= kills // 20


@pytest.mark.parametrize("kills", [6, pytest.param(60, marks=pytest.mark.soak)])
def test_a_killed_restore_is_done_or_not_done(party, path, clock, kills):
    random, first, outcomes = Random(7), shelved(path)[0].stem, set()
    for turn in range(1, kills + 1):
        party.do("award", credits=turn)
        before = purse(path)
        confirmed = kill(seeded_point(random, path, 300), [partial(backups.restore, path, first)])
        assert checking.check(path).faults == []
        outcomes.add(restored := purse(path) != before)
        if restored or confirmed:
            assert (purse(path), purse(shelved(path, "before-restore")[-1])) == (100, before)
    assert outcomes == {True, False}
