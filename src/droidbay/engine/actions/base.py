"""An action is a typed request. Its command, API route and form are all made from its fields."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field

from droidbay.base import Malformed, Model, Refusal
from droidbay.engine.names import Name
from droidbay.engine.quotes import Blocker, Cost, Step
from droidbay.engine.records.base import Amount, Character, Record
from droidbay.engine.records.jobs import Path, Task
from droidbay.engine.records.world import World
from droidbay.engine.unit_of_work import UnitOfWork


def _pairs(value: Any) -> Any:
    if not isinstance(value, list | tuple):
        return value
    pairs: dict[str, str] = {}
    for item in value:
        name, equals, setting = str(item).partition("=")
        if not equals:
            raise Malformed(f'"{name[:40]}" needs a value. Write NAME=VALUE, such as dexterity=3D.')
        if pairs.setdefault(name.strip(), setting.strip()) != setting.strip():
            raise Malformed(f'"{name[:40]}" is given twice, with different values. Keep one.')
    return pairs


Pairs = BeforeValidator(_pairs)
"""Lets a mapping be given as a list of NAME=VALUE."""
Names = Annotated[tuple[Name, ...], Field(max_length=2000)]


@dataclass
class Terms:
    """All that an action comes to in the world as it stands. Both the quote and the deed are read from this."""

    title: str
    """A sentence in the present tense for an instant action, a short name for a job."""
    subject: Character | None = None
    costs: list[Cost] = field(default_factory=list)
    cp: int = 0
    on_credit: int = 0
    """CP that are earned afterwards."""
    blockers: list[Blocker] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """About the input, such as text that was not understood."""
    danger: str | None = None
    secret: bool = False
    """Its entry is for the GM only."""
    involves: Sequence[str] = ()
    """Characters that its jobs will use or change, besides the subject and the crew."""
    uses_spares: bool = False
    """The jobs that it queues will."""

    paid_later: bool = False
    """The costs and CP are charged by the jobs that it queues."""

    changes: Sequence[Record] = ()
    removes: list[str] = field(default_factory=list)
    effect: Callable[[UnitOfWork], None] | None = None
    """For an instant action that rolls dice or runs jobs. It writes its own entries."""
    steps: Sequence[Step] = ()
    """The odds of those dice."""
    decide: Callable[[UnitOfWork], "Action"] | None = None
    """For terms that hang on dice: rolls them, and gives the same action with nothing left open."""
    may_save: int = 0
    """The most credits that those dice can take off the price."""

    tasks: list[Task] = field(default_factory=list)
    workers: str = ""
    crew: Sequence[str] = ()
    daily: int = 0
    claims: Sequence[Path] = ()
    relies_on: list[Path] = field(default_factory=list)

    def block(self, code: str, message: str) -> None:
        if (blocker := Blocker(code=code, message=message)) not in self.blockers:
            self.blockers.append(blocker)


class Command(Model):
    positional: ClassVar[tuple[str, ...]] = ()
    """The fields that the command line takes without a flag."""
    rolls_dice: ClassVar[bool] = False
    takes_time: ClassVar[bool] = False
    """It starts work on the calendar, which `--now` runs to its end."""
    at_once: ClassVar[bool] = False
    """Its dice can't wait for a person, as a job's can."""
    reads_file: ClassVar[str] = ""
    """What the file is, where the command line takes one in place of `text`."""

    kind: str

    @classmethod
    def command(cls) -> str:
        return str(cls.model_fields["kind"].default)

    def as_data(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}


class Action(Command):
    @abstractmethod
    def terms(self, world: World) -> Terms: ...


class Waivable(Action):
    waive: Names = ()
    """As GM, overrule the blocker with this code, or `all`. The journal says so."""


class Purchase(Waivable):
    character_fields: ClassVar[tuple[str, ...]] = ("droid", "character", "by", "leader", "adviser", "payer")
    """The fields that name characters, where the action has them."""

    payer: Name | None = None
    """Pay from this character's own credits, not the party's purse."""
    price: Amount | None = None
    """As GM, charge this many credits in all."""

    def pinned(self, world: World, subject: str | None) -> Self:
        """With ids for names, so that it means the same characters after a renaming or a newcomer."""

        def id_of(name: str) -> str:
            try:
                return world.character(name, Character).id
            except Refusal:
                # The prefix fits several characters, but only one of the kind that the work is for.
                return subject or name

        named = {field: value for field in self.character_fields if (value := getattr(self, field, None))}
        return self.but(**{f: id_of(v) if isinstance(v, str) else tuple(map(id_of, v)) for f, v in named.items()})


class Work(Purchase):
    rolls_dice = True
    takes_time = True

    queue: bool = False
    """Wait in line, holding nothing, and start as soon as nothing is in the way."""
