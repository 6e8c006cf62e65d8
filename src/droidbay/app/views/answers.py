"""What an action gives back: a preview before it is done, and a result after."""

from typing import TypeVar

from pydantic import Field

from droidbay.app.file_commands import FileTerms
from droidbay.app.views.characters import AnySheet, sheet, sheets
from droidbay.app.views.work import JobView, PlanView
from droidbay.base import Model
from droidbay.engine.actions.base import Command
from droidbay.engine.actions.pricing import quote
from droidbay.engine.actions.terms import Terms
from droidbay.engine.quotes import Quote
from droidbay.engine.records.world import World
from droidbay.rules.classic.views import Body
from droidbay.storage.journal import Entry

A = TypeVar("A", "Preview", "Result")


class Offered(Model):
    """One of the characters in a paste or a file."""

    number: int
    picked: bool
    character: AnySheet
    as_read: dict[str, str] = Field(
        description="The main values before any corrections, under the names that `correct` takes."
    )
    warnings: list[str]


class Preview(Quote):
    offered: list[Offered] = []
    needs_gm: list[str] = Field([], description="For a player: why this would become a request.")
    characters: list[AnySheet] = Field(
        [], description="Those that the action adds or changes at once, as they would be."
    )
    warnings: list[str] = []


class Result(Model):
    entries: list[Entry]
    job: str | None = Field(None, description="The id of the job or plan that was started or queued.")
    request: str | None = Field(
        None, description="The id of the request that it became, where a player needs the GM's approval."
    )
    characters: list[AnySheet] = Field([], description="Those that changed, as they are now.")
    waiting: list[JobView] = Field([], description="Jobs that need a roll.")
    stopped: list[PlanView] = Field([], description="Plans that a setback has just stopped.")
    warnings: list[str] = []


class BuildPreview(Preview, Body):
    pass


class BuildResult(Result, Body):
    pass


def with_body(command: Command, answer: A, wider: type[A]) -> A:
    """`classic build` also gives the new droid's figures at the top."""
    if command.kind != "classic.build" or not answer.characters:
        return answer
    return wider(**{field: getattr(answer.characters[-1], field) for field in Body.model_fields} | dict(answer))


def preview(world: World, command: Command, terms: Terms) -> Preview:
    papers = terms if isinstance(terms, FileTerms) else FileTerms("")
    offered = [
        Offered(
            number=number,
            picked=offer.picked,
            character=sheet(world, offer.reading.sheet),
            as_read=offer.as_read,
            warnings=offer.reading.warnings,
        )
        for number, offer in enumerate(papers.offers, 1)
    ]
    characters = sheets(papers.world or world, terms.changes)
    shown = Preview(
        **dict(quote(world, command, terms)), characters=characters, warnings=terms.warnings, offered=offered
    )
    return with_body(command, shown, BuildPreview)
