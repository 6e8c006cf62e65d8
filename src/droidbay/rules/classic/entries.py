"""What a catalogue file may hold. A field's docstring is its description in the manual."""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from droidbay.base import Model
from droidbay.dice.codes import Pool
from droidbay.engine.names import Name, Prose, fold
from droidbay.engine.records.base import Amount
from droidbay.refusals import Malformed
from droidbay.rules.classic.tables import Ability, Appendage, Fitting, Size

Key = Annotated[Name, AfterValidator(fold)]
Topic = Annotated[Key, AfterValidator(lambda text: ": ".join(word.strip() for word in text.split(":")))]
Kilograms = Annotated[float, Field(ge=0, le=1e6)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Score = Annotated[int, Field(ge=3, le=18)]
Damage = Annotated[str, AfterValidator(lambda text: str(Pool.polyhedral(text)))]
Hazard = Literal["radiation", "energy", "rust", "poison", "disease", "vacuum", "drowning", "force"]
_folded = lru_cache(maxsize=4096)(fold)


class Listed(Model):
    """A catalogue entry that is found by name."""

    name: Key
    """An entry with a name already in use replaces that one."""
    aliases: tuple[Key, ...] = ()
    """Other names that find it."""


class Sized(Model):
    """A part's price and weight at one size."""

    price: Amount
    """Credits."""
    weight: Kilograms | None = None
    """Kilograms. Without it, the part's own."""
    stores: Kilograms = 0
    """Kilograms of gear that it holds."""


class Weapon(Model):
    """What a part does as a weapon."""

    damage: Damage
    """Such as "2d6"."""
    melee: bool = False
    """It uses Strength, not Dexterity."""
    bulk: int = Field(1, ge=1, le=99)
    """Its place in the size order, from 1 for a hold-out blaster to 8 for a heavy repeating blaster."""
    heavy: bool = False
    """It needs a reactor when mounted."""
    tool: bool = False
    """A tool first, so civilian droids take it without a penalty."""
    effect: Literal["fire", "shock"] | None = None
    """`fire` works as a flamethrower does, and `shock` as an electroshock probe."""


class Shield(Model):
    """What a part does as a shield."""

    points: int = Field(ge=1, le=1000)
    """When full."""
    reduction: Count
    """Taken off each hit while it has points."""
    fast: bool = False
    """It regains 5 points a round, not a minute."""


class Part(Listed):
    """A part or a piece of gear."""

    name: Name
    """It keeps its capitals. An entry with a name already in use replaces that one."""
    group: Key = "accessories"
    """Its heading. Within a group, only the best bonus to a figure counts."""
    fitting: Fitting = "accessory"
    """Sets the time and the check. `carried` and `outside` things need neither, and the latter are no load."""
    price: Amount
    """Credits."""
    weight: Kilograms = 0
    """Kilograms."""
    by_size: dict[Size, Sized] = {}
    """Figures that depend on the droid's size."""
    percent: int = Field(0, ge=0, le=1000)
    """This share of the droid's list price is added to the price."""
    family: Key | None = None
    """A name shared by variants, for `needs`, `conflicts` and `most`."""
    needs: tuple[Key, ...] = ()
    """Parts or families that the droid must have."""
    conflicts: tuple[Key, ...] = ()
    """Parts or families that it must not have."""
    most: int = Field(1, ge=1, le=99)
    """How many of its family can be fitted."""
    largest: Size | None = None
    """The largest droid that it suits."""
    degrees: tuple[Annotated[int, Field(ge=1, le=5)], ...] = ()
    """The only degrees that can use it."""
    military: bool = False
    """Sold only where military goods are."""
    portable: bool = False
    """It can be carried, by an organic too, as well as fitted."""
    remote: bool = False
    """It is not on the body, so it is no load."""
    factory_only: bool = False
    """It is sold only as part of a new droid."""
    stock_only: bool = False
    """A droid built from scratch can't have it."""
    note: Prose = ""
    """What only the GM can judge. It appears on the sheet."""

    armor: Count = 0
    """Added to armor class. A carried thing is worn."""
    checks: dict[Topic, Bonus] = {}
    """By skill, ability or situation, such as "search: sight"."""
    saves: dict[Hazard, Bonus] = {}
    """By hazard."""
    repairs: Bonus = 0
    """Added to Repair checks made on this droid."""
    initiative: Bonus = 0
    """Added to initiative."""
    speeds: dict[Key, Count] = {}
    """Metres, by way of moving."""
    fixed_speeds: bool = False
    """Size and the movement house rule don't change them."""
    appendage: Appendage | None = None
    """It is a limb that ends in this."""
    sense: Prose = ""
    """Listed among the droid's senses."""
    dark_sight: Count = 0
    """Metres."""
    halves_darkness: bool = False
    """It halves penalties for darkness."""
    ranges: dict[Key, Count] = {}
    """Kilometres, such as `comlink`. `link` is a remote processor's."""
    batteries: int = Field(0, ge=0, le=99)
    """Extra 100-hour packs."""
    shield: Shield | None = None
    """A table of `points`, `reduction` and `fast`."""
    translation: Bonus | None = None
    """It is a translator, with this modifier."""
    lock: Literal["computer", "repair"] | None = None
    """It locks the shutdown switch, which then takes this check."""
    weapon: Weapon | None = None
    """A table of `damage`, `melee`, `bulk`, `heavy`, `tool` and `effect`."""
    charges: Count = 0
    """Shots or rounds of use."""
    refill: Amount = 0
    """Credits for a new cartridge or power pack."""
    holds: Literal["weapon", "tool", "holstered weapon"] | None = None
    """It is a mount or a holster."""
    bulk: dict[Size, int] = {}
    """The largest weapon that it holds, by the droid's size."""
    draw: tuple[Bonus, Bonus] = (0, 0)
    """To initiative, and to hit in the same round, when its weapon is drawn."""

    @property
    def key(self) -> str:
        """Its name as `needs` and `conflicts` give it."""
        return _folded(self.name)

    @property
    def is_gear(self) -> bool:
        """It is never fitted."""
        return self.fitting in ("carried", "outside")

    @property
    def is_armament(self) -> bool:
        return bool(self.weapon and not self.weapon.tool)

    def takes(self, held: "Part") -> bool:
        """As a mount."""
        loose = held.fitting == "carried" or held.portable
        return loose and not held.armor and self.holds == ("weapon" if held.is_armament else "tool")

    def is_a(self, name: str) -> bool:
        return name in (self.name, self.family) or name == self.key


class Skill(Listed):
    """A skill that takes points."""

    ability: Ability
    """The score that it is added to."""
    class_skill: bool = False
    """It is -4 untrained, and closed to a basic processor."""


class Rank(Model):
    """One level of a class."""

    xp: Amount
    """In all, to reach this level."""
    hit: Bonus
    """The class's bonus to hit."""
    save: int = Field(ge=2, le=20)
    """The class's save."""
    points: int = Field(ge=0, le=20)
    """Skill points gained."""


class Calling(Listed):
    """A character class."""

    hit_die: int = Field(ge=2, le=20)
    """Sides."""
    levels: tuple[Rank, ...] = Field(min_length=1, max_length=40)
    """From the first: tables of `xp`, `hit`, `save` and `points`."""

    @field_validator("levels")
    @classmethod
    def _rising(cls, levels: tuple[Rank, ...]) -> tuple[Rank, ...]:
        if (xp := [rank.xp for rank in levels]) != sorted(set(xp)):
            raise Malformed("Each level must take more XP than the one before.")
        return levels


class StockModel(Model):
    """A droid that is sold ready-made."""

    name: Name
    """An entry with a name already in use replaces that one."""
    aliases: tuple[Key, ...] = ()
    """Other names that find it."""
    degree: int = Field(ge=1, le=5)
    """1 to 5."""
    size: Size = "medium"
    """From tiny to huge."""
    locomotion: Key = "walking"
    """A part of the `drive` family."""
    appendages: tuple[Appendage, ...] = Field(("hand", "hand"), min_length=1, max_length=2)
    """One or two."""
    scores: tuple[Score, Score, Score, Score, Score]
    """Strength, Dexterity, Intelligence, Wisdom and Charisma, before degree and size."""
    hit_dice: int | None = Field(None, ge=1, le=30)
    """Without it, the degree's."""
    skills: dict[Key, Annotated[int, Field(ge=1, le=99)]] = {}
    """Points."""
    parts: tuple[Name, ...] = Field((), max_length=100)
    """As `classic build` takes them."""
    foreign: tuple[Key, ...] = ()
    """Parts that are not meant for it."""
    price: Amount
    """Credits, with its parts."""
    note: Prose = ""
    """A line about it."""
