"""No dice, the most dice, and the faces at each end of a die."""

from fractions import Fraction
from random import Random

import pytest

from droidbay.base import Malformed, Refusal
from droidbay.dice.codes import DieCode, Pool
from droidbay.dice.odds import at_least
from droidbay.dice.rolls import Call, aim
from droidbay.dice.sources import Dice


def test_a_time_of_no_dice_uses_no_typed_roll_but_a_check_does():
    dice = Dice(Random(1), ["9"])
    assert dice.answer(Call(label="Time", pool=Pool(0, 2), purpose="time")).total == 2
    assert dice.answer(Call(label="Check", pool=Pool(0, 2), wild="drop")).total == 9


def test_codes_go_up_to_30d():
    assert DieCode.parse("30D+2").pips == 92
    with pytest.raises(Malformed, match="31D"):
        DieCode.parse("31D")


@pytest.mark.parametrize(("text", "shown"), [("d8+1", "1d8+1"), ("2D6", "2d6"), ("1d2", "1d2"), ("7", "7")])
def test_an_amount_is_dice_or_a_number(text, shown):
    assert str(Pool.polyhedral(text)) == shown


@pytest.mark.parametrize("text", ["", "1d1", "2d"])
def test_what_is_no_amount(text):
    with pytest.raises(Malformed, match="not an amount"):
        Pool.polyhedral(text)


@pytest.mark.parametrize(("number", "highest"), [(-3, 1), (1, 1), (2, 2), (19, 19), (25, 19)])
def test_a_check_is_for_1_to_19_or_less_whatever_its_number(number, highest):
    assert aim(number, under=True) == f" for {highest} or less"


def test_a_typed_face_is_never_0():
    with pytest.raises(Refusal, match="1 to 6"):
        Dice(Random(1), ["0 3"]).answer(Call(label="Time", pool=Pool(2)))


def test_random_dice_show_every_face_and_no_other():
    dice = Dice(Random(1))
    for pool, sides in ((Pool(1), 6), (Pool(1, sides=4), 4)):
        assert {dice.answer(Call(label="Roll", pool=pool)).total for _ in range(99)} == set(range(1, sides + 1))


def test_the_odds_are_exact_up_to_the_highest_difficulty():
    for number in range(1, 201):
        sixes, short = divmod(number - 1, 6)
        assert at_least(Pool(1), number, "add") == Fraction(6 - short, 6 ** (sixes + 1))


def test_a_roll_can_be_typed_with_99_faces_and_no_more():
    call = Call(label="Roll", pool=Pool(1), wild="add")
    assert Dice(Random(1), ["6 " * 98 + "2"]).answer(call).total == 6 * 98 + 2
    with pytest.raises(Malformed, match="not a roll"):
        Dice(Random(1), ["6 " * 99 + "2"])


def test_a_time_roll_takes_no_cp():
    with pytest.raises(Refusal, match="can take no CP"):
        Dice(Random(1), ["4 cp 3"]).answer(Call(label="Time", pool=Pool(1), purpose="time"))


def test_only_one_die_with_nothing_added_is_shown_without_its_face():
    pools = [Pool.polyhedral(text) for text in ("1d20", "2d6", "1d6+1")] + [Pool(1)]
    assert [Dice(Random(1)).answer(Call(label="Roll", pool=pool)).plain for pool in pools] == [True] + [False] * 3
