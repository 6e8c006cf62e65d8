"""Every way for a droid to reach a code, as actions ready to be quoted."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from droidbay.dice.codes import DieCode
from droidbay.engine.actions.base import Action
from droidbay.engine.actions.pricing import quote
from droidbay.engine.names import listed
from droidbay.engine.records.world import World
from droidbay.engine.routes import Way
from droidbay.refusals import Code, Refusal
from droidbay.rules.d6.academy.subjects import best_scholars
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.house_rules import rules_of
from droidbay.rules.d6.rolling import COMMAND
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import PROGRAMMING, REPAIR, Attribute, SkillName, title
from droidbay.rules.d6.trades import skill_used, trade_skill
from droidbay.rules.d6.workshop.development import Debug, Develop
from droidbay.rules.d6.workshop.hardware import Hardware
from droidbay.rules.d6.workshop.learning import Research, Teach
from droidbay.rules.d6.workshop.software import Software
from droidbay.rules.d6.workshop.specialists import SPECIALISTS
from droidbay.rules.d6.workshop.tables import BEST_HARDWARE, hardware_row

LARGEST_TEAM = 6
CERTAIN = 0.999


def _able(world: World, droid: Droid) -> list[Sheet]:
    return [one for one in world.party(Sheet) if one.id != droid.id and not one.out_of_action]


def _merit(world: World, action: Action) -> tuple[bool, float, float]:
    """Whether its crew is free and fit for it, its chance, and its speed."""
    try:
        offer = quote(world, action, action.terms(world))
    except Refusal:
        return False, 0, 0
    return not any(blocker.code in (Code.BUSY, Code.TEACHER) for blocker in offer.blockers), offer.chance, -offer.hours


def _best(world: World, actions: list[Action]) -> list[Action]:
    """The likeliest of those who are free, and anyone likelier who is not."""
    rated = [(_merit(world, action), action) for action in actions]
    picks = [max(rated, key=lambda pair: pair[0][skip:])[1] for skip in (0, 1)] if rated else []
    return picks[:1] if picks[:1] == picks[1:] else picks


def _teams(world: World, droid: Droid, trade: str) -> list[dict[str, Any]]:
    """The best two workers, the best three and so on, each under the party's best commander."""
    rules, able = rules_of(world), _able(world, droid)
    ranked = sorted(able, key=lambda one: one.code(trade_skill(rules, one, trade)), reverse=True)[:LARGEST_TEAM]
    teams = []
    for size in range(2, len(ranked) + 1):
        team = ranked[:size]
        leader = max(able, key=lambda one: one.code(COMMAND).pips - 3 * (one in team))
        teams.append({"by": tuple(one.name for one in team), "leader": leader.name})
    return teams


def _advised(world: World, actions: list[Action], trade: str) -> list[Action]:
    """The first of them, with the party's best adviser."""
    advisers = best_scholars(world, SkillName(trade, "technical"))
    return [action.but(adviser=one.name) for action in actions[:1] for one in advisers[:1]]


def _careful(world: World, actions: list[Action], trade: str) -> list[Action]:
    """The first of them prepared, and advised, unless it is as good as certain already."""
    if not actions or _merit(world, actions[0])[1] > CERTAIN:
        return []
    return [*(action.but(prepare=True) for action in actions[:1]), *_advised(world, actions, trade)]


def _programmers(world: World, droid: Droid, work: Action) -> list[Action]:
    """Writing or debugging: alone, advised, as a team and by each specialist."""
    alone = _best(world, [work.but(by=(one.name,)) for one in _able(world, droid)])
    team = _best(world, [work.but(**team) for team in _teams(world, droid, PROGRAMMING)])[:1]
    hired = [work.but(specialist=grade) for grade in SPECIALISTS]
    return [*alone, *_advised(world, alone, PROGRAMMING), *team, *hired]


def crew_words(fields: Mapping[str, Any]) -> str:
    words = f"{fields['specialist']} specialist" if "specialist" in fields else listed(fields.get("by", ["by itself"]))
    if "leader" in fields:
        words += f", led by {fields['leader']}"
    if "adviser" in fields:
        return f"{words}, advised by {fields['adviser']}"
    return words + (", prepared" if fields.get("prepare") else "")


def _ways(name: str, actions: list[Action]) -> list[Way]:
    return [Way(name, crew_words(action.as_data()), action) for action in actions]


def attribute_ways(world: World, droid: Droid, attribute: Attribute, code: DieCode, brief: bool = False) -> list[Way]:
    def fit(**crew: Any) -> Action:
        return Hardware(droid=droid.name, attribute=attribute, code=code, **crew)

    actions = _best(world, [fit(by=[one.name]) for one in _able(world, droid)])
    level = hardware_row(code).level
    sure = next(grade for grade, specialist in SPECIALISTS.items() if level <= specialist.sure_up_to)
    if brief:
        return _ways(f"Fit {title(attribute)} {code}", [*actions[:1], fit(specialist=sure)])
    actions += _careful(world, actions, REPAIR)
    actions += _best(world, [fit(**team) for team in _teams(world, droid, REPAIR)])[:1]
    grades = list(SPECIALISTS)
    return _ways("Fit hardware", [*actions, *(fit(specialist=grade) for grade in grades[: grades.index(sure) + 1])])


def skill_ways(world: World, droid: Droid, name: SkillName, code: DieCode) -> Iterator[Way]:
    goal: dict[str, Any] = {"droid": droid.name, "skill": name.key, "code": code, "attribute": name.attribute}
    with suppress(Refusal):
        if droid.skill_named(name.key) == name:
            goal["attribute"] = None
    able = _able(world, droid)
    loaders = _best(world, [Software(**goal, by=(one.name,)) for one in able])
    yield from _ways("Buy a package", [*loaders, *_careful(world, loaders, PROGRAMMING)])
    yield from _ways("Buy a package", [Software(**goal, specialist="6D")])
    if (bug := droid.line(name).bug) and code <= bug.aimed:
        yield from _ways("Debug it", _programmers(world, droid, Debug(droid=droid.name, skill=name.key)))
    yield from _ways("Write it", _programmers(world, droid, Develop(**goal)))
    knows = {one.id: one.code(skill_used(rules_of(world), one, name)) for one in able}
    teachers = [one for one in able if knows[one.id] >= code] or sorted(able, key=lambda one: knows[one.id])[-1:]
    for kind in ("organic", "droid"):
        lessons: list[Action] = [Teach(**goal, by=(one.name,)) for one in teachers if one.kind == kind]
        yield from _ways("Teach it", _best(world, lessons)[:1])
    yield from _ways("Teach it", [Teach(**goal, specialist="6D" if code <= SPECIALISTS["6D"].skill else "10D")])
    yield from _ways("Research it", [Research(**goal)])
    if not name.advanced and max(droid.hardware[name.attribute].code, droid.code(name)) < code <= BEST_HARDWARE:
        yield from attribute_ways(world, droid, name.attribute, code, brief=True)
