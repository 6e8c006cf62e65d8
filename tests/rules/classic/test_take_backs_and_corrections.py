"""A take-back or a correction can't leave a droid that breaks the rules."""

import pytest

from droidbay.refusals import Refusal
from droidbay.rules.classic.sheets import Droid
from tests.party import Party

DONE = {"by": "Arnold", "dice": [1], "now": True}


@pytest.fixture
def bay(tmp_path):
    party = Party.new(tmp_path / "bay.droidbay", "classic")
    party.do("award", credits=50_000)
    party.do("classic.add", "Arnold", skill={"repair": 9})
    party.do("classic.build", "Rex", degree=4, scores="16,10,10,10,10", skill={"search": 4}, part=["reactor"])
    return party


def rex(party):
    return party.campaign.read().world.character("Rex", Droid)


def refused(party, *args, **fields):
    with pytest.raises(Refusal) as caught:
        party.do(*args, **fields)
    return caught.value


@pytest.mark.parametrize("part", ["second battery", "medium shield generator"])
def test_taking_back_a_fitting_takes_its_charge_and_shield_points(bay, part):
    bay.do("take-back", bay.do("classic.fit", "Rex", part, **DONE).job)
    assert (rex(bay).charge, rex(bay).shield) == (100 * 3600, 0)


def test_a_removal_stands_once_the_part_no_longer_suits_the_droid(bay):
    bay.do("classic.fit", "Rex", "medium shield generator", **DONE)
    job = bay.do("classic.remove", "Rex", "medium shield generator", **DONE).job
    bay.do("classic.set", "Rex", {"size": "large"})
    assert "up to medium size" in refused(bay, "take-back", job).message


def test_reprogramming_stands_once_its_points_are_placed_elsewhere(bay):
    job = bay.do("classic.reprogram", "Rex", {"search": 0}, willing=True, **DONE).job
    bay.do("classic.set", "Rex", {"listen": 4})
    assert "8 skill points" in refused(bay, "take-back", job).message


def test_a_droid_keeps_its_size_while_a_part_is_fitted(bay):
    bay.do("classic.fit", "Rex", "medium shield generator", by="Arnold")
    assert refused(bay, "classic.set", "Rex", {"size": "large"}).code == "under_way"
    bay.do("classic.set", "Rex", {"hp": 1, "listen": 0})
    assert rex(bay).hp == 1


def test_a_droid_keeps_its_skills_while_it_is_reprogrammed(bay):
    bay.do("classic.reprogram", "Rex", {"search": 0, "listen": 4}, by="Arnold", willing=True, dice=[1])
    assert refused(bay, "classic.set", "Rex", {"search": 0, "sneak": 4}).code == "under_way"


def test_a_wreck_with_a_shield_and_no_reactor_is_brought_back_only_by_a_waiver(bay):
    bay.do("classic.fit", "Rex", "medium shield generator", **DONE)
    bay.do("classic.damage", "Rex", "99")
    bay.do("classic.remove", "Rex", "reactor", **DONE)
    assert refused(bay, "classic.set", "Rex", {"hp": 1}).code == "needs"
    bay.do("classic.set", "Rex", {"hp": 1}, waive=["needs"])
    assert rex(bay).hp == 1
