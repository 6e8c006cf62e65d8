"""The printed tables, row by row, as the quotes and rolls give them."""

import pytest

from droidbay.dice.codes import DieCode
from droidbay.rules.d6.workshop import tables
from droidbay.rules.d6.workshop.building import build_or_buy

VE, E, M, D, VD, H = 3, 8, 13, 18, 25, 35
HARDWARE = [
    ("0D", None, VE, "1D hours", None),
    ("0D+1", None, VE, "1D+1 hours", None),
    ("0D+2", None, VE, "1D+2 hours", None),
    ("1D", 900, E, "2D hours", "2"),
    ("1D+1", 2100, E, "2D+1 hours", "2"),
    ("1D+2", 3600, E, "2D+2 hours", "2"),
    ("2D", 5400, M, "1D days", "2"),
    ("2D+1", 7500, M, "1D+1 days", "2"),
    ("2D+2", 9900, M, "1D+2 days", "2"),
    ("3D", 12600, D, "2D days", "3"),
    ("3D+1", 15600, D, "2D+1 days", "3"),
    ("3D+2", 18900, D, "2D+2 days", "3"),
    ("4D", 22500, VD, "1D weeks", "3,R"),
    ("4D+1", 26400, VD, "1D+1 weeks", "3,R"),
    ("4D+2", 30600, VD, "1D+2 weeks", "3,R"),
    ("5D", 35100, H, "2D weeks", "4,X"),
    ("5D+1", 39900, H, "2D+1 weeks", "4,X"),
    ("5D+2", 45000, H, "2D+2 weeks", "4,X"),
]
# The package's price and availability, then the time to write it.
SOFTWARE = [
    ("1D+1", 105, "2", "1D days"),
    ("1D+2", 180, "2", "1D+2 days"),
    ("2D", 270, "2", "1D weeks"),
    ("2D+1", 375, "2", "1D+1 weeks"),
    ("2D+2", 495, "2", "1D+2 weeks"),
    ("3D", 630, "2", "2D weeks"),
    ("3D+1", 780, "2", "2D+1 weeks"),
    ("3D+2", 945, "2", "2D+2 weeks"),
    ("4D", 1125, "2", "3D weeks"),
    ("4D+1", 1320, "2", "3D+1 weeks"),
    ("4D+2", 1530, "2", "3D+2 weeks"),
    ("5D", 1755, "3", "4D weeks"),
    ("5D+1", 1995, "3", "4D+1 weeks"),
    ("5D+2", 2250, "3", "4D+2 weeks"),
    ("6D", 2520, "3", "5D weeks"),
    ("6D+1", 2805, "3", "5D+1 weeks"),
    ("6D+2", 3105, "3", "5D+2 weeks"),
    ("7D", 3420, "3,R", "1D months"),
    ("7D+1", 3750, "3,R", "1D+1 months"),
    ("7D+2", 4095, "3,R", "1D+2 months"),
    ("8D", 4455, "3,R", "2D months"),
    ("8D+1", 4830, "3,R", "2D+1 months"),
    ("8D+2", 5220, "3,R", "2D+2 months"),
    ("9D", 5625, "4,R", "3D months"),
    ("9D+1", 6045, "4,R", "3D+1 months"),
    ("9D+2", 6480, "4,R", "3D+2 months"),
    ("10D", 6930, "4,R", "4D months"),
    ("10D+1", 7395, "4,R", "4D+1 months"),
    ("10D+2", 7875, "4,R", "4D+2 months"),
    ("11D", 8370, "4,X", "5D months"),
    ("11D+1", 8880, "4,X", "5D+1 months"),
    ("11D+2", 9405, "4,X", "5D+2 months"),
    ("12D", 9945, "4,X", "6D months"),
    ("12D+1", 10500, "4,X", "6D+1 months"),
    ("12D+2", 11070, "4,X", "6D+2 months"),
]
# The GM's margins, the die needed from Very Easy to Heroic, the pips lost, and Debug.
BUGS = [
    ((1, 2), [1, 2, 3, 4, 5, 6], 0, 0.5),
    ((3, 4), [1, 2, 3, 4, 5, 6], 1, 1.0),
    ((5, 6), [2, 3, 4, 5, 6, 6], 1, 1.5),
    ((7, 8), [2, 3, 4, 5, 6, 6], 2, 2.0),
    ((9, 10), [3, 4, 5, 6, 6, 6], 2, 2.5),
    ((11, 12), [3, 4, 5, 6, 6, 6], 3, 3.0),
    ((13, 14), [4, 5, 6, 6, 6, 6], 3, 3.5),
    ((15, 16), [4, 5, 6, 6, 6, 6], 4, 4.0),
    ((17, 18), [5, 6, 6, 6, 6, 6], 4, 4.5),
    ((19, 20), [5, 6, 6, 6, 6, 6], 5, 5.0),
    ((21, 60), [6, 6, 6, 6, 6, 6], 5, 5.5),
]


