"""The ways for an organic to gain one pip by study, practice or training, each priced by its own action."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import count
from typing import TypeVar, cast

from droidbay.dice.codes import DieCode
from droidbay.engine.actions.base import Action
from droidbay.engine.actions.terms import Terms
from droidbay.engine.choices import Choice, Move, PlanRequest, best_of, move_for
from droidbay.engine.records.world import World
from droidbay.refusals import Refusal
from droidbay.rules.d6.academy.practice import Practise
from droidbay.rules.d6.academy.study import Study, point_seconds
from droidbay.rules.d6.academy.subjects import scholar_code, subject_for
from droidbay.rules.d6.academy.teachers import code_in, teaches_by
from droidbay.rules.d6.academy.training import Train, starting_code
from droidbay.rules.d6.house_rules import rules_of
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.pips import next_code
from droidbay.rules.d6.skills import SkillName, Stat, stat_key
from droidbay.rules.d6.workshop.roster import Roster

Gain = tuple[Choice | None, Organic]
"""The ways to a pip, and the character who has it."""
A = TypeVar("A", bound=Action)


class PipOptions:
    """Prices each pip once for a whole plan."""

    def __init__(self, world: World, request: PlanRequest, university: bool) -> None:
        self.world, self.rules, self.university = world, rules_of(world), university
        self.helpers, self.teachers = (
            Roster(world, request.who, request.busy, request.without).helpers,
            cache(self._teachers),
        )
        self.studied: dict[Hashable, Gain] = {}
        self.found: dict[Hashable, Choice | None] = {}

    def study(self, who: Organic, subject: SkillName) -> Gain:
        now, bank = scholar_code(who, subject), who.study_of(subject.key)
        rate = point_seconds(self.rules, who, subject, now, self.university)
        if (key := (subject, now, rate, bank, subject.key in who.materials)) not in self.studied:
            study = Study(character=who.name, subject=subject.key, code=now.plus(1), university=self.university)
            terms = self._terms(who, study)
            moves = self._with_cp(who, study, "cp", (subject, rate), adds_up=True)
            # Topping up a pip whole would leave its part hours for the next.
            pip = best_of(move for move in moves if move.seconds or not (move.cp and bank.seconds))
            self.studied[key] = pip, cast(Organic, terms.changes[0]) if terms else who
        pip, studied = self.studied[key]
        after = who.with_study(subject.key, studied.study_of(subject.key)).raised(subject, now.plus(1))
        bought = subject.key in studied.materials and subject.key not in who.materials
        return pip, after.but(materials=(*who.materials, subject.key)) if bought else after

    def practise(self, who: Organic, name: SkillName) -> Gain:
        code = who.code(name).plus(1)
        if (key := ("practise", name, code)) not in self.found:
            teacher = None if self.university else next(iter(self.teachers(name, code).values()), None)
            plain = Practise(character=who.name, skill=name.key, code=code, by=teacher, university=self.university)
            ways = self._paces(plain, name)
            ways += [way.but(by=None) for way in ways if teacher]
            self.found[key] = best_of(self._priced(who, way, way.but(code=None)) for way in ways)
        return self.found[key], who.raised(name, code)

    def train(self, who: Organic, name: SkillName) -> Gain:
        code = next_code(starting_code(who, name), name.advanced)
        after = who.raised(name, code)
        return self.trained(who, name, code), after.having_trained(name) if self.rules.one_pip else after

    def trained(self, who: Organic, stat: Stat, code: DieCode) -> Choice | None:
        if (key := ("train", stat, code, stat_key(stat) in who.trained)) not in self.found:
            self.found[key] = best_of(self._trainings(who, stat, code))
        return self.found[key]

    def _trainings(self, who: Organic, stat: Stat, code: DieCode) -> Iterator[Move | None]:
        teachers = {} if self.university else self.teachers(stat, code)
        train = Train(character=who.name, stat=stat_key(stat), code=code, university=self.university)
        train = train.but(by=teachers.get("skill"))
        if not isinstance(stat, SkillName):
            yield self._priced(who, train, train.but(code=None))
            return
        train = train.but(attribute=None if stat.is_standard else stat.attribute)
        yield from self._with_cp(who, train, "extra_cp", train.but(code=None), adds_up=True)
        if teachers.keys() == {"scholar"}:
            for way in self._paces(train.but(by=teachers["scholar"]), stat):
                yield from self._with_cp(who, way, "extra_cp", ("scholar", way.but(code=None)), adds_up=False)

    def _teachers(self, stat: Stat, code: DieCode) -> dict[str, str]:
        """Return the name of the best teacher of each kind."""
        ranked = sorted(self.helpers, key=lambda one: -code_in(self.rules, one, stat).pips)
        return {kind: one.name for one in reversed(ranked) if (kind := teaches_by(self.rules, one, stat, code))}

    def _paces(self, plain: A, name: SkillName) -> list[A]:
        advisers = [one.name for one in self.helpers if subject_for(self.rules, one, name)]
        return [plain, plain.but(prepare=True), *(plain.but(adviser=each) for each in advisers)]

    def _terms(self, who: Organic, action: Action) -> Terms | None:
        try:
            return action.terms(World({**self.world.records, who.id: who}))
        except Refusal:
            return None

    def _priced(self, who: Organic, action: Action, series: Hashable) -> Move | None:
        terms = self._terms(who, action)
        return move_for(action, terms, series) if terms else None

    def _with_cp(self, who: Organic, action: Action, field: str, series: Hashable, adds_up: bool) -> Iterator[Move]:
        """Yield the action with no CP added, then one, and so on while they save time."""
        last = None
        for cp in count():
            move = self._priced(who, action.but(**{field: cp}), series if adds_up or not cp else None)
            if move is None or (last and move.cp == last.cp):
                return
            yield (last := move)
