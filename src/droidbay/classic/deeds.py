"""What the actions that are rolled on the spot have in common."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from droidbay.base import Refusal
from droidbay.classic.checks import Check, check, topic_named
from droidbay.classic.figures import Figure
from droidbay.classic.sheets import Being, Droid
from droidbay.dice.codes import Pool
from droidbay.dice.rolls import Call, Roll
from droidbay.game.actions import Terms, Waivable
from droidbay.game.jobs import Job
from droidbay.game.running import cancel
from droidbay.game.scripts import ask
from droidbay.game.table import Table
from droidbay.game.world import World

Modifier = Annotated[int, Field(ge=-99, le=99)]
Outcome = tuple[str, bool | None]
"""What happened, and whether that was good, bad or neither."""


def alive(world: World, name: str) -> Being:
    who = world.character(name, Being)
    if who.destroyed:
        raise Refusal("destroyed", f"{who.name} is past all harm. Name somebody else.")
    return who


def whole_droid(world: World, name: str) -> Droid:
    droid = world.character(name, Droid)
    if droid.destroyed:
        raise Refusal("destroyed", f"{droid.name} is destroyed. Strip it for parts, or transfer its backup.")
    return droid


def roll(table: Table, test: Check) -> Roll:
    return table.play(ask(test.call))


def wins(table: Table, ours: Check, theirs: Check) -> bool:
    return ours.margin(roll(table, ours).total) > theirs.margin(roll(table, theirs).total)


def amount(table: Table, label: str, pool: Pool) -> int:
    return table.play(ask(Call(label=label, pool=pool))).total if pool.dice else max(0, pool.flat)


def is_number(name: str) -> bool:
    """It stands for somebody who has no sheet."""
    return name.isdecimal() and len(name) < 4


def opponent(world: World, terms: Terms, name: str, topic: str, extra: Figure) -> tuple[Being | None, Check]:
    """A character, or a bare number for somebody who has no sheet."""
    if is_number(name):
        return None, Check.of("The opponent's check", Figure.of(int(name), "as given") + extra)
    who = world.character(name, Being)
    if topic_named(world, topic)[0].ability not in who.abilities:
        raise Refusal("no_roll", f"{who.name} has no Constitution, and passes without a roll. Oppose something else.")
    return who, check(world, terms, who, topic, extra)


class Adjustable(Waivable):
    modifier: Modifier = 0
    """As GM, a bonus or penalty to the roll."""

    @property
    def adjustment(self) -> Figure:
        return Figure().plus(self.modifier, "the GM's modifier")


class Deed(Waivable):
    rolls_dice = True
    at_once = True

    def played(self, terms: Terms, play: Callable[[Table], Outcome], *about: Being | None) -> Terms:
        def effect(table: Table) -> None:
            before = table.world.copy()
            text, good = play(table)
            entry = table.write(self.kind, text, tone="plain" if good is None else "good" if good else "bad")
            entry.characters = list(dict.fromkeys([*(one.id for one in about if one), *entry.characters]))
            _break_off_jobs(table, before)

        terms.effect = effect
        return terms


def _needs_awake(job: Job, id: str) -> bool:
    """The worker is last in the crew. A droid that sleeps through a job of its own is no worker."""
    if not job.tasks or job.crew[-1:] != (id,):
        return False
    return id != job.subject or not getattr(job.tasks[0], "shuts_down", False)


def _break_off_jobs(table: Table, before: World) -> None:
    """Harm ends a maintenance cycle, the jobs of a worker who is down, and all work on a wreck."""
    for one in table.world.all(Being):
        was = before.get(one.id, Being)
        stopped = getattr(one, "switched_off", False) and not getattr(was, "switched_off", False)
        if one.wounds <= was.wounds and not stopped:
            continue
        for job in table.world.jobs:
            working = _needs_awake(job, one.id)
            broken = job.subject == one.id and one.wounds > was.wounds and job.tasks and job.tasks[0].kind == "cycle"
            if (one.destroyed and one.id in job.characters) or ((one.hp <= 0 or stopped) and working) or broken:
                cancel(table, job, f" by what happened to {one.name}")
