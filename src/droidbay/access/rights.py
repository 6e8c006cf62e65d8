"""What a player may do alone, what needs the GM's yes, and what is the GM's only."""

from collections.abc import Iterator
from contextlib import suppress

from droidbay.base import Refusal
from droidbay.engine.actions.base import Command, Terms
from droidbay.engine.actions.pricing import payer_of
from droidbay.engine.names import fold, listed
from droidbay.engine.quotes import Quote
from droidbay.engine.records.base import Character, Purse
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World
from droidbay.engine.shared_actions.calendar import Settle


def _kinds(shared: str, classic: str) -> frozenset[str]:
    return frozenset([*shared.split(), *(f"classic.{kind}" for kind in classic.split())])


OWN = _kinds(
    """hardware software develop debug teach research build repair wipe study practise train buy-materials enrol
    leave-university buy buy-part sell-part roll add-cp restart shut-down prioritize settle pause resume cancel
    start-plan drop-plan transfer note decline""",
    """level-up fit remove equip drop stow sell reroute repair cycle diagnose recharge shut-down restart reprogram wipe
    edit-memory fix-glitch backup transfer call break-free check save initiative attack reload extinguish
    self-destruct jam counter-jam jam-receivers evade boost-signal translate""",
)
"""Free with a player's own characters and credits."""
ON_TRUST = _kinds("log-study log-practice", "build buy damage")
"""They rest on the player's word. Any kind in neither set is the GM's."""
GM_FIELDS = frozenset(
    {"waive", "price", "difficulty", "removal_difficulty", "hit_points", "secret", "wrong_model", "npc"}
)
_GM_CALLS = {
    "tutor": "a tutor",
    "professor": "a professor",
    "used": "a skill's use in the last adventure",
    "using": "the use of a specialization",
    "assembly_line": "the assembly line",
    "modifier": "the modifier",
    "frame": "the frame's price",
    "equipment": "the equipment",
    "outlet": "free power",
}
NAMING = (
    *("droid", "character", "by", "leader", "adviser", "payer", "helpers", "giver"),
    *("target", "also", "near", "opponent", "slicer", "jammer", "searcher"),
)
"""The fields that name a character whom the action uses. A test fails on a field that is new, until it is placed."""


def gm_only(kind: str) -> bool:
    return kind not in OWN | ON_TRUST


def forbidden(what: str) -> Refusal:
    return Refusal("forbidden", f"Only the GM can {what}.")


def gm_fields(kind: str) -> frozenset[str]:
    return GM_FIELDS - {"difficulty"} if kind == "log-practice" else GM_FIELDS


def check_allowed(command: Command) -> None:
    if gm_only(command.kind):
        raise forbidden(f"use `{command.kind.replace('.', ' ')}`")
    if fields := sorted(gm_fields(command.kind) & command.as_data().keys()):
        raise forbidden(f"give {listed(field.replace('_', ' ') for field in fields)}")


def plays(player: str, one: Character) -> bool:
    return fold(one.played_by or "") == fold(player)


def involved(world: World, command: Command, terms: Terms) -> set[str]:
    """The characters that an action uses or changes."""
    ids = {*terms.crew, *terms.involves, *(one.id for one in (terms.subject, *terms.changes) if one)}
    for value in (getattr(command, field, None) for field in NAMING):
        for name in [value] if isinstance(value, str) else value or ():
            # Some of these fields also take a number.
            with suppress(Refusal):
                ids.add(world.character(name, Character).id)
    if "job" in type(command).model_fields:
        ids |= {id for job in _jobs(world, command) for id in _concerned(job, command.kind)}
    if command.kind == "transfer":
        ids &= {world.character(giver, Character).id} if (giver := getattr(command, "giver", None)) else set()
    return {id for id in ids if isinstance(world.records.get(id), Character)}


def _jobs(world: World, command: Command) -> list[Job]:
    if isinstance(command, Settle):
        return [command.due(world)]
    return [world.job(name)] if (name := getattr(command, "job", None)) else world.jobs


def _concerned(job: Job, kind: str) -> tuple[str, ...]:
    if kind == "resume":
        return job.characters
    if kind == "settle" and job.call:
        # A classic check is made by the last of the crew, and a specialist's for the droid.
        return (job.call.roller,) if job.call.roller else job.crew[-1:] or job.characters
    return job.characters[:1]


def reasons_to_ask(world: World, player: str, command: Command, terms: Terms, offer: Quote) -> Iterator[str]:
    if isinstance(command, Settle) and (call := command.due(world).call) and call.purpose in ("gm", "time"):
        raise forbidden("make this roll")
    others = (world.get(id, Character) for id in involved(world, command, terms))
    if names := sorted(one.name for one in others if not plays(player, one)):
        yield f"it involves {listed(names)}"
    drained = any(isinstance(each, Purse) and each.credits < world.purse.credits for each in terms.changes)
    if drained or (offer.credits and isinstance(payer_of(world, command), Purse)):
        yield "it spends the party's purse"
    if terms.uses_spares or any(id.startswith("part-") for id in terms.removes):
        yield "it uses the party's spares"
    if calls := [words for field, words in _GM_CALLS.items() if field in command.as_data()]:
        yield f"{listed(calls)} {'are' if calls[1:] else 'is'} the GM's call"
    if command.kind in ON_TRUST:
        yield "it rests on the player's word"
