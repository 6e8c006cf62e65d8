"""An action's fields in the plain terms that a command line or a form needs."""

import ast
import inspect
import sys
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from droidbay.base import Model

Shape = Literal["text", "number", "decimal", "switch", "choice", "list", "pairs"]
RARE = (
    "leader",
    "professor",
    "pass_on",
    "exercise_hours",
    "cards",
    "mid_adventure",
    "using",
    "assembly_line",
    "difficulty",
    "removal_difficulty",
    "modifier",
    "darkness",
    "payer",
    "price",
    "queue",
    "waive",
)
_SIMPLE: dict[Any, Shape] = {bool: "switch", int: "number", float: "decimal", tuple: "list", dict: "pairs"}


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    classes = [
        node for node in ast.parse(inspect.getsource(sys.modules[module])).body if isinstance(node, ast.ClassDef)
    ]
    return {
        (owner.name, ast.unparse(line.target)): " ".join(str(doc.value.value).split())
        for owner in classes
        for line, doc in pairwise(owner.body)
        if isinstance(line, ast.AnnAssign) and isinstance(doc, ast.Expr) and isinstance(doc.value, ast.Constant)
    }


def field_help(model: type, name: str) -> str:
    """The docstring under a field. Pydantic can read these too, but only at import, which slows every command."""
    ours = (base for base in model.__mro__ if base.__module__.startswith("droidbay."))
    return next(filter(None, (_docstrings(base.__module__).get((base.__name__, name)) for base in ours)), "")


def describe(model: type[Model] = Model) -> None:
    """Put those docstrings into the JSON schemas of a model and its subclasses."""
    for name, info in model.model_fields.items():
        info.description = field_help(model, name) or None
    for subclass in model.__subclasses__():
        describe(subclass)


@dataclass(frozen=True)
class InputField:
    model: type[Model] = field(compare=False)
    name: str
    shape: Shape
    required: bool
    default: Any
    choices: tuple[str, ...]

    @property
    def help(self) -> str:
        return field_help(self.model, self.name)


def _bare(annotation: Any) -> Any:
    """Without `| None` and validators."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _bare(get_args(annotation)[0])
    return annotation


def slots(model: type[Model]) -> list[InputField]:
    """Positional fields first, rarely used ones last."""
    found = []
    for name, info in model.model_fields.items():
        kind = _bare(info.annotation)
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        shape = "choice" if choices else _SIMPLE.get(get_origin(kind) or kind, "text")
        default = None if info.is_required() else info.default
        found.append(InputField(model, name, shape, info.is_required(), default, choices))
    first: tuple[str, ...] = getattr(model, "positional", ())
    found.sort(key=lambda slot: slot.name == "adviser")
    order = {name: place - len(first) for place, name in enumerate(first)} | {
        name: 1 + place for place, name in enumerate(RARE)
    }
    return sorted((slot for slot in found if slot.name not in ("kind", "id")), key=lambda slot: order.get(slot.name, 0))
