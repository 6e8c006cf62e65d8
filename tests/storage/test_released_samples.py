"""Files that the release wrote go on as they did in the release. `scripts/samples` wrote them and its results."""

import shutil
from contextlib import contextmanager, nullcontext

import pytest

from droidbay.app.campaign import Campaign
from droidbay.web.app import create_app
from droidbay.web.sharing import Sharing
from scripts.samples.client import ADDRESS, Client
from scripts.samples.facts import changed, rolls_of
from tests.app.disk import quick_disk  # noqa: F401
from tests.storage.released import SAMPLES, check_same, copy_of, differences, play, results_of, states, tasks_under_way

TABLES = ("d6-table", "classic-table")
JOBS = ("d6-hardware", "d6-software", "d6-academy", "classic-workshop")
RELEASED_TASKS = {
    "d6": {
        *("remove-part", "fit-part", "load-package", "repair-damage", "wipe-memory", "write-software"),
        *("debug-software", "learn", "study-pip", "exercises", "training", "attribute-training"),
    },
    "classic": {"fit", "remove", "mend", "cycle", "recharge", "reprogram", "wipe", "edit", "recalibrate", "transfer"},
}
each_table = pytest.mark.parametrize("name", TABLES)
exported = pytest.mark.parametrize("name", ["d6-table"])
backed_up = pytest.mark.parametrize("name", ["classic-table"])


def in_the_soak(*names):
    return [pytest.param(name, marks=pytest.mark.soak) for name in names]


def rules_of(name):
    return name.partition("-")[0]


@pytest.fixture(scope="module")
def server():
    # One app and one event loop for all, since each takes longer to start than most of these tests take.
    with Client(create_app(None)) as server:
        yield server


@pytest.fixture
def results(server, name, tmp_path):
    """The release's, for the sample of which a copy is now open."""
    if (backups := SAMPLES / f"{name}.droidbay.backups").exists():
        shutil.copytree(backups, tmp_path / backups.name)
    server.app.state.campaign = Campaign(copy_of(name, tmp_path))
    return results_of(name)


@pytest.fixture
def imported(server, name, tmp_path):
    """The release's results, for the sample whose export is now in a new campaign."""
    server.app.state.campaign = Campaign.create(tmp_path / "new.droidbay", rules_of(name))
    server.do("import", text=(SAMPLES / f"{name}.export.json").read_text(encoding="utf-8"))
    return results_of(name)


@contextmanager
def as_player(server, player):
    state = server.app.state
    state.sharing = Sharing(ADDRESS)
    try:
        server.join(next(link.url for link in state.sharing.links(state.campaign) if link.player == player))
        yield
    finally:
        state.sharing = None


def check_whole(server):
    report = server.read("check")
    assert report["ok"], report["faults"]


def check_history(server, results):
    back = states(results["start"], results["undo"])
    forth = [*back[::-1], *states(results["start"], results["redo_beyond"])[1:]]
    for kind, expected in (("undo", back), ("redo", forth)):
        for number, facts in enumerate(expected[1:], 1):
            server.do(kind)
            check_same(server.facts(), facts, f"After {kind} {number}")
        assert server.attempt({"action": {"kind": kind}}).json()["error"]["code"] == f"nothing_to_{kind}"


def check_secret_words(server, results):
    with as_player(server, results["players_view"]["player"]):
        shown = server.everything_shown()
    assert [secret for secret in results["secrets"] if secret in shown] == []


def check_hidden(server, results):
    view, whole = results["players_view"], server.facts()
    with as_player(server, view["player"]):
        seen = server.facts() | {"entries": [entry["id"] for entry in server.entries()]}
    assert seen["entries"] and seen["jobs"]
    assert {kind: found for kind, ids in view["hidden"].items() if (found := set(ids) & set(seen[kind]))} == {}
    for id in set(view["jobs_with_secret_times"]) & set(seen["jobs"]):
        assert seen["jobs"][id]["due"] != whole["jobs"][id]["due"]
    for id in view["characters_with_secret_bugs"]:
        assert seen["characters"][id]["bugs"] == {}
    check_secret_words(server, results)


@pytest.mark.parametrize("rules", RELEASED_TASKS)
def test_the_samples_hold_every_kind_of_task_of_the_release(rules):
    caught = {task for name in JOBS if rules_of(name) == rules for task in tasks_under_way(name)}
    assert caught == RELEASED_TASKS[rules]


def test_the_comparison_allows_a_new_field_but_not_another_skill():
    released = {"characters": {"char-1": {"cp": 1, "skills": {}}}}
    assert not list(differences({"characters": {"char-1": {"cp": 1, "skills": {}, "mood": "calm"}}}, released))
    assert list(differences({"characters": {"char-1": {"cp": 1, "skills": {"dodge": "3D"}}}}, released))
    assert list(differences({"characters": {"char-1": {"skills": {}}}}, released))


# Those in the soak have their jobs' steps checked in every run, by `test_format_2.py`.
@pytest.mark.parametrize(
    "name", ["d6-academy", *TABLES, *in_the_soak("d6-hardware", "d6-software", "classic-workshop")]
)
def test_a_campaign_opens_whole_and_plays_to_the_releases_results(server, results):
    check_whole(server)
    play(server, results["start"], results["play"])
    check_whole(server)


# The samples of jobs have 300 commands between them, each undone and redone.
@pytest.mark.parametrize("name", ["d6-table", *in_the_soak("classic-table", *JOBS)])
def test_a_campaign_undoes_and_redoes_to_the_releases_results(server, results):
    check_history(server, results)


@exported
def test_an_export_imports_and_plays_to_the_same_results(server, imported):
    check_whole(server)
    check_hidden(server, imported)
    play(server, imported["start"], imported["play"])


@pytest.mark.soak
@exported
def test_an_export_keeps_its_history(server, imported):
    check_history(server, imported)


@backed_up
def test_an_old_backup_restores_and_plays_on(server, results):
    assert results["backup"] in [backup["name"] for backup in server.read("backups")["backups"]]
    server.restore(results["backup"])
    check_whole(server)
    play(server, changed(results["start"], results["restored"]), results["play_restored"])


@each_table
def test_an_old_library_lists_its_models(server, results, tmp_path):
    shutil.copytree(SAMPLES / "library", tmp_path / "home" / "library")
    check_same(server.read("library")["models"], results["models"], "In the library")


@each_table
def test_a_player_sees_nothing_that_the_release_hid(server, results):
    check_hidden(server, results)
    for step in results["play"]:
        server.take(step)
    check_secret_words(server, results)


@each_table
def test_a_waiting_request_is_approved_on_the_terms_that_were_asked(server, results):
    for request in results["start"]["requests"]:
        server.do("approve", request=request)
    assert server.facts()["requests"] == {}


@each_table
def test_a_repeated_idempotency_key_gives_its_first_result(server, results):
    for step in results["keyed"]:
        with as_player(server, step["player"]) if step["player"] else nullcontext():
            result = server.take(step)
        gave = result | {"entries": [entry["id"] for entry in result["entries"]], "rolls": rolls_of(result)}
        check_same(gave, step["gave"], f"For the key {step['key']}")
    check_same(server.facts(), results["start"], "After the repeats")
