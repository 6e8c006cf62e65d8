"""The tables that `tables` and the Rules page show, against the articles' and the rulebook's."""

import pytest

from droidbay.app.views import tables
from tests.party import Party
from tests.rules.d6.academy.test_tables import PRACTICE
from tests.rules.d6.test_teamwork import COMMANDED
from tests.rules.d6.workshop.test_tables import BUGS, HARDWARE, SOFTWARE

LEVELS = {3: "Very Easy", 8: "Easy", 13: "Moderate", 18: "Difficult", 25: "Very Difficult", 35: "Heroic"}
BANDS = ("1–5", "6–10", "11–15", "16–20", "21–30", "31+")
MARGINS = ("Below it", "0–5", "6–10", "11–15", "16–20", "21–25", "26 or more")
ROWS = {
    "Hardware": [
        (code, f"{price:,}" if price else "–", LEVELS[number], time, sold or "–")
        for code, price, number, time, sold in HARDWARE
    ],
    "Software": [(code, f"{price:,}", sold, time) for code, price, sold, time in SOFTWARE],
    "Bugs": [
        (row, f"{margins[0]}–{margins[1]}" if row < 11 else "21 or more", *needed, lost, debug)
        for row, (margins, needed, lost, debug) in enumerate(BUGS, 1)
    ],
    "Learning": [(f"{dice}D to {dice + 1}D", 3 * dice, 4 * dice) for dice in range(1, 7)],
    "Specialists": [("6D", 100, "Moderate"), ("10D", 400, "Very Difficult"), ("12D", "1,000", "Heroic")],
    "Teams": [(f"{dice}D", *COMMANDED[dice]) for dice in range(1, 9)],
    "Repairs": [
        ("Lightly damaged", "Easy", "15%"),
        ("Heavily damaged", "Difficult", "25%"),
        ("Severely damaged", "Very Difficult", "35%"),
        ("Nearly obliterated", "Heroic", "65%"),
    ],
    "Advice": list(zip(MARGINS, ("+1D", "+1D+1", "+1D+2", "+2D", "+2D+1", "+2D+2", "+3D"), strict=True)),
    "Practice": [
        (f"{dice}D", level, number, hours, hours // 2)
        for dice, level, number, _, hours in sorted([*PRACTICE, (11, "Heroic+12", 47, 47, 88)])
    ],
    "Study": [(f"{dice}D", dice, 20 * dice, 16 * dice, 10 * dice) for dice in range(1, 13)],
    "Training": [
        (
            f"{dice}D",
            f"{dice} CP, {days} days",
            f"{(dice + 1) // 2} CP, {days} days",
            f"{2 * dice} CP, {3 * days} days",
            f"{10 * dice} CP, {(2 if dice < 4 else 6) * 35} days",
        )
        for dice, days in enumerate([3] * 3 + [7] * 3 + [14] * 6, 1)
    ],
    "Difficulties": [(level, band, number) for (number, level), band in zip(LEVELS.items(), BANDS, strict=True)],
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    party = Party.new(tmp_path_factory.mktemp("tables") / "tables.droidbay")
    return {table.name: table for table in tables(party.campaign.read().world)}


@pytest.mark.parametrize("name", ROWS)
def test_a_table_shows_every_printed_row(shown, name):
    assert shown[name].rows == [list(map(str, row)) for row in ROWS[name]]


def test_levels_are_headed_by_their_initials(shown):
    assert shown["Teams"].headings[1:] == ["VE", "E", "M", "D", "VD", "H"]
