import pytest

from tests.game.workshop import staffed


@pytest.fixture
def shop(party):
    return staffed(party)
