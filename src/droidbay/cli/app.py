"""Putting the commands together, and turning every 'no' into a message and an exit code."""

from collections.abc import Sequence
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from cyclopts import App, CycloptsError, Group, Parameter
from pydantic import ValidationError

from droidbay.cli import menu
from droidbay.cli.arguments import rejoined
from droidbay.cli.terminal import Terminal
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.validation import malformed

REFUSED, WRONG_USAGE, INTERRUPTED = 1, 2, 130
_EVERYWHERE = Group("Every command", sort_key=100)


def build(terminal: Terminal, name: str | None = None) -> App:
    """With every command, or only the one called `name`, since each takes time to import and to make."""
    app = App(
        name="droidbay",
        help_format="plaintext",
        version=lambda: version("droidbay"),
        default_parameter=Parameter(negative=(), show_default=False, metavar="TEXT"),
        print_error=False,
        exit_on_error=False,
        result_action="return_value",
    )
    menu.add_commands(app, name)

    @app.meta.default
    def launch(
        *words: Annotated[str, Parameter(show=False, allow_leading_hyphen=True)],
        campaign: Annotated[
            Path | None,
            Parameter(
                alias="-c",
                env_var="DROIDBAY_CAMPAIGN",
                metavar="FILE",
                help="The campaign. Without it, the last one used.",
                group=_EVERYWHERE,
            ),
        ] = None,
        json: Annotated[bool, Parameter(help="Print one JSON object, for scripts.", group=_EVERYWHERE)] = False,
    ) -> None:
        terminal.named, terminal.json = campaign, json
        command, arguments, unparsed = app.parse_args(rejoined(app, words or ["serve"]))
        command(*arguments.args, **arguments.kwargs, **({"here": terminal} if "here" in unparsed else {}))

    return app


def _dispatch(terminal: Terminal, words: Sequence[str]) -> None:
    name = menu.named(words)
    if name in ("help", "classic") or {"--help", "-h"} & set(takewhile(lambda word: word != "--", words)):
        from droidbay.cli.usage import show_help

        return show_help(terminal, words)
    app = build(terminal, name or "serve")
    try:
        app.meta(words, print_error=False, exit_on_error=False, result_action="return_value")
    except CycloptsError as error:
        from droidbay.cli.usage import complaint

        raise Refusal(Code.USAGE, complaint(app, name, error)) from error
    return None


def run(words: Sequence[str]) -> int:
    terminal = Terminal(json="--json" in words)
    try:
        _dispatch(terminal, words)
    except ValidationError as error:
        terminal.refuse(malformed(error.errors()))
        return WRONG_USAGE
    except Refusal as refusal:
        terminal.refuse(refusal)
        return WRONG_USAGE if isinstance(refusal, Malformed) or refusal.code == Code.USAGE else REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
