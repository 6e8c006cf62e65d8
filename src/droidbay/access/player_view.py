"""What players may see: the campaign without the GM's notes, hidden NPCs and secret rolls."""

import re
from collections.abc import Iterable
from functools import cached_property

from droidbay.engine.calendar import HOUR
from droidbay.engine.jobs.plans import StartedPlan
from droidbay.engine.records.base import Character, PlayerRequest, Record
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World
from droidbay.engine.unit_of_work import DraftEntry
from droidbay.rules.classic.sheets import Backup, Droid
from droidbay.rules.d6.secret_bugs import sound_rolls, sound_sheet, unmarked
from droidbay.rules.d6.sheets import Sheet
from droidbay.storage.journal import Entry


class PlayerView:
    def __init__(self, world: World) -> None:
        self._real, self._everyone = world, world.all(Character)
        self.hidden = {one.id for one in self._everyone if one.hidden}
        self._secret_bugs = getattr(world.rules, "secret_bugs", False)

    @cached_property
    def world(self) -> World:
        seen = (self._seen(record) for record in self._real.records.values())
        return World({record.id: record for record in seen if record}, dict(self._real.issued))

    def _seen(self, record: Record) -> Record | None:
        if isinstance(record, Character):
            return None if record.hidden else self._sheet(record)
        if isinstance(record, Job):
            return None if self.hidden and self._mentions(record.model_dump(mode="json")) else self._job(record)
        if isinstance(record, Backup):
            gone = record.droid.hidden or record.droid.id in self.hidden
            return None if gone else record.but(droid=self._sheet(record.droid))
        return None if isinstance(record, StartedPlan | PlayerRequest) and self.names(record.title) else record

    def _sheet(self, one: Character) -> Character:
        if isinstance(one, Sheet) and self._secret_bugs:
            one = sound_sheet(one)
        if isinstance(one, Droid) and self.names(one.owner or ""):
            one = one.but(owner=None)
        return one.but(gm_notes="") if one.gm_notes else one

    def _mentions(self, value: object) -> bool:
        """At any depth, since an adviser or a leader is not among a job's characters."""
        if isinstance(value, str):
            return value in self.hidden or self.names(value)
        inner = (*value, *value.values()) if isinstance(value, dict) else value if isinstance(value, list) else ()
        return any(map(self._mentions, inner))

    def _job(self, job: Job) -> Job:
        if job.call and self._secret_bugs:
            job = job.but(call=unmarked(job.call), shown=job.shown and unmarked(job.shown))
        if job.call and job.call.purpose == "gm":
            job = job.but(call=job.call.but(label="The GM's roll", target=None, reasons=()), shown=None)
        if not (job.secret and self._real.rules.secret_times) or (job.due is None and job.left is None):
            return job
        now, mean = self._real.now, round(job.tasks[0].forecast().calendar_hours * HOUR)
        left = max(0, mean - job.length + job.remaining(now))
        return job.but(length=mean, progress=(), **({"left": left} if job.due is None else {"due": now + left}))

    @cached_property
    def _names(self) -> re.Pattern[str]:
        """The longest first, so that a hidden R2 is not found in the party's R2-K7."""
        names = sorted((one.name for one in self._everyone), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    @cached_property
    def _hidden_names(self) -> set[str]:
        return {one.name for one in self._everyone if one.hidden}

    def names(self, *texts: str) -> bool:
        """Whether any names a hidden character."""
        return bool(self.hidden) and any(self._hidden_names.intersection(self._names.findall(text)) for text in texts)

    def covers(self, entry: Entry | DraftEntry, by_player: bool) -> bool:
        if entry.audience != "everyone":
            return True
        # If a player's note vanished, they would know that they had guessed a name.
        if by_player and entry.kind == "note":
            return False
        rolls = (text for roll in entry.rolls for text in (roll.label, *roll.reasons))
        # By id too, for what was written under an earlier name.
        return bool(entry.characters and self.hidden.issuperset(entry.characters)) or self.names(entry.text, *rolls)

    def entries(self, entries: Iterable[Entry]) -> Iterable[Entry]:
        """What the GM asked for may hold more than its entry tells."""
        for entry in entries:
            if not self.covers(entry, entry.actor != "GM"):
                characters = [id for id in entry.characters if id not in self.hidden]
                action = None if entry.actor == "GM" else entry.action
                retry = None if self._mentions([entry.characters, entry.retry]) else entry.retry
                rolls = sound_rolls(entry.rolls) if self._secret_bugs else entry.rolls
                yield entry.but(characters=characters, action=action, retry=retry, rolls=rolls)
