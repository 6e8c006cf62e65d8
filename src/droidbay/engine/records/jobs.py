"""A job is a stored list of tasks with their agreed terms, and how far the first of them has come."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from droidbay.base import Model
from droidbay.dice.rolls import Call, Roll
from droidbay.engine.calendar import HOUR
from droidbay.engine.quotes import Step
from droidbay.engine.records.base import Record
from droidbay.engine.scripts import Script

if TYPE_CHECKING:
    from droidbay.engine.unit_of_work import UnitOfWork

FULL_DAY = 10
"""The most hours of desk work in a day. Any fewer leave room for another job."""
Path = tuple[str, ...]
"""A place in the records, such as ("char-1", "skills", "dodge")."""


@dataclass(frozen=True)
class Verdict:
    text: str
    good: bool = True
    ends_job: bool = False
    """The tasks after this one are abandoned."""
    subject_lost: bool = False
    """Every other job for the same character is cancelled."""
    cp_spent: int = 0
    """Out of what the job holds. The rest goes back when the job ends."""
    then: tuple["Task", ...] = ()
    """More to do before the job's next task."""
    retry: dict[str, Any] | None = None
    """The action that would try again."""
    cover: str | None = None
    """What the players are told, where the result is secret."""

    def plus(self, text: str) -> "Verdict":
        return replace(self, text=self.text + text)


@dataclass(frozen=True)
class Ending:
    """One way that a task can turn out."""

    chance: float
    seconds: Mapping[int, float]
    """The chance of each duration."""
    finish: Callable[["UnitOfWork", "Job"], Verdict]
    wrecks: bool = False
    """It is the end of the droid."""


class Task(Model):
    unbroken: ClassVar[bool] = False
    """It can't be paused, only given up."""

    kind: str
    label: str

    @abstractmethod
    def forecast(self) -> Step: ...

    @abstractmethod
    def play(self, work: "UnitOfWork", job: "Job") -> Script[Verdict]:
        """Resumed by running it again over `job.progress`, so it may change the table only after its last yield."""

    def announce(self, length: str) -> str:
        """A sentence on the wait that is beginning."""
        return f"{self.label} takes {length}."

    def endings(self) -> list[Ending]:
        """All that `play` can come to, the good one first. A task that asks for rolls must say so itself."""
        return [Ending(1, {round(self.forecast().calendar_hours * HOUR): 1}, self._without_waiting)]

    def _without_waiting(self, work: "UnitOfWork", job: "Job") -> Verdict:
        script = self.play(work, job)
        try:
            while True:
                assert not isinstance(next(script), Call)
        except StopIteration as end:
            verdict: Verdict = end.value
            return verdict

    def abandon(self, work: "UnitOfWork", job: "Job", worked: int) -> Verdict | None:
        """Hand back what the task holds, `worked` seconds into it."""
        return None

    @property
    def is_secret(self) -> bool:
        """Only the GM sees its rolls."""
        return False

    @property
    def hours_after_wait(self) -> float:
        """Mean hours on the calendar of the tasks that its verdict will add."""
        return 0


class Job(Record):
    tag = "job"

    title: str
    action: dict[str, Any]
    status: Literal["queued", "running", "paused"] = "running"
    subject: str | None = None
    """Whose CP it holds."""
    plan: str | None = None
    """The plan that it is a step of."""
    player: str | None = None
    """Who queued it, and so plays any droid that it brings."""
    every_roll: bool = False
    """It was begun with real dice for time rolls and the GM's rolls, so it stops for them wherever checks stop."""
    crew: tuple[str, ...] = ()
    """Everyone who is busy while it runs."""
    daily: int = 0
    """For work at a desk, the hours that it takes of each day. 0 is a job that takes the working day."""
    claims: tuple[Path, ...] = ()
    """What it is changing. No other job may claim the same."""
    relies_on: tuple[Path, ...] = ()
    """What its terms were worked out from."""
    cp: int = 0
    started: int = 0
    tasks: tuple[Task, ...] = ()
    """Those not yet finished."""
    progress: tuple[Roll | None, ...] = ()
    """The first task's rolls so far, with None for each wait that is over."""
    length: int = 0
    """Of the wait under way."""
    secret: bool = False
    """That length was rolled."""
    due: int | None = None
    left: int | None = None
    """Of that wait, while paused."""
    call: Call | None = None
    shown: Roll | None = None
    """The answer to `call`, while its roller thinks about adding CP."""

    @property
    def needs_roll(self) -> bool:
        return self.status == "running" and self.call is not None

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.subject, *self.crew) if self.subject else self.crew))

    def remaining(self, now: int) -> int:
        """Seconds of the wait under way."""
        return (self.left or 0) if self.due is None else self.due - now

    def expected_end(self, now: int) -> int:
        """With mean times for the steps whose time is not yet rolled."""
        timed = self.due is not None or None in self.progress
        hours = sum(task.hours_after_wait for task in self.tasks[:timed])
        hours += sum(task.forecast().calendar_hours for task in self.tasks[timed:])
        return now + self.remaining(now) + round(HOUR * hours)


def overlap(path: Path, other: Path) -> bool:
    return path[: len(other)] == other[: len(path)]
