"""Taking a step's hooks to every place where records, actions and entries are stored.

What a step can't read is left as it is, so that the checks which follow can say what is wrong with it.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from droidbay import migrations
from droidbay.migrations.base import Data, Migration

UNREADABLE = (AttributeError, LookupError, TypeError, ValueError)
"""What JSON of the wrong shape makes a step raise."""


def survey(step: Migration, entries: Iterable[Data], records: Iterable[Data]) -> None:
    for look, items in ((step.survey_entry, entries), (step.survey_record, records)):
        for item in items:
            with suppress(*UNREADABLE):
                look(item)


def upgraded_record(step: Migration, record: Any) -> Any:
    with suppress(*UNREADABLE):
        record = _with_actions(step, step.record(record))
        if record["type"] == "backup":
            droid = step.record({"type": "droid", **record["droid"]})
            record["droid"] = {field: value for field, value in droid.items() if field != "type"}
    return record


def upgraded_entry(step: Migration, entry: Any) -> Any:
    """Upgrade an entry, and its snapshots if it comes with them."""
    with suppress(*UNREADABLE):
        facts = {field: value for field, value in entry.items() if field != "changes"}
        entry = _with_actions(step, step.entry(facts)) | {field: entry[field] for field in entry.keys() & {"changes"}}
        for id, pair in entry.get("changes", {}).items():
            entry["changes"][id] = [snapshot and upgraded_record(step, snapshot) for snapshot in pair]
    return entry


def upgraded_result(step: Migration, result: Data) -> Data:
    """Upgrade the result that is kept for an idempotency key."""
    return result | {"entries": [upgraded_entry(step, entry) for entry in result["entries"]]}


def _with_actions(step: Migration, holder: Data) -> Data:
    return holder | {field: step.action(holder[field]) for field in ("action", "retry") if holder.get(field)}


def upgraded_document(document: Any) -> Any:
    """Upgrade the export of a campaign or a character, in place."""
    with suppress(*UNREADABLE):
        for step in migrations.steps_from(document["version"]):
            if "character" in document:
                survey(step, [], [document["character"]])
                document["character"] = upgraded_record(step, document["character"])
            else:
                _upgrade_campaign(step, document)
        document["version"] = max(document["version"], migrations.FORMAT)
    return document


def _upgrade_campaign(step: Migration, document: Data) -> None:
    survey(step, [entry for command in document["journal"] for entry in command["entries"]], document["records"])
    document["records"] = [upgraded_record(step, record) for record in document["records"]]
    for command in document["journal"]:
        command["entries"] = [upgraded_entry(step, entry) for entry in command["entries"]]
