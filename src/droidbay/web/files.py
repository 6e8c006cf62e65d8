"""The Library page, and turning a chosen file into text."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from droidbay.app import views
from droidbay.app.library import Library
from droidbay.storage import archive
from droidbay.web.current import Open
from droidbay.web.rendering import page

router = APIRouter()
SHOWN = 60


@router.get("/library")
def library(campaign: Open, words: str = "") -> Response:
    snapshot = campaign.read()
    found = Library(snapshot.ruleset).models(words)
    models = views.sheets(snapshot.world, found[:SHOWN])
    return page("library.html", campaign, snapshot, words=words, models=models, count=len(found))


@router.post("/text")
async def text_of(request: Request) -> Response:
    """A browser can't tell a file's encoding."""
    return PlainTextResponse(await run_in_threadpool(archive.decoded, await request.body()))
