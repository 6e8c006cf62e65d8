from random import Random

import pytest

from droidbay.engine.actions.pricing import quote
from droidbay.planner.planner import answer, reach
from droidbay.planner.questions import PlanQuestion, ReachQuestion
from tests.planner.cases import code, pips_of, small_case
from tests.planner.exhaustive import Exhaustive
from tests.planner.playing import Game

QUICK, ALL = 15, 520
SEEDS = [seed if seed < QUICK else pytest.param(seed, marks=pytest.mark.soak) for seed in range(ALL)]
MEASURES = ("credits", "cp", "time", "chance")


def figures(plan):
    return plan.credits, plan.cp, plan.days, plan.chance


def first_by(measure, endings):
    """The measure, then credits, CP, days and chance, where a difference of rounding is a tie."""
    for at in (MEASURES.index(measure), 0, 1, 2, 3):
        sign = -1 if at == 3 else 1
        least = min(sign * each[at] for each in endings)
        endings = [each for each in endings if sign * each[at] <= least + (1e-12 * -least if at == 3 else 1e-9)]
    return endings[0]


def some_limits(random, endings):
    """None, then limits taken from real plans, so that they bind and are sometimes met exactly."""
    yield {}
    for _ in range(3 * bool(endings)):
        drawn = {name: random.choice(endings)[at] for at, name in enumerate(("credits", "cp", "days"))}
        yield {name: limit for name, limit in drawn.items() if random.random() < 0.7}


def within(limits, endings):
    caps = [limits.get(name, float("inf")) + 1e-9 for name in ("credits", "cp", "days")]
    return [each for each in endings if all(spent <= cap for spent, cap in zip(each, caps, strict=False))]


def play_out(game, plan, goals):
    start, game, days, chance = game, game.copy(), 0, 1
    helpers = {id: one for id, one in start.world.records.items() if getattr(one, "name", "").startswith("Helper")}
    for step in plan.steps:
        action = game.ruleset.action(step)
        offer = quote(game.world, action, action.terms(game.world.copy()))
        days, chance = days + offer.days, chance * offer.chance
        game.do(step)
        game.world.records.update(helpers)
    credits, cp = start.world.purse.credits - game.world.purse.credits, start.who("Pupil").cp - game.who("Pupil").cp
    assert (credits, cp, days, chance) == pytest.approx(figures(plan), rel=1e-9)
    assert all(pips_of(game.who("Pupil"), stat) >= goal for stat, goal in goals.items())
    assert sum(item.credits for item in plan.shopping) == credits


@pytest.mark.parametrize("seed", SEEDS)
def test_plans_match_an_exhaustive_search_and_play_out_as_quoted(seed):
    game, goals, specialists = small_case(seed)
    endings, played = Exhaustive(game, goals, specialists).endings(), set()
    asked = {"name": "Pupil", "no_specialists": not specialists, "no_risk": True}
    for limits in some_limits(Random(seed), endings):
        question = PlanQuestion(goals={stat: code(goal) for stat, goal in goals.items()}, **asked, **limits)
        fitting = within(limits, endings)
        for best in (*MEASURES, None):
            found = answer(game.ruleset, game.world, question.but(best=best))
            assert (bool(found.plans), bool(found.reason), found.cut_short) == (bool(fitting), not fitting, False)
            for plan in found.plans:
                expected = [first_by(best, fitting)] if best else fitting
                assert figures(plan) in [pytest.approx(each, rel=1e-9) for each in expected], (
                    best,
                    figures(plan),
                    expected[0],
                )
                if plan.id not in played:
                    played.add(plan.id)
                    play_out(game, plan, goals)
        for required in found.would_do:
            others = within({name: limit for name, limit in limits.items() if name != required.limit}, endings)
            least = min(each[("credits", "cp", "days").index(required.limit)] for each in others)
            assert least - 1e-9 <= required.least < least + 0.01


@pytest.mark.parametrize("seed", range(6))
def test_the_highest_reach_is_the_last_goal_that_fits(seed):
    game, goals, _ = small_case(seed)
    stat, limits = next(iter(goals)), {"credits": 1500, "cp": 7, "days": 9}
    question = ReachQuestion(name="Pupil", stat=stat, no_specialists=True, no_risk=True, **limits)
    found = reach(game.ruleset, game.world, question)
    highest = next(pips for pips in range(60) if code(pips) == found.highest)
    fits = [bool(within(limits, Exhaustive(game, {stat: highest + more}, False).endings())) for more in (0, 1)]
    assert fits == [True, False]


@pytest.mark.parametrize(
    ("goals", "cp"),
    [({"blaster: rifle": 13}, 0), ({"blaster: rifle": 14}, 2), ({"blaster: rifle": 15, "blaster": 14}, 4 + 2)],
)
def test_a_specialization_below_its_skill_starts_from_the_skill(goals, cp):
    """At 4D+1 and 4D+2, a skill's pip is 4 CP and a specialization's 2."""
    game = Game()
    game.do({"kind": "add", "name": "Pupil", "stats": {"dexterity": "3D", "blaster: rifle": "3D+1"}})
    game.do({"kind": "set", "character": "Pupil", "values": {"blaster": "4D+1"}})
    game.do({"kind": "set-location", "settings": {"university": "off"}})
    game.fund("Pupil")
    targets = {stat: code(goal) for stat, goal in goals.items()}
    (plan,) = answer(game.ruleset, game.world, PlanQuestion(name="Pupil", goals=targets, best="cp", no_risk=True)).plans
    assert figures(plan) == pytest.approx(first_by("cp", Exhaustive(game, goals, False).endings()))
    assert plan.cp == cp
    play_out(game, plan, goals)
