"""Matching the party's spares to the droids that need them."""

from typing import NamedTuple

from droidbay.dice.codes import DieCode
from droidbay.engine.records.world import World
from droidbay.rules.d6.droids import Droid, Part, Spare
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import ATTRIBUTES


class Refit(NamedTuple):
    """One way to put a missing attribute or skill right."""

    code: DieCode
    source: str = ""
    """Where the part is, if the party has it already."""


def _fits(part: Part, droid: Droid) -> bool:
    return part.fits in (None, droid.model) and droid.damage != "destroyed"


def _needed(droid: Droid) -> dict[str, DieCode]:
    """What is still to be fitted or loaded, after a failure."""
    return {name: droid.attributes[name] for name in ATTRIBUTES if not droid.hardware[name].working} | droid.blueprint


def _has(droid: Droid, stat: str) -> DieCode:
    if stat in ATTRIBUTES:
        return next(socket.code for name, socket in droid.hardware.items() if name == stat)
    return droid.pending.get(stat) or (droid.skills[stat].effective if stat in droid.skills else DieCode.of(0))


def takers(world: World, spare_id: str) -> list[str]:
    """Name the droids that a spare fits and would change. The one that needs it most is first."""
    spare = world.get(spare_id, Spare)
    part = spare.part

    def takes(droid: Droid) -> bool:
        has = _has(droid, part.stat)
        return _fits(part, droid) and (has != part.code if part.is_hardware else has < part.code)

    def need(droid: Droid) -> tuple[bool, ...]:
        lacks, gains = part.stat in _needed(droid), _has(droid, part.stat) < part.code
        return lacks, gains, droid.id == spare.source, not droid.npc

    return [droid.name for droid in sorted(filter(takes, world.all(Droid)), key=need, reverse=True)]


def refits(world: World, sheet: Sheet) -> dict[str, list[Refit]]:
    """By what is missing: the parts at hand, best first, and a new one unless one of those is as good."""
    if not isinstance(sheet, Droid):
        return {}
    parts = [spare.part for spare in world.all(Spare) if _fits(spare.part, sheet)]
    loose = [socket.part for socket in sheet.hardware.values() if socket.part and socket.condition == "loose"]
    found = {}
    for stat, code in _needed(sheet).items():
        at_hand = {part.code: "from the spares" for part in parts if part.stat == stat}
        at_hand |= {part.code: "again" for part in loose if part.stat == stat}
        new = {} if any(each >= code for each in at_hand) else {code: ""}
        found[stat] = sorted((Refit(*each) for each in (at_hand | new).items()), reverse=True)
    return found
