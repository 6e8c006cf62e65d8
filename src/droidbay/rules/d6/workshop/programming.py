"""The work of writing or debugging software, and its result on the table of bugs."""

from abc import abstractmethod
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Literal

from droidbay.dice.codes import DieCode
from droidbay.engine.calendar import HOUR
from droidbay.engine.quotes import Step
from droidbay.engine.records.jobs import Job
from droidbay.engine.scripts import Script, Span
from droidbay.engine.tasks import Ending, Task, Verdict
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.rules.d6.academy.work import count_as_practice
from droidbay.rules.d6.bugs import bug_row, debug_value, pips_lost
from droidbay.rules.d6.chances import head_counts, outcomes_of, quoted
from droidbay.rules.d6.checks import Check, Team
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.sheets import Bug, Rate, Skill
from droidbay.rules.d6.skills import Attribute, SkillName
from droidbay.rules.d6.workshop.software import with_software
from droidbay.rules.d6.workshop.tasks import retry_action, store_installed


def share_of_time(team: Team | None) -> Fraction:
    """Return the mean share of a lone programmer's time that a team takes."""
    return sum((chance / workers for workers, chance in head_counts(team).items()), Fraction())


class _Programming(Task):
    skill: str
    attribute: Attribute
    aimed: DieCode
    span: Span
    team: Team | None
    check: Check

    @property
    def name(self) -> SkillName:
        return SkillName(self.skill, self.attribute)

    @property
    def is_secret(self) -> bool:
        return self.check.purpose == "gm"

    @abstractmethod
    def outcome(self, row: int) -> str: ...

    @abstractmethod
    def finish(self, work: UnitOfWork, job: Job, droid: Droid, row: int) -> Verdict: ...

    def forecast(self) -> Step:
        hours = float(self.span.mean / HOUR * share_of_time(self.team))
        odds = outcomes_of(self.check, lambda player, gm: self.outcome(bug_row(player, gm)), on_bug="failure")
        outcomes = {"success": odds.pop("success")} | {name: p for name, p in reversed(odds.items()) if p}
        before = [*(self.team.command.rolls if self.team else []), *self.span.rolls]
        step = quoted(self.check, self.label, hours, outcomes, before)
        return step.but(reasons=[*step.reasons, self.team.reason]) if self.team else step

    def endings(self) -> list[Ending]:
        seconds: dict[int, float] = defaultdict(float)
        for workers, share in head_counts(self.team).items():
            for time, chance in self.span.odds(shared_by=workers).items():
                seconds[time] += chance * float(share)
        rows: dict[int | None, Fraction] = outcomes_of(self.check, bug_row, on_bug=None)
        return [Ending(float(rows[row]), seconds, partial(self._end, row)) for row in dict.fromkeys((0, *rows))]

    def _end(self, row: int | None, work: UnitOfWork, job: Job) -> Verdict:
        if row is None:
            return Verdict(f"The work on {self.name} comes to nothing.", good=False, retry=job.action)
        return self.finish(work, job, work.world.get(job.subject, Droid), row)

    def play(self, work: UnitOfWork, job: Job) -> Script[Verdict]:
        workers, lead = (yield from self.team.play("team")) if self.team else (1, None)
        yield from self.span.play(shared_by=workers)
        attempt = yield from self.check.play()
        after = "".join(each.aftermath(work) for each in (lead, attempt) if each)
        after += count_as_practice(work, self.check, attempt, job.length)
        row = bug_row(attempt.roll.total, attempt.roll.target or 0) if attempt.roll else None
        verdict = self._end(row, work, job).plus(after)
        return replace(verdict, cover=f"The work on {job.title} is over.") if self.is_secret else verdict

    def result(self, line: Skill, row: int) -> tuple[DieCode, Bug | None]:
        """Return the code, which is never lower than before, and the bugs."""
        bug = Bug(row=row, aimed=self.aimed, secret=self.is_secret) if row else None
        return max(line.code, self.aimed.plus(-pips_lost(row))), bug

    def install(self, work: UnitOfWork, droid: Droid) -> str:
        skill = droid.skills[self.skill]
        bugs = f"with bugs (Debug {debug_value(skill.bug.row):.1f})" if skill.bug else "with no bugs"
        short = f", not the {self.aimed} aimed at" if skill.code < self.aimed else ""
        follows = store_installed(work, droid, self.skill)
        return f"{droid.name}'s {self.name} software runs at {skill.code}{short}, {bugs}.{follows}"


class WriteSoftware(_Programming):
    """Writing a skill's software."""

    kind: Literal["write-software"] = "write-software"
    rate: Rate
    on_credit: bool

    def outcome(self, row: int) -> str:
        return "success" if row == 0 else "bugs_and_lower_code" if pips_lost(row) else "bugs"

    def finish(self, work: UnitOfWork, job: Job, droid: Droid, row: int) -> Verdict:
        line = droid.line(self.name)
        paid = line.effective if self.on_credit else max(line.paid_for, self.aimed)
        code, bug = self.result(line, row)
        text = self.install(work, with_software(droid, self.name, code, paid, self.rate, bug, written=True))
        retry = retry_action(job, droid, "debug", skill=self.skill) if bug else None
        return Verdict(text, good=not bug, cp_spent=job.cp, retry=retry)


class DebugSoftware(_Programming):
    """Debugging a skill's written software."""

    kind: Literal["debug-software"] = "debug-software"
    row: int

    def outcome(self, row: int) -> str:
        return "success" if row == 0 else "fewer_bugs" if row < self.row else "no_change"

    def finish(self, work: UnitOfWork, job: Job, droid: Droid, row: int) -> Verdict:
        line = droid.line(self.name)
        if line.bug is None or row >= line.bug.row:
            return Verdict(f"Debugging changes nothing in {droid.name}'s {self.name}.", good=False, retry=job.action)
        code, bug = self.result(line, row)
        text = self.install(work, droid.with_skill(self.skill, line.at(code, line.paid_for).but(bug=bug, written=True)))
        return Verdict(text, good=not bug, retry=job.action if bug else None)
