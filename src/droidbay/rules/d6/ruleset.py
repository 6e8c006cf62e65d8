"""The D6 game as the engine sees it."""

from typing import Annotated

from pydantic import Field

from droidbay.engine.records.jobs import Job
from droidbay.engine.ruleset import Ruleset
from droidbay.rules.d6.academy.corrections import SetStudy
from droidbay.rules.d6.academy.courses import BuyMaterials, Enrol, LeaveUniversity
from droidbay.rules.d6.academy.exercises import Exercises
from droidbay.rules.d6.academy.practice import LogPractice, Practise
from droidbay.rules.d6.academy.study import LogStudy, Study, StudyPip
from droidbay.rules.d6.academy.training import Train
from droidbay.rules.d6.academy.training_pips import AttributeTraining, Training
from droidbay.rules.d6.adding import Add
from droidbay.rules.d6.droids import Droid, Spare
from droidbay.rules.d6.editing import Set
from droidbay.rules.d6.house_rules import D6Rules
from droidbay.rules.d6.location import Location
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.planning.goals import PLANNING
from droidbay.rules.d6.play import AddCp, Restart, RollSkill, ShutDown
from droidbay.rules.d6.workshop.building import Build, Prioritize
from droidbay.rules.d6.workshop.development import Debug, Develop
from droidbay.rules.d6.workshop.fitting import FitPart, RemovePart
from droidbay.rules.d6.workshop.hardware import Hardware
from droidbay.rules.d6.workshop.learning import Learn, Research, Teach
from droidbay.rules.d6.workshop.market import BuyPart, SellPart
from droidbay.rules.d6.workshop.programming import DebugSoftware, WriteSoftware
from droidbay.rules.d6.workshop.software import LoadPackage, Software
from droidbay.rules.d6.workshop.stock import Buy
from droidbay.rules.d6.workshop.upkeep import Repair, RepairDamage, Wipe, WipeMemory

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
    actions=(
        *(Hardware, Software, Develop, Debug, Teach, Research, Build, Repair, Wipe),
        *(Study, Practise, Train, LogStudy, LogPractice, BuyMaterials, Enrol, LeaveUniversity),
        *(Buy, BuyPart, SellPart),
        *(RollSkill, AddCp, Restart, ShutDown),
        *(Add, Prioritize, Set, SetStudy),
    ),
    job=D6Job,
    records=(D6Rules, Location, Organic, Droid, Spare),
    settings=lambda: [D6Rules(), Location()],
    planning=PLANNING,
)
