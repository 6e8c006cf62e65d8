"""Listening, on loopback unless the campaign is shared, and opening the browser."""

import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from droidbay.app.campaign import Campaign
from droidbay.app.views import SharedLink
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.web.app import create_app
from droidbay.web.guard import is_loopback
from droidbay.web.sharing import Sharing, own_address

USUAL_PORT = 8866
GRACE_SECONDS = 2
"""How long requests have to finish once the server is told to stop."""


def _bind(host: str, port: int | None, shared: bool) -> socket.socket:
    if not shared and not is_loopback(host):
        raise Refusal(Code.NOT_LOOPBACK, f"Without links, Droidbay won't listen on {host}.", "Add --share.")
    if port is not None and not 0 <= port <= 65535:
        raise Malformed(f"{port} is not a port.", "Use 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise Refusal(
            Code.PORT, f"Port {port} on {host} can't be used: {error.strerror}.", "Try another --port."
        ) from error


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def listen(
    campaign: Campaign | None,
    host: str,
    port: int | None,
    browser: bool,
    announce: Callable[[list[SharedLink]], None] | None = None,
    url: str | None = None,
) -> None:
    """With `announce`, which is given the links, the campaign is shared. `url` is that of a proxy in front."""
    with _bind(host, port, shared=bool(announce)) as listener:
        # Connections inherit this. asyncio skips a socket from `create_server`, and an answer could then stall 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, everywhere = listener.getsockname()[1], host in ("0.0.0.0", "::")
        address = _address("127.0.0.1" if everywhere else host, port)
        sharing = Sharing(url or _address(own_address() if everywhere else host, port)) if announce else None
        app, opening = create_app(campaign, sharing), f"{address}/"
        # The access log stays off, since a link's address would be in it.
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, server_header=False))
        app.state.stopping = lambda: server.should_exit
        print(f"Droidbay is at {opening} (Ctrl+C stops it)", flush=True)
        if announce and sharing and campaign:
            announce(links := sharing.links(campaign))
            opening = address + links[0].url.removeprefix(sharing.address)
        if browser:
            threading.Thread(target=webbrowser.open, args=(opening,), daemon=True).start()
        _run_until_stopped(server, listener)


def _run_until_stopped(server: uvicorn.Server, listener: socket.socket) -> None:
    """A long search must not outlast Ctrl+C. A write that is cut off is one transaction, so it leaves no trace."""
    # The threads that answer requests inherit `daemon`, so the process does not wait for them.
    serving = threading.Thread(target=server.run, args=([listener],), daemon=True)
    with server.capture_signals():
        serving.start()
        while serving.is_alive() and not server.should_exit:
            serving.join(0.1)
        serving.join(GRACE_SECONDS)
