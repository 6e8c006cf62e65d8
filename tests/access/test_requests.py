"""What becomes a request, and how one ends."""

import re

import pytest

from droidbay.engine.records.base import PlayerRequest
from tests.app.exports import assert_restores

ASKS = {
    "it spends the party's purse": lambda table: table.purchase("Arnold"),
    "it involves Knone": lambda table: table.job("Rex", "Knone") | {"payer": "Arnold"},
    "it involves Bolt": lambda table: table.roll("Bolt"),
    "the dice are typed in": lambda table: table.roll("Rex") | {"options": {"roll": "7"}},
}


def without_requests(table):
    return {id: record for id, record in table.records.items() if not isinstance(record, PlayerRequest)}


@pytest.mark.parametrize("reason", ASKS)
def test_it_waits_for_the_gm_and_is_then_done(table, reason):
    before, asked = table.records, ASKS[reason](table)
    id = table.ann.do(**asked)["request"]
    assert without_requests(table) == before
    assert [(each["id"], each["player"], each["reasons"]) for each in table.gm.overview["requests"]] == [
        (id, "Ann", [reason])
    ]
    assert table.ann.refused("approve", id) == "forbidden"
    assert table.gm.post("/do/approve", data={"request": id}).status_code == 200
    assert [entry["kind"] for entry in table.ann.entries if entry["kind"] == asked["kind"]]
    assert not table.gm.overview["requests"]
    assert table.gm.refused("approve", id) == "unknown_name"


@pytest.mark.parametrize("reason", ASKS)
def test_a_trusted_table_does_not_ask(table, reason):
    table.gm.do("set-rules", {"trust_players": True})
    asked = ASKS[reason](table)
    result = table.ann.do(**asked)
    assert (result["request"], result["entries"][0]["kind"]) == (None, asked["kind"])


def test_a_request_is_not_told_as_done(d6):
    [entry] = d6.ann.do("buy", "R2", name="Zed")["entries"]
    [request] = d6.gm.overview["requests"]
    assert request["title"].startswith("If approved: Zed")
    assert entry["text"] == f"Ann asks the GM, since it spends the party's purse. {request['title']}"
    assert "does not happen: Zed" in d6.gm.do("decline")["entries"][0]["text"]


def test_a_specialization_for_the_work_is_the_gms_call(d6):
    d6.do("set", "Arnold", {"droid programming: astromech": "8D"})
    asked = d6.ann.quote(**d6.job("Rex", "Arnold"), payer="Arnold", using="droid programming: astromech")
    assert asked["needs_gm"] == ["the use of a specialization is the GM's call"]


def test_only_the_gm_gets_a_droid_free_as_an_npc(classic):
    assert classic.ann.refused("classic.buy", "Pathfinder", npc=True) == "forbidden"


def test_taking_anyone_elses_credits_is_asked_for(table):
    assert table.ann.quote("transfer", 5, receiver="Arnold")["needs_gm"] == ["it spends the party's purse"]
    assert table.ann.quote("transfer", 5, giver="Knone")["needs_gm"] == ["it involves Knone"]
    assert table.ann.quote(**table.purchase("Arnold"), payer="Knone")["needs_gm"] == ["it involves Knone"]


def test_approval_uses_the_dice_that_were_typed(table):
    table.ann.do(**table.roll("Rex"), options={"roll": "7"})
    [roll] = [roll for entry in table.gm.do("approve")["entries"] for roll in entry["rolls"]]
    assert (roll["total"], roll["typed"]) == (7, True)


@pytest.mark.parametrize("who", ["gm", "ann"])
def test_the_gm_declines_and_its_maker_withdraws(table, who):
    before = table.records
    id = table.ann.do(**table.purchase("Arnold"))["request"]
    assert table.ann.refused(**table.purchase("Arnold")) == "asked_already"
    assert table.bea.refused("decline", id) == "forbidden"
    getattr(table, who).do("decline", id)
    assert table.records == before


