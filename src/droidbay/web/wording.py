"""What the pages call an action or a field, where its name in a command would puzzle a player."""

import re

from droidbay.engine.actions.fields import InputField
from droidbay.engine.names import capital

TITLES = {
    "hardware": "Fit hardware",
    "software": "Buy a package",
    "develop": "Write software",
    "debug": "Debug software",
    "teach": "Teach a droid",
    "build": "Build a droid",
    "buy": "Buy a droid",
    "buy-part": "Buy a part",
    "sell-part": "Sell a part",
    "wipe": "Wipe memory",
    "enrol": "Enrol at university",
    "add": "Add a character",
    "add-cp": "Add a CP",
    "import": "Paste or import",
    "prioritize": "Order of growth",
    "set": "Correct a sheet",
    "set-study": "Correct the hours",
    "set-purse": "Correct the purse",
    "set-date": "Correct the date",
    "set-rules": "Change house rules",
    "set-location": "Change the location",
    "wait": "Let time pass",
    "settle": "Settle a roll",
    "cancel": "Cancel a job",
    "take-back": "Take a job back",
    "transfer": "Move credits",
    "note": "Write a note",
    "gm-note": "GM's notes",
    "cast": "Party, NPC or hidden",
    "assign": "Assign a player",
    "start-plan": "Start a plan",
    "drop-plan": "Drop a plan",
    "buy-model": "Buy from the library",
    "add-npc": "Add an NPC",
    "keep-model": "Keep in the library",
    "drop-model": "Remove from the library",
    "classic.build": "Build a droid",
    "classic.buy": "Buy a droid",
    "classic.add": "Add an organic",
    "classic.set": "Correct a sheet",
    "classic.extend": "Extend the catalogue",
    "classic.level-up": "Gain a level",
    "classic.fit": "Fit a part",
    "classic.remove": "Remove a part",
    "classic.sell": "Sell a part",
    "classic.equip": "Buy gear",
    "classic.cycle": "Maintenance cycle",
    "classic.wipe": "Wipe memory",
    "classic.transfer": "Transfer to a new chassis",
}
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
    return TITLES.get(kind) or words(kind)


def label(slot: InputField) -> str:
    kind = str(slot.model.model_fields["kind"].default)
    if slot.name != "by":
        return LABELS.get(f"{kind} {slot.name}") or LABELS.get(slot.name) or words(slot.name)
    if slot.shape == "list":
        return "Who does the work"
    return "Done by" if kind.startswith("classic.") else "Teacher"
