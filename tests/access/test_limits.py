import pytest

from droidbay.web import sharing
from droidbay.web.forms import LARGEST_REQUEST

JSON = {"Content-Type": "application/json"}


def note_of(size):
    return b'{"text": "Hello."}'.ljust(size)


@pytest.fixture
def clock(monkeypatch, d6):
    """It stands still, and everyone has 40 requests in hand."""
    now = [0.0]
    monkeypatch.setattr(sharing, "monotonic", lambda: now[0])
    monkeypatch.setattr(sharing, "BURST", 40)
    d6.app.state.sharing.allowances.clear()
    return now


@pytest.mark.parametrize(("who", "most"), [("ann", 256 * 1024), ("gm", LARGEST_REQUEST)])
def test_a_request_past_the_size_is_refused(d6, who, most):
    seat = getattr(d6, who)
    answers = [seat.post("/api/actions/note", content=note_of(size), headers=JSON) for size in (most, most + 1)]
    assert [answer.status_code for answer in answers] == [200, 413]
    assert len(d6.log(kind="note")) == 1


def test_a_player_must_state_a_requests_length(d6):
    assert d6.ann.post("/api/actions/note", content=iter([note_of(20)]), headers=JSON).status_code == 413
    assert d6.ann.post("/api/actions/note", content=note_of(20), headers={"Content-Length": "a"}).status_code == 413


@pytest.mark.parametrize(("who", "usual"), [("ann", 200), ("stranger", 401)])
def test_requests_past_the_rate_are_refused_for_that_sender_only_and_for_a_while(d6, clock, who, usual):
    seat = getattr(d6, who)
    assert [seat.get("/api/revision").status_code for _ in range(41)] == [usual] * 40 + [429]
    assert seat.get("/").headers["Retry-After"] == "1"
    assert d6.bea.get("/api/revision").status_code == 200
    clock[0] += 1
    assert seat.get("/api/revision").status_code == usual


@pytest.mark.parametrize("path", ["/api/plan", "/api/reach", "/do/start-plan", "/api/actions"])
@pytest.mark.usefixtures("clock")
def test_whatever_may_start_a_search_counts_for_twenty(d6, path):
    assert [d6.ann.post(path).status_code for _ in range(3)] == [422, 422, 429]


def test_a_player_can_have_twenty_requests_waiting(d6):
    for credits in range(1, 21):
        d6.as_player("Ann").run(d6.command("transfer", credits, receiver="Arnold"))
    assert d6.ann.refused("transfer", 21, receiver="Arnold") == "too_many_requests"
    assert d6.bea.do("transfer", 21, receiver="Knone")["request"]
