"""What each ruleset adds to the command line. Its modules are named here, and imported when they are used."""

from pkgutil import resolve_name
from typing import Any, NamedTuple

from droidbay.rules import DEFAULT_RULES


class Additions(NamedTuple):
    """A ruleset's `Display`, and its commands that are not actions with their headings, as module:name."""

    display: str
    commands: dict[str, str]


ADDITIONS = {
    "d6": Additions(
        "d6.display:D6Display",
        {
            "d6.routes:routes": "Plans",
            "d6.lookups:stock": "Market",
            "d6.lookups:academy": "Academy",
            "d6.lookups:odds": "Play",
        },
    ),
    "classic": Additions("classic.display:ClassicDisplay", {"classic.lookups:catalogue": "Classic: parts and gear"}),
}
PREFIXED = [rules for rules in ADDITIONS if rules != DEFAULT_RULES]
"""The rulesets whose commands start with their name."""


def imported(path: str) -> Any:
    return resolve_name(f"droidbay.cli.{path}")
