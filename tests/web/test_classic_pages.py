import re

from droidbay.web.classic import pages


def do(client, kind, **fields):
    response = client.post(f"/api/actions/{kind}", json=fields)
    assert response.is_success, response.text
    return response.json()


def repairer(client, id):
    return next(iter(re.findall(r"Half an hour by (.+?),", client.get(f"/characters/{id}").text)), None)


def test_a_build_that_its_starting_credits_cant_pay_for_shows_and_keeps_the_roll(classic, monkeypatch):
    do(classic, "set-purse", credits=0)
    design = {"name": "Rex", "degree": 2, "part": "heuristic processor", "starting_credits": ""}
    monkeypatch.setattr(pages, "_starting_credits", lambda: 1000)
    refused = classic.post("/builder/build", data=design)
    assert (refused.status_code, "came up 1,000" in refused.text) == (409, True)
    assert 'name="starting_credits" value="1000"' in refused.text
    monkeypatch.setattr(pages, "_starting_credits", lambda: 3000)
    assert not classic.post("/builder/build", data=design | {"starting_credits": "1000"}).is_success
    assert classic.post("/builder/build", data=design).is_success
    assert classic.get("/api/characters/Rex").json()["credits"] == 1000


def test_repair_now_takes_neither_a_foe_nor_anyone_busy(classic):
    """In the demo Dessa is at work on Roger, and Vigil, who is damaged, can repair itself."""
    do(classic, "classic.add", name="Foe", skill={"repair": 20}, npc=True)
    assert repairer(classic, "char-2") == "Vigil"
    do(classic, "classic.set", character="Vigil", values={"hp": 0})
    assert repairer(classic, "char-2") is None
    assert "by=Foe" not in classic.get("/characters/char-2").text
    do(classic, "cancel", job="job-3")
    assert repairer(classic, "char-2") == "Dessa Marr"


def test_a_spare_is_offered_by_its_id_to_the_droid_that_it_came_from(classic):
    do(classic, "cancel", job="job-3")
    (spare,) = classic.get("/api/campaign").json()["spares"]
    assert f"part={spare['id']}" in classic.get("/").text
    form = classic.get("/form/classic.fit", params={"part": spare["id"]}).text
    assert re.findall(r" selected>(.+?)<", form) == ["Roger", "The spare tracked drive"]
