import shutil

import pytest

from droidbay.app.campaign import Campaign
from tests.party import Party


class Bay(Party):
    """Unless a test says otherwise, the droid is Roger: medium, fourth degree, with scores of 10, 12, 8, 10 and 8."""

    def _design(self, parts, fields):
        return {"degree": 4, "scores": "10,10,10,10,10", "hit_points": 8, "starting_credits": 0, "part": parts} | fields

    def plan(self, *parts, **fields):
        return self.quote("classic.build", "Draft", **self._design(parts, fields))

    def sheet(self, *parts, **fields):
        return self.plan(*parts, **fields).characters[-1]

    def blockers(self, *parts, **fields):
        return [blocker.code for blocker in self.plan(*parts, **fields).blockers]

    def build(self, *parts, name="Roger", **fields):
        self.do("classic.build", name, **self._design(parts, fields))
        return self.show(name)

    def chance(self, kind, *positional, **fields):
        """In twentieths."""
        return round(20 * self.quote(kind, *positional, **fields).chance, 6)

    def parts(self, name="Roger"):
        return [item["name"] for item in self.show(name)["items"]]


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """2,000,000 credits, and a mechanic with Repair 18 and Computer 16. It is shared, so only ask it for quotes."""
    desk = Bay.new(tmp_path_factory.mktemp("desk") / "classic.droidbay", "classic")
    desk.do("award", credits=2_000_000)
    desk.do("classic.add", "Mechanic", scores="10,10,14,10,10,10", skill={"repair": 4, "computer": 2})
    return desk


@pytest.fixture
def bay(desk, tmp_path):
    """A copy to change."""
    return Bay(Campaign(shutil.copy(desk.campaign.path, tmp_path / "classic.droidbay")))
