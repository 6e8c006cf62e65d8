import pytest
from fastapi.testclient import TestClient

from droidbay.app.campaign import Campaign
from droidbay.app.demo import play_demo
from droidbay.web.app import create_app


@pytest.fixture(scope="session")
def app():
    return create_app(None)


@pytest.fixture
def client(app, party):
    """A server with the demo open."""
    play_demo(party.campaign)
    app.state.campaign = party.campaign
    return TestClient(app, base_url="http://127.0.0.1:8866")


@pytest.fixture
def classic(tmp_path):
    campaign = Campaign.create(tmp_path / "classic.droidbay", "classic")
    play_demo(campaign)
    return TestClient(create_app(campaign), base_url="http://127.0.0.1")
