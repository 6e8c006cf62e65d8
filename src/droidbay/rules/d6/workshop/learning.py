"""A droid learning a skill pip by pip, from a teacher or by its own research."""

from fractions import Fraction
from typing import Literal

from droidbay.base import Model
from droidbay.dice.codes import DieCode
from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.terms import JobTerms
from droidbay.engine.calendar import HOUR, Unit
from droidbay.engine.names import counted
from droidbay.engine.quotes import Step
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World
from droidbay.engine.scripts import Delay, Script
from droidbay.engine.tasks import Task, Verdict
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.house_rules import D6Rules, rules_of
from droidbay.rules.d6.pips import ladder
from droidbay.rules.d6.rolling import ask_gm_if_written, need_able
from droidbay.rules.d6.skills import Attribute, SkillName
from droidbay.rules.d6.trades import skill_used
from droidbay.rules.d6.workshop import tables
from droidbay.rules.d6.workshop.crews import Staffed
from droidbay.rules.d6.workshop.market import rate_of
from droidbay.rules.d6.workshop.software import ForSkill


def is_slow(rules: D6Rules, code: DieCode) -> bool:
    """Of the pip that reaches `code`."""
    return code > tables.QUICK_LEARNING.plus(rules.quick_pips == "starting at 4D")


class Lesson(Model):
    code: DieCode
    seconds: int
    cp: int


class Learn(Task):
    kind: Literal["learn"] = "learn"
    skill: str
    attribute: Attribute
    lessons: tuple[Lesson, ...]
    reasons: tuple[str, ...]

    @property
    def seconds(self) -> int:
        return sum(lesson.seconds for lesson in self.lessons)

    def forecast(self) -> Step:
        return Step(label=self.label, hours=self.seconds / HOUR, reasons=list(self.reasons))

    def play(self, work: UnitOfWork, job: Job) -> Script[Verdict]:
        yield Delay(self.seconds)
        return self._learn(work, job, list(self.lessons))

    def abandon(self, work: UnitOfWork, job: Job, worked: int) -> Verdict | None:
        """The pips already learned stay."""
        done = []
        for lesson in self.lessons:
            if (worked := worked - lesson.seconds) >= 0:
                done.append(lesson)
        return self._learn(work, job, done) if done else None

    def _learn(self, work: UnitOfWork, job: Job, lessons: list[Lesson]) -> Verdict:
        droid, name, code = work.world.get(job.subject, Droid), SkillName(self.skill, self.attribute), lessons[-1].code
        work.put(droid.with_skill(self.skill, droid.line(name).raised_to(code)))
        return Verdict(f"{droid.name} has learned {name} {code}.", cp_spent=sum(lesson.cp for lesson in lessons))


class _Learning(ForSkill):
    def plan(
        self, world: World, what: str, per_die: Fraction, times: tuple[int, int], unit: Unit
    ) -> tuple[JobTerms, Droid, SkillName]:
        terms, droid, name = self.begin(world, what, replaces_software=False)
        if self.code > tables.BEST_LEARNED:
            raise Refusal(
                Code.PAST_CAP,
                f"A droid can learn a skill only up to {tables.BEST_LEARNED}.",
                "Past that, use software.",
            )
        rules, line = rules_of(world), droid.line(name)
        pips = ladder(line.effective, self.code, name.advanced)
        units = [times[is_slow(rules, code)] for _, code in pips]
        lessons = tuple(
            Lesson(
                code=code,
                seconds=time * rules.seconds(unit),
                cp=tables.pip_cp(per_die, start, rate_of(rules, name.key)),
            )
            for (start, code), time in zip(pips, units, strict=True)
        )
        reasons = tuple(
            f"{counted(units.count(time), 'pip')} at {counted(time, unit)}" for time in times if time in units
        )
        label = f"Learning {name} {self.code}"
        terms.tasks.append(
            Learn(label=label, skill=name.key, attribute=name.attribute, lessons=lessons, reasons=reasons)
        )
        terms.cp = sum(lesson.cp for lesson in lessons)
        if line.bug:
            terms.notes.append("The bugs in its software stay.")
        need_able(terms, droid)
        return terms, droid, name


class Teach(_Learning, Staffed):
    """Teach a droid a skill, up to 7D. A droid teaches in hours what an organic teaches in days."""

    kind: Literal["teach"] = "teach"
    facts = Facts("Teach a droid", "Workshop", Access.PLAYER)

    def terms(self, world: World) -> JobTerms:
        crew = self.crew(world)
        if len(crew.workers) > 1:
            raise Malformed("A droid has one teacher at a time.", "Name one.")
        unit: Unit = "hour" if crew.workers and isinstance(crew.workers[0], Droid) else "day"
        terms, droid, name = self.plan(world, "lessons", tables.TEACHING_CP, tables.TEACHING_TIME, unit)
        if crew.specialist:
            teacher, knows = "That specialist", crew.specialist.skill
        else:
            who = crew.workers[0]
            used = skill_used(rules_of(world), who, name)
            teacher, knows = who.name, who.code(used)
            terms.relies_on += who.paths(used)
            ask_gm_if_written(rules_of(world), terms, who, used)
        if knows < self.code:
            terms.block(
                Code.TEACHER, f"{teacher} has {name} {knows} and can't teach {self.code}.", "Find a better teacher."
            )
        crew.book(terms, droid)
        return terms


class Research(_Learning):
    """Let a droid learn a skill by itself, up to 7D."""

    kind: Literal["research"] = "research"
    facts = Facts("Research", "Workshop", Access.PLAYER)

    def terms(self, world: World) -> JobTerms:
        terms, droid, _ = self.plan(world, "research", tables.RESEARCH_CP, tables.RESEARCH_TIME, "hour")
        terms.crew = [droid.id]
        terms.notes.append("It needs a good source of information, which is the GM's call.")
        return terms
