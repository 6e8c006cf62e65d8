"""The whole campaign at a glance."""

from typing import Any

from pydantic import Field

from droidbay.app.views.characters import AnySheet, sheets
from droidbay.app.views.work import JobView, PlanView, job_view, plan_views
from droidbay.base import Model
from droidbay.dice.codes import DieCode
from droidbay.engine.quotes import Quote
from droidbay.engine.records.base import Character, Place
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.rules.classic import sheets as classic
from droidbay.rules.classic.house_rules import ClassicRules
from droidbay.rules.d6.droids import Spare
from droidbay.rules.d6.house_rules import rules_of
from droidbay.rules.d6.workshop.market import resale


class RequestView(Model):
    id: str
    player: str
    title: str
    reasons: list[str]
    action: dict[str, Any]
    roll: list[str] = Field(description="The dice that the player typed.")
    quote: Quote | None = Field(description="As things stand, unless it can no longer be done at all.")
    changed: bool = Field(description="Its terms are not those that were asked for.")


class SpareView(Model):
    id: str
    name: str
    resale: int
    stat: str | None = Field(None, description="With `code` and `fits`, in a D6 campaign.")
    code: DieCode | None = None
    fits: str | None = None


class BackupView(Model):
    id: str
    name: str
    droid: str = Field(description="The id of the droid that was backed up.")
    made: int


class Overview(Model):
    rules: str
    clock: int = Field(description="Seconds since the start of day 0.")
    date: str
    credits: int
    location: str
    characters: list[AnySheet]
    jobs: list[JobView]
    spares: list[SpareView]
    backups: list[BackupView]
    plans: list[PlanView]
    requests: list[RequestView] = []


def _spares(world: World) -> list[SpareView]:
    if isinstance(rules := world.rules, ClassicRules):
        return [SpareView(id=s.id, name=str(s.item), resale=s.resale(rules)) for s in world.all(classic.Spare)]
    return [
        SpareView(
            id=spare.id,
            name=str(spare.part),
            resale=resale(rules_of(world), spare.part),
            **spare.part.model_dump(include={"stat", "code", "fits"}),
        )
        for spare in world.all(Spare)
    ]


def overview(ruleset: Ruleset, world: World) -> Overview:
    return Overview(
        rules=ruleset.name,
        clock=world.now,
        date=world.rules.date(world.now),
        credits=world.purse.credits,
        location=world.get("location", Place).name,
        characters=sheets(world, world.all(Character)),
        jobs=[job_view(ruleset, world, job) for job in world.jobs],
        spares=_spares(world),
        plans=plan_views(world),
        backups=[
            BackupView(id=each.id, name=each.droid.name, droid=each.droid.id, made=each.made)
            for each in world.all(classic.Backup)
        ],
    )
