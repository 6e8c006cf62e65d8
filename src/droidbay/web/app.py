"""The application: its routes, its guard, and one way of saying no."""

from collections import defaultdict
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from droidbay.app.campaign import Campaign
from droidbay.app.command_run import StaleQuote
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.storage import backups
from droidbay.validation import field_name, malformed
from droidbay.web import (
    action_routes,
    api,
    builder,
    character,
    classic,
    dialogs,
    files,
    live,
    manual,
    pages,
    planner,
    start,
    table,
    table_api,
)
from droidbay.web.access import admit
from droidbay.web.forms import LARGEST_REQUEST
from droidbay.web.guard import guard
from droidbay.web.rendering import render
from droidbay.web.sharing import Sharing

_STATUSES = {"unknown_name": 404, "forbidden": 403}
_LOST = ("damaged", "not_a_campaign", "no_campaign", "unreadable")


def create_app(campaign: Campaign | None, sharing: Sharing | None = None) -> FastAPI:
    app = FastAPI(
        title="Droidbay",
        version=version("droidbay"),
        description=api.__doc__ or "",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(admit)],
    )
    app.state.campaign, app.state.sharing = campaign, sharing
    app.state.memory, app.state.pulse, app.state.stopping = defaultdict(dict), live.Pulse(), lambda: False
    for module in (
        start,
        pages,
        builder,
        planner,
        character,
        classic,
        dialogs,
        action_routes,
        files,
        live,
        table,
        manual,
    ):
        app.include_router(module.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    # Last, because FastAPI takes a second to prepare these for the first request that gets as far as them.
    app.include_router(api.router)
    app.include_router(table_api.router)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_REQUEST)
    app.middleware("http")(guard)
    for error in (Refusal, ValidationError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _refuse)
    return app


def _as_refusal(error: Exception) -> tuple[Refusal, int]:
    if isinstance(error, HTTPException):
        words = "There is nothing at this address" if error.status_code == 404 else error.detail
        return Refusal(Code.NOT_FOUND if error.status_code == 404 else Code.BAD_REQUEST, f"{words}."), error.status_code
    if isinstance(error, RequestValidationError):
        error = malformed(error.errors(), lambda place: field_name(place[1:]))
    elif isinstance(error, ValidationError):
        error = malformed(error.errors())
    assert isinstance(error, Refusal)
    return error, 422 if isinstance(error, Malformed) else _STATUSES.get(error.code, 409)


def _refuse(request: Request, error: Exception) -> Response:
    refusal, status = _as_refusal(error)
    message = refusal.message.encode(errors="replace").decode()
    if request.url.path.startswith("/api/"):
        fresh = {"quote": refusal.offer.model_dump(mode="json")} if isinstance(refusal, StaleQuote) else {}
        return JSONResponse({"error": {"code": refusal.code, "message": message}, **fresh}, status)
    if "hx-request" in request.headers:
        response = render("parts/refusal.html", status, message=message)
        response.headers["HX-Trigger"] = "stale" if refusal.code == Code.STALE_QUOTE else "refused"
        return response
    if request.app.state.campaign is None and refusal.code == Code.NO_CAMPAIGN:
        return RedirectResponse("/start", 303)
    campaign, copies = request.app.state.campaign, []
    if campaign and refusal.code in _LOST and request.state.player is None:
        # The first trouble is the one to tell of.
        with suppress(Refusal):
            copies = backups.backups(campaign.path)
    return render("refused.html", status, message=message, copies=copies)
