import shutil

import pytest

from droidbay.app.campaign import Campaign
from tests.rules.classic.play.bay import Bay


@pytest.fixture(scope="session")
def bay_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("bay") / "bay.droidbay"
    bay = Bay.new(path, "classic")
    bay.do("award", credits=500_000)
    bay.act("add", "Mech", scores="10,10,14,10,10,10", skill={"repair": 4, "computer": 2}, hit_points=30)
    bay.act("equip", "Mech", "parts kit")
    bay.droid("Unit", skill={"repair": 4, "computer": 2})
    return path


@pytest.fixture
def bay(bay_file, tmp_path):
    """Mech has Repair 18, Computer 16 and a parts kit. Unit has 20 hit points, Repair 16 and Computer 14."""
    bay = Bay(Campaign(shutil.copy(bay_file, tmp_path / "bay.droidbay")))
    bay.start = bay.world.now
    return bay
