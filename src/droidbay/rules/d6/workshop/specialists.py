"""The three grades of specialist, and their fees where the party is."""

from dataclasses import dataclass, replace
from math import ceil

from droidbay.dice.codes import DieCode
from droidbay.engine.calendar import Calendar
from droidbay.engine.choices import Charge
from droidbay.engine.names import counted
from droidbay.rules.d6.checks import Check, Pace
from droidbay.rules.d6.difficulty import HEROIC, MODERATE, VERY_DIFFICULT
from droidbay.rules.d6.house_rules import D6Rules
from droidbay.rules.d6.location import Grade, Location
from droidbay.rules.d6.rolling import PACE_REASONS


@dataclass(frozen=True)
class Specialist:
    """A worker for hire, paid by the day."""

    skill: DieCode
    daily_fee: int
    sure_up_to: int
    """The hardest fitting or repair that takes no roll."""

    def __str__(self) -> str:
        return f"a {self.skill} specialist"

    def at(self, here: Location) -> "Specialist":
        return replace(self, daily_fee=round(self.daily_fee * here.specialist_factor))

    def works_at(self, here: Location) -> bool:
        return here.specialists != "none" and self.skill <= SPECIALISTS[here.specialists].skill

    def is_sure_of(self, level: int) -> bool:
        return level <= self.sure_up_to

    def check(self, rules: D6Rules, trade: str, pace: Pace = "normal") -> Check:
        reasons = (f"{self.skill} specialist", *PACE_REASONS[pace])
        return Check(
            label=f"The specialist's {trade}", code=self.skill, pace=pace, wild=rules.wild_one, reasons=reasons
        )

    def fee(self, seconds: float, calendar: Calendar) -> Charge:
        """Return the fee for work of that mean duration."""
        days = max(1, ceil(round(seconds) / calendar.day))
        return Charge(f"Specialist, {counted(days, 'day')} at {self.daily_fee:,}", days * self.daily_fee, is_fee=True)


SPECIALISTS: dict[Grade, Specialist] = {
    "6D": Specialist(DieCode.of(6), 100, MODERATE),
    "10D": Specialist(DieCode.of(10), 400, VERY_DIFFICULT),
    "12D": Specialist(DieCode.of(12), 1000, HEROIC),
}
