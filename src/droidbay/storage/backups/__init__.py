"""Backups of a campaign, in a folder beside its file. These names are all that the layers above use."""

from droidbay.storage.backups.listing import Copies, Copy, backups, chosen
from droidbay.storage.backups.making import after_write, back_up
from droidbay.storage.backups.restoring import restore

__all__ = ["Copies", "Copy", "after_write", "back_up", "backups", "chosen", "restore"]
