import random

import pytest

from droidbay.formats.d6_text.reader import read_blocks
from tests.formats.blocks import read, skills
from tests.formats.d6_text.layouts import LAYOUTS

NAMES = ["Oss Terrik", "Wick", "Sgt. Dara Vel", "Old McTavi (retired)", "Nib'ha the Third"]


def written(layout, name):
    return LAYOUTS[layout].replace("NAME", name)


def check(sheet, name):
    assert (sheet.name, sheet.kind, sheet.cp, sheet.details) == (name, "organic", 7, {"move": "11"})
    assert [str(code) for code in sheet.attributes.values()] == ["3D+1", "2D", "2D", "3D", "2D", "2D"]
    assert skills(sheet) == {"blaster": "4D+1", "blaster: rifle": "5D+1", "dodge": "4D", "search": "4D+2"}
    assert sheet.gear == ("Knife (STR+1D)", "rope")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_character(layout):
    check(read(written(layout, "Oss Terrik")).sheet, "Oss Terrik")


@pytest.mark.parametrize("between", ["\n", "\n\n"], ids=["close", "apart"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_blocks_in_one_layout_are_parted_at_their_names(layout, between):
    readings = read_blocks(between.join(written(layout, name) for name in NAMES))
    for reading, name in zip(readings, NAMES, strict=True):
        check(reading.sheet, name)


@pytest.mark.parametrize("after", ["", "<b></b>", "<p>", "\n"])
def test_a_heading_in_html_ends_its_line(after):
    sheet = read(f"<h2>Oss Terrik</h2>{after}A scout of the Rim<br>All stats are 2D except: dodge 4D").sheet
    assert (sheet.name, sheet.model) == ("Oss Terrik", "A scout of the Rim")


def test_400_blocks_in_mixed_layouts():
    chosen = random.Random(1).choices(list(LAYOUTS), k=400)
    readings = read_blocks("\n\n".join(written(layout, f"Scout {number}") for number, layout in enumerate(chosen)))
    assert len(readings) == 400
    for number, reading in enumerate(readings):
        check(reading.sheet, f"Scout {number}")
