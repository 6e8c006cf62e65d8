"""Lists, each under a key, since every answer is one JSON object."""

from pydantic import Field

from droidbay.app.views.characters import AnySheet
from droidbay.base import Model
from droidbay.engine.routes import Route
from droidbay.rules.d6.workshop.building import Comparison
from droidbay.storage.journal import Entry


class Models(Model):
    models: list[AnySheet]


class Log(Model):
    entries: list[Entry]


class Routes(Model):
    routes: list[Route]


class Stock(Model):
    droids: list[Comparison]


class Restored(Model):
    backup: str = Field(description="Its name.")
    text: str


class SharedLink(Model):
    player: str | None = Field(description="Null for the GM.")
    url: str


class SharedLinks(Model):
    links: list[SharedLink]


class Revoked(Model):
    revoked: list[str] = Field(description="The players' names, and GM for the GM.")
    links: list[SharedLink] = Field(
        [], description="Everyone's as they are now, from a server that shares the campaign."
    )
