"""What a later version has written is called newer, and never damaged."""

import json

import pytest

from droidbay.migrations import FORMAT
from droidbay.refusals import Refusal
from droidbay.storage import backups, checking
from droidbay.storage.database import transaction
from droidbay.storage.journal import Entry, Journal
from tests.app.exports import exported
from tests.storage.harm import folder, sql

LATER = f"PRAGMA user_version = {FORMAT + 1}"


def check_is_newer(work):
    with pytest.raises(Refusal, match="newer Droidbay") as refused:
        work()
    assert refused.value.code == "newer_file"


def test_newer_backups(path):
    for file in folder(path).glob("*.droidbay"):
        sql(file, LATER)
    assert [copy.holds for copy in backups.backups(path)] == ["It was saved by a newer Droidbay."] * 2
    check_is_newer(lambda: backups.restore(path, 1))
    path.unlink()
    check_is_newer(lambda: backups.restore(path))
    assert "newer Droidbay" in checking.check(path).advice


def test_a_newer_library(party, tmp_path):
    party.do("add", "Tavi")
    party.do("keep-model", "Tavi")
    sql(tmp_path / "home/library/d6.droidbay", LATER)
    check_is_newer(lambda: party.do("add-npc", "Tavi"))


def test_a_newer_character(party):
    party.do("add", "Tavi")
    document = json.loads(exported(party, name="Tavi")) | {"version": FORMAT + 1, "mood": "calm"}
    check_is_newer(lambda: party.do("import", text=json.dumps(document), name="Twin"))


@pytest.mark.parametrize("change", ["'$.action.kind', 'polish'", "'$.action.polish', 1"])
def test_a_queued_job_with_an_action_that_this_version_lacks(party, change):
    party.do("award", credits=4525)
    party.do("buy", "R2", name="Rex")
    job = party.do("hardware", "Rex", "dexterity", "3D", specialist="6D", queue=True).job
    sql(party.campaign.path, f"UPDATE records SET data = json_set(data, {change}) WHERE id = '{job}'")
    with transaction(party.campaign.path, write=True) as db:
        [(stored,)] = db.execute("SELECT data FROM records WHERE id = ?", (job,))
        journal, told = Journal(db), Entry(id=0, kind="polish", clock=0, text="A later version queues it.")
        journal.store(journal.open_command(), told, {job: (None, json.loads(stored))})
    assert "newer Droidbay" in str(party.show()["jobs"])
    check_is_newer(lambda: checking.check(party.campaign.path))
