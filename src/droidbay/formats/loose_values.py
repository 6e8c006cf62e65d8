"""JSON that a JavaScript program wrote: a number may be a string, and anything may be null."""

from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    ValidationError,
    model_validator,
)

from droidbay.formats.cleanup import one_line, printable
from droidbay.refusals import Malformed

_EXACT = 2**53
_WANTED = {
    "float": "a number",
    "finite": "a number",
    "less": "a smaller number",
    "greater": "a number nearer to 0",
    "string": "text",
    "bool": "true or false",
    "list": "a list",
    "dict": "an object",
    "model": "an object",
    "too": "a list of six",
}


def figure(number: float) -> str:
    return f"{number:.15g}"


def _given(data: object) -> object:
    return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


def _number(value: object) -> object:
    if isinstance(value, bool):
        return None
    return value.strip() or 0 if isinstance(value, str) else value


Number = Annotated[float, Field(ge=-_EXACT, le=_EXACT, allow_inf_nan=False), BeforeValidator(_number)]
Blankable = Annotated[Number | None, BeforeValidator(lambda value: None if value == "" else value)]
# The length makes pydantic decode the text, which finds half of a surrogate pair.
Text = Annotated[str, Field(min_length=0), AfterValidator(printable)]
Line = Annotated[Text, AfterValidator(one_line)]
T = TypeVar("T")
# Only the first fault is told, and a long list may hold millions.
Many = Annotated[list[T], FailFast()]


class Loose(BaseModel):
    """The fields that matter to us, out of many."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        """Two levels deep, for the fields that are plain mappings or are reached by a path."""
        return _given({key: _given(value) for key, value in data.items()}) if isinstance(data, dict) else data


L = TypeVar("L", bound=Loose)


def parsed(model: type[L], data: object, where: str, *path: str) -> L:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(part)[:60] for part in (*path, *problem["loc"]))
    wanted = _WANTED.get(problem["type"].partition("_")[0], problem.get("ctx", {}).get("expected", "something else"))
    fault = "is missing" if problem["type"] == "missing" else f"should be {wanted}"
    raise Malformed(f'In {where}, "{place}" {fault}.', "Correct it, or export the character again.")
