"""The ways to one of a droid's skills: one piece of software at most, then lessons for any pips left."""

from functools import cache
from math import inf

from droidbay.dice.codes import DieCode
from droidbay.dice.odds import mean
from droidbay.engine.actions.terms import Terms
from droidbay.engine.calendar import HOUR
from droidbay.engine.choices import CREDITS, NOTHING, Bill, Choice, Data, Move, all_of, best_of, bill_of, one_of
from droidbay.engine.records.world import World
from droidbay.refusals import Refusal
from droidbay.rules.d6.difficulty import VERY_EASY
from droidbay.rules.d6.droids import Droid, Spare
from droidbay.rules.d6.pips import first_pip
from droidbay.rules.d6.planning.staff import Staff
from droidbay.rules.d6.sheets import Bug
from droidbay.rules.d6.skills import PROGRAMMING, SkillName
from droidbay.rules.d6.workshop import tables
from droidbay.rules.d6.workshop.development import debugging_units
from droidbay.rules.d6.workshop.learning import is_slow
from droidbay.rules.d6.workshop.market import obtain, rate_of

_LOADING = float(mean(tables.LOADING_HOURS)) * HOUR


def goods(world: World, droid: Droid, stat: str, code: DieCode) -> Bill | None:
    """None if the part is neither among the spares nor on sale."""
    terms = Terms("")
    try:
        obtain(world, terms, droid, stat, code)
    except Refusal:
        return None
    return None if terms.blockers else bill_of(terms)


def spare_codes(world: World, stat: str) -> set[DieCode]:
    return {spare.part.code for spare in world.all(Spare) if spare.part.stat == stat}


