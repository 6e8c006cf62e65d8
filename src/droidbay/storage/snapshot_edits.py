"""Writing a record's change as the few values that differ, which keeps a campaign's export small."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from droidbay.refusals import Malformed
from droidbay.storage.journal import Changes, Data

Edit = tuple[list[str | int], Any]
"""The keys that lead to a value, and the new value."""


def shortened(changes: Changes, last: dict[str, Data | None]) -> Data:
    """Return an entry's changes, as edits wherever the record before is its `last` snapshot. That is updated."""
    short: Data = {}
    for id, (before, after) in changes.items():
        follows = before and after and before == last.get(id)
        short[id] = {"edits": list(_edits(before, after, []))} if follows else [before, after]
        last[id] = after
    return short


def _edits(before: Any, after: Any, path: list[str | int]) -> Iterator[Edit]:
    # The order of keys is part of a record, so only keys that are added at the end count as edits.
    if isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after)[: len(before)]:
        for key, value in after.items():
            if key not in before:
                yield [*path, key], value
            elif before[key] != value:
                yield from _edits(before[key], value, [*path, key])
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for place, (old, new) in enumerate(zip(before, after, strict=True)):
            if old != new:
                yield from _edits(old, new, [*path, place])
    else:
        yield path, after


def expand(journal: Any, separate: bool) -> None:
    """Turn a journal's edits back into snapshots, in place. Unless `separate`, they share what is unchanged."""
    last: Data = {}
    for changes in _changes_in(journal):
        for id, change in changes.items():
            if isinstance(change, dict):
                pair = [last.get(id), _edited(last.get(id), change)]
                changes[id] = change = [deepcopy(each) for each in pair] if separate else pair
            if isinstance(change, list) and change:
                last[id] = change[-1]


def _changes_in(journal: Any) -> Iterator[Data]:
    """Parts of the wrong shape are passed over, for the validation that follows to name."""
    for command in _objects(journal):
        yield from _objects([entry.get("changes") for entry in _objects(command.get("entries"))])


def _objects(items: Any) -> list[Data]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _edited(record: Any, change: Data) -> Any:
    try:
        for path, value in change["edits"]:
            record = _with_value(record, path, value)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise Malformed("The export is damaged.", "An edit in its journal fits no record. Export it again.") from None
    return record


def _with_value(holder: Any, path: list[Any], value: Any) -> Any:
    if not path:
        return value
    key, *rest = path
    changed = holder.copy()
    changed[key] = _with_value(holder[key], rest, value) if rest else value
    return changed
