"""The article's prices, times and limits. Each printed table follows a formula in the code's pips."""

from dataclasses import dataclass
from fractions import Fraction

from droidbay.dice.codes import DieCode, Pool
from droidbay.engine.calendar import Unit
from droidbay.rules.d6.base_tables import ladder
from droidbay.rules.d6.sheets import Rate

BEST_HARDWARE = DieCode.of(5, 2)
LEAST_SOFTWARE, BEST_SOFTWARE = DieCode.of(1, 1), DieCode.of(12, 2)
BEST_LEARNED = DieCode.of(7)
QUICK_LEARNING = DieCode.of(4)
LOADING_HOURS = Pool(1)

# CP for a pip, for each die of the code that it starts from.
HARDWARE_CP, SOFTWARE_CP, TEACHING_CP, RESEARCH_CP = Fraction(5), Fraction(1, 2), Fraction(3), Fraction(4)
# Units of time for a quick pip and a slow one.
TEACHING_TIME, RESEARCH_TIME = (2, 4), (3, 6)


@dataclass(frozen=True)
class HardwareRow:
    """One row of the article's table of attribute hardware."""

    price: int | None
    level: int
    time: Pool
    unit: Unit
    availability: str | None


def hardware_row(code: DieCode) -> HardwareRow:
    """A factory part past the table is fitted like the table's best."""
    dice, pips = divmod(min(code, BEST_HARDWARE).pips, 3)
    unit: Unit = "hour" if dice < 2 else "day" if dice < 4 else "week"
    availability = (None, "2", "2", "3", "3,R", "4,X")[dice]
    return HardwareRow(_list_price(code) if dice else None, dice, Pool(1 + dice % 2, pips), unit, availability)


def _list_price(code: DieCode) -> int:
    return 150 * (code.pips - 2) * (code.pips + 3)


def software_price(code: DieCode) -> int:
    return _list_price(code) // 20


def software_availability(code: DieCode) -> str:
    return next(mark for below, mark in ((5, "2"), (7, "3"), (9, "3,R"), (11, "4,R"), (99, "4,X")) if code.dice < below)


def development_time(code: DieCode) -> tuple[Pool, Unit]:
    if code.dice < 2:
        return (Pool(1) if code <= LEAST_SOFTWARE else code.pool), "day"
    return (code.plus(-3).pool, "week") if code.dice < 7 else (code.plus(-18).pool, "month")


def at_rate(amount: int, rate: Rate) -> int:
    return {"half": (amount + 1) // 2, "full": amount, "double": 2 * amount}[rate]


def pip_cp(per_die: Fraction, start: DieCode, rate: Rate = "full") -> int:
    return at_rate(-(-per_die.numerator * start.dice // per_die.denominator), rate)


def cp_between(per_die: Fraction, start: DieCode, goal: DieCode, rate: Rate = "full", advanced: bool = False) -> int:
    return sum(pip_cp(per_die, code, rate) for code, _ in ladder(start, goal, advanced))
