"""The GM's corrections to the purse, the date and a job's time."""

from typing import Literal

from pydantic import Field

from droidbay.engine.actions.base import Action, Facts
from droidbay.engine.actions.fields import JobName
from droidbay.engine.actions.terms import Terms
from droidbay.engine.calendar import HOUR, LONGEST_WAIT_DAYS
from droidbay.engine.names import Name
from droidbay.engine.records.base import Amount, Clock
from droidbay.engine.records.world import World
from droidbay.refusals import Code, Refusal


class SetPurse(Action):
    """As GM, correct the party's purse."""

    positional = ("credits",)
    kind: Literal["set-purse"] = "set-purse"
    facts = Facts("Correct the purse", "GM's corrections", button="Save")
    credits: Amount = Field(description="What it holds.")

    def terms(self, world: World) -> Terms:
        title = f"The GM sets the party's purse to {self.credits:,} credits (was {world.purse.credits:,})."
        return Terms(title, changes=[world.purse.but(credits=self.credits)])


class SetDate(Action):
    """As GM, correct the date. No time passes for the jobs."""

    positional = ("day",)
    kind: Literal["set-date"] = "set-date"
    facts = Facts("Correct the date", "GM's corrections", button="Save")
    day: int = Field(ge=0, le=LONGEST_WAIT_DAYS, description="The campaign starts on day 0.")
    hour: int = Field(0, ge=0, le=99, description="The hour of that day.")

    def terms(self, world: World) -> Terms:
        calendar = world.rules
        if self.hour >= calendar.hours_per_day:
            raise Refusal(Code.BAD_DATE, f"A day has hours 0 to {calendar.hours_per_day - 1}.", "Choose one of those.")
        now = self.day * calendar.day + self.hour * HOUR
        shift = now - world.now
        jobs = [
            job.but(started=job.started + shift, due=None if job.due is None else job.due + shift) for job in world.jobs
        ]
        title = f"The GM sets the date to {calendar.date(now)} (was {calendar.date(world.now)})."
        return Terms(title, changes=[Clock(now=now), *jobs])


class Reschedule(Action):
    """As GM, set how much longer a job's present step takes."""

    positional = ("job", "duration")
    kind: Literal["reschedule"] = "reschedule"
    facts = Facts("Reschedule", "GM's corrections")
    job: JobName = Field(description="The job's id or number.")
    duration: Name = Field(description="The time left, such as 6h or 3d.")

    def terms(self, world: World) -> Terms:
        job, left = world.job(self.job), world.rules.duration(self.duration)
        if job.due is None and job.left is None:
            raise Refusal(Code.NO_WAIT, f"{job.title} has no time running yet.", "Start it, or settle its roll, first.")
        was = job.remaining(world.now)
        job = job.but(length=job.length + left - was)
        job = job.but(left=left) if job.due is None else job.but(due=world.now + left)
        length = world.rules.length
        title = f"The GM gives {job.title} {length(left)} more (was {length(was)})."
        return Terms(title, changes=[job], secret=job.secret and world.rules.secret_times)
