"""The words in which a person is asked for dice."""

from dataclasses import dataclass, field

from droidbay.cli.terminal import Terminal
from droidbay.dice.rolls import Call, aim
from droidbay.engine.names import capital
from droidbay.engine.records.base import Character
from droidbay.engine.records.jobs import Job
from droidbay.refusals import Refusal

_HOW = "Type the total, or the faces. Enter has it rolled."
_HOW_WILD = "Type the total, or the faces with the wild die last. Enter has it rolled."


@dataclass
class Prompts:
    """Asks for dice, and remembers what it has explained."""

    here: Terminal
    explained: set[str] = field(default_factory=set)
    job: str | None = None

    def turn_to(self, job: Job, just_started: bool) -> None:
        if job.id != self.job and (self.job or not just_started):
            self.here.err.print(f"{job.title} ({job.id}):", style="bold")
        self.job = job.id

    def roll(self, call: Call) -> str:
        if (how := _HOW_WILD if call.wild else _HOW) not in self.explained:
            self.explained |= {how, _HOW}
            self.here.err.print(how, style="dim")
        pool = call.forced if call.force_point else call.pool
        return self.here.ask(f"{capital(call.label)}, {pool}{aim(call.target, call.under)}:") or "app"

    def cp_die(self, roller: Character, topic: str | None) -> str:
        """Nothing, where the roll stands."""
        question = f"Add one of {roller.name}'s {roller.points_for(topic)} CP? Its die, y to roll it, or Enter for no:"
        answer = self.here.ask(question).lower()
        return {"y": "app", "yes": "app", "n": "", "no": ""}.get(answer, answer)

    def correct(self, refusal: Refusal) -> None:
        # The refusal's own advice is for --roll.
        self.here.err.print(refusal.cause, style="red")
        self.explained.clear()
