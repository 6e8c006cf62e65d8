"""What is shown of a character, whatever the rules."""

from typing import Any

from droidbay.base import Model
from droidbay.engine.records.base import Character


class CharacterView(Model):
    id: str
    name: str
    kind: str
    credits: int
    gear: list[str]
    notes: str
    npc: bool = False
    hidden: bool = False
    played_by: str | None = None
    gm_notes: str = ""


def common_fields(who: Character) -> dict[str, Any]:
    return {field: getattr(who, field) for field in CharacterView.model_fields}


class Reference(Model):
    name: str
    note: str
    headings: list[str]
    rows: list[list[str]]
