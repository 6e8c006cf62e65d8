"""Every route and every action, as each kind of person. A new one fails here until its rule is stated."""

import pytest

from droidbay.access import rights
from droidbay.app.commands import KINDS
from droidbay.engine.actions.fields import input_fields
from droidbay.web import access
from tests.access.seats import routes_of


def _routes(gets, posts=""):
    return {*(("GET", path) for path in gets.split()), *(("POST", path) for path in posts.split())}


def _kinds(shared, classic):
    return {*shared.split(), *(f"classic.{kind}" for kind in classic.split())}


PLAYERS_KINDS = _kinds(
    """hardware software develop debug teach research build repair wipe study practise train log-study log-practice
    buy-materials enrol leave-university buy buy-part sell-part roll add-cp restart shut-down prioritize settle pause
    resume cancel start-plan drop-plan transfer note decline""",
    """build buy level-up fit remove equip drop stow sell damage reroute repair cycle diagnose recharge shut-down
    restart reprogram wipe edit-memory fix-glitch backup transfer call break-free check save initiative attack reload
    extinguish self-destruct jam counter-jam jam-receivers evade boost-signal translate""",
)
GMS_KINDS = _kinds(
    """add set set-study wait import buy-model add-npc keep-model drop-model award dismiss approve assign cast gm-note
    set-purse set-date reschedule set-rules set-location undo redo take-back""",
    "add set extend next-round",
)
USE_NOBODY = {
    *"""amount appendage attribute calling code difficulty drawing equipment erase gear goals implant item language like
    locomotion model order part pass_on pick professor request scores skill skills spare stat stats stock subject text
    their_skill using vs waive weapon write""".split(),  # noqa: SIM905
    # Somebody who is only given something, or left out.
    *("owner", "receiver", "without"),
    # The characters behind these are found through the job or the action's terms.
    *("backup", "job", "name"),
}
EVERYONES = _routes(
    """/ /academy /builder /characters/{id} /journal /planner /planner/risk/{id} /rules /rules/odds /table /live /news
    /join/{token} /static /form/{kind} /api/docs /api/openapi.json /api/academy /api/campaign /api/catalogue
    /api/characters/{name:path} /api/export /api/log /api/odds /api/revision /api/routes /api/rules
    /api/stock /api/tables""",
    "/builder/draft /builder/scores /quote/{kind} /do/{kind} /api/plan /api/reach /api/actions",
) | {("POST", f"/api/actions/{kind}") for kind in PLAYERS_KINDS}
GMS = _routes(
    "/library /api/library /api/links /api/backups /api/check",
    "/text /table/revoke /table/back-up /table/restore /api/links/revoke /api/backups /api/backups/restore",
) | {("POST", f"/api/actions/{kind}") for kind in GMS_KINDS}
NOBODYS = _routes("/start", "/start/demo /start/new /start/open /start/preview")
"""While the campaign is shared."""
WHO = {
    **dict.fromkeys(EVERYONES, ("gm", "ann", "bea")),
    **dict.fromkeys(GMS, ("gm",)),
    **dict.fromkeys(NOBODYS, ()),
}


def test_every_route_has_a_stated_rule(shared_app):
    assert set(routes_of(shared_app)) == WHO.keys()
    assert access.RULES.keys() <= {path for _, path in WHO} | {"/api/actions/KIND"}


def test_every_action_has_a_stated_right():
    assert KINDS.keys() == PLAYERS_KINDS | GMS_KINDS
    assert {kind for kind in KINDS if rights.gm_only(kind)} == GMS_KINDS
    assert rights.OWN | rights.ON_TRUST == PLAYERS_KINDS


def test_every_field_that_could_name_a_character_is_known_to_do_so_or_not():
    """One that `rights.NAMING` lacked would let a player use somebody else's character without asking."""
    typed = {
        s.name for kind in PLAYERS_KINDS for s in input_fields(KINDS[kind]) if s.shape in ("text", "list", "pairs")
    }
    assert typed - USE_NOBODY == set(rights.NAMING)


@pytest.mark.parametrize("who", ["gm", "ann", "bea", "stranger"])
@pytest.mark.parametrize("rules", ["d6", pytest.param("classic", marks=pytest.mark.soak)])
def test_each_route_lets_in_only_whom_it_should(share, rules, who):
    """The character in each address is Ann's."""
    table = share(rules)
    seat, wrong = getattr(table, who), []
    token = "unknown" if who == "stranger" else table.token(None if who == "gm" else who.title())
    blanks = {"id": table["Rex"].id, "name:path": "Rex", "kind": "note", "token": token}
    for method, path in routes_of(table.app):
        address = path + "/app.js" * (path == "/static")
        for blank, value in blanks.items():
            address = address.replace(f"{{{blank}}}", value)
        table.app.state.sharing.allowances.clear()
        # These spare the GM's own link, and leave the campaign as it is.
        query = {"player": "Nobody"} if "revoke" in path else {"dry_run": True} if "/actions" in path else {}
        query |= {"name": "Rex"} if path == "/api/export" else {}
        status = seat.request(method, address, params=query, data=query if "revoke" in path else None).status_code
        expected = {401} if who == "stranger" else {200, 303, 404, 409, 422} if who in WHO[method, path] else {403}
        wrong += [(method, path, status)] * (status not in expected)
    assert wrong == []


def test_the_gms_actions_are_refused_by_every_way_in(d6):
    for kind in sorted(GMS_KINDS):
        answers = (d6.ann.get(f"/form/{kind}"), d6.ann.post(f"/quote/{kind}"), d6.ann.post(f"/do/{kind}"))
        assert [answer.status_code for answer in answers] == [403] * 3, kind
    for options in ({}, {"dry_run": True}):
        assert d6.ann.post("/api/actions", json={"kind": "award", "cp": 5}, params=options).status_code == 403


def test_a_route_with_no_rule_is_closed_even_to_the_gm(d6, monkeypatch):
    monkeypatch.delitem(access.RULES, "/api/stock")
    assert d6.gm.get("/api/stock").status_code == 403


@pytest.mark.parametrize("method", ["GET", "HEAD", "OPTIONS", "DELETE"])
def test_a_stranger_can_not_tell_what_is_there(d6, method):
    paths = ("/", "/nowhere", "/static/app.js", "/static/", "/api/campaign/", "/join/", "/join/x/../../api/campaign")
    assert {d6.stranger.request(method, path).status_code for path in paths} == {401}
