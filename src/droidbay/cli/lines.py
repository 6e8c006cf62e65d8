"""Commands written out, for people to copy."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text


def hint(purpose: str, *words: str) -> Text:
    return command_line(f"{purpose}: ", words)


def command_line(opening: str, words: Sequence[str]) -> Text:
    # Left for the terminal to wrap, since a line break would spoil the copy.
    return Text.assemble(opening, (shlex.join(["droidbay", *words]), "cyan"), no_wrap=True, overflow="ignore")


def words_of(kind: str, fields: Mapping[str, Any], positional: Sequence[str]) -> list[str]:
    words = [*kind.split("."), *(word for name in positional for word in _typed(fields.get(name, [])))]
    for name, value in fields.items():
        if name != "kind" and name not in positional:
            flag = f"--{name.replace('_', '-')}"
            words += [flag] if value is True else [word for each in _typed(value) for word in (flag, each)]
    return words


def _typed(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{key}={each}" for key, each in value.items()]
    return list(map(str, value)) if isinstance(value, list) else [f"{value:g}" if type(value) is float else str(value)]
