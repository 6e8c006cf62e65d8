from fractions import Fraction
from itertools import product

import pytest

from droidbay.dice.codes import Pool
from droidbay.dice.odds import at_least, beats, mean, outcome_odds, roughly_beats
from tests.dice.reference import reaches, rolled

TREATMENTS = ["drop", "add", "complication"]


def close(value):
    return pytest.approx(float(value), abs=1e-11)


@pytest.mark.parametrize(("dice", "wild"), list(product(range(1, 16), TREATMENTS)))
def test_every_total_agrees_with_icepool(dice, wild):
    die = rolled(dice, 0, wild)
    for number in range(-1, 6 * dice + 20):
        assert float(at_least(Pool(dice), number, wild)) == close(reaches(die, number))
    assert float(mean(Pool(dice), wild)) == close(die.mean())


@pytest.mark.parametrize(("dice", "flat", "cp"), [*list(product([0, 1, 2, 5], [-4, 0, 5], [0, 1, 2])), (3, 1, 5)])
def test_flat_bonuses_and_cp_dice(dice, flat, cp):
    die = rolled(dice, flat, "drop", cp)
    for number in range(45):
        assert float(at_least(Pool(dice, flat), number, "drop", cp)) == close(reaches(die, number))


@pytest.mark.parametrize("wild", ["drop", "add"])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [((1, 0), (1, 0)), ((2, 7), (4, 0)), ((2, 5), (6, 0)), ((12, 0), (3, 2)), ((0, 2), (2, 0)), ((2, -3), (0, 4))],
)
def test_opposed_rolls(ours, theirs, wild):
    lead = rolled(*ours, wild) - rolled(*theirs, wild)
    for margin in (-21, -2, 0, 3):
        assert float(beats(Pool(*ours), Pool(*theirs), wild, margin)) == close(reaches(lead, margin))


@pytest.mark.parametrize("wild", ["drop", "add"])
@pytest.mark.parametrize(("ours", "theirs"), [((1, 0), (1, 2)), ((2, 7), (4, 0)), ((0, 2), (2, 1)), ((2, 0), (12, 2))])
def test_the_quick_opposed_odds(ours, theirs, wild):
    expected = reaches(rolled(*ours, wild) - rolled(*theirs, wild), 0)
    assert roughly_beats(ours[0], ours[1] - theirs[1], theirs[0], wild) == close(expected)


def test_an_opposed_roll_with_cp():
    assert float(beats(Pool(2, 5), Pool(6), cp=2)) == close(reaches(rolled(2, 5, "drop", 2) - rolled(6), 0))


def test_means():
    assert mean(Pool(3, 2)) == Fraction(25, 2)
    assert mean(Pool(1), "add") == Fraction(21, 5)
    assert float(mean(Pool(2, -4), "drop")) == close(rolled(2, -4).mean())


def test_outcomes_are_exact():
    def outcome(total):
        return "success" if total >= 13 else "failure" if 2 * total >= 13 else "ruined"

    odds = outcome_odds(lambda total: at_least(Pool(2, 5), total), outcome, range(14))
    assert odds == {"success": Fraction(4, 9), "failure": Fraction(7, 18), "ruined": Fraction(1, 6)}


def test_the_odds_are_exact_up_to_the_highest_difficulty():
    for number in range(1, 201):
        sixes, short = divmod(number - 1, 6)
        assert at_least(Pool(1), number, "add") == Fraction(6 - short, 6 ** (sixes + 1))
