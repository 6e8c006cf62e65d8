"""Jobs and plans under way."""

from typing import Any

from pydantic import Field

from droidbay.base import Model
from droidbay.dice.rolls import Call, Roll
from droidbay.engine.jobs.plans import StartedPlan
from droidbay.engine.jobs.queue import held_back
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.planner.starting import asked_again
from droidbay.refusals import Refusal


class JobView(Model):
    id: str
    kind: str
    title: str
    status: str = Field(description="`running`, `paused`, `queued`, or `needs_roll` while the clock is stopped for it.")
    step: str | None
    characters: list[str]
    crew: list[str] = Field(description="Those who are busy while it runs.")
    cp: int = Field(description="Held until it ends.")
    started: int
    due: int | None = Field(description="When the present step's time is up.")
    left: int | None = Field(
        None, description="While it is paused, the seconds that the present step has still to run."
    )
    ends: int | None = Field(description="Expected end, with mean times for the steps not yet begun.")
    call: Call | None = Field(description="The roll that it waits for.")
    shown: Roll | None = Field(description="That roll, made, while CP may still be added.")
    waiting_for: str | None = Field(None, description="What keeps a queued job from starting.")
    plan: str | None = Field(None, description="The plan that it is a step of.")


class PlanView(Model):
    id: str
    title: str
    character: str
    stopped: str | None = Field(description="Why, if it has.")
    question: dict[str, Any] = Field(description="For a new plan from where things stand, as `plan` takes it.")


def _waiting_for(ruleset: Ruleset, world: World, job: Job) -> str | None:
    # A job queued under an earlier version's rules must not keep the campaign from being shown.
    try:
        return held_back(ruleset, world, job)
    except Refusal as reason:
        return reason.message


def job_view(ruleset: Ruleset, world: World, job: Job) -> JobView:
    return JobView(
        kind=job.action["kind"],
        status="needs_roll" if job.needs_roll else job.status,
        step=job.tasks[0].label if job.tasks else None,
        characters=list(job.characters),
        crew=list(job.crew),
        ends=job.expected_end(world.now) if job.status == "running" else None,
        waiting_for=_waiting_for(ruleset, world, job) if job.status == "queued" else None,
        **{
            field: getattr(job, field)
            for field in ("id", "title", "cp", "started", "due", "left", "call", "shown", "plan")
        },
    )


def plan_views(world: World) -> list[PlanView]:
    return [
        PlanView(
            id=plan.id,
            title=plan.title,
            character=plan.subject,
            stopped=plan.stopped,
            question=asked_again(world, plan).model_dump(mode="json", exclude_defaults=True),
        )
        for plan in world.all(StartedPlan)
        if plan.subject in world.records
    ]
