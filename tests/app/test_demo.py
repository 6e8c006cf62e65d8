from droidbay.app.demo import play_demo
from tests.engine.workshop import jobs
from tests.party import Party


def test_the_demo_has_a_party_and_jobs_under_way(party):
    play_demo(party.campaign)
    assert {one["kind"] for one in party.show()["characters"]} == {"droid", "organic"}
    assert jobs(party) == ["running"] * 3
    party.do("wait", "2 months")
    assert jobs(party) == []


def test_the_demo_has_a_student(party):
    play_demo(party.campaign)
    assert "study" in jobs(party, "kind")
    party.do("wait", "2 months")
    assert party.show("Issa Venn")["skills"]["scholar: droid programming"] == "5D"


def test_the_demo_is_the_same_each_time(party, tmp_path):
    other = Party.new(tmp_path / "other.droidbay")
    play_demo(party.campaign)
    play_demo(other.campaign)
    assert (party.records, party.log(limit=1000)) == (other.records, other.log(limit=1000))
