"""One step from a format to the next."""

from typing import Any

Data = dict[str, Any]


class Migration:
    """A step overrides the hooks that it needs. Each may change the data that it is given, and returns it.

    A record must come out the same wherever it stands, because undo and take-back compare the journal's snapshots
    with the present records. It must also come out with every field, those that have a default too.
    """

    def survey_entry(self, entry: Data) -> None:
        """Look at a journal entry, with its `changes`, before anything is changed. They come oldest first."""

    def survey_record(self, record: Data) -> None:
        """Look at one of the present records, after the journal and before anything is changed."""

    def record(self, record: Data) -> Data:
        """Upgrade a record: a present one, a snapshot in the journal, or an exported character, which has no id."""
        return record

    def action(self, action: Data) -> Data:
        """Upgrade an action that is stored in a job, a request or an entry."""
        return action

    def entry(self, entry: Data) -> Data:
        """Upgrade a journal entry, without its `changes`."""
        return entry
