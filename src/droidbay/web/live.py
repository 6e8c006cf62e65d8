"""Telling open pages that the campaign has changed, whichever program changed it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from droidbay.access.links import Links, mark
from droidbay.app.campaign import Campaign
from droidbay.app.views import Result
from droidbay.refusals import Refusal
from droidbay.storage.journal import Filter
from droidbay.web.current import Open
from droidbay.web.rendering import render

router = APIRouter()
BEAT, KEEP_ALIVE, LATEST = 0.3, 15, 4


async def _stamp(campaign: Campaign) -> str:
    return f"{mark(campaign.path)} {await run_in_threadpool(campaign.revision)}"


@dataclass
class Pulse:
    """One look at the file serves every open page."""

    stamp: str = ""
    looked: float = 0

    async def of(self, campaign: Campaign) -> str:
        if monotonic() - self.looked > BEAT:
            self.looked = monotonic()
            # While the file is locked or being restored, pages keep what they have.
            with suppress(Refusal):
                self.stamp = await _stamp(campaign)
        return self.stamp


async def _changes(request: Request, campaign: Campaign) -> AsyncIterator[str]:
    state, token = request.app.state, request.state.token
    told, at = await _stamp(campaign), monotonic()
    yield f"retry: 1000\ndata: {told}\n\n"
    while not state.stopping():
        await asyncio.sleep(BEAT)
        if (stamp := await state.pulse.of(state.campaign)) != told or monotonic() - at > KEEP_ALIVE:
            if token and not await run_in_threadpool(Links(campaign.path).holder, token):
                return
            told, at = stamp, monotonic()
            yield f"data: {told}\n\n" if told else ":\n\n"


@router.get("/live")
def live(request: Request, campaign: Open) -> Response:
    return StreamingResponse(
        _changes(request, campaign), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


@router.get("/news")
def news(campaign: Open, after: int) -> Response:
    """What has happened since a page was drawn."""
    if not (entries := [entry for entry in campaign.log(Filter(limit=LATEST)) if entry.id > after]):
        return Response(status_code=204)
    calendar = campaign.read().world.rules
    return render("parts/told.html", result=Result(entries=entries), calendar=calendar, is_news=True)
