"""Moving a droid's skill points."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.terms import JobTerms
from droidbay.engine.calendar import MINUTE
from droidbay.engine.names import counted, listed
from droidbay.engine.quotes import Cost
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World
from droidbay.engine.scripts import Script, Span, ask
from droidbay.engine.tasks import Ending, Verdict
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.refusals import Code, Refusal
from droidbay.rules.classic.catalogue import catalogue_of
from droidbay.rules.classic.designs import SkillPoints, placed
from droidbay.rules.classic.figures import Figure
from droidbay.rules.classic.legality import faults
from droidbay.rules.classic.rolled_actions import whole_droid
from droidbay.rules.classic.workshop.procedures import Procedure, Surgery, patient

CREDITS_A_POINT, MINUTES_A_POINT = 50, 5


class Programming(Procedure):
    """Setting skill points. The check comes before the time."""

    shuts_down = True
    kind: Literal["reprogram"] = "reprogram"
    skills: dict[str, int]

    def play(self, work: UnitOfWork, job: Job) -> Script[Verdict]:
        if not (yield from ask("check", self.checks[0].call)).passed:
            return self.failed(work, job)
        yield from self.time.play()
        return self.succeeded(work, job)

    def endings(self) -> list[Ending]:
        good, bad = super().endings()
        return [good, replace(bad, seconds={0: 1})]

    def fail(self, work: UnitOfWork, job: Job) -> str:
        return f"{job.title} fails before it begins."

    def succeed(self, work: UnitOfWork, job: Job) -> str:
        droid = patient(work, job)
        work.put(droid.but(skills={name: points for name, points in (droid.skills | self.skills).items() if points}))
        return f"{droid.name} now has {listed(f'{name} {points}' for name, points in self.skills.items())}."


class Reprogram(Surgery):
    """Add, remove or move skill points: 50 credits and five minutes a point, after a Repair check at -8."""

    positional = ("droid", "skills")
    kind: Literal["classic.reprogram"] = "classic.reprogram"
    facts = Facts("Reprogram", "Classic: the mind", Access.PLAYER)
    skills: SkillPoints = Field(description="The points that each is to have, such as repair=4 search=0.")

    def terms(self, world: World) -> JobTerms:
        droid, wanted = whole_droid(world, self.droid), placed(catalogue_of(world), self.skills)
        changes = [points - droid.skills.get(name, 0) for name, points in wanted.items()]
        moved = max(sum(each for each in changes if each > 0), -sum(each for each in changes if each < 0))
        if not moved:
            raise Refusal(Code.NO_CHANGE, f"{droid.name} has those points already.", "Give others.")
        terms, worker = self.bench(world, droid, f"Reprogramming {droid.name}")
        terms.blockers += faults(droid.but(skills=droid.skills | wanted), droid) if sum(changes) > 0 else []
        terms.costs.append(Cost(label=counted(moved, "skill point"), credits=CREDITS_A_POINT * moved))
        test = self.test(world, terms, worker, Figure().plus(-8, "reprogramming"))
        time = Span.fixed(moved * MINUTES_A_POINT * MINUTE)
        return self.doing(
            world, terms, worker, Programming(label="Reprogramming", time=time, checks=(test,), skills=wanted)
        )
