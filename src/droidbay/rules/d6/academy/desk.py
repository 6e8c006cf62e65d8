"""What study and practice share: a student, so many hours a day, at home or at a university."""

from pydantic import Field

from droidbay.engine.actions.base import Work
from droidbay.engine.actions.fields import CharacterName
from droidbay.engine.actions.terms import JobTerms
from droidbay.engine.records.jobs import FULL_DAY
from droidbay.engine.records.world import World
from droidbay.refusals import Code
from droidbay.rules.d6.academy.hours import DailyHours, Timetable
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.rolling import need_able

_MIXED = {"study", "practise"}


class DeskWork(Work):
    """Work that takes so many hours of each day."""

    character: CharacterName = Field(description="The student.")
    university: bool = Field(
        False,
        description="At the university, enrolling if need be. Study is quicker, teachers are at hand, and a day can"
        " mix both.",
    )
    hours_a_day: DailyHours = Field(
        FULL_DAY, description="Up to 10 in all. Fewer leave the rest of the day free for other work."
    )

    def timetable(self, world: World) -> Timetable:
        return Timetable(daily=self.hours_a_day, day=world.rules.day)

    def seat(self, world: World, terms: JobTerms, student: Organic) -> None:
        terms.subject, terms.crew, terms.daily = student, [student.id, *terms.crew], self.hours_a_day
        need_able(terms, student)
        for job in world.jobs:
            mixed = job.subject == student.id and {job.action["kind"], self.kind} == _MIXED
            if mixed and job.status != "queued" and not (self.university and job.action.get("university")):
                cause = f"{student.name} is in the middle of {job.title}"
                terms.block(
                    Code.NOT_MIXED,
                    f"{cause}, and only a university mixes study with practice.",
                    "Queue this job.",
                    (job.id,),
                )
