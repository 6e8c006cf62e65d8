"""Agreeing to write a skill's software, or to debug it."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from droidbay.dice.codes import DieCode
from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.fields import DroidName, GmOverride
from droidbay.engine.actions.terms import JobTerms, Terms
from droidbay.engine.calendar import Calendar
from droidbay.engine.names import Name, counted
from droidbay.engine.records.world import World
from droidbay.engine.scripts import Span
from droidbay.refusals import Code, Refusal
from droidbay.rules.d6.bugs import BUG_CHECK_FIRST, debug_value
from droidbay.rules.d6.checks import Check
from droidbay.rules.d6.droids import Part
from droidbay.rules.d6.house_rules import Difficulty, rules_of
from droidbay.rules.d6.rolling import PACE_REASONS, everyone, team_for, with_bonus, with_difficulty
from droidbay.rules.d6.sheets import Bug
from droidbay.rules.d6.skills import PROGRAMMING, SkillName
from droidbay.rules.d6.teamwork import average
from droidbay.rules.d6.trades import skill_used
from droidbay.rules.d6.workshop.crews import Crew, Teamed, intact_droid, paced
from droidbay.rules.d6.workshop.market import check_is_made, rate_of
from droidbay.rules.d6.workshop.programming import DebugSoftware, WriteSoftware
from droidbay.rules.d6.workshop.software import ForSkill, software_cp
from droidbay.rules.d6.workshop.tables import development_time
from droidbay.rules.d6.workshop.tasks import charge_cp


def averaged(checks: Sequence[Check]) -> Check:
    """Return the check of a team of programmers: the first named rolls their average."""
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
    rules = rules_of(crew.world)
    checks = crew.checks(PROGRAMMING, terms, "prepare" if crew.advice and crew.advice.has_adviser else "normal")
    check = averaged(checks).but(purpose="gm" if rules.secret_bugs else "check")
    if crew.workers:
        known = [(one, skill_used(rules, one, name)) for one in crew.workers]
        expert, used = max(known, key=lambda pair: pair[0].code(pair[1]))
        terms.relies_on += expert.paths(used)
        check = with_bonus(check, expert.code(used).dice, f"for {expert.name}'s {used.key} {expert.code(used)}")
    check = with_difficulty(check, difficulty) if difficulty else check.but(against=aimed.pool)
    check = crew.advised(PROGRAMMING, terms, check)
    span, team = paced(span, check), team_for(rules, checks, crew.leader) if crew.leader else None
    return {"skill": name.key, "attribute": name.attribute, "aimed": aimed, "span": span, "team": team, "check": check}


def writing_span(code: DieCode, calendar: Calendar) -> Span:
    return Span.rolled(*development_time(code), calendar)


def writing(
    crew: Crew, terms: Terms, name: SkillName, code: DieCode, on_credit: bool, difficulty: int | None = None
) -> WriteSoftware:
    check_is_made(Part(stat=name.key, code=code))
    return WriteSoftware(
        label=f"Writing {name} {code}",
        rate=rate_of(rules_of(crew.world), name.key),
        on_credit=on_credit,
        **_programming(crew, terms, name, code, writing_span(code, crew.world.rules), difficulty),
    )


class Develop(ForSkill, Teamed):
    """Write, or rewrite, the software for a droid's skill. It costs no credits, but may have bugs."""

    kind: Literal["develop"] = "develop"
    facts = Facts("Write software", "Workshop", Access.PLAYER)
    difficulty: GmOverride[Difficulty | None] = Field(None, description="As GM, a number in place of your roll.")

    def terms(self, world: World) -> JobTerms:
        terms, droid, name = self.begin(world, "program", replaces_software=True)
        crew, line = self.crew(world), droid.line(name)
        cp = software_cp(rules_of(world), name, line.effective, self.code)
        on_credit = charge_cp(world, terms, droid, name.key, self.code, cp)
        terms.tasks.append(writing(crew, terms, name, self.code, on_credit, self.difficulty))
        terms.notes.append(f"{droid.name} is free meanwhile. The CP are spent even if the result has bugs.")
        crew.book(terms, None)
        return terms


def debugging_span(bug: Bug, calendar: Calendar) -> Span:
    """Return the time of writing the software, with the bug's Debug value in place of each die."""
    pool, unit = development_time(bug.aimed)
    return Span.fixed((pool.dice * debug_value(bug.row) + pool.flat) * calendar.seconds(unit))


class Debug(Teamed):
    """Fix the bugs in a skill's written software. It costs no CP and never makes things worse."""

    positional = ("droid", "skill")
    kind: Literal["debug"] = "debug"
    facts = Facts("Debug software", "Workshop", Access.PLAYER)
    droid: DroidName = Field(description="Which droid.")
    skill: Name = Field(description="The skill with bugs.")
    difficulty: GmOverride[Difficulty | None] = Field(None, description="As GM, a number in place of your roll.")

    def terms(self, world: World) -> JobTerms:
        droid, crew = intact_droid(world, self.droid), self.crew(world)
        name = droid.skill_named(self.skill)
        if (bug := droid.line(name).bug) is None:
            raise Refusal(Code.NO_BUGS, f"{droid.name}'s {name} has no bugs to fix.")
        terms = JobTerms(f"{droid.name}'s {name} debugging", subject=droid, relies_on=droid.paths(name))
        terms.claims = [(droid.id, "skills", name.key)]
        span, (pool, unit) = debugging_span(bug, world.rules), development_time(bug.aimed)
        fields = _programming(crew, terms, name, bug.aimed, span, self.difficulty)
        terms.tasks.append(DebugSoftware(label=f"Debugging {name}", row=bug.row, **fields))
        time = counted(span.seconds / world.rules.seconds(unit), unit)
        time += ", doubled for advice" if self.has_adviser else ""
        terms.notes.append(f"{pool} {unit}s, with Debug {debug_value(bug.row):.1f} for each die, is {time}.")
        crew.book(terms, None)
        return terms
