import shutil

import pytest

from droidbay.app.campaign import Campaign
from tests.rules.d6.academy.school import School, assemble


@pytest.fixture(scope="session")
def school_file(tmp_path_factory):
    return assemble(tmp_path_factory.mktemp("school") / "school.droidbay")


@pytest.fixture
def school(school_file, tmp_path):
    """Musel with 100 CP and no subject, Danyul the scholar, Tavi who has the skill, and a droid."""
    return School(Campaign(shutil.copy(school_file, tmp_path / "school.droidbay")))