class SkillGoal:
    def __init__(self, staff: Staff, droid: Droid, name: SkillName, goal: DieCode, no_bugs: bool) -> None:
        self.staff, self.rules, self.droid, self.name, self.goal = staff, staff.rules, droid, name, goal
        self.no_bugs, self.rate, self.knows = no_bugs, rate_of(staff.rules, name.key), staff.knows(name)
        self.fields: Data = {"droid": droid.name, "skill": name.key}
        self.placed = {} if name.is_standard else {"attribute": name.attribute}
        self.extra = {*spare_codes(staff.world, name.key), tables.LEAST_SOFTWARE}
        self.from_line, self.lessons, self.goods = cache(self._from_line), cache(self._lessons), cache(self._goods)
        self.bought, self.written, self.onward = cache(self._bought), cache(self._written), cache(self._onward)
        self.loaded = cache(self._loaded)

    def is_met(self, droid: Droid) -> bool:
        return droid.code(self.name) >= self.goal and not (self.no_bugs and droid.line(self.name).bug)

    def ways(self, droid: Droid) -> dict[DieCode, Choice | None]:
        """By the code that they leave it at, which is past the goal only where that comes free or can't be helped."""
        if self.is_met(droid):
            return {droid.code(self.name): NOTHING}
        line = droid.line(self.name)
        return self.from_line(line.code, line.paid_for, line.bug, droid.hardware[self.name.attribute].attempts)

    def _from_line(self, code: DieCode, paid: DieCode, bug: Bug | None, attempts: int) -> dict[DieCode, Choice | None]:
        lowest = code if bug else code.plus(1)
        goal = max(self.goal, lowest)
        ways: dict[DieCode, list[Choice | None]] = {goal: []}
        if code < goal and not (bug and self.no_bugs):
            ways[goal].append(self.lessons(code, goal))
        for end in (goal, *sorted(each for each in self.extra if each > goal)):
            for source, free in ((attempts, paid), (None, code)):
                here = all_of(self._install(code, source), self.lessons(code, end)) if bug and end == goal else None
                ways.setdefault(end, []).extend(
                    (here, self.onward(code, end, free if free > code else None, source, end > goal))
                )
        # A package charges nothing for pips that were paid for and lost to bugs, where a program would.
        for back in code.plus(1).steps_to(min(goal, paid.plus(1))):
            for end, way in self.from_line(back, paid, None, attempts).items():
                ways.setdefault(end, []).append(all_of(self._install(back, attempts), way))
        if bug:
            fixed = max(code, bug.aimed)
            after = {fixed: NOTHING} if fixed >= goal else self.from_line(fixed, max(paid, fixed), None, attempts)
            for end, way in after.items():
                ways.setdefault(end, []).append(all_of(self._debugged(bug), way))
        return {end: one_of(options) for end, options in ways.items()}

    def _onward(
        self, at: DieCode, end: DieCode, paid: DieCode | None, attempts: int | None, whole: bool
    ) -> Choice | None:
        """Pay for the next pip as software, and either install that code or go on. Software's CP go by the pip."""
        if at >= end:
            return None
        start, code = first_pip(at, end, self.name.advanced)
        cp = 0 if paid and code <= paid else tables.pip_cp(tables.SOFTWARE_CP, start, self.rate)
        here = None if whole and code < end else all_of(self._install(code, attempts), self.lessons(code, end))
        return all_of(Move(None, cp=cp), one_of((self.onward(code, end, paid, attempts, whole), here)))

    def _install(self, code: DieCode, attempts: int | None) -> Choice | None:
        """A package after so many attempts on the attribute, or with None a program."""
        if not tables.LEAST_SOFTWARE <= code <= tables.BEST_SOFTWARE:
            return None
        return self.written(code) if attempts is None else self.bought(code, attempts)

    def _action(self, kind: str, code: DieCode, crew: Data) -> Data:
        return {"kind": kind, **self.fields, "code": str(code), **self.placed, **crew}

    def _goods(self, code: DieCode) -> Bill | None:
        return goods(self.staff.world, self.droid, self.name.key, code)

    def _bought(self, code: DieCode, attempts: int) -> Choice | None:
        if (bill := self.goods(code)) is None:
            return None
        moves = [
            Move(self._action("software", code, hands.fields), bill, 0, _LOADING * hands.time, chance)
            for hands, chance in self.staff.best(PROGRAMMING, None, (VERY_EASY + attempts,))
        ]
        return best_of([*moves, self.loaded(code)])

    def _loaded(self, code: DieCode) -> Move | None:
        """A package, loaded by the cheapest specialist."""
        grade = next(iter(self.staff.specialists), None)
        if grade is None or (bill := self.goods(code)) is None:
            return None
        fee = self.staff.specialists[grade].fee(_LOADING, self.rules)
        return Move(self._action("software", code, {"specialist": grade}), [*bill, fee], 0, _LOADING)

    def _written(self, code: DieCode) -> Choice | None:
        pool, unit = tables.development_time(code)
        seconds = float(mean(pool)) * self.rules.seconds(unit)
        # A loaded package is quicker, surer and takes no more CP, so a program has to be cheaper.
        package = self.loaded(code)
        return self._programmed(
            self._action("develop", code, {}), code, seconds, package.figures[CREDITS] if package else inf
        )

    def _debugged(self, bug: Bug) -> Choice | None:
        seconds = debugging_units(bug) * self.rules.seconds(tables.development_time(bug.aimed)[1])
        return self._programmed({"kind": "debug", **self.fields}, bug.aimed, seconds)

    def _programmed(self, action: Data, aimed: DieCode, seconds: float, too_dear: float = inf) -> Choice | None:
        moves, gm = [], aimed.pool
        for hands in self.staff.writers(tuple(code.dice for code in self.knows)):
            time = seconds * hands.time
            bill = [hands.specialist.fee(time, self.rules)] if hands.specialist else []
            if not bill or bill[0][1] < too_dear:
                moves.append(Move({**action, **hands.fields}, bill, 0, time, self.staff.writing_chance(hands, gm)))
        return best_of(moves)

    def _lessons(self, at: DieCode, end: DieCode) -> Choice | None:
        if at >= end:
            return NOTHING
        if end > tables.BEST_LEARNED or self.droid.out_of_action:
            return None
        start, code = first_pip(at, end, self.name.advanced)
        slow, cp = is_slow(self.rules, code), tables.pip_cp(tables.TEACHING_CP, start, self.rate)
        time, moves = tables.TEACHING_TIME[slow], []

        def lesson(kind: str, crew: Data, bill: Bill, cp: int, seconds: int) -> None:
            moves.append(Move(self._action(kind, code, crew), bill, cp, seconds, series=(self.name, kind, str(crew))))

        # One who can teach every pip is asked before one who can't, so that the lessons are one job.
        for one, known in sorted(zip(self.staff.helpers, self.knows, strict=True), key=lambda pair: pair[1] < end):
            if known >= code:
                lesson("teach", {"by": [one.name]}, (), cp, time * (HOUR if one.kind == "droid" else self.rules.day))
        for grade, hired in [pair for pair in self.staff.specialists.items() if pair[1].skill >= code][:1]:
            bill = [("Specialist's lessons", time * hired.daily_fee)]
            lesson("teach", {"specialist": grade}, bill, cp, time * self.rules.day)
        research_cp = tables.pip_cp(tables.RESEARCH_CP, start, self.rate)
        lesson("research", {}, (), research_cp, tables.RESEARCH_TIME[slow] * HOUR)
        return all_of(best_of(moves), self.lessons(code, end))

    def raised(self, droid: Droid, code: DieCode) -> Droid:
        line = droid.line(self.name)
        return droid if self.is_met(droid) else droid.with_skill(self.name.key, line.raised_to(code))
