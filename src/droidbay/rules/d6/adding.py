"""Adding a character by typing its codes."""

from typing import Literal

from droidbay.dice.codes import ONE_DIE, DieCode
from droidbay.engine.actions.base import Action, Terms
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
    name: Name
    """Its name."""
    stats: Stats = {}
    """Such as technical=3D "droid repair=5D+1". Attributes left out are 2D, or 1D for a droid."""
    is_droid: bool = False
    """It improves by hardware and software, not by study and training."""
    model: Name | None = None
    """A droid's model, or an organic's species."""
    cost: Amount | None = None
    """A droid's list price. Nothing is charged."""
    cp: Amount = 0
    """Character points."""
    force_points: Amount = 0
    """Force Points."""

    def terms(self, world: World) -> Terms:
        world.check_name_is_free(self.name)
        make, usual = (Droid.from_factory, ONE_DIE) if self.is_droid else (Organic, DieCode.of(2))
        facts = self.model_dump(include={"name", "model", "cost", "cp", "force_points"})
        sheet = make(id=world.new_id("char"), **facts, **sheet_codes(self.stats, usual))
        return Terms(f"{self.name} joins the party.", changes=[sheet])
