"""What a ruleset gives the engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from droidbay.engine.actions.base import Action
from droidbay.engine.choices import Planning
from droidbay.engine.jobs.plans import StartedPlan
from droidbay.engine.records.base import Character, Clock, HiddenFormerCharacter, PlayerRequest, Purse, Record
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World


@dataclass(frozen=True)
class Ruleset:
    name: str
    actions: tuple[type[Action], ...]
    job: type[Job]
    """Knows the ruleset's tasks."""
    records: tuple[type[Record], ...]
    settings: Callable[[], list[Record]]
    """The records of a new campaign, besides the clock and the purse."""
    planning: Planning
    gauges: Callable[[World, Any, int], Character] = lambda world, who, seconds: who
    restored: Callable[[Record, Record | None], Record] = lambda record, now: record
    """Fits a record that a take-back has put together to the rules, given the one it replaces, or refuses it."""

    def after_time(self, world: World, who: Character, seconds: int) -> Character:
        """Return the character with its gauges moved on. One long step and many short ones must come to the same."""
        return self.gauges(world, who, seconds)

    def new_world(self) -> World:
        return World.of([Clock(), Purse(), *self.settings()])

    def action(self, data: Mapping[str, Any]) -> Action:
        kinds = {action.command(): action for action in self.actions}
        return kinds[data["kind"]].model_validate(data)

    def load(self, data: Mapping[str, Any]) -> Record:
        fields = dict(data)
        types: tuple[type[Record], ...] = (
            Clock,
            Purse,
            StartedPlan,
            PlayerRequest,
            HiddenFormerCharacter,
            self.job,
            *self.records,
        )
        return {each.tag: each for each in types}[fields.pop("type")].model_validate(fields)


def dump(record: Record) -> dict[str, Any]:
    return {"type": record.tag, **record.model_dump(mode="json")}
