import pytest

from droidbay.rules.d6.base_tables import bonus_dice, commanded
from tests.rules.d6.cast import rolls

NUMBERS = (3, 8, 13, 18, 25, 35)
COMMANDED = {
    1: (0, 0, 2, 10, 40, 1500),
    2: (0, 0, 4, 15, 60, 1500),
    3: (0, 2, 6, 25, 100, 1500),
    4: (0, 2, 10, 40, 150, 1500),
    5: (0, 4, 15, 60, 250, 1500),
    6: (2, 4, 25, 100, 400, 1500),
    7: (4, 10, 40, 150, 600, 1500),
    8: (4, 15, 60, 250, 1000, 1500),
    12: (4, 15, 60, 250, 1000, 1500),
}


@pytest.mark.parametrize(("dice", "row"), COMMANDED.items())
def test_workers_co_ordinated(dice, row):
    counts = [max(1, workers) for workers in row]
    assert [commanded(dice, number, NUMBERS) for number in NUMBERS] == counts
    assert [commanded(dice, number - 1, NUMBERS) for number in NUMBERS] == [1, *counts[:-1]]


def test_bonus_dice():
    steps = (2, 4, 6, 10, 15, 25, 40, 60, 100, 150, 250, 400, 600, 1000, 1500)
    assert [bonus_dice(workers) for workers in steps] == list(range(1, 16))
    assert [bonus_dice(workers - 1) for workers in steps] == list(range(15))


@pytest.mark.parametrize(("command", "pool"), [(12, "2D"), (13, "4D")])
def test_a_working_leader_rolls_1d_less(cast, command, pool):
    result = cast.do("roll", "Alix", "lifting", helpers=["Arnold", "Sara", "Vaurianne"], dice=[command, 9])
    assert [str(roll.pool) for roll in rolls(result)] == ["1D+1", pool]


def test_helpers_join_in_a_skill_that_only_the_roller_has(cast):
    cast.set("Arnold", "technical>machinery repair=4D")
    assert cast.quote("roll", "Arnold", "machinery repair", helpers=["Sara"]).steps[0].roll == "4D"
