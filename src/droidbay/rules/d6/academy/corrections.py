"""The GM's corrections to hours of study and practice."""

from typing import Annotated, Literal

from pydantic import Field

from droidbay.engine.actions.base import Action, Facts
from droidbay.engine.actions.fields import CharacterName
from droidbay.engine.actions.terms import Terms
from droidbay.engine.calendar import HOUR
from droidbay.engine.names import Name, listed
from droidbay.engine.records.world import World
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.rules.d6.academy.subjects import practical_skill, student_named, subject_named
from droidbay.rules.d6.house_rules import rules_of

Hours = Annotated[float, Field(ge=0, le=1000)]


class SetStudy(Action):
    """As GM, correct a student's progress in a subject."""

    positional = ("character", "subject")
    kind: Literal["set-study"] = "set-study"
    facts = Facts("Correct the hours", "Sheets", button="Save")
    character: CharacterName = Field(description="The student.")
    subject: Name = Field(description="A skill, or a Scholar subject.")
    points: int | None = Field(None, ge=0, le=1000, description="Study points in hand.")
    hours: Hours | None = Field(None, description="Hours of study toward the next point.")
    practice_hours: Hours | None = Field(None, description="Hours of practice toward the skill's next pip.")
    successful_hours: Hours | None = Field(None, description="How many of those were successful.")

    def terms(self, world: World) -> Terms:
        who = student_named(world, self.character)
        subject = subject_named(who, self.subject)
        given = self.model_dump(exclude={"kind", "character", "subject"}, exclude_none=True)
        if not given:
            raise Malformed("Nothing to change.", "Give points or hours.")
        study = who.study_of(subject.key)
        points = study.points if self.points is None else self.points
        who = who.with_study(subject.key, study.but(points=points, seconds=_seconds(self.hours, study.seconds)))
        if given.keys() - {"points", "hours"}:
            if (skill := practical_skill(rules_of(world), who, subject)) is None:
                raise Refusal(
                    Code.NOT_PRACTISED, f"{subject} has no skill to practise.", "Leave the practice hours out."
                )
            done = who.practice_of(skill)
            total, successful = (
                _seconds(self.practice_hours, done.total),
                _seconds(self.successful_hours, done.successful),
            )
            who = who.with_practice(skill, done.but(total=max(total, successful), successful=successful))
        words = listed(f"{field.replace('_', ' ')} {value:g}" for field, value in given.items())
        return Terms(f"The GM corrects {who.name}'s {subject}: {words}.", changes=[who])


def _seconds(hours: float | None, otherwise: int) -> int:
    return otherwise if hours is None else round(hours * HOUR)
