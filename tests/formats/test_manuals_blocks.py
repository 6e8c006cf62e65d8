import re
from pathlib import Path

import pytest

from droidbay.formats.recognition import read_any
from droidbay.rules import ruleset_named

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("page", "rules", "name"), [("stat-blocks.md", "d6", "R5 Yard Droid"), ("classic-block.md", "classic", "Rex")]
)
def test_the_manuals_block_is_read_without_a_warning(page, rules, name):
    block = re.search(r"```text\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]
    ruleset = ruleset_named(rules)
    (reading,) = read_any(ruleset, ruleset.new_world(), block)
    assert (reading.sheet.name, reading.warnings) == (name, [])
