"""What to type next, after an action."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.text import Text

from droidbay.app.commands import KINDS
from droidbay.app.views import JobView, PlanView, Result
from droidbay.cli.lines import hint, words_of
from droidbay.engine.actions.base import Command
from droidbay.engine.records.base import Character, HouseRules
from droidbay.engine.records.world import World
from droidbay.planner.questions import PlanQuestion
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.play import who_can_add_cp
from droidbay.rules.d6.sheets import Sheet


def typed(action: Mapping[str, Any]) -> list[str]:
    return words_of(action["kind"], action, KINDS[action["kind"]].positional)


def settle(job: JobView, rules: HouseRules) -> Text:
    return hint(f"{job.title} waits for a roll", "settle", job.id, *["--ask"] * (not rules.real_dice))


def plan_again(plan: PlanView) -> Text:
    return hint("To plan again", *words_of("plan", plan.question, PlanQuestion.positional))


def could_add_cp(result: Result, world: World) -> Sheet | None:
    """Who has just fallen short in play, and may still spend a CP."""
    entry = result.entries[-1]
    if entry.kind not in ("roll", "add-cp") or entry.tone != "bad":
        return None
    return who_can_add_cp(world, entry.characters[-1:])


def after(command: Command, result: Result, before: World, world: World, asked: bool) -> Iterator[Text]:
    yield from _about_characters(result, before, world) if command.kind not in ("undo", "redo") else ()
    if not asked and (roller := could_add_cp(result, world)):
        yield hint("To add a CP", "add-cp", roller.name)
    if command.kind == "pause" and any(job.status == "paused" for job in world.jobs):
        yield hint("To go on afterwards", "resume")
    yield from _about_the_clock(command, result, world)
    yield from map(plan_again, result.stopped)
    for entry in result.entries:
        if entry.retry:
            purpose = "To fix the bugs" if entry.retry["kind"] == "debug" else "To try again"
            yield hint(purpose, *typed(_with_names(entry.retry, world)))


def _about_characters(result: Result, before: World, world: World) -> Iterator[Text]:
    if newcomers := [one for one in world.all(Character) if one.id not in before.records]:
        yield hint("To see a sheet", "show", newcomers[0].name)
    if result.entries[-1].tone == "bad":
        for droid in world.all(Droid):
            if droid.shut_down and droid.id in result.entries[-1].characters:
                yield hint("To restart it", "restart", droid.name)


def _about_the_clock(command: Command, result: Result, world: World) -> Iterator[Text]:
    yield from (settle(job, world.rules) for job in result.waiting)
    running = [job for job in world.jobs if job.status == "running"]
    touched = {entry.job for entry in result.entries} if command.kind != "wait" else set()
    if own := [job for job in running if job.id in touched and not result.waiting]:
        only = ["--job", own[0].id] if len(own) == 1 < len(running) else []
        yield hint("To run the clock", "wait", *only)
    elif any(job.id == result.job and job.status == "queued" for job in world.jobs):
        yield hint("To see what it waits for", "show")


def _with_names(action: Mapping[str, Any], world: World) -> dict[str, Any]:
    return KINDS[action["kind"]].model_validate(action).with_characters(lambda id, _: world.name_of(id)).as_data()
