"""`plan` and `reach`, made from the fields of their questions."""

from typing import TYPE_CHECKING

from droidbay.cli.arguments import command_from
from droidbay.cli.terminal import Terminal
from droidbay.engine.records.world import World
from droidbay.planner import planner
from droidbay.planner.answers import Plans
from droidbay.planner.questions import PlanQuestion, ReachQuestion
from droidbay.storage.records import read_world

if TYPE_CHECKING:
    from rich.console import RenderableType


@command_from(PlanQuestion, *PlanQuestion.positional)
def plan(here: Terminal, question: PlanQuestion) -> None:
    ruleset, world = read_world(here.path())
    with here.progress() as tell:
        found = planner.answer(ruleset, world, question, tell)
    here.show(found, lambda: _for_people(found, question, world))


@command_from(ReachQuestion, *ReachQuestion.positional)
def reach(here: Terminal, question: ReachQuestion) -> None:
    ruleset, world = read_world(here.path())
    with here.progress() as tell:
        found = planner.reach(ruleset, world, question, tell)
    here.show(found, lambda: _for_people(found, question.aiming_at(found.highest), world))


def _for_people(found: Plans, question: PlanQuestion, world: World) -> "RenderableType":
    from droidbay.cli.plans import plans

    return plans(found, question.to_start(), world.rules)
