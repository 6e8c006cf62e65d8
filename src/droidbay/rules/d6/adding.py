"""Adding a character by typing its codes."""

from typing import Literal

from pydantic import Field

from droidbay.dice.codes import ONE_DIE, DieCode
from droidbay.engine.actions.base import Action, Facts
from droidbay.engine.actions.terms import Terms
from droidbay.engine.names import Name
from droidbay.engine.records.base import Amount
from droidbay.engine.records.world import World
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.stats import Stats, sheet_codes


class Add(Action):
    """Add a character by typing its codes."""

    positional = ("name", "stats")
    kind: Literal["add"] = "add"
    facts = Facts("Add a character", "Sheets", adds_character=True)
    name: Name = Field(description="Its name.")
    stats: Stats = Field(
        {}, description='Such as technical=3D "droid repair=5D+1". Attributes left out are 2D, or 1D for a droid.'
    )
    is_droid: bool = Field(False, description="It improves by hardware and software, not by study and training.")
    model: Name | None = Field(None, description="A droid's model, or an organic's species.")
    cost: Amount | None = Field(None, description="A droid's list price. Nothing is charged.")
    cp: Amount = Field(0, description="Character points.")
    force_points: Amount = Field(0, description="Force Points.")
    npc: bool = Field(False, description="Not one of the party.")
    hidden: bool = Field(False, description="An NPC that the players can't see.")

    def terms(self, world: World) -> Terms:
        world.check_name_is_free(self.name)
        make, usual = (Droid.from_factory, ONE_DIE) if self.is_droid else (Organic, DieCode.of(2))
        facts = self.model_dump(include={"name", "model", "cost", "cp", "force_points", "hidden"})
        sheet = make(id=world.new_id("char"), **facts, npc=self.npc or self.hidden, **sheet_codes(self.stats, usual))
        return Terms(f"{self.name} joins the {'campaign' if sheet.npc else 'party'}.", changes=[sheet])
