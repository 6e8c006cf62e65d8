"""Who plays whom, and what the GM keeps from the players."""

from typing import Literal

from droidbay.base import Refusal
from droidbay.engine.actions.base import Action, Terms
from droidbay.engine.names import Name, Prose, fold
from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World

_STANDINGS = {"party": "one of the party", "npc": "an NPC", "hidden": "hidden from the players"}


class Cast(Action):
    """Make a character one of the party, an NPC, or an NPC that the players can't see."""

    positional = ("character", "role")
    kind: Literal["cast"] = "cast"
    character: Name
    """Who."""
    role: Literal["party", "npc", "hidden"]
    """An NPC has no share in the party's awards, and routes and plans don't count on its help."""

    def terms(self, world: World) -> Terms:
        one = world.character(self.character, Character)
        after = one.but(npc=self.role != "party", hidden=self.role == "hidden")
        if after == one:
            raise Refusal("no_change", f"{one.name} is {_STANDINGS[self.role]} already.")
        return Terms(f"{one.name} is now {_STANDINGS[self.role]}.", changes=[after], secret=one.hidden or after.hidden)


class Assign(Action):
    """Say who plays a character. Each player gets a link when the campaign is shared."""

    positional = ("character", "player")
    kind: Literal["assign"] = "assign"
    character: Name
    """Which character."""
    player: Name | None = None
    """The player's name. Without it, a hero goes by its own name and anyone else is the GM's."""

    def terms(self, world: World) -> Terms:
        one = world.character(self.character, Character)
        if one.npc and self.player:
            raise Refusal("npc", f"{one.name} is an NPC. Bring it into the party first.")
        if fold(self.player or "") in ("gm", "the gm"):
            raise Refusal("name_taken", "No player can be called GM. Leave the name out, or make this one an NPC.")
        known = {fold(player): player for player in world.players}
        after = one.but(player=self.player and known.get(fold(self.player), self.player))
        return Terms(f"{one.name} is played by {after.played_by or 'the GM'}.", changes=[after])


class GmNote(Action):
    """Keep notes on a character that the players can't see."""

    positional = ("character", "text")
    kind: Literal["gm-note"] = "gm-note"
    character: Name
    """Who they are about."""
    text: Prose = ""
    """They replace the old ones."""

    def terms(self, world: World) -> Terms:
        one = world.character(self.character, Character)
        return Terms(
            f"The GM's notes on {one.name} change.", changes=[one.but(gm_notes=self.text.strip())], secret=True
        )
