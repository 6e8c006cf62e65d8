from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from droidbay.storage import backup_folder
from tests.cli.conftest import droidbay  # noqa: F401
from tests.web.conftest import app  # noqa: F401


@pytest.fixture(autouse=True)
def quick_disk():
    """Here every write is flushed and backed up, as in real use."""


class Clock:
    def __init__(self):
        self.now = datetime(2030, 6, 15, 12, tzinfo=UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still, so that no backup depends on how long a test takes."""
    clock = Clock()
    monkeypatch.setattr(backup_folder, "now", lambda: clock.now)
    return clock


@pytest.fixture
def path(party, monkeypatch):
    """A campaign with 123 credits. Its one backup, made after the first award, has 100."""
    for credits in (100, 20, 3):
        party.do("award", credits=credits)
    monkeypatch.setenv("DROIDBAY_CAMPAIGN", str(party.campaign.path))
    return party.campaign.path


@pytest.fixture
def client(request, party, path):
    served = request.getfixturevalue("app")
    served.state.campaign = party.campaign
    return TestClient(served, base_url="http://127.0.0.1:8866")
