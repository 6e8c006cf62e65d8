"""Where each scholar stands: every subject beside its practical skill, with progress in hours."""

from pydantic import Field

from droidbay.base import Model
from droidbay.dice.codes import DieCode
from droidbay.engine.calendar import HOUR
from droidbay.engine.records.world import World
from droidbay.rules.d6.academy import tables
from droidbay.rules.d6.academy.courses import has_references, is_enrolled
from droidbay.rules.d6.academy.hours import can_be_practised, room_to_practise
from droidbay.rules.d6.academy.study import StudyPip, point_seconds
from droidbay.rules.d6.academy.subjects import practical_skill, scholar_code, subjects_of
from droidbay.rules.d6.house_rules import rules_of
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import SkillName


class StudyProgress(Model):
    """Toward the next Scholar pip, with the hours of a job under way."""

    points: int
    price: int
    hours_per_point: float
    hours: float
    hours_needed: float
    job: str | None


class PracticeProgress(Model):
    """Toward the skill's next pip. Hours with a teacher count twice."""

    difficulty: str
    hours: float
    hours_needed: int
    successful: float
    successful_needed: int


class Subject(Model):
    """A Scholar subject beside its practical skill."""

    key: str
    code: DieCode
    has_subject: bool = Field(description="It has at least one pip, which practice, advice and teaching need.")
    references: bool
    skill: str | None
    skill_code: DieCode | None
    can_practise: bool = Field(False, description="Practice can raise the skill, once the subject is above it.")
    study: StudyProgress | None
    practice: PracticeProgress | None = Field(
        description="None unless the Scholar code is above a skill that can be practised."
    )


class Scholar(Model):
    """A character's subjects."""

    id: str
    name: str
    kind: str
    enrolled: bool
    subjects: list[Subject]


class Academy(Model):
    """Everyone's subjects."""

    scholars: list[Scholar]


def _study(world: World, who: Organic, subject: SkillName) -> StudyProgress:
    rules, code = rules_of(world), scholar_code(who, subject)
    study, job_id = who.study_of(subject.key), None
    price, each = (
        tables.skill_cp(rules, subject, code),
        point_seconds(rules, who, subject, code, is_enrolled(world, who)),
    )
    for job in world.jobs:
        if (
            job.subject == who.id
            and job.tasks
            and isinstance(task := job.tasks[0], StudyPip)
            and task.subject == subject.key
        ):
            study, job_id = task.studied(job.length - job.remaining(world.now)), job.id
            price, each = task.price - task.cp, task.each
    return StudyProgress(
        points=study.points,
        price=price,
        hours_per_point=each / HOUR,
        hours=min(price * each, study.points * each + study.seconds) / HOUR,
        hours_needed=price * each / HOUR,
        job=job_id,
    )


def _practice(who: Organic, skill: SkillName) -> PracticeProgress:
    done = who.practice_of(skill)
    total, successful = tables.practice_hours(done.at.dice)
    return PracticeProgress(
        difficulty=tables.practice_level_name(done.at.dice),
        hours=min(total, done.total / HOUR),
        hours_needed=total,
        successful=min(successful, done.successful / HOUR),
        successful_needed=successful,
    )


def _subject(world: World, who: Sheet, subject: SkillName) -> Subject:
    rules = rules_of(world)
    skill, student = practical_skill(rules, who, subject), who if isinstance(who, Organic) else None
    return Subject(
        key=subject.key,
        code=scholar_code(who, subject),
        has_subject=subject.key in who.skills,
        references=has_references(world, who, subject),
        skill=skill.key if skill else None,
        skill_code=who.code(skill) if skill else None,
        can_practise=bool(skill and can_be_practised(skill)),
        study=_study(world, student, subject) if student else None,
        practice=_practice(student, skill) if student and skill and room_to_practise(rules, student, skill) else None,
    )


def academy(world: World) -> Academy:
    """Every organic, and any droid with a subject."""
    rules_of(world)
    scholars = [
        Scholar(
            id=one.id,
            name=one.name,
            kind=one.kind,
            enrolled=is_enrolled(world, one),
            subjects=[_subject(world, one, each) for each in subjects_of(one)],
        )
        for one in world.all(Sheet)
    ]
    return Academy(scholars=[one for one in scholars if one.subjects or one.kind == Organic.kind])
