"""What every layer builds on: the immutable model and the two kinds of 'no'."""

import re
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError


class Model(BaseModel):
    """An immutable value. Schemas are built on first use, which keeps the command line quick to start."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        assert changes.keys() <= type(self).model_fields.keys()
        return self.model_copy(update=changes)


class Refusal(Exception):
    """The rules or a file say no. The message names the cause and what to do; nothing has changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Malformed(Refusal, ValueError):
    """Input that can't be read at all, such as "4Q" for a die code."""

    def __init__(self, message: str) -> None:
        super().__init__("malformed", message)

    @classmethod
    def of(cls, error: ValidationError) -> "Malformed":
        return cls(" ".join(explain(problem["loc"], problem["msg"]) for problem in error.errors()[:3]))


def explain(place: tuple[int | str, ...], problem: str) -> str:
    """One validation problem as a sentence."""
    if problem.startswith("Value error, "):
        return problem.removeprefix("Value error, ")
    field = " ".join(str(part) for part in place if isinstance(part, str)).replace("_", " ")
    if number := re.match("Input should be a valid (integer|number)", problem):
        return f"{field.capitalize()} must be a {'whole ' * (number[1] == 'integer')}number."
    return f"{field.capitalize()}: {problem[0].lower()}{problem[1:]}."
