"""The ways to an organic's goals, a pip at a time: training, study and practice, at home or at the university."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import cast

from droidbay.base import Refusal
from droidbay.d6.academy.courses import Enrol, is_enrolled
from droidbay.d6.academy.hours import can_be_practised
from droidbay.d6.academy.practice import Practise
from droidbay.d6.academy.study import Study, point_seconds
from droidbay.d6.academy.subjects import scholar_code, subject_for, subject_of, topic
from droidbay.d6.academy.tables import SCHOLAR
from droidbay.d6.academy.teachers import code_in, teaches_by
from droidbay.d6.academy.training import Train, starting_code
from droidbay.d6.house_rules import rules_of
from droidbay.d6.organics import Organic
from droidbay.d6.pips import next_code
from droidbay.d6.planning.staff import helpers_for
from droidbay.d6.skills import ADVANCED, ATTRIBUTES, JOINT, STANDARD, Attribute, SkillName, title
from droidbay.d6.trades import TRADES
from droidbay.dice.codes import DieCode
from droidbay.game.actions import Action, Terms
from droidbay.game.choices import NOTHING, Choice, Move, Prospects, Wish, all_of, best_of, move_for, one_of
from droidbay.game.world import World

Goals = tuple[tuple[SkillName, DieCode], ...]
FURTHEST = DieCode.of(8)
"""Above the present code."""
EXTRA_PIPS = 3
"""How far past its own goal an attribute may be trained, to lift the skills under it."""


def organic_prospects(
    world: World, wish: Wish, attributes: Mapping[Attribute, DieCode], skills: Mapping[SkillName, DieCode]
) -> Prospects:
    who = wish.who
    assert isinstance(who, Organic)
    stats: dict[SkillName | Attribute, DieCode] = {**attributes, **skills}  # type: ignore[dict-item]
    for stat, code in stats.items():
        if code > (now := code_in(rules_of(world), who, stat)).plus(FURTHEST.pips):
            cause = f"A plan takes an organic at most {FURTHEST} further, and {_name(stat)} is {now}"
            raise Refusal("too_far", f"{cause}. Plan it in stages.")
    options = [Schooling(world, wish, is_enrolled(world, who)).everything(who, attributes, skills)]
    if not is_enrolled(world, who):
        enrol = Enrol(character=who.name)
        if fee := move_for(enrol, terms := enrol.terms(world)):
            (student,) = terms.changes
            assert isinstance(student, Organic)
            options.append(all_of(fee, Schooling(world, wish, True).everything(student, attributes, skills)))
    found = Prospects(one_of(options), [])
    if found.choice is None:
        one_pip = "Training gives one pip between adventures. Study, or a die of the attribute, falls short too."
        found.closed.append(f"{who.name} is {who.out_of_action}." if who.out_of_action else one_pip)
    return found


def _name(stat: SkillName | Attribute) -> str:
    return str(stat) if isinstance(stat, SkillName) else title(stat)


def _field(name: SkillName) -> str:
    """Goals in one field bear on each other: a skill, its specializations and their Scholar subjects."""
    base = (topic(name) if name.parent == SCHOLAR else name.key).removeprefix(ADVANCED).partition(": ")[0]
    return JOINT if base in TRADES else base


class Schooling:
    def __init__(self, world: World, wish: Wish, university: bool) -> None:
        self.world, self.rules, self.university = world, rules_of(world), university
        self.helpers = helpers_for(world, wish)
        self.pips: dict[Hashable, tuple[Choice | None, Organic]] = {}
        self.paths: dict[Hashable, Choice | None] = {}
        self.teachers = cache(self._teachers)

    def everything(
        self, who: Organic, attributes: Mapping[Attribute, DieCode], skills: Mapping[SkillName, DieCode]
    ) -> Choice | None:
        """Knowledge and the general Scholar skill come first, since subjects start from them."""
        homes = {_field(name): name.attribute for name in skills if name.parent != SCHOLAR}
        parts: list[Choice | None] = []
        for attribute in sorted(ATTRIBUTES, key=lambda name: name != "knowledge"):
            under = {name: code for name, code in skills.items() if homes.get(_field(name), "knowledge") == attribute}
            now = who.attribute(attribute)
            least = max(now, attributes.get(attribute, now))
            lifted = [code.pips - who.code(name).pips for name, code in under.items() if self._rises(name, attribute)]
            extra = 0 if attribute == "knowledge" else min(EXTRA_PIPS, max(lifted, default=0) - least.pips + now.pips)
            ends = least.steps_to(least.plus(max(0, extra) + 1))
            parts.append(one_of(self._under(who, attribute, end, under) for end in ends))
            if attribute == "knowledge":
                who = who.with_attribute(attribute, least)
                who = who.raised(SCHOLAR, skills[SCHOLAR]) if SCHOLAR in skills else who
        return all_of(*parts)

    @staticmethod
    def _rises(name: SkillName, attribute: Attribute) -> bool:
        return name.attribute == attribute and not name.advanced

    def _under(
        self, who: Organic, attribute: Attribute, end: DieCode, skills: Mapping[SkillName, DieCode]
    ) -> Choice | None:
        """Skills go ahead of their attribute, while their pips are cheaper."""
        now, fields = who.attribute(attribute), dict.fromkeys(map(_field, skills))
        parts = []
        for field in sorted(fields, key=lambda field: field != SCHOLAR.key):
            names = sorted(
                (name for name in skills if _field(name) == field), key=lambda n: (n.parent == SCHOLAR, bool(n.parent))
            )
            goals = tuple(
                (name, skills[name].plus((now.pips - end.pips) * self._rises(name, attribute))) for name in names
            )
            parts.append(self._path(who, goals, ()))
            if names[0] == SCHOLAR:
                who = who.raised(*goals[0])
        for start in now.steps_to(end):
            parts.append(self._trained(who.with_attribute(attribute, start), attribute, start.plus(1)))
        return all_of(*parts)

    def _path(self, who: Organic, goals: Goals, touched: tuple[str, ...]) -> Choice | None:
        """Every order of pips that meets the goals, one goal after another."""
        while goals and code_in(self.rules, who, goals[0][0]) >= goals[0][1]:
            goals = goals[1:]
        if not goals:
            return NOTHING
        key = (
            goals,
            *(
                (who.skills[each].code, who.studied.get(each), each in who.materials, each in who.trained, each)
                for each in sorted(touched)
            ),
        )
        if key not in self.paths:
            self.paths[key] = one_of(
                all_of(pip, self._path(after, goals, (*{*touched, name.key},)))
                for name, (pip, after) in self._next_pips(who, *goals[0])
                if pip
            )
        return self.paths[key]

    def _next_pips(
        self, who: Organic, name: SkillName, goal: DieCode
    ) -> Iterator[tuple[SkillName, tuple[Choice | None, Organic]]]:
        if name.parent == SCHOLAR:
            yield name, self._study(who, name)
        elif can_be_practised(name):
            subject = (
                subject_for(self.rules, who, name)
                or subject_for(self.rules, who, name, begun=True)
                or subject_of(name.key)
            )
            has = subject.key in who.skills
            if not has or who.code(subject) < goal:
                yield subject, self._study(who, subject)
                yield subject, self._train(who, subject)
            if has and who.code(subject) > who.code(name):
                yield name, self._practise(who, name)
        yield name, self._train(who, name)

    def _terms(self, who: Organic, action: Action) -> Terms | None:
        try:
            return action.terms(World({**self.world.records, who.id: who}))
        except Refusal:
            return None

    def _priced(self, who: Organic, action: Action, series: Hashable) -> Move | None:
        terms = self._terms(who, action)
        return move_for(action, terms, series) if terms else None

    def _with_cp(self, who: Organic, action: Action, field: str, series: Hashable, adds_up: bool) -> Iterator[Move]:
        """With no CP added, then one, and so on while they save time."""
        last = None
        for cp in count():
            move = self._priced(who, action.but(**{field: cp}), series if adds_up or not cp else None)
            if move is None or (last and move.cp == last.cp):
                return
            yield (last := move)

    def _teachers(self, stat: SkillName | Attribute, code: DieCode) -> dict[str, str]:
        """The best of each kind, by name."""
        ranked = sorted(self.helpers, key=lambda one: -code_in(self.rules, one, stat).pips)
        return {kind: one.name for one in reversed(ranked) if (kind := teaches_by(self.rules, one, stat, code))}

    def _study(self, who: Organic, subject: SkillName) -> tuple[Choice | None, Organic]:
        now, bank = scholar_code(who, subject), who.study_of(subject.key)
        rate = point_seconds(self.rules, who, subject, now, self.university)
        if (key := (subject, now, rate, bank, subject.key in who.materials)) not in self.pips:
            study = Study(character=who.name, subject=subject.key, code=now.plus(1), university=self.university)
            terms = self._terms(who, study)
            moves = self._with_cp(who, study, "cp", (subject, rate), adds_up=True)
            # Topping up a pip whole would leave its part hours for the next.
            pip = best_of(move for move in moves if move.seconds or not (move.cp and bank.seconds))
            self.pips[key] = pip, cast(Organic, terms.changes[0]) if terms else who
        pip, studied = self.pips[key]
        after = who.with_study(subject.key, studied.study_of(subject.key)).raised(subject, now.plus(1))
        bought = subject.key in studied.materials and subject.key not in who.materials
        return pip, after.but(materials=(*who.materials, subject.key)) if bought else after

    def _practise(self, who: Organic, name: SkillName) -> tuple[Choice | None, Organic]:
        code = who.code(name).plus(1)
        if (key := ("practise", name, code)) not in self.pips:
            teacher = None if self.university else next(iter(self.teachers(name, code).values()), None)
            plain = Practise(character=who.name, skill=name.key, code=code, by=teacher, university=self.university)
            advisers = [one.name for one in self.helpers if subject_for(self.rules, one, name)]
            ways = [plain, plain.but(prepare=True), *(plain.but(adviser=each) for each in advisers)]
            ways += [way.but(by=None) for way in ways if teacher]
            self.pips[key] = best_of(self._priced(who, way, way.but(code=None)) for way in ways), who
        return self.pips[key][0], who.raised(name, code)

    def _train(self, who: Organic, name: SkillName) -> tuple[Choice | None, Organic]:
        code = next_code(starting_code(who, name), name.advanced)
        after = who.raised(name, code)
        return self._trained(who, name, code), after.but(
            trained=(*who.trained, name.key)
        ) if self.rules.one_pip else after

    def _trained(self, who: Organic, stat: SkillName | Attribute, code: DieCode) -> Choice | None:
        skill = stat if isinstance(stat, SkillName) else None
        if (key := ("train", stat, code, bool(skill and skill.key in who.trained))) not in self.pips:
            placed = skill.attribute if skill and (skill.parent or skill).key not in STANDARD else None
            alone = Train(
                character=who.name,
                stat=skill.key if skill else str(stat),
                code=code,
                attribute=placed,
                university=self.university,
            )
            teachers = {} if self.university else self.teachers(stat, code)
            kinds: Sequence[str] = ["skill"] if "skill" in teachers else ["alone", *teachers]
            moves: list[Move | None] = []
            for kind in kinds:
                train = alone.but(by=teachers.get(kind))
                series = (kind, train.but(code=None))
                moves += (
                    self._with_cp(who, train, "extra_cp", series, kind != "scholar")
                    if skill
                    else [self._priced(who, train, series)]
                )
            self.pips[key] = best_of(moves), who
        return self.pips[key][0]
