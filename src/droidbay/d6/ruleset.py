"""The D6 game as the engine sees it."""

from typing import Annotated

from pydantic import Field

from droidbay.d6.academy.corrections import SetStudy
from droidbay.d6.academy.courses import BuyMaterials, Enrol, LeaveUniversity
from droidbay.d6.academy.exercises import Exercises
from droidbay.d6.academy.practice import LogPractice, Practise
from droidbay.d6.academy.study import LogStudy, Study, StudyPip
from droidbay.d6.academy.training import Train
from droidbay.d6.academy.training_pips import AttributeTraining, Training
from droidbay.d6.adding import Add
from droidbay.d6.droids import Droid, Spare
from droidbay.d6.editing import Set
from droidbay.d6.house_rules import D6Rules
from droidbay.d6.location import Location
from droidbay.d6.organics import Organic
from droidbay.d6.planning.goals import PLANNING
from droidbay.d6.play import AddCp, Restart, RollSkill, ShutDown
from droidbay.d6.workshop.building import Build, Prioritize
from droidbay.d6.workshop.development import Debug, Develop
from droidbay.d6.workshop.fitting import FitPart, RemovePart
from droidbay.d6.workshop.hardware import Hardware
from droidbay.d6.workshop.learning import Learn, Research, Teach
from droidbay.d6.workshop.market import BuyPart, SellPart
from droidbay.d6.workshop.programming import DebugSoftware, WriteSoftware
from droidbay.d6.workshop.software import LoadPackage, Software
from droidbay.d6.workshop.stock import Buy
from droidbay.d6.workshop.upkeep import Repair, RepairDamage, Wipe, WipeMemory
from droidbay.game.jobs import Job
from droidbay.game.ruleset import Ruleset

D6Task = (
    RemovePart
    | FitPart
    | LoadPackage
    | WriteSoftware
    | DebugSoftware
    | Learn
    | RepairDamage
    | WipeMemory
    | StudyPip
    | Exercises
    | Training
    | AttributeTraining
)


class D6Job(Job):
    tasks: tuple[Annotated[D6Task, Field(discriminator="kind")], ...] = ()


D6 = Ruleset(
    name="d6",
    actions={
        "Workshop": (Hardware, Software, Develop, Debug, Teach, Research, Build, Repair, Wipe),
        "Academy": (Study, Practise, Train, LogStudy, LogPractice, BuyMaterials, Enrol, LeaveUniversity),
        "Market": (Buy, BuyPart, SellPart),
        "Play": (RollSkill, AddCp, Restart, ShutDown),
        "Sheets": (Add, Prioritize, Set, SetStudy),
    },
    job=D6Job,
    records=(D6Rules, Location, Organic, Droid, Spare),
    settings=lambda: [D6Rules(), Location()],
    planning=PLANNING,
)
