"""The least and the most that a field of an action takes."""

import pytest
from pydantic import ValidationError

from tests.party import Party

MODIFIER, DIFFICULTY = (-99, 99), (1, 200)
LIMITS = {
    "set-purse credits": (0, None),
    "set-date day": (0, None),
    "set-date hour": (0, None),
    "transfer credits": (1, None),
    "settle difficulty": DIFFICULTY,
    "hardware difficulty": DIFFICULTY,
    "hardware price": (0, None),
    "roll extra_dice": (-20, 20),
    "roll bonus": MODIFIER,
    "study hours_a_day": (1, 10),
    "practise exercise_hours": (1, None),
    "log-study days": (1, None),
    "set-study points": (0, None),
    "set-study hours": (0, None),
    "classic.build degree": (1, 5),
    "classic.build hit_points": (1, None),
    "classic.add hit_points": (1, None),
    "classic.add hit_bonus": MODIFIER,
    "classic.add save": (1, None),
    "classic.check modifier": MODIFIER,
    "classic.check darkness": (0, 20),
    "classic.attack darkness": (0, 20),
    "classic.repair tries": (1, None),
    "classic.cycle hours": (1, 8),
    "classic.wipe minutes": (1, None),
}


def takes(name, value):
    kind, field = name.split()
    try:
        Party.command(kind, **{field: value})
    except ValidationError as error:
        return all(problem["loc"][0] != field for problem in error.errors())
    return True


@pytest.mark.parametrize("name", LIMITS)
def test_a_number_is_taken_up_to_its_limits_and_not_past_them(name):
    least, most = LIMITS[name]
    assert (takes(name, least - 1), takes(name, least)) == (False, True)
    assert most is None or (takes(name, most), takes(name, most + 1)) == (True, False)


@pytest.mark.parametrize("name", ["log-practice hours", "log-study hours_a_day"])
def test_part_of_an_hour_can_be_logged_but_not_none(name):
    assert (takes(name, 0), takes(name, 0.25)) == (False, True)
