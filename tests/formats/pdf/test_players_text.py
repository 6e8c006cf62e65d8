"""Whatever a player writes is printed whole, inside the margins, and as text."""

import re

import pytest

from droidbay.dice.codes import DieCode
from droidbay.engine.names import capital
from droidbay.formats.pdf.sheets import sheets_pdf
from droidbay.rules.d6.sheets import Skill
from tests.formats.pdf.cast import NAME, NOTE, PARTS, SKILLS, WORD, crowded_classic, crowded_d6, item
from tests.formats.pdf.reader import Printed, squeezed

MARKUP = [
    '#panic("no") #read("/x") ] } *bold* _it_ $x^2$ `raw` @ref <label> \\u{41} // gone /* too */ ~ -- ...',
    '<b onclick="x()">Hi</b> &amp; <!-- gone --> <script>1</script>',
    '= Title **bold** [link](https://example.com) ![a](b) {{ 7*7 }} "quoted" it\'s',
]


def footer(name):
    return rf"(VERYEASY1–5.{{0,80}}31\+)?(DROIDBAY|{re.escape(squeezed(name))})day\d+,\d\d:\d\d·page\d+of\d"


@pytest.mark.parametrize(("name", "paper"), [("R2-K7", "a4"), ("Issa Venn", "letter")])
def test_a_crowded_d6_sheet_loses_nothing(demo, name, paper):
    world, who = demo(name)
    sheet = Printed(sheets_pdf(world, [crowded_d6(who)], paper))
    assert (len(NAME), len(NOTE), len(SKILLS), len(PARTS)) == (120, 20_000, 40, 30)
    wanted = [NAME + WORD[:120], NOTE, *map(capital, SKILLS), *PARTS, WORD[:240], "8 (walking), 15 (flying)"]
    assert sheet.lacks(*wanted, footer=footer(NAME)) == []
    assert "1,000,000,000" in sheet.text
    assert sheet.strays() == []


@pytest.mark.parametrize(("name", "paper"), [("Vigil", "letter"), ("Dessa Marr", "a4")])
def test_a_crowded_classic_sheet_loses_nothing(demo, name, paper):
    world, who = demo(name)
    who = crowded_classic(who)
    sheet = Printed(sheets_pdf(world, [who], paper))
    parts = [f"{capital(each.part.name)} {each.part.note} 1.25 100" for each in who.items[-30:]]
    assert sheet.lacks(NAME + WORD[:120], NOTE, *parts, *getattr(who, "memories", ()), footer=footer(NAME)) == []
    assert "NAME EFFECT KG CREDITS" in sheet.pages[1]
    assert sheet.strays() == []


@pytest.mark.parametrize("piece", ["W", "f", "!", "( ", "a( ", " .a", "— ", "a\u00a0", "Q\t", "Q\n"])
def test_text_that_is_hard_to_break_stays_on_the_page(demo, piece):
    world, droid = demo("Vigil")
    text = piece * 140
    droid = droid.but(name=" ".join(text.split())[:120], items=(item("box", text),), gear=(text,), notes=text)
    sheet = Printed(sheets_pdf(world, [droid]))
    body = re.sub(footer(droid.name) + "|NAMEEFFECTKGCREDITS|1.25100", "", squeezed(sheet.text))
    assert body.count(squeezed(text)) == 3
    assert sheet.strays() == []


def test_a_long_word_does_not_spoil_searching_for_others(demo):
    world, who = demo("Musel")
    sheet = Printed(sheets_pdf(world, [who.but(gear=("Wookiee" * 40,), notes="A Wookiee, of course")]))
    assert "A Wookiee, of course" in sheet.text


@pytest.mark.parametrize("text", MARKUP)
def test_markup_stays_text(demo, text):
    world, who = demo("Musel")
    skills = {text: Skill(attribute="strength", code=DieCode.of(4))}
    details = {"move": text, "size": text}
    who = who.but(name=text, model=f"Mk {text}", skills=skills, gear=(text,), notes=text, details=details)
    d6 = Printed(sheets_pdf(world, [who]))
    assert squeezed(d6.pages[0]).count(squeezed(text)) == 7
    assert d6.file.metadata.title == text

    world, who = demo("Roger")
    texts = dict.fromkeys(("name", "model", "owner", "notes"), text)
    lists = dict.fromkeys(("gear", "memories", "languages"), (text,))
    classic = Printed(sheets_pdf(world, [who.but(**texts, **lists, items=(item("box", text),))]))
    assert squeezed(classic.pages[0]).count(squeezed(text)) == 8
    assert not any("/Annots" in page for page in (*d6.file.pages, *classic.file.pages))


def test_letters_that_no_font_has_do_not_stop_the_sheet(demo):
    world, who = demo("Musel")
    sheet = Printed(sheets_pdf(world, [who.but(name="機械 \U000f0000 Ж", notes="ドロイド 🤖 שלום after")]))
    assert sheet.lacks("Ж", "after", "Sensors 5D") == []
