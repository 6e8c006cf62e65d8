import pytest

from tests.engine.workshop import staffed


@pytest.fixture
def shop(party):
    return staffed(party)
