"""Fitting a part to a droid, and taking one off."""

from typing import Literal

from pydantic import Field

from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.fields import GmOnly
from droidbay.engine.actions.terms import JobTerms, Terms
from droidbay.engine.names import Name
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World
from droidbay.engine.scripts import Span
from droidbay.engine.tasks import Verdict
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.refusals import Blocker, Code, Refusal
from droidbay.rules.classic.checks import Check
from droidbay.rules.classic.figures import Figure, Load
from droidbay.rules.classic.house_rules import rules_of
from droidbay.rules.classic.items import Item, pick_item
from droidbay.rules.classic.legality import faults, settled
from droidbay.rules.classic.rolled_actions import whole_droid
from droidbay.rules.classic.sheets import Being, Droid
from droidbay.rules.classic.tables import FITTING_PENALTY, FITTING_SECONDS, MILITARY_DEGREE, PACK
from droidbay.rules.classic.workshop.market import as_spare, item_for, obtain
from droidbay.rules.classic.workshop.procedures import Handiwork, Procedure, patient

_KINDS = {"locomotion": "locomotion", "appendage": "an appendage", "accessory": "an accessory"}


def replaced_by(droid: Droid, item: Item) -> Item | None:
    """A droid has one drive, so a new one takes the old one's place."""
    return next((old for old in droid.items if old.part.is_a("drive") and item.part.is_a("drive")), None)


def fitted(droid: Droid, item: Item) -> Droid:
    """New batteries and shields come charged."""
    after = droid.swapping(replaced_by(droid, item), item)
    shield = item.part.shield.points if item.part.shield else droid.shield
    return after.but(charge=droid.charge + PACK * item.part.batteries, shield=shield)


def in_the_way(droid: Droid, item: Item, new: bool = False) -> list[Blocker]:
    """`new` is for a droid being built, or a part that needn't be bought."""
    found = faults(fitted(droid, item), droid)
    if item.part.factory_only and not new:
        found.append(
            Blocker(
                code=Code.FACTORY_ONLY,
                cause=f"The {item.title} is sold only with a new droid.",
                advice="Choose another part.",
            )
        )
    if (old := replaced_by(droid, item)) and old.same_as(item):
        found.append(Blocker(code=Code.COUNT, cause=f"{droid.name} has that drive already.", advice="Choose another."))
    return found


class FitItem(Procedure):
    """Putting a part on."""

    kind: Literal["fit"] = "fit"
    item: Item

    def succeed(self, work: UnitOfWork, job: Job) -> str:
        droid = patient(work, job)
        work.put(settled(fitted(droid, self.item)))
        if old := replaced_by(droid, self.item):
            work.put(as_spare(work.world, old, job.subject))
        return f"{droid.name} now has the {self.item.title}{f', in place of the {old.title}' if old else ''}."

    def fail(self, work: UnitOfWork, job: Job) -> str:
        work.put(as_spare(work.world, self.item, job.subject))
        return f"The {self.item.title} won't go on {patient(work, job).name}. The part is kept with the spares."

    def abandon(self, work: UnitOfWork, job: Job, worked: int) -> Verdict:
        work.put(as_spare(work.world, self.item, job.subject))
        return Verdict(f"The party keeps the {self.item.title} with the spares.")


class RemoveItem(Procedure):
    """Taking a part off."""

    kind: Literal["remove"] = "remove"
    item: Item

    def succeed(self, work: UnitOfWork, job: Job) -> str:
        droid = patient(work, job)
        item = next((each for each in droid.items if each.same_as(self.item) and not each.is_gear), None)
        if item is None:
            return f"{droid.name} has already lost the {self.item.title}."
        work.put(settled(droid.swapping(item, None)), as_spare(work.world, item, job.subject))
        return f"{droid.name} no longer has the {item.title}. The part is kept with the spares."


class _Modification(Handiwork):
    positional = ("droid", "part")

    def _work(
        self, world: World, terms: Terms, worker: Being, item: Item, extra: Figure
    ) -> tuple[Span, tuple[Check, ...]]:
        assert terms.subject
        kind, alone = item.part.fitting, worker.id == terms.subject.id
        if alone and kind in ("processor", "bolt"):
            advice = "Name somebody else" + (", or have it break free." if kind == "bolt" else ".")
            raise Refusal(Code.SELF_WORK, f"{worker.name} can't work on its own {kind}.", advice)
        terms.claims = [(terms.subject.id, "items")]
        extra = Figure().plus(FITTING_PENALTY[kind], _KINDS.get(kind, f"a {kind}")) + extra
        checks = [self.repair_test(world, terms, worker, extra.plus(-4, "working on itself", when=alone))]
        if kind == "processor":
            checks.append(self.test(world, terms, worker, extra, "computer"))
        rules = rules_of(world)
        seconds = FITTING_SECONDS.get(kind) or (rules.round_seconds if kind == "bolt" else rules.seconds("week"))
        return Span.fixed(seconds), tuple(checks)


class Fit(_Modification):
    """Fit a part, bought or from the spares. A failure loses the time and keeps the part."""

    kind: Literal["classic.fit"] = "classic.fit"
    facts = Facts("Fit a part", "Classic: parts and gear", Access.PLAYER)
    part: Name = Field(description='Such as comlink, or "weapon mount: blaster rifle, full auto, linked, wrist".')
    wrong_model: GmOnly[bool] = Field(
        False, description="As GM, rule that the part is not meant for this model, for -4."
    )

    def terms(self, world: World) -> JobTerms:
        droid = whole_droid(world, self.droid)
        item = item_for(world, droid, self.part)
        if item.is_gear:
            raise Refusal(
                Code.NO_FITTING, f"The {item.title} needs no fitting.", "Equip it as gear, or put it on a mount."
            )
        terms, worker = self.bench(world, droid, f"Fitting {droid.name}'s {item.title}")
        item = obtain(world, terms, item)
        terms.blockers += in_the_way(droid, item, new=bool(terms.removes))
        if item.device.is_armament and droid.degree != MILITARY_DEGREE:
            extra = Figure().plus(-4, "a weapon on a civilian droid")
        else:
            foreign = self.wrong_model or any(map(item.part.is_a, droid.foreign))
            extra = Figure().plus(-4, "a part not meant for this model", when=foreign)
        load = Load.of(fitted(droid, item))
        if load.limits_passed > Load.of(droid).limits_passed:
            effect = "can't move" if load.kg > load.limits[-1] else f"is slower, with {load.penalty} to all rolls"
            terms.notes.append(f"With {load.kg:g} kg, {droid.name} {effect}.")
        time, checks = self._work(world, terms, worker, item, extra)
        return self.doing(
            world, terms, worker, FitItem(label=f"Fitting the {item.title}", time=time, checks=checks, item=item)
        )


class Remove(_Modification):
    """Take a part off a droid, or off a wreck, and keep it as a spare."""

    kind: Literal["classic.remove"] = "classic.remove"
    facts = Facts("Remove a part", "Classic: parts and gear", Access.PLAYER)
    part: Name = Field(description="One of the droid's parts.")

    def terms(self, world: World) -> JobTerms:
        droid = world.character(self.droid, Droid)
        item = pick_item((item for item in droid.items if not item.is_gear), self.part, f"part of {droid.name}'s")
        terms, worker = self.bench(world, droid, f"Removing {droid.name}'s {item.title}")
        if not droid.destroyed:
            terms.blockers += faults(settled(droid.swapping(item, None)), droid)
        time, checks = self._work(world, terms, worker, item, Figure())
        task = RemoveItem(label=f"Removing the {item.title}", time=time, checks=checks, item=item)
        return self.doing(world, terms, worker, task)
