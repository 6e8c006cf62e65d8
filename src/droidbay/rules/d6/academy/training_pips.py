"""One pip of ordinary training: a skill's is sure, and an attribute's is rolled against the species maximum."""

from typing import Literal

from droidbay.dice.codes import DieCode
from droidbay.dice.odds import beats
from droidbay.dice.rolls import Call, Wild
from droidbay.engine.calendar import HOUR
from droidbay.engine.quotes import Step
from droidbay.engine.records.jobs import Job
from droidbay.engine.scripts import Script, Span, ask
from droidbay.engine.tasks import Ending, Task, Verdict
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.skills import Attribute, SkillName, title
from droidbay.rules.d6.wording import overtaken, rises


class _Pip(Task):
    attribute: Attribute
    code: DieCode
    cp: int
    span: Span
    reasons: tuple[str, ...]

    def forecast(self) -> Step:
        return Step(label=self.label, hours=float(self.span.mean / HOUR), reasons=list(self.reasons))


class Training(_Pip):
    """The training for one pip of a skill."""

    kind: Literal["training"] = "training"
    skill: str

    def play(self, work: UnitOfWork, job: Job) -> Script[Verdict]:
        yield from self.span.play()
        who, name = work.world.get(job.subject, Organic), SkillName(self.skill, self.attribute)
        if who.code(name) >= self.code:
            return Verdict(overtaken(who, name, self.code))
        work.put(who.raised(name, self.code).having_trained(name))
        return Verdict(rises(who, name, self.code), cp_spent=self.cp)


class AttributeTraining(_Pip):
    """The training for one pip of an attribute."""

    kind: Literal["attribute-training"] = "attribute-training"
    maximum: DieCode
    wild: Wild

    def forecast(self) -> Step:
        chance = float(beats(self.maximum.pool, self.code.pool, self.wild))
        rolls = [f"The species maximum ({self.maximum})", f"The new code ({self.code})"]
        odds = {"success": chance, "failure": 1 - chance}
        against = f"the species maximum of {self.maximum}, which it must not beat"
        return super().forecast().but(chance=chance, outcomes=odds, roll=str(self.code), against=against, rolls=rolls)

    def play(self, work: UnitOfWork, job: Job) -> Script[Verdict]:
        yield from self.span.play()
        who, name = work.world.get(job.subject, Organic), title(self.attribute)
        limit = yield from ask(
            "maximum", Call(label="The species maximum", pool=self.maximum.pool, purpose="gm", wild=self.wild)
        )
        reasons = (f"it must come to no more than {limit.total}",)
        own = yield from ask(
            "check", Call(label=f"{who.name}'s new {name}", pool=self.code.pool, wild=self.wild, reasons=reasons)
        )
        if own.total > limit.total:
            return self._fail(work, job).plus(f" The roll of {own.total} is over {limit.total}.")
        return self._rise(work, job)

    def endings(self) -> list[Ending]:
        chance = self.forecast().chance
        return [Ending(chance, self.span.odds(), self._rise), Ending(1 - chance, self.span.odds(), self._fail)]

    def _fail(self, work: UnitOfWork, job: Job) -> Verdict:
        text = f"{work.world.get(job.subject, Organic).name}'s {title(self.attribute)} will go no higher this time."
        return Verdict(text, good=False, ends_job=True, cp_spent=self.cp // 2, retry=job.action)

    def _rise(self, work: UnitOfWork, job: Job) -> Verdict:
        who = work.world.get(job.subject, Organic)
        work.put(who.with_attribute(self.attribute, self.code))
        return Verdict(f"{rises(who, self.attribute, self.code)} Its skills rise with it.", cp_spent=self.cp)
