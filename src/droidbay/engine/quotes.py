"""What an action would cost, take and risk. Users see a quote, and the engine charges by the same one."""

from hashlib import sha256

from droidbay.base import Model, Refusal


class Blocker(Model):
    code: str
    message: str
    """The cause, then a sentence on what to do."""

    @classmethod
    def of(cls, refusal: Refusal) -> "Blocker":
        return cls(code=refusal.code, message=refusal.message)

    @property
    def cause(self) -> str:
        cause, stop, _ = self.message.rpartition(". ")
        return f"{cause}." if stop else self.message


class Cost(Model):
    label: str
    credits: int


class Step(Model):
    label: str
    hours: float
    """Mean duration."""
    elapsed: float | None = None
    """Mean hours on the calendar, where `hours` are hours at a desk."""
    chance: float = 1.0
    outcomes: dict[str, float] = {"success": 1.0}
    roll: str | None = None
    """The dice of the roll that decides it."""
    against: str | None = None
    reasons: list[str] = []
    rolls: list[str] = []
    """Every roll, in the order that typed dice are used."""

    @property
    def calendar_hours(self) -> float:
        return self.hours if self.elapsed is None else self.elapsed


class Quote(Model):
    title: str
    credits: int = 0
    cp: int = 0
    hours: float = 0
    """Mean duration; for study and practice, hours at the desk."""
    days: float = 0
    """Mean days on the calendar."""
    chance: float = 1.0
    """The chance of the full result at the first try."""
    outcomes: dict[str, float] = {"success": 1.0}
    """How the whole job may end: `success`, or the first thing that goes wrong."""
    blockers: list[Blocker] = []
    waived: list[Blocker] = []
    steps: list[Step] = []
    costs: list[Cost] = []
    notes: list[str] = []
    danger: str | None = None
    """A warning that a person should confirm."""
    digest: str = ""
    """Send it back with the action to be refused if these terms have changed."""

    @property
    def at_desk(self) -> bool:
        return any(step.elapsed is not None for step in self.steps)

    def sealed(self) -> "Quote":
        terms = repr((self.title, self.credits, self.cp, self.hours, self.days, self.chance))
        return self.but(digest=sha256(terms.encode()).hexdigest()[:16])


def percent(chance: float) -> str:
    """Never rounds a risk away, or a likelihood up to certainty."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")
