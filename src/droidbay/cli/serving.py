"""Running the web app, and the links to a shared campaign."""

import gc
import re
import sys
from typing import Annotated

from cyclopts import Parameter
from rich.text import Text

from droidbay.access.links import Links
from droidbay.app.views import Revoked, SharedLink
from droidbay.cli.terminal import Here, Terminal
from droidbay.refusals import Malformed


def serve(
    *,
    here: Here,
    host: str | None = None,
    port: Annotated[int | None, Parameter(metavar="N")] = None,
    no_browser: bool = False,
    share: bool = False,
    url: str | None = None,
) -> None:
    """Run the web app, on this machine only unless it is shared.

    Args:
        host: The address to listen on: 127.0.0.1, or with --share every address of this machine.
        port: Without it, 8866, or a free port if that one is taken. 0 picks a free one.
        no_browser: Don't open the browser.
        share: Open the campaign to the local network, with a link for the GM and for each player.
        url: With --share, the address of a proxy in front, for the links. Such as https://table.example.org.
    """
    from droidbay.web.server import listen

    if url and not (share and re.fullmatch(r"https?://[^/\s]+/?", url)):
        raise Malformed("--url goes with --share, and is a site's address with no path, such as https://example.org.")
    gc.enable()
    campaign = here.campaign() if share or here.has_campaign else None
    announce = (lambda links: _announce(here, links)) if share else None
    listen(
        campaign, host or ("0.0.0.0" if share else "127.0.0.1"), port, not no_browser, announce, url and url.rstrip("/")
    )


def _announce(here: Terminal, links: list[SharedLink]) -> None:
    import segno

    for link in links:
        here.out.print(Text.assemble("\n", (link.player or "GM", "bold"), f": {link.url}"), soft_wrap=True)
        segno.make(link.url).terminal(sys.stdout, compact=True)
    here.out.print("\nWhoever has a link is that person. The Table page shows them too, and can revoke one.")
    sys.stdout.flush()


def revoke(player: str | None = None, /, *, here: Here, all: bool = False) -> None:
    """Stop a link from working, at once. The Table page, or the next `serve --share`, shows its replacement.

    Args:
        player: A player's name, or GM.
        all: Everyone's.
    """
    if bool(player) == all:
        raise Malformed("Name one player, or GM, or give --all.")
    campaign = here.campaign()
    names = Links(campaign.path).revoke_named(campaign.read().world.players, player)
    here.show(Revoked(revoked=names), lambda: f"Revoked: {', '.join(names)}.")
