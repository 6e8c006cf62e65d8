"""The classic game as the engine sees it."""

from typing import Annotated

from pydantic import Field

from droidbay.classic.catalogue import Catalogue
from droidbay.classic.editing import Correct
from droidbay.classic.extending import Extend
from droidbay.classic.house_rules import ClassicRules, Whereabouts
from droidbay.classic.legality import restored
from droidbay.classic.levels import LevelUp
from droidbay.classic.organics import AddOrganic
from droidbay.classic.planning import PLANNING
from droidbay.classic.play.bolts import BreakFree, CallDroid
from droidbay.classic.play.combat import Attack
from droidbay.classic.play.damage import NextRound, Reroute, TakeDamage
from droidbay.classic.play.devices import Extinguish, Reload, SelfDestruct
from droidbay.classic.play.rolling import MakeCheck, MakeSave, RollInitiative
from droidbay.classic.play.signals import BoostSignal, CounterJam, Evade, Jam, JamReceivers, Translate
from droidbay.classic.sheets import Backup, Droid, Organic, Spare
from droidbay.classic.workshop.backups import BackUp, TransferMind, Transferring
from droidbay.classic.workshop.building import BuildDroid, BuyModel
from droidbay.classic.workshop.fitting import Fit, FitItem, Remove, RemoveItem
from droidbay.classic.workshop.market import Drop, Equip, SellSpare, Stow
from droidbay.classic.workshop.memory import Editing, EditMemory, FixGlitch, Recalibration, WipeDroid, Wiping
from droidbay.classic.workshop.power import Charging, Recharge, SwitchOff, SwitchOn
from droidbay.classic.workshop.programming import Programming, Reprogram
from droidbay.classic.workshop.upkeep import Cycle, Diagnose, Mend, RepairDroid, SelfRepair
from droidbay.game.jobs import Job
from droidbay.game.ruleset import Ruleset

ClassicTask = (
    FitItem | RemoveItem | Mend | SelfRepair | Charging | Programming | Wiping | Editing | Recalibration | Transferring
)


class ClassicJob(Job):
    tasks: tuple[Annotated[ClassicTask, Field(discriminator="kind")], ...] = ()


CLASSIC = Ruleset(
    name="classic",
    actions={
        "Classic: characters": (BuildDroid, BuyModel, AddOrganic, LevelUp, Correct, Extend),
        "Classic: parts and gear": (Fit, Remove, Equip, Drop, Stow, SellSpare),
        "Classic: condition": (TakeDamage, Reroute, RepairDroid, Cycle, Diagnose, Recharge, SwitchOff, SwitchOn),
        "Classic: the mind": (Reprogram, WipeDroid, EditMemory, FixGlitch, BackUp, TransferMind, CallDroid, BreakFree),
        "Classic: play": (MakeCheck, MakeSave, RollInitiative, Attack, NextRound, Reload, Extinguish, SelfDestruct),
        "Classic: signals": (Jam, CounterJam, JamReceivers, Evade, BoostSignal, Translate),
    },
    job=ClassicJob,
    records=(ClassicRules, Whereabouts, Catalogue, Organic, Droid, Spare, Backup),
    settings=lambda: [ClassicRules(), Whereabouts(), Catalogue()],
    planning=PLANNING,
    restored=restored,
)
