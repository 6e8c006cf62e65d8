"""Writing a skill's software, and debugging it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from droidbay.base import Refusal
from droidbay.d6.academy.work import count_as_practice
from droidbay.d6.bugs import BUG_CHECK_FIRST, bug_row, debug_value, pips_lost
from droidbay.d6.chances import head_counts, outcomes_of, quoted
from droidbay.d6.checks import Check, Team
from droidbay.d6.droids import Droid, Part
from droidbay.d6.house_rules import Difficulty, rules_of
from droidbay.d6.rolling import PACE_REASONS, everyone, team_for, with_bonus
from droidbay.d6.sheets import Bug, Rate
from droidbay.d6.skills import PROGRAMMING, Attribute, SkillName
from droidbay.d6.teamwork import average
from droidbay.d6.trades import skill_used
from droidbay.d6.workshop.bench import again, charge_cp, installed
from droidbay.d6.workshop.crews import Crew, Teamed, paced, whole_droid
from droidbay.d6.workshop.market import check_is_made, rate_of
from droidbay.d6.workshop.software import ForSkill, with_software
from droidbay.d6.workshop.tables import SOFTWARE_CP, cp_between, development_time
from droidbay.dice.codes import DieCode
from droidbay.game.actions import Terms
from droidbay.game.calendar import HOUR
from droidbay.game.jobs import Ending, Job, Task, Verdict
from droidbay.game.names import Name, counted
from droidbay.game.quotes import Step
from droidbay.game.scripts import Script, Span
from droidbay.game.table import Table
from droidbay.game.world import World


def share_of_time(team: Team | None) -> Fraction:
    """The mean part of a lone programmer's time that a team takes."""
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
    def finish(self, table: Table, job: Job, droid: Droid, row: int) -> Verdict: ...

    def forecast(self) -> Step:
        hours = float(self.span.mean / HOUR * share_of_time(self.team))
        odds = outcomes_of(self.check, lambda player, gm: self.outcome(bug_row(player, gm)), on_bug="failure")
        outcomes = {"success": odds.pop("success")} | {name: p for name, p in reversed(odds.items()) if p}
        step = quoted(
            self.check, self.label, hours, outcomes, [*(self.team.command.rolls if self.team else []), *self.span.rolls]
        )
        return step.but(reasons=[*step.reasons, self.team.reason]) if self.team else step

    def endings(self) -> list[Ending]:
        seconds: dict[int, float] = {}
        for workers, share in head_counts(self.team).items():
            for time, chance in self.span.odds(shared_by=workers).items():
                seconds[time] = seconds.get(time, 0) + chance * float(share)
        rows: dict[int | None, Fraction] = outcomes_of(self.check, bug_row, on_bug=None)
        return [Ending(float(rows[row]), seconds, partial(self._end, row)) for row in dict.fromkeys((0, *rows))]

    def _end(self, row: int | None, table: Table, job: Job) -> Verdict:
        if row is None:
            return Verdict(f"The work on {self.name} comes to nothing.", good=False, retry=job.action)
        return self.finish(table, job, table.world.get(job.subject, Droid), row)

    def play(self, table: Table, job: Job) -> Script[Verdict]:
        workers, lead = (yield from self.team.play()) if self.team else (1, None)
        yield from self.span.play(shared_by=workers)
        attempt = yield from self.check.play()
        after = (
            (lead.aftermath(table) if lead else "")
            + attempt.aftermath(table)
            + count_as_practice(table, self.check, attempt, job.length)
        )
        row = bug_row(attempt.roll.total, attempt.roll.target or 0) if attempt.roll else None
        verdict = self._end(row, table, job).plus(after)
        return replace(verdict, cover=f"The work on {job.title} is over.") if self.is_secret else verdict

    def report(self, droid: Droid) -> str:
        skill = droid.skills[self.skill]
        bugs = f"with bugs (Debug {debug_value(skill.bug.row):.1f})" if skill.bug else "with no bugs"
        short = f", not the {self.aimed} aimed at" if skill.code < self.aimed else ""
        return f"{droid.name}'s {self.name} software runs at {skill.code}{short}, {bugs}."


class WriteSoftware(_Programming):
    kind: Literal["write-software"] = "write-software"
    rate: Rate
    on_credit: bool

    def outcome(self, row: int) -> str:
        return "success" if row == 0 else "bugs_and_lower_code" if pips_lost(row) else "bugs"

    def finish(self, table: Table, job: Job, droid: Droid, row: int) -> Verdict:
        line = droid.line(self.name)
        paid = line.effective if self.on_credit else max(line.paid_for, self.aimed)
        bug = Bug(row=row, aimed=self.aimed) if row else None
        droid = with_software(droid, self.name, max(line.code, self.aimed.plus(-pips_lost(row))), paid, self.rate, bug)
        text = self.report(droid) + installed(table, droid, self.skill)
        return Verdict(
            text, good=not row, cp_spent=job.cp, retry=again(job, droid, "debug", skill=self.skill) if row else None
        )


