"""A classic campaign with a mechanic, and short ways to build droids and read their sheets."""

import pytest

from droidbay.refusals import Refusal
from tests.party import Party

DEGREE_SCORES = {2: (-2, 2, 2, 0, 0), 3: (-2, 0, 0, -2, 2), 4: (0, 2, -2, 0, -2)}
"""From the article."""
SHIELDED = ("reactor", "medium shield generator")


class Bay(Party):
    def droid(self, name, *parts, degree=2, scores=(16, 10, 12, 10, 10), hp=20, **fields):
        """`scores` are as a medium droid's sheet is to show them."""
        rolled = ",".join(str(score - change) for score, change in zip(scores, DEGREE_SCORES[degree], strict=True))
        fields |= {"degree": degree, "scores": rolled, "part": parts, "hit_points": hp, "starting_credits": 0}
        self.act("build", name, **fields)

    def act(self, kind, *positional, dice=(), now=True, **fields):
        """Does it to the end, using every die given, and tells what happened."""
        result = self.do(f"classic.{kind}", *positional, dice=dice, now=now, **fields)
        assert not [warning for warning in result.warnings if "unused" in warning]
        return " ".join(entry.text for entry in result.entries)

    def offer(self, kind, *positional, **fields):
        return self.quote(f"classic.{kind}", *positional, **fields)

    def faces(self, kind, *positional, **fields):
        """How many of a d20's faces succeed, by the quote."""
        return pytest.approx(20 * self.offer(kind, *positional, **fields).chance)

    def refused(self, kind, *positional, **fields):
        before = self.records
        with pytest.raises(Refusal) as refusal:
            self.act(kind, *positional, **fields)
        assert self.records == before
        return refusal.value.code

    def set(self, name, /, **values):
        self.act("set", name, values)

    def wait(self, duration, **options):
        self.do("wait", duration, **options)

    def rounds(self, count):
        for _ in range(count):
            self.act("next-round")

    def take_the_field(self, **more):
        self.do("set-location", {"in_the_field": True, **more})

    def __getitem__(self, name):
        return next(one for one in self.records.values() if getattr(one, "name", None) == name)

    @property
    def world(self):
        return self.campaign.read().world

    @property
    def minutes(self):
        return (self.world.now - self.start) / 60

    @property
    def credits(self):
        return self.world.purse.credits
