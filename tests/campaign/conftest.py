import pytest

from tests.campaign.disk import quick_disk  # noqa: F401
from tests.game.workshop import staffed


@pytest.fixture
def shop(party):
    return staffed(party)
