"""Who could do a droid's work: anyone in the party alone, any team of them, or a specialist."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations
from math import prod

from droidbay.d6.academy.advice import Advised
from droidbay.d6.academy.subjects import subject_for
from droidbay.d6.checks import Check, Team
from droidbay.d6.house_rules import rules_of
from droidbay.d6.location import location_of
from droidbay.d6.rolling import COMMAND, check_for, strength, team_for, with_bonus
from droidbay.d6.sheets import Sheet
from droidbay.d6.skills import PROGRAMMING, Attribute, SkillName
from droidbay.d6.teamwork import bonus_dice
from droidbay.d6.trades import skill_used, trade_skill
from droidbay.d6.workshop.development import averaged, share_of_time
from droidbay.d6.workshop.specialists import SPECIALISTS, Specialist
from droidbay.dice.codes import DieCode
from droidbay.game.actions import Terms
from droidbay.game.choices import Data, Wish, beats
from droidbay.game.world import World

TEAM_POOL = 6
"""Teams are made up from this many of the best at a trade."""


def helpers_for(world: World, wish: Wish) -> list[Sheet]:
    """Free ones first, so that they win a tie."""
    able = [one for one in world.party(Sheet) if one.id not in (wish.who.id, *wish.without) and not one.out_of_action]
    return sorted(able, key=lambda one: one.id in wish.busy)


@dataclass(eq=False)
class Hands:
    """One way to staff a roll."""

    fields: Data
    """Of the action."""
    check: Check
    time: float = 1
    """Against the usual."""
    specialist: Specialist | None = None
    chances: dict[int, float] = field(default_factory=dict)
    """By difficulty level."""


class Staff:
    def __init__(self, world: World, wish: Wish) -> None:
        self.world, self.rules, self.helpers = world, rules_of(world), helpers_for(world, wish)
        # A whole team is not kept waiting for one member, since a plan's days count no waiting.
        self.free = range(sum(one.id not in wish.busy for one in self.helpers))
        here = location_of(world)
        self.line = here.line_for(wish.who.model if isinstance(wish.who, Sheet) else None)
        self.specialists = {
            grade: one.at(here) for grade, one in SPECIALISTS.items() if wish.specialists and one.works_at(here)
        }
        self.checks, self.crews, self.fitters = cache(self._checks), cache(self._crews), cache(self._fitters)
        self.best, self.advised, self.hired = cache(self._best), cache(self._advised), cache(self._hired)
        self.writers, self.averages = cache(self._writers), cache(self._averages)

    def knows(self, name: SkillName) -> list[DieCode]:
        return [one.code(skill_used(self.rules, one, name)) for one in self.helpers]

    def chance(self, hands: Hands, trade: str, level: int) -> float:
        if level not in hands.chances:
            number = self.rules.number(level)
            adviser = hands.fields.get("adviser")
            advice = self.advised(trade, number)[adviser].advice if adviser else None
            hands.chances[level] = hands.check.against_number(number, advice)
        return hands.chances[level]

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

    def _advised(self, trade: str, number: int) -> dict[str, Check]:
        """A check with each possible adviser's advice, by name."""
        found, skill = {}, SkillName(trade, "technical")
        for one in self.helpers:
            if subject_for(self.rules, one, skill):
                terms, check = Terms(""), self.checks(trade)[0].but(difficulty=number)
                advised = Advised(adviser=one.id).advising(self.world, terms, check, skill)
                if not terms.blockers:
                    found[one.name] = advised
        return found

    def _paces(self, trade: str, fields: Data, check: Check, specialist: Specialist | None = None) -> Iterator[Hands]:
        yield Hands(fields, check, 1, specialist)
        careful = check.but(pace="prepare")
        yield Hands({**fields, "prepare": True}, careful, 2, specialist)
        for adviser in self.advised(trade, self.rules.very_easy):
            yield Hands({**fields, "adviser": adviser}, careful, 2, specialist)

    def _fitters(self, trade: str, feel: Attribute | None) -> list[Hands]:
        checks = self.checks(trade)
        if feel:
            checks = [with_bonus(c, one.attribute(feel).dice, "") for c, one in zip(checks, self.helpers, strict=True)]
        ranks = [strength(check) for check in checks]
        found: list[Hands] = []
        seen: dict[int, list[tuple[float, ...]]] = {0: [], 1: [], 2: []}
        for places, fields, team in self.crews(trade):
            roller = checks[max(places, key=ranks.__getitem__)]
            # Pips carry into dice, so only codes with the same pips keep their order under every bonus.
            rivals = seen[roller.code.pips % 3]
            flaws = (-roller.code.pips, -roller.flat, roller.bug, *_short_of(team))
            if not any(beats(other, flaws) for other in rivals):
                rivals.append(flaws)
                found += self._paces(trade, fields, roller.but(team=team))
        return found

    def _best(self, trade: str, feel: Attribute | None, levels: tuple[int, ...]) -> list[tuple[Hands, float]]:
        """The party's likeliest way to pass a roll of each level in the usual time, and in twice that."""
        best: dict[float, tuple[Hands, float]] = {}
        for hands in self.fitters(trade, feel):
            if (held := best.get(hands.time, (hands, 0))[1]) < 1:
                chance = prod(self.chance(hands, trade, level) for level in levels)
                if chance > held:
                    best[hands.time] = hands, chance
        return list(best.values())

    def _hired(self, trade: str) -> list[Hands]:
        found: list[Hands] = []
        for grade, one in self.specialists.items():
            check = Check(label="", code=one.skill, wild=self.rules.wild_one)
            found += self._paces(trade, {"specialist": grade}, check, one)
        return found

    def _averages(self) -> list[tuple[Sequence[int], Hands]]:
        checks = self.checks(PROGRAMMING)
        return [
            (places, Hands(fields, averaged([checks[place] for place in places]), float(share_of_time(team))))
            for places, fields, team in self.crews(PROGRAMMING)
        ]

    def _writers(self, dice: tuple[int, ...]) -> list[Hands]:
        """For a skill in which the helpers have these dice. No crew is outdone in both time and roll."""
        rated = []
        for places, hands in self.averages():
            check, bonus = hands.check, max(dice[place] for place in places)
            dice_rolled, pips = divmod(check.code.pips, 3)
            rated.append(((hands.time, -dice_rolled, -pips - bonus, check.bug), hands, bonus))
        kept: list[tuple[tuple[float, ...], Hands]] = []
        for flaws, hands, bonus in sorted(rated, key=lambda each: each[0]):
            if not any(beats(other, flaws) for other, _ in kept):
                kept.append((flaws, Hands(hands.fields, hands.check.but(flat=bonus), hands.time)))
        return [*(hands for _, hands in kept), *(hands for hands in self.hired(PROGRAMMING) if hands.time == 1)]


@lru_cache(maxsize=1024)
def _short_of(team: Team | None) -> tuple[float, ...]:
    """The chance that a team adds less than 1D, 2D and 3D."""
    heads = team.odds() if team else {1: 1}
    return tuple(float(sum(p for workers, p in heads.items() if bonus_dice(workers) < dice)) for dice in (1, 2, 3))
