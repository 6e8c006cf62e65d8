"""From a model's fields to a command."""

from collections.abc import Callable, Sequence
from inspect import Parameter as Argument
from inspect import Signature, signature
from itertools import takewhile
from typing import Annotated, Any

from cyclopts import App, Group, Parameter

from droidbay.base import Model
from droidbay.cli.terminal import Here, Terminal
from droidbay.engine.actions.fields import InputField, input_fields

Run = Callable[[Terminal, dict[str, Any]], None]
_TYPES: dict[str, Any] = {"switch": bool, "number": int, "decimal": float, "list": list[str], "pairs": list[str]}
_SHORT = {"limit": "-n", "yes": "-y"}
_VALUES = {
    **dict.fromkeys(("name",), "NAME"),
    **{"professor": "CODE", "pass_on": "CODE", "roll": "DICE", "job": "JOB"},
}
_DICE, _RARE = Group("Dice", sort_key=1), Group("Less often", sort_key=2)
_GROUPS = dict.fromkeys(("ask", "no_ask", "roll", "seed", "stop_for"), _DICE)
_PHRASES = {"skill", "stat", "subject", "duration", "text", "part", "gear", "item", "model"}
"""Arguments that often run to several words."""


def _argument(slot: InputField, positional: bool, shown: bool) -> Argument:
    kind = _TYPES.get(slot.shape, str)
    choices = f" One of: {', '.join(map(str, slot.choices))}." if slot.choices else ""
    about = Parameter(
        alias=_SHORT.get(slot.name),
        help=slot.help + choices if shown else "",
        show=shown,
        group="Arguments" if positional else _RARE if slot.rare else _GROUPS.get(slot.name, "Parameters"),
        metavar="N" if kind in (int, float) else "NAME" if slot.character else _VALUES.get(slot.name, "TEXT"),
        json_list=False,
        allow_leading_hyphen=slot.name == "file",
    )
    return Argument(
        slot.name,
        Argument.POSITIONAL_ONLY if positional else Argument.KEYWORD_ONLY,
        default=Argument.empty if slot.required else None,
        annotation=Annotated[kind if slot.required else kind | None, about],
    )


def made_of(
    about: str | None,
    positional: Sequence[InputField],
    flags: Sequence[InputField],
    run: Run,
    hidden: Sequence[InputField] = (),
) -> Callable[..., None]:
    def command(*values: Any, here: Terminal, **named: Any) -> None:
        given = dict(zip((slot.name for slot in positional), values, strict=False)) | named
        run(here, {name: value for name, value in given.items() if value is not None})

    arguments = [
        *(_argument(slot, True, True) for slot in positional),
        *(_argument(slot, False, slot in flags) for slot in (*flags, *hidden)),
        Argument("here", Argument.KEYWORD_ONLY, annotation=Here),
    ]
    command.__signature__ = Signature(arguments)  # type: ignore[attr-defined]
    command.__annotations__ = {argument.name: argument.annotation for argument in arguments}
    command.__doc__ = about
    return command


def taking(
    model: type[Model], *positional: str, also: Sequence[InputField] = ()
) -> Callable[[Callable[[Terminal, Any], None]], Callable[..., None]]:
    """Makes a command of a function that answers the model's question."""

    def decorate(answer: Callable[[Terminal, Any], None]) -> Callable[..., None]:
        flags = {slot.name: slot for slot in (*input_fields(model), *also)}
        first = [flags.pop(name) for name in positional]
        return made_of(
            answer.__doc__ or model.__doc__,
            first,
            list(flags.values()),
            lambda here, given: answer(here, model.model_validate(given)),
        )

    return decorate


def rejoined(app: App, words: Sequence[str]) -> list[str]:
    """Lets `wait 3 days` and `roll Arnold first aid` do without quotes."""
    chain, apps, rest = app.parse_commands(list(words))
    function = apps[-1].default_command
    parameters = signature(function).parameters.values() if function else ()
    names = [each.name for each in parameters if each.kind == each.POSITIONAL_ONLY]
    place = next((place for place, name in enumerate(names) if name in _PHRASES), len(rest))
    loose = list(takewhile(lambda word: not word.startswith("-"), rest))
    after = names[place + 1 :]
    # A code may be left out, but none begins with a letter.
    end = len(loose) - (0 if after == ["code"] and loose and loose[-1][:1].isalpha() else len(after))
    return [*chain, *rest[:place], " ".join(rest[place:end]), *rest[end:]] if end > place + 1 else list(words)
