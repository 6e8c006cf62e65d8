"""What the pages call an action or a field, where its name in a command would puzzle a player."""

import re

from droidbay.app.commands import KINDS
from droidbay.engine.actions.fields import InputField
from droidbay.engine.names import capital

LABELS = {
    "calling": "Class",
    "cards": "Skillware cards",
    "code": "Target",
    "duration": "How long",
    "giver": "From",
    "receiver": "To",
    "is_droid": "A droid",
    "stat": "Skill or attribute",
    "stock": "Model",
    "used": "Used in the last adventure",
    "using": "Using a specialization",
    "vs": "Against",
    "classic.add model": "Species and calling",
    "classic.transfer droid": "New chassis",
}


def words(name: str) -> str:
    spaced = re.sub("[_-]", " ", name.removeprefix("classic."))
    return capital(re.sub(r"\b(cp|xp|hp|npc)\b", lambda short: short[0].upper(), spaced))


def for_page(message: str) -> str:
    """Without the flags and ids, in brackets, that only the terminal needs."""
    return re.sub(r" \((?:--[a-z-]+|job-\d+)\)", "", message)


def title(kind: str) -> str:
    return KINDS[kind].facts.title


def label(slot: InputField) -> str:
    kind = str(slot.model.model_fields["kind"].default)
    if slot.name != "by":
        return LABELS.get(f"{kind} {slot.name}") or LABELS.get(slot.name) or words(slot.name)
    if slot.shape == "list":
        return "Who does the work"
    return "Done by" if kind.startswith("classic.") else "Teacher"
