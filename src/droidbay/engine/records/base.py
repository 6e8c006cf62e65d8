"""The stored things that every ruleset has."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import Field

from droidbay.base import Model
from droidbay.dice.sources import StopFor
from droidbay.engine.calendar import Calendar
from droidbay.engine.names import Name, Prose

if TYPE_CHECKING:
    from droidbay.engine.records.world import World

MOST = 1_000_000_000
Amount = Annotated[int, Field(ge=0, le=MOST)]


class Record(Model):
    tag: ClassVar[str]
    """Names the type in the file, for good."""
    balances: ClassVar[frozenset[str]] = frozenset()
    """Fields that jobs add to and take from, in any order."""
    gauges: ClassVar[frozenset[str]] = frozenset()
    """Fields that change as the clock runs, whatever job it runs for."""

    id: str


class Clock(Record):
    tag = "clock"
    id: str = "clock"
    now: int = 0


class Purse(Record):
    tag = "purse"
    balances = frozenset({"credits"})
    id: str = "purse"
    credits: int = 0


class Place(Record):
    tag = "location"
    id: str = "location"

    name: Name = "A well-stocked spaceport"
    """Its name."""


class HouseRules(Record, Calendar):
    tag = "house-rules"
    points: ClassVar[str] = "CP"
    """What characters earn."""
    id: str = "house-rules"
    real_dice: bool = False
    """Ask for every roll. Otherwise the pages ask only for checks, and the terminal for none."""
    trust_players: bool = False
    """In a shared campaign, players may spend the purse, use anyone's character and type in dice without asking."""
    secret_times: bool = False
    """Players see a job's mean time, not the time that was rolled."""


class Character(Record):
    kind: ClassVar[str]
    balances = frozenset({"credits", "cp", "force_points"})

    name: Name
    credits: int = Field(0, ge=0)
    cp: int = Field(0, ge=0)
    """Free to spend: what a job has reserved is held by the job."""
    force_points: int = Field(0, ge=0)
    gear: tuple[Prose, ...] = ()
    notes: Prose = ""
    npc: bool = False
    """Not one of the party: it has no share in awards, and is not asked to help."""
    hidden: bool = False
    player: Name | None = None
    gm_notes: Prose = ""

    @property
    def is_hero(self) -> bool:
        """It has a player of its own, named or not."""
        return self.kind == "organic"

    @property
    def played_by(self) -> str | None:
        return None if self.npc else self.player or (self.name if self.is_hero else None)

    def played_as_before(self, before: "Character") -> Self:
        """A hero's link is under its first name, so a renaming must not take it from its player."""
        return self.but(player=before.played_by) if before.played_by and self.name != before.name else self

    @property
    def words(self) -> list[str]:
        """What a search looks through."""
        return [self.name, self.kind, *self.gear, self.notes]

    def earn(self, cp: int) -> tuple["Character", str]:
        """The character with more CP, and a sentence on anything that follows by itself."""
        return self.but(cp=self.cp + cp), ""

    def gain(self, xp: int) -> tuple["Character", str]:
        """The same for XP."""
        raise NotImplementedError

    def after(self, seconds: int, world: "World") -> "Character":
        """With its gauges moved on. One long step and many short ones must come to the same."""
        return self

    def points_for(self, topic: str | None) -> int:
        """What can be spent as CP on a roll."""
        return self.cp

    def spending(self, points: int, topic: str | None) -> "Character":
        return self.but(cp=self.cp - points)

    def after_adventure(self) -> "Character":
        return self


def called(holder: Purse | Character) -> str:
    return holder.name if isinstance(holder, Character) else "The party"


class PlayerRequest(Record):
    tag = "request"

    player: str
    title: str
    reasons: tuple[str, ...]
    """Why it needs the GM."""
    action: dict[str, Any]
    roll: tuple[str, ...] = ()
    stop_for: StopFor = "none"
    digest: str
    """Of its quote when it was asked."""
