"""The parts of a save that are read."""

from typing import Annotated

from pydantic import AliasPath, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from droidbay.formats.loose_values import Blankable, Line, Loose, Many, Number, Text

_LABELS = {"dmg": "", "note": "", "desc": "", "diff": "difficulty ", "phys": "physical ", "loc": "covers "}
_Fact = Annotated[Line, BeforeValidator(lambda fact: "" if isinstance(fact, bool) else fact)]
_Six = Annotated[list[Number], Field(min_length=6, max_length=6)]


class _Part(Loose):
    model_config = ConfigDict(alias_generator=to_camel)


class Info(_Part):
    """Who the character is."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[Line, Text]
    name: Line = ""
    species: Line = "Human"
    near_human: Line = ""
    manufacturer: Line = ""
    height: Line = ""
    move: Number = 10
    force_points: Number = 1
    force_sensitive: bool = False
    portrait: str = ""
    notes: Text = ""


class Species(_Part):
    """A species that the user made up."""

    name: Line = ""
    move: Number = 10
    mins: _Six = [6] * 6
    maxs: _Six = [12] * 6
    abilities: Many[Text] = []
    story: Many[Text] = []


class Extra(_Part):
    """A skill or a specialization that the user added."""

    name: Line
    attr: Line
    spec: Line = ""


class Thing(_Part):
    """A piece of gear, a modification or a loan that the user typed in."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[Line, _Fact]
    name: Line = ""
    qty: Number = 1
    cost: Number | Line = Field(0, union_mode="left_to_right")
    mods: Many[Line] = []

    @property
    def facts(self) -> list[str]:
        facts = {**(self.model_extra or {}), "mods": "/".join(filter(None, self.mods))}
        return [_LABELS.get(key, f"{key} ") + fact for key, fact in facts.items() if fact not in ("", "0")]


class Save(_Part):
    """A saved droid or character."""

    kind: Line = ""
    info: Info
    attrs: dict[str, Blankable]
    attrs_cp: dict[str, Blankable] = Field({}, alias="attrsCP")
    force: dict[Line, Blankable] = {}
    force_cp: dict[Line, Blankable] = Field({}, alias="forceCP")
    skills: dict[Line, dict[str, Blankable]] = {}
    extra_skills: Many[Extra] = []
    custom_species: Species = Species()
    points: dict[str, Blankable] = {}
    earned: Number = Field(0, validation_alias=AliasPath("credits", "earned"))
    spent_misc: Number = Field(0, validation_alias=AliasPath("credits", "spentMisc"))
    spent_ship: Number = Field(0, validation_alias=AliasPath("credits", "spentShip"))
    loans: Many[Thing] = Field([], validation_alias=AliasPath("credits", "loans"))
    powers: Many[Line] = []
    notes: Text = ""
    mods: dict[Line, Number] = {}
    mods_cp: dict[Line, Number] = Field({}, alias="modsCP")
    equipment: dict[Line, Number] = {}
    explosives: dict[Line, Number] = {}
    armor: Many[Line] = []
    melee: Many[Line] = []
    ranged: Many[Line] = []
    custom_mods: Many[Thing] = []
    custom_equipment: Many[Thing] = []
    custom_armor: Many[Thing] = []
    custom_melee: Many[Thing] = []
    custom_ranged: Many[Thing] = []
    custom_explosives: Many[Thing] = []
    sabers: Many[Thing] = []