class DebugSoftware(_Programming):
    kind: Literal["debug-software"] = "debug-software"
    row: int

    def outcome(self, row: int) -> str:
        return "success" if row == 0 else "fewer_bugs" if row < self.row else "no_change"

    def finish(self, table: Table, job: Job, droid: Droid, row: int) -> Verdict:
        line = droid.line(self.name)
        if line.bug is None or row >= line.bug.row:
            return Verdict(f"Debugging changes nothing in {droid.name}'s {self.name}.", good=False, retry=job.action)
        line = line.at(max(line.code, self.aimed.plus(-pips_lost(row))), line.paid_for)
        droid = droid.with_skill(self.skill, line.but(bug=Bug(row=row, aimed=self.aimed) if row else None))
        text = self.report(droid) + installed(table, droid, self.skill)
        return Verdict(text, good=not row, retry=job.action if row else None)


def averaged(checks: Sequence[Check]) -> Check:
    """The first named rolls the team's average."""
    if len(checks) == 1:
        return checks[0]
    code = average([each.code for each in checks])
    bugged = (BUG_CHECK_FIRST,) if checks[0].bug else ()
    reasons = (f"{code} is the team's average droid programming", *PACE_REASONS[checks[0].pace], *bugged)
    return checks[0].but(code=code, workers=everyone(checks), reasons=reasons)


def _programming(
    crew: Crew, terms: Terms, name: SkillName, aimed: DieCode, span: Span, difficulty: int | None
) -> dict[str, Any]:
    """The roll gains the dice of whoever knows the skill best. It is never rushed, and prepared only by advice."""
    checks = crew.checks(PROGRAMMING, terms, "prepare" if crew.advice and crew.advice.has_adviser else "normal")
    check = averaged(checks).but(purpose="gm" if rules_of(crew.world).secret_bugs else "check")
    if crew.workers:
        known = [(one, skill_used(rules_of(crew.world), one, name)) for one in crew.workers]
        expert, used = max(known, key=lambda pair: pair[0].code(pair[1]))
        terms.relies_on += expert.paths(used)
        check = with_bonus(check, expert.code(used).dice, f"for {expert.name}'s {used.key} {expert.code(used)}")
    if difficulty:
        check = check.but(
            difficulty=difficulty, reasons=(*check.reasons, f"the GM sets the difficulty to {difficulty}")
        )
    check = crew.advised(PROGRAMMING, terms, check if difficulty else check.but(against=aimed.pool))
    return {
        "span": paced(span, check),
        "skill": name.key,
        "attribute": name.attribute,
        "aimed": aimed,
        "team": team_for(rules_of(crew.world), checks, crew.leader) if crew.leader else None,
        "check": check,
    }


def writing(
    crew: Crew, terms: Terms, name: SkillName, code: DieCode, on_credit: bool, difficulty: int | None = None
) -> WriteSoftware:
    check_is_made(Part(stat=name.key, code=code))
    span = Span.rolled(*development_time(code), crew.world.calendar)
    return WriteSoftware(
        label=f"Writing {name} {code}",
        rate=rate_of(rules_of(crew.world), name.key),
        on_credit=on_credit,
        **_programming(crew, terms, name, code, span, difficulty),
    )


class Develop(ForSkill, Teamed):
    """Write, or rewrite, the software for a droid's skill. It costs no credits, but may have bugs."""

    kind: Literal["develop"] = "develop"
    difficulty: Difficulty | None = None
    """As GM, a number in place of your roll."""

    def terms(self, world: World) -> Terms:
        terms, droid, name = self.begin(world, "program", replaces_software=True)
        crew, line = self.crew(world), droid.line(name)
        cp = cp_between(SOFTWARE_CP, line.effective, self.code, rate_of(rules_of(world), name.key), name.advanced)
        on_credit = charge_cp(world, terms, droid, name.key, self.code, cp)
        terms.tasks.append(writing(crew, terms, name, self.code, on_credit, self.difficulty))
        terms.notes.append(f"{droid.name} is free meanwhile. The CP are spent even if the result has bugs.")
        crew.book(terms, None)
        return terms


def debugging_units(bug: Bug) -> float:
    """Of the unit that the software was written in."""
    pool, _ = development_time(bug.aimed)
    return pool.dice * debug_value(bug.row) + pool.flat


class Debug(Teamed):
    """Fix the bugs in a skill's written software. It costs no CP and never makes things worse."""

    positional = ("droid", "skill")
    kind: Literal["debug"] = "debug"
    droid: Name
    """Which droid."""
    skill: Name
    """The skill with bugs."""
    difficulty: Difficulty | None = None
    """As GM, a number in place of your roll."""

    def terms(self, world: World) -> Terms:
        droid, crew = whole_droid(world, self.droid), self.crew(world)
        name = droid.skill_named(self.skill)
        if (bug := droid.line(name).bug) is None:
            raise Refusal("no_bugs", f"{droid.name}'s {name} has no bugs to fix.")
        terms = Terms(f"{droid.name}'s {name} debugging", subject=droid, relies_on=droid.paths(name))
        terms.claims = [(droid.id, "skills", name.key)]
        (pool, unit), units = development_time(bug.aimed), debugging_units(bug)
        span = Span.fixed(units * world.calendar.seconds(unit))
        task = DebugSoftware(
            label=f"Debugging {name}",
            row=bug.row,
            **_programming(crew, terms, name, bug.aimed, span, self.difficulty),
        )
        terms.tasks.append(task)
        time = counted(units, unit) + (", doubled for advice" if self.has_adviser else "")
        terms.notes.append(f"{pool} {unit}s, with Debug {debug_value(bug.row):.1f} for each die, is {time}.")
        crew.book(terms, None)
        return terms
