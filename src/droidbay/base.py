"""The immutable model that every layer builds on."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """An immutable value. Schemas are built on first use, which keeps the command line quick to start."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        assert changes.keys() <= type(self).model_fields.keys()
        return self.model_copy(update=changes)
