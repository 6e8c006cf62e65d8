"""Adding a character who is no droid."""

from typing import Literal

from pydantic import Field

from droidbay.engine.actions.base import Action, Facts
from droidbay.engine.actions.fields import GmOnly
from droidbay.engine.actions.terms import Terms
from droidbay.engine.names import Name
from droidbay.engine.records.world import World
from droidbay.rules.classic.catalogue import catalogue_of
from droidbay.rules.classic.designs import SkillPoints, joining, placed, read_scores
from droidbay.rules.classic.sheets import Organic
from droidbay.rules.classic.tables import (
    ABILITY_NAMES,
    Size,
)


class AddOrganic(Action):
    """Add an organic: a mechanic, an owner or a foe."""

    positional = ("name",)
    kind: Literal["classic.add"] = "classic.add"
    facts = Facts("Add an organic", "Classic: characters", adds_character=True)
    name: Name = Field(description="What to call them.")
    scores: Name = Field("10,10,10,10,10,10", description="STR,DEX,INT,WIS,CHA,CON.")
    skill: SkillPoints = Field({}, description="Such as repair=4.")
    model: Name | None = Field(None, description='Species and calling, such as "Human mechanic".')
    hit_points: int = Field(6, ge=1, le=999, description="When whole.")
    hit_bonus: int = Field(0, ge=-99, le=99, description="Added to attacks.")
    save: int = Field(15, ge=1, le=30, description="The number to reach on a d20.")
    size: Size = Field("medium", description="Large is bigger than a Wookiee.")
    npc: bool = Field(False, description="The GM's own, such as a foe: not one of the party.")
    hidden: GmOnly[bool] = Field(False, description="An NPC that the players can't see.")

    def terms(self, world: World) -> Terms:
        world.check_name_is_free(self.name)
        abilities = tuple(ABILITY_NAMES)
        scores = self.scores if len(self.scores.replace(",", " ").split()) != 5 else f"{self.scores},10"
        one = Organic(
            id=world.new_id("char"),
            abilities=dict(zip(abilities, read_scores(scores, abilities, 30), strict=True)),
            skills={name: points for name, points in placed(catalogue_of(world), self.skill).items() if points},
            body=self.hit_points,
            **self.model_dump(include={"name", "model", "hit_bonus", "save", "size", "hidden"}),
            npc=self.npc or self.hidden,
        )
        return Terms(f"{joining(one)}.", changes=[one])
