"""Who could do a droid's work: anyone in the party alone, any team of them, or a specialist."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations
from math import prod

from droidbay.dice.codes import DieCode, Pool
from droidbay.engine.actions.terms import Terms
from droidbay.engine.choices import Data, PlanRequest, beats
from droidbay.engine.records.world import World
from droidbay.rules.d6.academy.advice import Advised
from droidbay.rules.d6.academy.subjects import subject_for
from droidbay.rules.d6.chances import head_counts, quick_chance, quick_opposed_chance
from droidbay.rules.d6.checks import Advice, Check, Team, nominal_number
from droidbay.rules.d6.house_rules import rules_of
from droidbay.rules.d6.location import location_of
from droidbay.rules.d6.rolling import COMMAND, check_for, strength, team_for, with_bonus
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import PROGRAMMING, Attribute, SkillName
from droidbay.rules.d6.teamwork import bonus_dice
from droidbay.rules.d6.trades import skill_used, trade_skill
from droidbay.rules.d6.workshop.development import averaged
from droidbay.rules.d6.workshop.programming import share_of_time
from droidbay.rules.d6.workshop.specialists import SPECIALISTS, Specialist

TEAM_POOL = 6
"""Teams are made up from this many of the best at a trade."""


def helpers_for(world: World, wish: PlanRequest) -> list[Sheet]:
    """Free ones first, so that they win a tie."""
    able = [one for one in world.party(Sheet) if one.id not in (wish.who.id, *wish.without) and not one.out_of_action]
    return sorted(able, key=lambda one: one.id in wish.busy)


@dataclass(eq=False)
class CrewOption:
    """One way to staff a roll."""

    fields: Data
    """Of the action."""
    check: Check
    time: float = 1
    """Against the usual."""
    specialist: Specialist | None = None
    chances: dict[int, float] = field(default_factory=dict)
    """By difficulty level."""

    def careful(self, **how: str | bool) -> "CrewOption":
        return CrewOption({**self.fields, **how}, self.check.but(pace="prepare"), 2 * self.time, self.specialist)


class Staff:
    def __init__(self, world: World, wish: PlanRequest) -> None:
        self.world, self.rules, self.helpers = world, rules_of(world), helpers_for(world, wish)
        # A whole team is not kept waiting for one member, since a plan's days count no waiting.
        self.free = range(sum(one.id not in wish.busy for one in self.helpers))
        here = location_of(world)
        self.line = here.line_for(wish.who.model if isinstance(wish.who, Sheet) else None)
        self.specialists = {
            grade: one.at(here) for grade, one in SPECIALISTS.items() if wish.specialists and one.works_at(here)
        }
        self.checks, self.crews, self.fitters = cache(self._checks), cache(self._crews), cache(self._fitters)
        self.best, self.advice, self.hired = cache(self._best), cache(self._advice), cache(self._hired)
        self.writers, self.averages = cache(self._writers), cache(self._averages)
        self.gm_mean = cache(lambda pool: nominal_number(pool, self.rules.wild_one))

    def knows(self, name: SkillName) -> list[DieCode]:
        return [one.code(skill_used(self.rules, one, name)) for one in self.helpers]

    def chance(self, hands: CrewOption, trade: str, level: int) -> float:
        if level not in hands.chances:
            number = self.rules.number(level)
            hands.chances[level] = quick_chance(hands.check, number, self._advice_for(hands, trade, number))
        return hands.chances[level]

    def writing_chance(self, hands: CrewOption, gm: Pool) -> float:
        advice = self._advice_for(hands, PROGRAMMING, self.gm_mean(gm)) if "adviser" in hands.fields else None
        return quick_opposed_chance(hands.check, gm, advice)

    def _advice_for(self, hands: CrewOption, trade: str, number: int) -> Advice | None:
        return self.advice(trade, number)[hands.fields["adviser"]] if "adviser" in hands.fields else None

    def _checks(self, trade: str) -> list[Check]:
        return [check_for(self.rules, one, trade_skill(self.rules, one, trade)) for one in self.helpers]

    def _crews(self, trade: str) -> list[tuple[Sequence[int], Data, Team | None]]:
        """Each as places among the helpers, its fields, and its team. Smaller ones come first."""
        checks, everyone = self.checks(trade), range(len(self.helpers))
        crews: list[tuple[Sequence[int], Data, Team | None]] = [
            ([place], {"by": [self.helpers[place].name]}, None) for place in everyone
        ]
        best = sorted(sorted(self.free, key=lambda place: -checks[place].code.pips)[:TEAM_POOL])
        commands = [check_for(self.rules, one, COMMAND) for one in self.helpers] if best[1:] else []
        for size in range(2, len(best) + 1):
            # The first named makes a team's bug check.
            for team in combinations(sorted(best, key=lambda place: checks[place].bug), size):
                lead = max(self.free, key=lambda at: (commands[at].code.pips - 3 * (at in team), -commands[at].bug))
                fields = {"by": [self.helpers[place].name for place in team], "leader": self.helpers[lead].name}
                members = [checks[place] for place in team]
                crews.append((team, fields, team_for(self.rules, members, self.helpers[lead], commands[lead])))
        return crews

    def _advice(self, trade: str, number: int) -> dict[str, Advice | None]:
        """That of each possible adviser, by name."""
        found, skill = {}, SkillName(trade, "technical")
        for one in self.helpers:
            if subject_for(self.rules, one, skill):
                terms, check = Terms(""), self.checks(trade)[0].but(difficulty=number)
                advised = Advised(adviser=one.id).advising(self.world, terms, check, skill)
                if not terms.blockers:
                    found[one.name] = advised.advice
        return found

    def _advised(self, trade: str, plain: CrewOption) -> list[CrewOption]:
        return [plain.careful(adviser=name) for name in self.advice(trade, self.rules.very_easy)]

    def _paces(self, trade: str, plain: CrewOption) -> list[CrewOption]:
        return [plain, plain.careful(prepare=True), *self._advised(trade, plain)]

    def _fitters(self, trade: str, feel: Attribute | None) -> list[CrewOption]:
        checks = self.checks(trade)
        if feel:
            checks = [with_bonus(c, one.attribute(feel).dice, "") for c, one in zip(checks, self.helpers, strict=True)]
        ranks = [strength(check) for check in checks]
        found: list[CrewOption] = []
        seen: dict[int, list[tuple[float, ...]]] = {0: [], 1: [], 2: []}
        for places, fields, team in self.crews(trade):
            roller = checks[max(places, key=ranks.__getitem__)]
            # Pips carry into dice, so only codes with the same pips keep their order under every bonus.
            rivals = seen[roller.code.pips % 3]
            flaws = (-roller.code.pips, -roller.flat, roller.bug, *_short_of(team))
            if not any(beats(other, flaws) for other in rivals):
                rivals.append(flaws)
                found += self._paces(trade, CrewOption(fields, roller.but(team=team)))
        return found

    def _best(self, trade: str, feel: Attribute | None, levels: tuple[int, ...]) -> list[tuple[CrewOption, float]]:
        """The party's likeliest way to pass a roll of each level in the usual time, and in twice that."""
        best: dict[float, tuple[CrewOption, float]] = {}
        for hands in self.fitters(trade, feel):
            if (held := best.get(hands.time, (hands, 0))[1]) < 1:
                chance = prod(self.chance(hands, trade, level) for level in levels)
                if chance > held:
                    best[hands.time] = hands, chance
        return list(best.values())

    def _hired(self, trade: str) -> list[CrewOption]:
        found: list[CrewOption] = []
        for grade, one in self.specialists.items():
            check = Check(label="", code=one.skill, wild=self.rules.wild_one)
            found += self._paces(trade, CrewOption({"specialist": grade}, check, specialist=one))
        return found

    def _averages(self) -> list[tuple[Sequence[int], CrewOption]]:
        checks = self.checks(PROGRAMMING)
        return [
            (places, CrewOption(fields, averaged([checks[place] for place in places]), float(share_of_time(team))))
            for places, fields, team in self.crews(PROGRAMMING)
        ]

    def _writers(self, dice: tuple[int, ...]) -> list[CrewOption]:
        """For a skill in which the helpers have these dice. Writing is prepared only by advice."""
        crews = [(hands, max(dice[place] for place in places)) for places, hands in self.averages()]
        hired = [hands for hands in self.hired(PROGRAMMING) if "prepare" not in hands.fields]
        # Advice adds pips, which carry into dice sooner for one code than for another.
        worth_advising = _not_outdone(crews, added=(0, 1, 2)) if self.advice(PROGRAMMING, self.rules.very_easy) else []
        advised = [each for hands in worth_advising for each in self._advised(PROGRAMMING, hands)]
        return [*_not_outdone(crews, added=(0,)), *advised, *hired]


def _not_outdone(crews: list[tuple[CrewOption, int]], added: tuple[int, ...]) -> list[CrewOption]:
    """With their flat bonuses, the crews that no other matches in both time and roll, with any of the `added` pips."""
    rated: dict[tuple[float, ...], tuple[CrewOption, int]] = {}
    for hands, flat in crews:
        pips = hands.check.code.pips
        rolls = [flaw for more in added for flaw in (-((pips + more) // 3), -((pips + more) % 3) - flat)]
        rated.setdefault((hands.time, *rolls, hands.check.bug), (hands, flat))
    kept: list[tuple[float, ...]] = []
    for flaws in sorted(rated):
        if not any(beats(other, flaws) for other in kept):
            kept.append(flaws)
    return [
        CrewOption(hands.fields, hands.check.but(flat=flat), hands.time) for hands, flat in map(rated.__getitem__, kept)
    ]


@lru_cache(maxsize=1024)
def _short_of(team: Team | None) -> tuple[float, ...]:
    """The chance that a team adds less than 1D, 2D and 3D."""
    heads = head_counts(team)
    return tuple(float(sum(p for workers, p in heads.items() if bonus_dice(workers) < dice)) for dice in (1, 2, 3))
