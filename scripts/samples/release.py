"""The only imports from the checkout that writes the samples. They follow the release, not the present source."""

# Their order would otherwise depend on which of these modules the present source still has.
# ruff: noqa: I001

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from droidbay.campaign.database import FORMAT
from droidbay.campaign.file import Campaign
from droidbay.web.app import create_app
from droidbay.web.sharing import Sharing
from scripts.samples.client import ADDRESS, Client

__all__ = ["FORMAT", "Release"]


class Release(Client):
    """The release's server, with one campaign open at a time."""

    def __init__(self) -> None:
        super().__init__(create_app(None))

    def create(self, path: Path, rules: str) -> None:
        self.open(Campaign.create(path, rules).path)

    def open(self, path: Path) -> None:
        self.path, self.app.state.campaign = path, Campaign(path)

    @contextmanager
    def as_player(self, player: str) -> Iterator[None]:
        state = self.app.state
        state.sharing = Sharing(ADDRESS)
        self.join(next(link.url for link in state.sharing.links(state.campaign) if link.player == player))
        try:
            yield
        finally:
            state.sharing = None
