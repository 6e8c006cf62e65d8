"""Records by id, indexed so that listing a few of them does not mean looking at them all."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from droidbay.engine.records.base import Record

Selector = type[Record] | Callable[[Record], bool]
"""A type of record, or a test that looks only at the record itself."""


class RecordIndex(dict[str, Record]):
    """A dictionary that remembers each selection made from it, and keeps those up to date as it changes."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        super().__init__(records)
        self._selections: dict[Selector, dict[str, Record]] = {}
        if isinstance(records, RecordIndex):
            # Copied first, since another thread may be making a selection from the same snapshot.
            self._selections = {selector: found.copy() for selector, found in records._selections.copy().items()}

    def select(self, selector: Selector) -> list[Any]:
        """Return the records that match, in the order that they were made."""
        if selector not in self._selections:
            self._selections[selector] = _in_order(pair for pair in self.items() if _matches(selector, pair[1]))
        return list(self._selections[selector].values())

    def __setitem__(self, id: str, record: Record) -> None:
        super().__setitem__(id, record)
        for selector, found in self._selections.items():
            if not _matches(selector, record):
                found.pop(id, None)
            elif id in found or _age(id) > _age(next(reversed(found), "")):
                found[id] = record
            else:
                self._selections[selector] = _in_order([*found.items(), (id, record)])

    def __delitem__(self, id: str) -> None:
        self.pop(id)

    def pop(self, id: str, *default: Any) -> Any:
        for found in self._selections.values():
            found.pop(id, None)
        return super().pop(id, *default)

    # The rarer ways to change a dictionary only forget the selections.

    def update(self, *others: Any, **named: Record) -> None:
        self._selections.clear()
        super().update(*others, **named)

    def __ior__(self, other: Any) -> Self:  # type: ignore[override,misc]
        self.update(other)
        return self

    def setdefault(self, id: str, record: Record) -> Record:
        self._selections.clear()
        return super().setdefault(id, record)

    def popitem(self) -> tuple[str, Record]:
        self._selections.clear()
        return super().popitem()

    def clear(self) -> None:
        self._selections.clear()
        super().clear()

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Record]]]:
        return type(self), (dict(self),)


def _matches(selector: Selector, record: Record) -> bool:
    # `isinstance` is several times slower on a pydantic model.
    return selector in record.__class__.__mro__ if isinstance(selector, type) else selector(record)


def _age(id: str) -> tuple[int, str]:
    """Ids are numbered, so "job-9" comes before "job-10"."""
    return len(id), id


def _in_order(pairs: Iterable[tuple[str, Record]]) -> dict[str, Record]:
    return dict(sorted(pairs, key=lambda pair: _age(pair[0])))