@pytest.mark.parametrize(("code", "price", "number", "time", "availability"), HARDWARE)
def test_hardware(cast, code, price, number, time, availability):
    row = tables.hardware_row(DieCode.parse(code))
    assert (row.price, row.availability) == (price, availability)
    # Taking out a part 1D better is the same work as putting this one in.
    cast.set("R2rien", f"dexterity={int(code[0]) + 1}{code[1:]}")
    quote = cast.ask("hardware", "dexterity", code if price else "2D")
    for step in quote.steps if price else quote.steps[:1]:
        assert (int(step.against.split()[0]), step.rolls[0]) == (number, f"Time ({time})")
    assert quote.credits == (price or 5400)


@pytest.mark.parametrize(("code", "price", "availability", "time"), SOFTWARE)
def test_software(cast, code, price, availability, time):
    assert cast.ask("software", "dodge", code).credits == price
    assert tables.software_availability(DieCode.parse(code)) == availability
    assert cast.ask("develop", "dodge", code).steps[0].rolls[0] == f"Time ({time})"


@pytest.mark.parametrize(("margins", "needed", "lost", "debug"), BUGS)
def test_bugs(cast, margins, needed, lost, debug):
    for skill, margin in zip(("dodge", "blaster"), margins, strict=True):
        cast.work("develop", skill, "4D", dice=[3, 10 + margin, 10])
        sheet = cast.r2
        assert sheet["skills"][skill] == ["4D", "3D+2", "3D+1", "3D", "2D+2", "2D+1"][lost]
        assert (list(sheet["bugs"][skill]["die_needed"].values()), sheet["bugs"][skill]["debug"]) == (needed, debug)
    assert cast.ask("debug", "dodge").days == 3 * debug * 5


@pytest.mark.parametrize("gm", [9, 10])
def test_no_bugs_when_the_player_ties_or_wins(cast, gm):
    cast.work("develop", "dodge", "4D", dice=[3, gm, 10])
    assert (cast.r2["skills"]["dodge"], cast.r2["bugs"]) == ("4D", {})


@pytest.mark.parametrize(("grade", "fee"), [("6D", 100), ("10D", 400), ("12D", 1000)])
def test_specialists_fees(cast, grade, fee):
    assert cast.ask("teach", "dodge", "2D", specialist=grade).credits == 6 * fee


@pytest.mark.parametrize(
    ("stock", "build", "buy"),
    # The article's 20,350 for the 3PO prices its Knowledge at 2D.
    [("R2", 21_295, 4525), ("9G", 7525, 6700), ("K4", 27_100, 7500), ("3PO", 27_550, 3000)],
)
def test_build_or_buy(cast, stock, build, buy):
    row = next(row for row in build_or_buy(cast.campaign.read().world) if row.stock == stock)
    assert (row.build, row.buy) == (build, buy)
    assert cast.quote("build", "Copy", like=stock, frame=1000, by="Arnold").credits == build
    cast.do("buy", stock, name="New")
    assert (cast.spent, cast.show("New")["cost"]) == (buy, buy)


def test_the_printed_3po_price_has_knowledge_at_2d(cast):
    assert cast.quote("build", "Copy", {"knowledge": "2D"}, like="3PO", by="Arnold").credits == 20_350
