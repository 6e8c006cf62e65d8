"""A search tells its page how it is getting on, and stops when the page has gone."""

import asyncio
from threading import Event

from droidbay.planner import planner
from droidbay.web.searches import progress_of

QUESTION = "name=R2&goals=astrogation=6D"


def test_a_link_gets_its_page_before_the_search(client):
    page = client.get(f"/planner?{QUESTION}", headers={"Accept": "text/html"}).text
    assert ('id="first-search"' in page, 'id="plan-1"' in page) == (True, False)


def test_a_search_is_followed_and_then_stopped(client, monkeypatch):
    started, ended = Event(), []

    def endless(ruleset, world, question, tell):
        for _ in range(2000):
            tell("Listing the routes")
            started.set()
            Event().wait(0.01)
        ended.append("by itself")

    async def visit():
        messages = asyncio.Queue()
        headers = [(b"host", b"127.0.0.1"), (b"x-search", b"7")]
        scope = {"type": "http", "method": "GET", "path": "/planner", "query_string": QUESTION.encode()}
        messages.put_nowait({"type": "http.request"})
        page = asyncio.create_task(client.app(scope | {"headers": headers}, messages.get, asyncio.Queue().put))
        await asyncio.to_thread(started.wait, 20)
        doing = await asyncio.to_thread(client.get, "/searches/7")
        messages.put_nowait({"type": "http.disconnect"})
        await page
        return doing.text

    monkeypatch.setattr(planner, "answer", endless)
    assert asyncio.run(visit()) == "Listing the routes"
    assert (ended, progress_of(None, "7")) == ([], "")
