"""The classic game as the engine sees it."""

from typing import Annotated

from pydantic import Field

from droidbay.engine.records.jobs import Job
from droidbay.engine.ruleset import Ruleset
from droidbay.rules.classic.catalogue import Catalogue
from droidbay.rules.classic.editing import Correct
from droidbay.rules.classic.extending import Extend
from droidbay.rules.classic.house_rules import ClassicRules, Whereabouts
from droidbay.rules.classic.legality import restored
from droidbay.rules.classic.levels import LevelUp
from droidbay.rules.classic.organics import AddOrganic
from droidbay.rules.classic.planning import PLANNING
from droidbay.rules.classic.play.bolts import BreakFree, CallDroid
from droidbay.rules.classic.play.combat import Attack
from droidbay.rules.classic.play.damage import NextRound, Reroute, TakeDamage
from droidbay.rules.classic.play.devices import Extinguish, Reload, SelfDestruct
from droidbay.rules.classic.play.rolling import MakeCheck, MakeSave, RollInitiative
from droidbay.rules.classic.play.signals import BoostSignal, CounterJam, Evade, Jam, JamReceivers, Translate
from droidbay.rules.classic.sheets import Backup, Droid, Organic, Spare
from droidbay.rules.classic.workshop.backups import BackUp, TransferMind, Transferring
from droidbay.rules.classic.workshop.building import BuildDroid, BuyModel
from droidbay.rules.classic.workshop.fitting import Fit, FitItem, Remove, RemoveItem
from droidbay.rules.classic.workshop.market import Drop, Equip, SellSpare, Stow
from droidbay.rules.classic.workshop.memory import Editing, EditMemory, FixGlitch, Recalibration, WipeDroid, Wiping
from droidbay.rules.classic.workshop.power import Charging, Recharge, SwitchOff, SwitchOn
from droidbay.rules.classic.workshop.programming import Programming, Reprogram
from droidbay.rules.classic.workshop.upkeep import Cycle, Diagnose, Mend, RepairDroid, SelfRepair

ClassicTask = (
    FitItem | RemoveItem | Mend | SelfRepair | Charging | Programming | Wiping | Editing | Recalibration | Transferring
)


class ClassicJob(Job):
    tasks: tuple[Annotated[ClassicTask, Field(discriminator="kind")], ...] = ()


CLASSIC = Ruleset(
    name="classic",
    actions=(
        *(BuildDroid, BuyModel, AddOrganic, LevelUp, Correct, Extend),
        *(Fit, Remove, Equip, Drop, Stow, SellSpare),
        *(TakeDamage, Reroute, RepairDroid, Cycle, Diagnose, Recharge, SwitchOff, SwitchOn),
        *(Reprogram, WipeDroid, EditMemory, FixGlitch, BackUp, TransferMind, CallDroid, BreakFree),
        *(MakeCheck, MakeSave, RollInitiative, Attack, NextRound, Reload, Extinguish, SelfDestruct),
        *(Jam, CounterJam, JamReceivers, Evade, BoostSignal, Translate),
    ),
    job=ClassicJob,
    records=(ClassicRules, Whereabouts, Catalogue, Organic, Droid, Spare, Backup),
    settings=lambda: [ClassicRules(), Whereabouts(), Catalogue()],
    planning=PLANNING,
    gauges=lambda world, who, seconds: who.after(seconds, world),
    restored=restored,
)
