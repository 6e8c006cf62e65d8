"""Looking things up: odds, the academy, prices and the rules."""

from rich.console import Group, RenderableType
from rich.text import Text

from droidbay.app import views
from droidbay.app.views import Tables
from droidbay.base import Model
from droidbay.cli import classic
from droidbay.cli.arguments import taking
from droidbay.cli.grid import bar, grid
from droidbay.cli.lines import hint
from droidbay.cli.terminal import Here, Terminal
from droidbay.engine.actions.fields import input_fields
from droidbay.engine.names import find
from droidbay.engine.quotes import percent
from droidbay.engine.shared_actions.settings import shown
from droidbay.rules.classic.listing import listings
from droidbay.rules.d6.academy import progress
from droidbay.rules.d6.house_rules import D6Rules, rules_of
from droidbay.rules.d6.queries import Odds, OddsQuestion, Stock
from droidbay.rules.d6.reference import references
from droidbay.rules.d6.skills import title
from droidbay.rules.d6.workshop.building import build_or_buy


@taking(OddsQuestion, "roll")
def odds(here: Terminal, question: OddsQuestion) -> None:
    """Give a roll's exact odds, under the default rules unless a campaign is named."""
    house_rules = rules_of(here.campaign().read().world) if here.named else D6Rules()
    answer = question.answer(house_rules)
    here.show(answer, lambda: _odds(answer, house_rules))


def _odds(answer: Odds, house_rules: D6Rules) -> RenderableType:
    levels = zip(answer.levels.items(), house_rules.numbers, strict=True)
    chances = {f"{name.title()} ({number})": chance for (name, chance), number in levels}
    asked = chances if answer.chance is None else {str(answer.against): answer.chance}
    rows = [(name, bar({"success": chance, "failure": 1 - chance}), percent(chance)) for name, chance in asked.items()]
    return grid((f"{answer.roll} against", "", ">Chance"), rows)


def academy(*, here: Here) -> None:
    """Show each Scholar subject beside its practical skill, with progress in hours."""
    found = progress.academy(here.campaign().read().world)
    rows = [
        (one.name + " (enrolled)" * one.enrolled, *_subject(each)) for one in found.scholars for each in one.subjects
    ]
    nobody = Group("Nobody has a subject yet.", hint("To begin one", "study", "NAME", "SUBJECT", "CODE"))
    here.show(found, lambda: grid(("Who", "Subject", "Next pip", "Skill", "Practice"), rows) if rows else nobody)


def _subject(subject: progress.Subject) -> tuple[str, ...]:
    study, practice = subject.study, subject.practice
    return (
        f"{title(subject.key)} {subject.code}",
        f"{study.hours:.4g} of {study.hours_needed:g} hours" if study else "",
        str(subject.skill_code or ""),
        f"{practice.hours:.4g} of {practice.hours_needed} hours, {practice.successful:.4g} of "
        f"{practice.successful_needed} successful ({practice.difficulty})"
        if practice
        else "",
    )


def stock(*, here: Here) -> None:
    """Compare building and buying the four stock droids, at local prices."""
    found = build_or_buy(here.campaign().read().world)
    rows = [
        (
            one.model,
            f"{one.build:,}",
            f"{one.buy:,}",
            ", ".join(f"{title(key)} {code}" for key, code in one.stats.items()),
        )
        for one in found
    ]
    here.show(Stock(droids=found), lambda: grid(("Droid", ">Build", ">Buy", "Codes"), rows))


def rules(*, here: Here) -> None:
    """Show the house rules and the location."""
    settings = views.settings(here.campaign().read().world)
    here.show(
        settings,
        lambda: Group(
            _settings("House rule", settings.house_rules),
            "",
            _settings("Location", settings.location),
            "",
            hint("To change a house rule", "set-rules", "NAME=VALUE"),
            hint("To change the location", "set-location", "NAME=VALUE"),
        ),
    )


def _settings(heading: str, record: Model) -> RenderableType:
    rows = [(slot.name, shown(getattr(record, slot.name)), slot.help) for slot in input_fields(type(record))]
    return grid((f"<{heading}", "Value", "Meaning"), rows)


def tables(name: str | None = None, /, *, here: Here) -> None:
    """Look up the rules' tables.

    Args:
        name: One table, such as hardware or bugs.
    """
    found = views.tables(here.campaign().read().world) if here.has_campaign else references(D6Rules())
    chosen = [find(name, {table.name: table for table in found}, "table")] if name else found
    parts = [Group(Text(one.name, "bold cyan"), Text(one.note), grid(one.headings, one.rows), "") for one in chosen]
    only_one = [] if name else [hint("To see only one", "tables", found[0].name.lower())]
    here.show(Tables(tables=chosen), lambda: Group(*parts, *only_one))


def catalogue(*words: str, here: Here, droid: str | None = None) -> None:
    """List parts and gear with their prices, weights and effects.

    Args:
        words: Only those that hold these words.
        droid: Price them for this droid, and say why any can't be fitted.
    """
    found = listings(here.campaign().read().world, " ".join(words), droid)
    here.show(found, lambda: classic.catalogue(found))
