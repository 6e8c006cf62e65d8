"""Every command under its heading, in the order that an evening needs them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pkgutil import resolve_name
from typing import NamedTuple

from cyclopts import App, Group

_HEADINGS = {
    "Campaign": ("party:new", "party:show", "serving:serve"),
    "Party": (),
    "Sheets": (),
    "Plans": ("routes:routes", "planning:plan", "planning:reach"),
    "Workshop": (),
    "Market": ("lookups:stock",),
    "Academy": ("lookups:academy",),
    "Calendar": (),
    "Play": ("lookups:odds",),
    "Journal": ("journal:log",),
    "Rules": ("lookups:rules", "lookups:tables"),
    "GM's corrections": (),
    "Files and the library": ("files:export", "files:library"),
    "The table": ("serving:revoke",),
    "Safety": ("safety:check", "safety:backups", "safety:back_up", "safety:restore"),
}
"""With the commands that are not actions, as module:function. The actions bring their own headings."""
_CLASSIC = {"Classic: parts and gear": ("lookups:catalogue",)}


class Item(NamedTuple):
    heading: str
    make: Callable[[], Callable[..., None]]


def _functions() -> dict[str, Item]:
    return {
        prefix + path.partition(":")[2].replace("_", "-"): Item(heading, partial(resolve_name, f"droidbay.cli.{path}"))
        for prefix, headings in (("", _HEADINGS), ("classic ", _CLASSIC))
        for heading, paths in headings.items()
        for path in paths
    }


def items() -> dict[str, Item]:
    """Every command by its name, in order."""
    from droidbay.app.commands import COMMANDS
    from droidbay.cli.actions import command_for

    found = _functions() | {
        action.command().replace(".", " "): Item(heading, partial(command_for, action))
        for heading, actions in COMMANDS.items()
        for action in actions
    }
    order = [*_HEADINGS, *COMMANDS, *_CLASSIC]
    return dict(sorted(found.items(), key=lambda pair: order.index(pair[1].heading)))


def named(words: Sequence[str]) -> str:
    """The command that the words ask for, whether or not there is one."""
    own = [word for before, word in pairwise(("", *words)) if before not in ("-c", "--campaign")]
    own = [word for word in own if not word.startswith("-")]
    return " ".join(own[: 2 if own[:1] == ["classic"] else 1])


def add_commands(app: App, only: str | None) -> None:
    # The actions take longer to import than most plans take to find.
    known = _functions() if only in _functions() else items()
    groups: dict[str, Group] = {}
    for place, (name, item) in enumerate(known.items()):
        if only in (None, name, name.partition(" ")[0]):
            parent, _, word = name.rpartition(" ")
            if parent and parent not in app:
                about = "The commands of a campaign made with --rules classic."
                app.command(App(name=parent, help=about, group=Group("Classic", sort_key=place)))
            group = groups.setdefault(item.heading, Group(item.heading, sort_key=place))
            (app[parent] if parent else app).command(item.make(), name=word, group=group, sort_key=place)