def test_naming_no_request_never_drops_somebody_elses(d6):
    others = d6.bea.do("transfer", 5, receiver="Knone")["request"]
    d6.ann.do("transfer", 5, receiver="Arnold")
    assert d6.ann.refused("decline") == "forbidden"
    d6.do("cast", "Knone", "hidden")
    d6.ann.do("decline")
    assert [id for id in d6.records if id.startswith("request")] == [others]


def test_one_undo_takes_an_approval_back_to_the_request(table, tmp_path):
    table.ann.do(**table.job("Rex", "Knone"))
    waiting = table.records
    assert_restores(table, tmp_path / "copy.droidbay")
    table.gm.do("approve")
    table.gm.do("undo")
    assert table.records == waiting


def test_what_the_rules_refuse_is_not_asked_for(table):
    table.do("set-purse", 0)
    assert table.ann.refused(**table.purchase("Arnold")) == "credits"


def test_a_request_that_can_no_longer_be_done_stays_to_be_declined(table):
    table.ann.do(**table.roll("Bolt"))
    table.do("dismiss", "Bolt")
    assert [(each["quote"], each["changed"]) for each in table.gm.overview["requests"]] == [(None, True)]
    assert table.gm.get("/").status_code == table.ann.get("/").status_code == 200
    assert table.gm.refused("approve") == "unknown_name"
    table.gm.do("decline")


def test_a_request_whose_price_has_changed_is_approved_only_anyway(d6):
    d6.ann.do(**d6.job("Rex", "Arnold"))
    d6.do("set-location", {"software_factor": 2})
    assert d6.gm.refused("approve") == "stale_quote"
    assert d6.gm.do("approve", anyway=True)["job"]


@pytest.mark.parametrize("fields", [{"giver": "Arnold"}, {"receiver": "Arnold"}], ids=["a deed", "a request"])
def test_a_double_tap_acts_once(table, fields):
    first = table.ann.do("transfer", 5, key="tap", **fields)
    after = table.records, table.campaign.revision()
    assert table.ann.do("transfer", 5, key="tap", **fields) == first
    assert table.ann.refused("transfer", 6, key="tap", **fields) == "key_reused"
    assert (table.records, table.campaign.revision()) == after


def test_a_double_tap_on_approve_answers_one_request(table):
    for credits in (5, 6):
        table.ann.do("transfer", credits, receiver="Arnold")
    for _ in range(2):
        assert table.gm.post("/do/approve", headers={"X-Nonce": "page"}).status_code == 200
    assert len(table.gm.overview["requests"]) == 1


def test_one_persons_key_does_not_fetch_anothers_result(d6):
    results = [seat.do("note", "Hello.", key="tap") for seat in (d6.gm, d6.ann, d6.bea)]
    assert [result["entries"][0]["actor"] for result in results] == ["GM", "Ann", "Bea"]


@pytest.mark.parametrize("who", ["gm", "ann"])
def test_a_stale_quote_is_refused_with_the_new_one(table, who):
    seat, job = getattr(table, who), table.job("Rex", "Arnold") | {"payer": "Arnold"}
    old = seat.quote(**job)
    table.do("set-rules", {"hours_per_day": 10})
    before, answer = table.records, seat.act(**job, options={"digest": old["digest"]}).json()
    assert (answer["error"]["code"], table.records) == ("stale_quote", before)
    assert answer["quote"]["days"] != old["days"]
    assert seat.do(**job, options={"digest": answer["quote"]["digest"]})["job"]


def test_a_page_is_told_that_its_quote_is_stale(table):
    form = table.job("Rex", "Arnold")
    kind = form.pop("kind")
    digest = re.search(r'name="_digest" value="(\w+)"', table.ann.post(f"/quote/{kind}", data=form).text)[1]
    table.do("set-rules", {"hours_per_day": 10})
    answer = table.ann.post(f"/do/{kind}", data=form | {"_digest": digest}, headers={"HX-Request": "true"})
    assert (answer.status_code, answer.headers["HX-Trigger"]) == (409, "stale")
