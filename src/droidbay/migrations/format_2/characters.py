"""Whom a job, a request or an entry involves. Format 1 did not store it, and searched its sentences for names."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from droidbay.migrations.base import Data

_NAMING_FIELDS = (
    *("droid", "character", "by", "adviser", "leader", "payer", "helpers", "giver", "receiver", "without", "backup"),
    *("opponent", "target", "also", "near", "slicer", "jammer", "searcher"),
)


class Characters:
    """Everyone who has ever been in a campaign, under every name that they have had."""

    def __init__(self) -> None:
        self._holders: dict[str, set[str]] = {}
        """The ids of all who have had each name."""
        self._present: dict[str, str] = {}
        """The id of each character in the campaign, by name."""
        self._hidden: set[str] = set()
        """Those who were hidden when last seen."""
        self._stands_for: dict[str, str] = {}
        """A character's id, under that id and under those of its backups."""

    def note(self, record: Data, present: bool = False) -> None:
        id = record["id"]
        if record["type"] == "backup":
            self._stands_for[id] = record["droid"]["id"]
        elif record["type"] in ("droid", "organic"):
            self._stands_for[id] = id
            self._holders.setdefault(record["name"], set()).add(id)
            if present:
                self._present[record["name"]] = id
            if record.get("hidden"):
                self._hidden.add(id)
            else:
                self._hidden.discard(id)

    @cached_property
    def left_hidden(self) -> set[str]:
        return self._hidden - set(self._present.values())

    def involved_in(self, record: Data) -> list[str]:
        """Return the ids of those who have a part in a job or a request."""
        ids = {self._stands_for[text] for text in _texts(record) if text in self._stands_for}
        return sorted(ids | self._named_by(record["action"], likely=ids | self._named_in(record["title"])))

    def told_of(self, entry: Data) -> list[str]:
        """Return the ids of those whose hiding hides an entry."""
        # If a player's note vanished, they would know that they had guessed a name.
        if entry["kind"] == "note" and entry["actor"] != "GM":
            return []
        rolls = [text for roll in entry["rolls"] for text in (roll["label"], *roll.get("reasons", ()))]
        ids, characters = self._named_in(entry["text"], *rolls), set(entry["characters"])
        if len(characters) == 1 or characters <= self._hidden:
            ids |= characters
        # Players see an entry's retry, which names all who took part.
        return sorted(ids | self._named_by(entry.get("retry") or {}, likely=ids | characters))

    def _named_by(self, action: Data, likely: set[str]) -> set[str]:
        """A field holds an id, a name or the start of one. Where several fit, those that are `likely` are meant."""
        ids: set[str] = set()
        for text in map(_fold, _texts([action.get(field) for field in _NAMING_FIELDS])):
            if text in self._stands_for:
                ids.add(self._stands_for[text])
            elif not text.isdecimal():
                starting = {id for name, id in self._folded if name.startswith(text)}
                fitting = {id for name, id in self._folded if name == text} or starting
                ids |= fitting & likely or fitting
        return ids

    @cached_property
    def _folded(self) -> list[tuple[str, str]]:
        return [(_fold(name), id) for name, ids in self._holders.items() for id in ids]

    def _named_in(self, *texts: str) -> set[str]:
        names = {name for search in self._searches for text in texts for name in search.findall(text)}
        return {
            id for name in names for id in ([self._present[name]] if name in self._present else self._holders[name])
        }

    @cached_property
    def _searches(self) -> list[re.Pattern[str]]:
        """The present names have a search of their own, so that a longer name from the past can't cover one."""
        return [_search_for(names) for names in (self._present, self._holders) if names]


def _search_for(names: Collection[str]) -> re.Pattern[str]:
    """The longest first, so that R2 is not found in R2-K7."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _texts(value: Any) -> Iterator[str]:
    """Yield the strings in it, keys too, at any depth."""
    if isinstance(value, str):
        yield value
    for inner in (*value, *value.values()) if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _texts(inner)
