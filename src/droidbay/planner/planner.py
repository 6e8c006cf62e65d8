"""Answering a question about one campaign."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from math import ceil
from typing import Literal, get_args

from droidbay.engine.choices import CP, CREDITS, TICKS_A_SECOND, TIME, Move, PlanRequest, all_of
from droidbay.engine.jobs.simulation import unconstrained, without_jobs
from droidbay.engine.names import capital, listed
from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.planner.answers import Plan, Plans, Reach, Relief, Risk, written_up
from droidbay.planner.graph import Graph, Picks
from droidbay.planner.listing import Effort
from droidbay.planner.questions import Goals, Measure, PlanQuestion, ReachQuestion
from droidbay.planner.risk import risk_of
from droidbay.planner.search import MEASURES, Search, order_for
from droidbay.planner.setbacks import first_tries
from droidbay.planner.shortlist import LABELS, UNPROVED, shortlist, why

Tell = Callable[[str], None]
"""Hears what the planner is busy with."""
_LIMITS: tuple[Literal["credits", "cp", "days"], ...] = ("credits", "cp", "days")
_UNITS = {"credits": "credits", "cp": "CP", "days": "days"}
_GRACE = 1000
"""Ticks past a limit of days, which cover the rounding of each step's time."""


def _silent(words: str) -> None:
    pass


def answer(ruleset: Ruleset, world: World, question: PlanQuestion, tell: Tell = _silent) -> Plans:
    found = PlanSearch(ruleset, world, question, tell).plans()
    return found if question.no_risk else found.but(plans=_with_risk(ruleset, world, question, found, tell))


def _with_risk(ruleset: Ruleset, world: World, question: Goals, found: Plans, tell: Tell) -> list[Plan]:
    plans = []
    for number, plan in enumerate(found.plans, 1):
        tell(f"Weighing the risk of plan {number} of {len(found.plans)}")
        plans.append(plan.but(risk=risk_for(ruleset, world, question, plan)))
    return plans


def risk_for(ruleset: Ruleset, world: World, question: Goals, plan: Plan) -> Risk:
    who = world.character(question.name, Character)
    steps = list(first_tries(ruleset, unconstrained(world, who), who.id, plan.steps))
    return risk_of(steps, plan.cp - sum(stage.cp for stage in plan.schedule), question, world.rules.day)


def reach(ruleset: Ruleset, world: World, question: ReachQuestion, tell: Tell = _silent) -> Reach:
    rungs = ruleset.planning.rungs(world, world.character(question.name, Character), question.stat)

    def too_high(place: int) -> bool:
        tell(f"Trying for {rungs[place]}")
        return not PlanSearch(ruleset, world, question.aiming_at(rungs[place])).fits()

    # Far goals are the slow ones to plan, so they are tried only if nearer ones fit.
    low, high = 0, 1 if {question.credits, question.cp, question.days} != {None} else max(1, len(rungs) - 1)
    while high < len(rungs) and not too_high(high):
        low, high = high, 2 * high
    above = bisect_left(range(len(rungs)), True, low + 1, min(high, len(rungs)), key=too_high)
    found = answer(ruleset, world, question.aiming_at(rungs[above - 1]), tell)
    further = "The limits are not in the way: that is as far as a plan can take it."
    if above < len(rungs):
        reason = PlanSearch(ruleset, world, question.aiming_at(rungs[above]).but(best="credits")).plans().reason
        further = f"{rungs[above]}: {reason}"
    if free := [unit for limit, unit in _UNITS.items() if getattr(question, limit) is None]:
        found = found.but(notes=[*found.notes, f"No limit is given for {listed(free, 'or')}, so any amount will do."])
    return Reach(**dict(found), now=rungs[0], highest=rungs[above - 1], further=further)


