import pytest

from droidbay.dice.codes import DieCode, Pool
from droidbay.refusals import Malformed


def test_pips_carry():
    assert str(DieCode.parse("3D+2").plus(DieCode.parse("1D+2").pips)) == "5D+1"


def test_a_flat_bonus_does_not_carry():
    assert str(DieCode.parse("2D+2").pool.plus(3)) == "2D+5"
    assert Pool.parse("2D+5") != DieCode.parse("3D+2").pool


@pytest.mark.parametrize(("text", "pips"), [("4D", 12), ("3d+2", 11), (" 3 D + 1 ", 10), ("2d6+1", 7), ("0D+2", 2)])
def test_reading(text, pips):
    assert DieCode.parse(text).pips == pips


@pytest.mark.parametrize("text", ["4Q", "D", "4", "3D+3", "3D-1", "2D8", "99D", "-1D"])
def test_what_is_no_code_is_named_in_the_refusal(text):
    with pytest.raises(Malformed) as refusal:
        DieCode.parse(text)
    assert text in refusal.value.message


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
