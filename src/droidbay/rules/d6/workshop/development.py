"""Agreeing to write a skill's software, or to debug it."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from droidbay.dice.codes import DieCode
from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.fields import DroidName, GmOverride
from droidbay.engine.actions.terms import JobTerms, Terms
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
from droidbay.rules.d6.workshop.bench import charge_cp
from droidbay.rules.d6.workshop.crews import Crew, Teamed, paced, whole_droid
from droidbay.rules.d6.workshop.market import check_is_made, rate_of
from droidbay.rules.d6.workshop.programming import DebugSoftware, WriteSoftware
from droidbay.rules.d6.workshop.software import ForSkill
from droidbay.rules.d6.workshop.tables import SOFTWARE_CP, cp_between, development_time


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
    check = with_difficulty(check, difficulty) if difficulty else check.but(against=aimed.pool)
    check = crew.advised(PROGRAMMING, terms, check)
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
    span = Span.rolled(*development_time(code), crew.world.rules)
    return WriteSoftware(
        label=f"Writing {name} {code}",
        rate=rate_of(rules_of(crew.world), name.key),
        on_credit=on_credit,
        **_programming(crew, terms, name, code, span, difficulty),
    )


class Develop(ForSkill, Teamed):
    """Write, or rewrite, the software for a droid's skill. It costs no credits, but may have bugs."""

    kind: Literal["develop"] = "develop"
    facts = Facts("Write software", "Workshop", Access.PLAYER)
    difficulty: GmOverride[Difficulty | None] = Field(None, description="As GM, a number in place of your roll.")

    def terms(self, world: World) -> JobTerms:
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
    facts = Facts("Debug software", "Workshop", Access.PLAYER)
    droid: DroidName = Field(description="Which droid.")
    skill: Name = Field(description="The skill with bugs.")
    difficulty: GmOverride[Difficulty | None] = Field(None, description="As GM, a number in place of your roll.")

    def terms(self, world: World) -> JobTerms:
        droid, crew = whole_droid(world, self.droid), self.crew(world)
        name = droid.skill_named(self.skill)
        if (bug := droid.line(name).bug) is None:
            raise Refusal(Code.NO_BUGS, f"{droid.name}'s {name} has no bugs to fix.")
        terms = JobTerms(f"{droid.name}'s {name} debugging", subject=droid, relies_on=droid.paths(name))
        terms.claims = [(droid.id, "skills", name.key)]
        (pool, unit), units = development_time(bug.aimed), debugging_units(bug)
        span = Span.fixed(units * world.rules.seconds(unit))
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