class PlanSearch:
    def __init__(self, ruleset: Ruleset, world: World, question: Goals, tell: Tell = _silent) -> None:
        self.world, self.question, self.tell, self.words = world, question, tell, ruleset.planning.words
        self.who, self.doing = world.character(question.name, Character), "Listing the routes"
        busy = frozenset(member for job in world.jobs for member in job.crew)
        without = frozenset(world.character(name, Character).id for name in question.without)
        hire = not question.no_specialists
        wish = PlanRequest(self.who, question.goals, question.part, hire, question.no_bugs, busy, without)
        tell(self.doing)
        self.prospects = ruleset.planning.prospects(without_jobs(world), wish)
        self.owed = Move(None, cp=self.prospects.owed)
        choice = all_of(self.owed, self.prospects.choice)
        self.effort = Effort(lambda share: tell(f"{self.doing}: {share:.0%} of the work allowed is done"))
        self.search = Search(Graph(choice), self.effort) if choice else None
        self.ticks_a_day = world.rules.day * TICKS_A_SECOND
        time = None if question.days is None else round(question.days * self.ticks_a_day) + _GRACE
        given = {CREDITS: question.credits, CP: question.cp, TIME: time}
        self.limits = {measure: limit for measure, limit in given.items() if limit is not None}

    def fits(self) -> bool:
        # A measure with a limit bounds its own search, so this is the quickest way to hear "no".
        order = order_for(MEASURES[next(iter(self.limits), CREDITS)])
        return bool(self.search and self.search.best(order, self.limits, patience=0))

    def plans(self) -> Plans:
        found = Plans(character=self.who.name, goals=self.prospects.goals, plans=[], notes=self.prospects.notes)
        if self.search is None:
            return found.but(reason=" ".join(self.prospects.closed))
        if self.question.best:
            measure = get_args(Measure).index(self.question.best)
            self._begin(f"Looking for the {LABELS[measure]}")
            best = self.search.best(order_for(MEASURES[measure]), self.limits) if self.fits() else None
            plans = [self._plan(best.picks, [LABELS[measure]])] if best else []
        else:
            plans = [self._plan(each.picks, each.labels) for each in shortlist(self.search, self.limits, self._begin)]
        if not plans:
            found = self._in_the_way(found)
        elif not self.question.best or not plans[0].steps:
            plans[0] = plans[0].but(why=why(plans, self._length))
        notes = [*found.notes, *self._waits(plans)]
        if unproved := [f'"{label}"' for plan in plans for label in plan.labels if label in UNPROVED]:
            advice = "Ask for the best on one measure to search it all."
            notes.append(f"The search for {listed(unproved)} stopped before proving that none does better. {advice}")
        if self.effort.cut_short:
            notes.append("The search was cut short, so a better plan may exist. Fewer goals or limits would settle it.")
        return found.but(plans=plans, notes=notes, cut_short=self.effort.cut_short)

    def _begin(self, doing: str) -> None:
        self.doing = doing
        self.tell(doing)

    def _length(self, days: float) -> str:
        return self.world.rules.length(days * self.world.rules.day)

    def _plan(self, picks: Picks, labels: list[str]) -> Plan:
        own, has = [pick for pick in picks if pick[1] is not self.owed], (self.world.purse.credits, self.who.cp)
        return written_up(own, self.words, self.world.rules.day, has, self.owed.cp).but(labels=labels)

    def _waits(self, plans: list[Plan]) -> Iterator[str]:
        fields = [step.get(field) for plan in plans for step in plan.steps for field in ("by", "leader")]
        named = {self.who.name, *(name for each in fields for name in (each if isinstance(each, list) else [each]))}
        for job in self.world.jobs if any(plan.steps for plan in plans) else ():
            needed = [name for name in map(self.world.name_of, job.crew) if name in named]
            if job.status != "queued" and (needed or job.subject == self.who.id):
                crew = f", with {listed(needed)}" if needed else ""
                yield f"{job.title} is under way{crew}. The plans count neither its result nor any wait for it."

    def _least(self, measure: int, limits: dict[int, int]) -> int | None:
        best = self.search.best(order_for(MEASURES[measure]), limits) if self.search else None
        return best.figures[measure] if best else None

    def _relief(self, measure: int, least: int) -> Relief:
        days = ceil(max(0, least - _GRACE) * 100 / self.ticks_a_day) / 100
        return Relief(limit=_LIMITS[measure], least=days if measure == TIME else least)

    def _in_the_way(self, found: Plans) -> Plans:
        """Each limit that would do if it alone were raised, or failing that, the least raising of several."""
        self._begin("Looking for the limit in the way")
        reliefs = []
        for measure in self.limits:
            others = {other: limit for other, limit in self.limits.items() if other != measure}
            if (least := self._least(measure, others)) is not None:
                reliefs.append(self._relief(measure, least))
        if reliefs:
            reason = f"Nothing fits. It would take {listed(map(self._against_limit, reliefs), 'or')}."
            return found.but(reason=reason, would_do=reliefs)
        raised: dict[int, int] = {}
        for measure in sorted(self.limits, key=lambda measure: measure != CP):
            raised[measure] = max(self.limits[measure], self._least(measure, raised) or 0)
        needs = (self._relief(measure, least) for measure, least in raised.items() if least > self.limits[measure])
        together = listed(map(self._against_limit, needs))
        return found.but(reason=f"Nothing fits, and no one limit is alone in the way. {capital(together)} would do.")

    def _against_limit(self, relief: Relief) -> str:
        least, limit = (
            f"{n:,.2f}".rstrip("0").rstrip(".") for n in (relief.least, getattr(self.question, relief.limit))
        )
        return f"{least} {_UNITS[relief.limit]} (the limit is {limit})"
