"""The tables that `tables` and the Rules page show."""

import pytest

from droidbay.app.views import tables

LEVELS = range(1, 11)
CLASSES = {
    # Hit die, XP for level 2, to hit for each four levels, the saves' start and step, and the skill points.
    "soldier": (8, 2000, 4, lambda level: 15 - 2 * (level - 1) // 3, [1] * 10),
    "technician": (6, 1500, 2, lambda level: 15 - (level - 1) // 2, [3] + [2] * 9),
    "scout": (6, 1750, 3, lambda level: 14 - (level - 1) // 2, [2] * 10),
    "envoy": (4, 1250, 2, lambda level: 14 - level // 2, [3] + [2] * 9),
}


@pytest.fixture(scope="module")
def shown(desk):
    return {table.name: table for table in tables(desk.campaign.read().world)}


@pytest.mark.parametrize("name", CLASSES)
def test_a_stand_in_class_rises_evenly_and_its_xp_doubles_up_to_level_nine(shown, name):
    die, second, hit, save, points = CLASSES[name]
    xp = [0, *(second * 2**step for step in range(8)), second * 192]
    rows = [(n, f"{xp[n - 1]:,}", f"+{hit * n // 4}", save(n), points[n - 1]) for n in LEVELS]
    assert shown[f"Class: {name}"].rows == [list(map(str, row)) for row in rows]
    assert f"d{die} " in shown[f"Class: {name}"].note


def test_degrees(shown):
    assert [row[2:6] for row in shown["Degrees"].rows] == [
        ["+2 Int, -2 Str, -2 Cha", "15", "1", "10"],
        ["+2 Dex, +2 Int, -2 Str", "15", "1", "10"],
        ["+2 Cha, -2 Str, -2 Wis", "15", "1", "8"],
        ["+2 Dex, -2 Int, -2 Cha", "17", "2", "4"],
        ["+2 Str, -2 Wis, -2 Cha", "15", "1", "4"],
    ]


def test_fitting(shown):
    assert shown["Fitting"].rows == [
        ["Locomotion", "-8", "1 week"],
        ["Processor", "-4", "1 hour"],
        ["Appendage", "-4", "1 hour"],
        ["Accessory", "-2", "1 hour"],
        ["Mount", "-2", "10 minutes"],
        ["Bolt", "0", "1 round"],
    ]


def test_every_stock_model_comes_with_all_its_degrees_skill_points_placed(desk, shown):
    for name, degree, *_ in shown["Models"].rows:
        skills = desk.quote("classic.buy", name).characters[-1].skills
        assert sum(skills.values()) == {"1": 10, "2": 10, "3": 8, "4": 4, "5": 4}[degree], name
