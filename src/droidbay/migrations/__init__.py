"""The steps that bring stored data from each format to the next. They work on plain JSON, and import no model.

To change what is stored, write a `Migration`, add it to `STEPS`, and run `python -m scripts.schema`.
"""

from droidbay.migrations.base import Migration
from droidbay.migrations.format_2.step import Format2

STEPS: tuple[type[Migration], ...] = (Format2,)
"""The first leads from format 1 to format 2. Once a step is released, it never changes."""
FORMAT = len(STEPS) + 1
"""Of the campaigns, libraries and exports that this version writes."""


def steps_from(version: int) -> list[Migration]:
    """Return the steps that data of this format still needs, in order, each ready for one campaign."""
    return [step() for step in STEPS[max(version, 1) - 1 :]]
