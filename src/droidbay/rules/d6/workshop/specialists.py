"""The three grades of specialist, and their fees where the party is."""

from dataclasses import dataclass, replace
from math import ceil

from droidbay.dice.codes import DieCode
from droidbay.engine.calendar import Calendar
from droidbay.engine.names import counted
from droidbay.rules.d6.difficulty import HEROIC, MODERATE, VERY_DIFFICULT
from droidbay.rules.d6.location import Grade, Location


@dataclass(frozen=True)
class Specialist:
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

    def fee(self, seconds: float, calendar: Calendar) -> tuple[str, int]:
        """For work of that mean duration, in words and credits."""
        days = max(1, ceil(round(seconds) / calendar.day))
        return f"Specialist, {counted(days, 'day')} at {self.daily_fee:,}", days * self.daily_fee


SPECIALISTS: dict[Grade, Specialist] = {
    "6D": Specialist(DieCode.of(6), 100, MODERATE),
    "10D": Specialist(DieCode.of(10), 400, VERY_DIFFICULT),
    "12D": Specialist(DieCode.of(12), 1000, HEROIC),
}
