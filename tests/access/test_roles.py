"""What a player does alone, and what only the GM does."""

import pytest

from tests.access.seats import add_organic


def test_a_player_sees_the_party_and_rolls_for_their_own(table):
    assert [one["name"] for one in table.ann.overview["characters"]] == ["Arnold", "Rex", "Knone", "Bolt"]
    result = table.ann.do(**table.roll("Rex"))
    assert result["request"] is None
    assert result["entries"][0]["rolls"]
    assert table.bea.entries[-1]["actor"] == "Ann"


def test_a_player_pays_for_and_settles_their_own_job(table):
    purse, credits = table.world.purse, table["Arnold"].credits
    job = table.ann.do(**table.job("Rex", "Arnold"), payer="Arnold")["job"]
    assert table["Arnold"].credits < credits
    table.gm.do("wait", options={"stop_for": "checks"})
    assert table.bea.quote("settle", job)["needs_gm"] == ["it involves Arnold"]
    assert table.ann.do("settle", job)["request"] is None
    assert (table.world.jobs, table.world.purse) == ([], purse)


def test_a_player_pauses_resumes_and_cancels_only_their_own_job(table):
    job = table.ann.do(**table.job("Rex", "Arnold"), payer="Arnold")["job"]
    for kind in ("pause", "resume", "cancel"):
        assert table.bea.quote(kind, job)["needs_gm"]
        assert table.ann.do(kind, job)["request"] is None
    assert not table.world.jobs


def test_a_player_plans(table):
    goal = {"goals": {"dodge": "3D"}} if table.rules == "d6" else {"part": ["comlink"]}
    assert table.ann.post("/api/plan", json={"name": "Rex", "no_risk": True, **goal}).json()["plans"]
    assert table.ann.do("start-plan", "Rex", best="time", **goal)["request"]
    assert table.gm.do("approve")["job"]


def test_a_player_can_give_credits_away(table):
    for receiver in ("Knone", None):
        assert table.ann.do("transfer", 5, giver="Arnold", receiver=receiver)["request"] is None


def test_a_droid_that_a_player_buys_is_theirs(d6):
    d6.ann.do("buy", "R2", name="Zed", payer="Arnold")
    d6.bea.do("buy", "R2", name="Pip")
    d6.gm.do("approve")
    assert (d6["Zed"].played_by, d6["Pip"].played_by) == ("Ann", "Bea")


def test_a_droid_that_a_player_builds_is_theirs(table):
    if table.rules == "d6":
        table.ann.do("build", "Zed", stats={"dexterity": "1D"}, by="Arnold")
    else:
        table.ann.do("classic.build", "Zed", degree=2)
    table.gm.do("approve")
    assert table["Zed"].played_by == "Ann"


def test_a_droid_whose_build_had_to_queue_is_the_players_too(d6):
    first = d6.ann.do("develop", "Rex", "dodge", "3D", by="Arnold")["job"]
    d6.ann.do("build", "Zed", stats={"dexterity": "1D"}, by="Arnold", payer="Arnold", queue=True)
    d6.gm.do("cancel", first)
    assert d6["Zed"].played_by == "Ann"


def test_a_character_goes_with_its_assignment(table):
    table.gm.do("assign", "Rex", "bea")
    assert table.ann.do(**table.roll("Rex"))["request"]
    assert table.bea.do(**table.roll("Rex"))["request"] is None


def test_no_player_is_called_gm(d6):
    assert d6.gm.refused("assign", "Rex", "gm") == "name_taken"


def test_a_renamed_hero_stays_with_the_player_who_has_its_link(table):
    add_organic(table, "Cato")
    table.do("set" if table.rules == "d6" else "classic.set", "Cato", {"name": "Cato Vell"})
    assert table["Cato Vell"].played_by == "Cato"


@pytest.mark.parametrize("trusted", [False, True])
def test_some_things_are_the_gms_whatever_the_trust(table, trusted):
    table.do("set-rules", {"trust_players": trusted})
    before, job = table.records, table.job("Rex", "Arnold")
    refusals = [
        table.ann.refused("wait", "1d"),
        table.ann.refused(**job, options={"now": True}),
        table.ann.refused(**table.roll("Rex"), options={"seed": 0}),
        table.ann.refused("set" if table.rules == "d6" else "classic.set", "Rex", {"credits": "9"}),
        table.ann.refused("set-rules", {"hours_per_day": 10}),
        table.ann.refused("undo"),
        table.ann.refused(**job, price=0),
        table.ann.refused(**job, waive=["all"]),
        table.ann.refused("note", "Hush.", secret=True),
    ]
    assert set(refusals) == {"forbidden"}
    assert table.ann.post("/do/note", data={"text": "Hello.", "_now": "on"}).status_code == 403
    assert table.records == before


def test_the_gm_makes_a_time_roll_that_waits(d6):
    d6.ann.do(**d6.job("Rex", "Arnold"), payer="Arnold", options={"stop_for": "all"})
    assert d6.ann.refused("settle") == "forbidden"


def test_only_the_gm_exports_the_whole_campaign_or_the_library(table):
    for wanted in ({}, {"library": True}, {"library": True, "format": "text"}):
        assert table.ann.get("/api/export", params=wanted).status_code == 403
    assert table.ann.get("/api/export", params={"name": "Knone"}).status_code == 200


def test_a_job_that_was_free_when_queued_can_not_reach_the_purse_later(d6):
    d6.do("set-location", {"university_fee": 0})
    first = d6.ann.do("develop", "Rex", "dodge", "3D", by="Arnold")["job"]
    purse = d6.world.purse
    queued = d6.ann.do("study", "Arnold", "droid repair", "7D+1", university=True, queue=True)["job"]
    d6.do("set-location", {"university_fee": 2000})
    d6.ann.do("cancel", first)
    assert (d6.records[queued].status, d6.world.purse) == ("running", purse)


def test_another_players_backup_takes_a_request(classic):
    classic.do("classic.backup", "Bolt")
    asked = classic.ann.quote("classic.transfer", "Bolt", "Rex", by="Arnold", payer="Arnold")
    assert asked["needs_gm"] == ["it involves Bolt"]


def test_typed_points_are_not_spent_on_somebody_elses_roll(d6):
    first = d6.do("develop", "Rex", "dodge", "3D", by="Arnold").job
    d6.do("develop", "Bolt", "dodge", "3D", by=["Arnold", "Knone"], leader="Knone", queue=True)
    d6.ann.do("cancel", first, options={"roll": "fp"})
    assert d6["Knone"].force_points == 2
