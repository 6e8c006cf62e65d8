"""Lists, each under a key, since every answer is one JSON object."""

from droidbay.base import Model
from droidbay.campaign.journal import Entry
from droidbay.campaign.views.characters import AnySheet
from droidbay.d6.workshop.building import Comparison
from droidbay.game.routes import Route


class Models(Model):
    models: list[AnySheet]


class Log(Model):
    entries: list[Entry]


class Routes(Model):
    routes: list[Route]


class Stock(Model):
    droids: list[Comparison]
