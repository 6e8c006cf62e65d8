"""What restoring a backup and revoking a link give back."""

from droidbay.base import Model


class Restored(Model):
    backup: str
    """Its name."""
    text: str


class SharedLink(Model):
    player: str | None
    """Null for the GM."""
    url: str


class SharedLinks(Model):
    links: list[SharedLink]


class Revoked(Model):
    revoked: list[str]
    """The players' names, and GM for the GM."""
    links: list[SharedLink] = []
    """Everyone's as they are now, from a server that shares the campaign."""
