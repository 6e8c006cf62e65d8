"""Reading D6 stat blocks: make the lines plain, cut them at labels, group those into blocks, fill in a sheet each."""

from droidbay.formats.d6_text.blocks import find_blocks
from droidbay.formats.d6_text.labels import find_sections
from droidbay.formats.d6_text.layout import plain_lines
from droidbay.formats.d6_text.sheet_building import build_sheet
from droidbay.formats.d6_text.verbatim import Verbatim
from droidbay.formats.reading import Kind, Reading
from droidbay.refusals import Malformed
from droidbay.rules.d6.sheets import Sheet


def read_blocks(text: str, treat_as: Kind | None = None, name: str | None = None) -> list[Reading[Sheet]]:
    verbatim = Verbatim()
    if not (lines := plain_lines(text, verbatim)):
        raise Malformed("The text is empty.", "Paste a stat block, from its name to its last line.")
    blocks = find_blocks(find_sections(lines))
    readings = []
    for number, block in enumerate(blocks, 1):
        sheet = build_sheet(block, treat_as, name, f"Character {number}" if len(blocks) > 1 else "", verbatim)
        readings.append(Reading(sheet, [verbatim.restore(each) for each in dict.fromkeys(block.remarks.warnings)]))
    return readings
