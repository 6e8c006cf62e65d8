"""The GM's bookkeeping: awards, moving credits, notes and departures."""

from typing import Annotated, Literal

from pydantic import Field

from droidbay.base import Malformed, Refusal
from droidbay.engine.actions.base import Action, Purchase, Terms
from droidbay.engine.names import Name, Prose, counted, listed
from droidbay.engine.records.base import MOST, Character, Purse, Record, called
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World

Change = Annotated[int, Field(ge=-MOST, le=MOST)]


def _credited(holder: Purse | Character, credits: int) -> Purse | Character:
    if holder.credits + credits < 0:
        raise Refusal("credits", f"{called(holder)} has only {holder.credits:,} credits. Take no more than that.")
    return holder.but(credits=holder.credits + credits)


def _gets(amount: int, words: str) -> str:
    return f"{'gets' if amount > 0 else 'loses'} {words}"


class Award(Action):
    """Give points or credits. A negative amount takes them away."""

    positional = ("character",)
    kind: Literal["award"] = "award"
    character: Name | None = None
    """Without a name, credits go to the party's purse and points to everyone."""
    cp: Change = 0
    """Character points."""
    credits: Change = 0
    """Credits."""
    xp: Change = 0
    """Experience points, in a classic campaign."""
    mid_adventure: bool = False
    """CP for everyone mark the end of an adventure, unless this is given."""

    def terms(self, world: World) -> Terms:
        unit = world.rules.points
        points, other = (self.cp, self.xp) if unit == "CP" else (self.xp, self.cp)
        if other:
            raise Refusal("wrong_rules", f"This campaign's characters earn {unit}. Award those instead.")
        if not points and not self.credits:
            raise Malformed(f"There is nothing to award. Give {unit} or credits.")
        changed: dict[str, Record] = {}
        sentences = []
        holder = world.holder(self.character)
        if points:
            earners = [holder] if isinstance(holder, Character) else world.party(Character)
            if not earners:
                raise Refusal("no_characters", f"There is nobody to give {unit} to. Add a character first.")
            sentences.append(
                f"{called(holder) if self.character else 'Everyone'} {_gets(points, f'{abs(points):,} {unit}')}."
            )
            if short := [one.name for one in earners if getattr(one, unit.lower()) + points < 0]:
                raise Refusal(unit.lower(), f"That would leave {listed(short)} with less than 0 {unit}. Take fewer.")
            for one in earners:
                ends_adventure = self.cp > 0 and not (self.character or self.mid_adventure)
                rested = one.after_adventure() if ends_adventure else one
                changed[one.id], follows = rested.earn(points) if self.cp else rested.gain(points)
                sentences.append(follows)
        if self.credits:
            latest = changed.get(holder.id, holder)
            assert isinstance(latest, Purse | Character)
            changed[holder.id] = _credited(latest, self.credits)
            sentences.append(f"{called(holder)} {_gets(self.credits, counted(abs(self.credits), 'credit'))}.")
        return Terms(" ".join(filter(None, sentences)), changes=list(changed.values()))


class Transfer(Action):
    """Move credits between the party's purse and characters."""

    positional = ("credits",)
    kind: Literal["transfer"] = "transfer"
    credits: int = Field(ge=1, le=MOST)
    """How many."""
    giver: Name | None = None
    """Without it, the party's purse."""
    receiver: Name | None = None
    """Without it, the party's purse."""

    def terms(self, world: World) -> Terms:
        giver, receiver = world.holder(self.giver), world.holder(self.receiver)
        if giver.id == receiver.id:
            raise Malformed("Credits must change hands. Name a giver, a receiver, or two different characters.")
        to = receiver.name if isinstance(receiver, Character) else "the party"
        return Terms(
            f"{called(giver)} hands {counted(self.credits, 'credit')} to {to}.",
            changes=[_credited(giver, -self.credits), _credited(receiver, self.credits)],
        )


class Note(Action):
    """Write in the journal."""

    positional = ("text",)
    kind: Literal["note"] = "note"
    text: Prose
    """What happened."""
    secret: bool = False
    """Only the GM can read it."""

    def terms(self, world: World) -> Terms:
        if not self.text.strip():
            raise Malformed("The note is empty. Write something.")
        return Terms(self.text.strip(), secret=self.secret)


def _counted_on(job: Job) -> set[str]:
    """A queued job has yet to take anything from its adviser or its payer, whom it holds by id."""
    named = [job.action.get(field, []) for field in Purchase.character_fields if job.status == "queued"]
    return {*job.characters, *(id for each in named for id in ([each] if isinstance(each, str) else each))}


class Dismiss(Action):
    """Take a character out of the campaign."""

    positional = ("character",)
    kind: Literal["dismiss"] = "dismiss"
    character: Name
    """Who leaves."""

    def terms(self, world: World) -> Terms:
        one = world.character(self.character, Character)
        if jobs := [f"{job.title} ({job.id})" for job in world.jobs if one.id in _counted_on(job)]:
            raise Refusal("busy", f"{one.name} is part of {listed(jobs)}. Finish or cancel that first.")
        danger = f"{one.name} leaves with everything on the sheet."
        return Terms(f"{one.name} leaves the campaign.", removes=[one.id], danger=danger)
