import pytest

from droidbay.app.campaign import Campaign
from droidbay.app.demo import play_demo
from droidbay.engine.records.base import Character


@pytest.fixture(scope="session")
def demos(tmp_path_factory):
    """The demo campaigns' worlds, by their rules."""
    worlds = {}
    for rules in ("d6", "classic"):
        campaign = Campaign.create(tmp_path_factory.mktemp("pdf") / "demo.droidbay", rules)
        play_demo(campaign)
        worlds[rules] = campaign.read().world
    return worlds


@pytest.fixture
def demo(demos):
    """Finds a demo character, with its world."""
    found = {one.name: (world, one) for world in demos.values() for one in world.all(Character)}
    return found.__getitem__
