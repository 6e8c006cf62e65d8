"""How a roll and its aim are shown."""

from random import Random

import pytest

from droidbay.dice.codes import Pool
from droidbay.dice.rolls import Call, aim
from droidbay.dice.sources import Dice


@pytest.mark.parametrize(("number", "highest"), [(-3, 1), (1, 1), (2, 2), (19, 19), (25, 19)])
def test_a_check_is_for_1_to_19_or_less_whatever_its_number(number, highest):
    assert aim(number, under=True) == f" for {highest} or less"


def test_only_one_die_with_nothing_added_is_shown_without_its_face():
    pools = [Pool.polyhedral(text) for text in ("1d20", "2d6", "1d6+1")] + [Pool(1)]
    assert [Dice(Random(1)).answer(Call(label="Roll", pool=pool)).plain for pool in pools] == [True] + [False] * 3
