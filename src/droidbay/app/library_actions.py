"""Between the library and a campaign."""

import re
from collections import Counter
from typing import Literal

from pydantic import Field

from droidbay.app.file_commands import FileCommand, FileTerms
from droidbay.app.library import Library, numbered
from droidbay.engine.actions.base import Facts, Purchase
from droidbay.engine.actions.fields import CharacterName
from droidbay.engine.actions.terms import Terms
from droidbay.engine.names import Name, fold
from droidbay.engine.quotes import Cost
from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.refusals import Code, Refusal
from droidbay.rules.classic import sheets as classic
from droidbay.rules.classic.tables import MILITARY_DEGREE
from droidbay.rules.classic.workshop.market import must_be_sold
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.workshop.market import shop


class _FromLibrary(FileCommand):
    positional = ("model",)
    model: Name = Field(description="One from your library.")
    name: Name | None = Field(
        None, description="What to call it. Without it, the model's name, numbered if that is taken."
    )

    def copy_of(self, ruleset: Ruleset, world: World) -> Character:
        model = Library(ruleset).model(self.model)
        name = self.name or numbered(model.name, Counter(fold(one.name) for one in world.all(Character)))
        world.check_name_is_free(name)
        return model.but(id=world.new_id("char"), name=name)


class AddNpc(_FromLibrary):
    """Add a model from your library as an NPC, at no cost."""

    kind: Literal["add-npc"] = "add-npc"
    facts = Facts("Add an NPC", "Files and the library", adds_character=True)
    hidden: bool = Field(False, description="The players can't see it.")

    def terms(self, ruleset: Ruleset, world: World, is_new: bool) -> Terms:
        who = self.copy_of(ruleset, world).but(npc=True, hidden=self.hidden)
        return Terms(f"{who.name} joins the campaign as an NPC.", changes=[who])


class BuyFromLibrary(_FromLibrary, Purchase):
    """Buy a droid from your library, at its price here. It comes with no points or credits of its own."""

    kind: Literal["buy-model"] = "buy-model"
    facts = Facts("Buy from the library", "Files and the library", adds_character=True)

    def terms(self, ruleset: Ruleset, world: World, is_new: bool) -> Terms:  # type: ignore[override]
        droid = self.copy_of(ruleset, world).but(cp=0, credits=0, force_points=0)
        if not isinstance(droid, Droid | classic.Droid):
            raise Refusal(Code.WRONG_KIND, f"{droid.name} is an organic, and is not for sale.", "Add them as an NPC.")
        listed = droid.cost if isinstance(droid, Droid) else droid.list_price
        if listed is None and self.price is None:
            raise Refusal(Code.NO_PRICE, f"The library has no price for {droid.name}.", "As GM, give one.")
        terms, label = Terms(f"{droid.name} is bought, and joins the party."), droid.model or droid.name
        if isinstance(droid, Droid):
            paid = shop(world, terms, label, listed or 0, _availability(droid))
            droid = droid.but(salvage=min(listed or 0, paid if self.price is None else self.price) // 2)
        else:
            must_be_sold(world, terms, label, droid.degree == MILITARY_DEGREE)
            terms.costs.append(Cost(label=label, credits=listed or 0))
        terms.changes = [droid]
        return terms


def _availability(droid: Droid) -> str:
    """As printed, such as "3, R or X", of which the first letter counts. Unstated, it is sold in cities."""
    printed = droid.details.get("availability", "")
    number, letter = re.search(r"\b[1-4]\b", printed), re.search(r"\b[FRX]\b", printed)
    return (number[0] if number else "2") + (f",{letter[0]}" if letter else "")


class KeepModel(FileCommand):
    """Copy a character into your library, to use in any campaign."""

    positional = ("character",)
    kind: Literal["keep-model"] = "keep-model"
    facts = Facts("Keep in the library", "Files and the library")
    character: CharacterName = Field(description="Who to copy.")
    name: Name | None = Field(None, description="What to call the model.")

    def terms(self, ruleset: Ruleset, world: World, is_new: bool) -> Terms:
        who = world.character(self.character, Character)
        return Library(ruleset).adding(FileTerms(""), [who.but(name=self.name or who.name)])


class DropModel(FileCommand):
    """Take a model out of your library. Characters made from it stay."""

    positional = ("model",)
    kind: Literal["drop-model"] = "drop-model"
    facts = Facts("Remove from the library", "Files and the library", confirm_only=True)
    model: Name = Field(description="One from your library.")

    def terms(self, ruleset: Ruleset, world: World, is_new: bool) -> Terms:
        model = (library := Library(ruleset)).model(self.model)
        danger = "Undo does not reach the library."
        return FileTerms(
            f"{model.name} leaves the library.", danger=danger, write_files=lambda _: library.remove(model.id)
        )
