import shutil

import pytest

from droidbay.app.campaign import Campaign
from tests.rules.d6.cast import Cast, assemble


@pytest.fixture(scope="session")
def cast_file(tmp_path_factory):
    return assemble(tmp_path_factory.mktemp("cast") / "cast.droidbay")


@pytest.fixture
def cast(cast_file, tmp_path):
    """The article's party, with 100,000 credits and 200 CP for R2rien."""
    return Cast(Campaign(shutil.copy(cast_file, tmp_path / "cast.droidbay")))
