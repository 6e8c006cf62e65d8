import json

from hypothesis import given
from hypothesis import strategies as st

from droidbay.dice.codes import DieCode
from droidbay.formats.foundry.reader import read_actor
from droidbay.formats.foundry.writer import write_actor
from droidbay.rules.d6.droids import Droid
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.sheets import Skill
from droidbay.rules.d6.skills import ATTRIBUTES, STANDARD, skill_key
from tests.formats.actors import codes

_PIECES = st.sampled_from(["<b>", "&amp;", " ", "  ", "Droid", "@UUID[a]{b}", "7", "é", "x" * 25])
_LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"])
_TEXT = st.lists(_PIECES | _LETTERS, min_size=1, max_size=4).map("".join)
NAMES = _TEXT.map(lambda text: " ".join(text.split()) or "Pell")
PROSE = st.lists(_TEXT | st.sampled_from(["\n", "\t", "y" * 130]), max_size=5).map(lambda bits: "".join(bits).rstrip())
CODES = st.integers(0, 92).map(DieCode)
AMOUNTS = st.integers(0, 10**9)
KEYS = st.builds(
    lambda mark, skill, special: skill_key(mark + skill + special),
    st.sampled_from(["", "(A) "]),
    st.sampled_from([*STANDARD, "cooking", "ısı <b>"]),
    st.sampled_from(["", "", ": x-wing", ": r2 (old)", ": law: imperial"]),
)
FIELDS = {
    "id": st.just(""),
    "name": NAMES,
    "model": st.none() | NAMES,
    "attributes": st.fixed_dictionaries(dict.fromkeys(ATTRIBUTES, CODES)),
    "skills": st.dictionaries(KEYS, st.builds(Skill, attribute=st.sampled_from(ATTRIBUTES), code=CODES), max_size=6),
    "cp": AMOUNTS,
    "force_points": AMOUNTS,
    "credits": AMOUNTS,
    "cost": st.none() | AMOUNTS,
    "details": st.dictionaries(st.sampled_from(["move", "size", "availability"]), NAMES),
    "gear": st.lists(PROSE.filter(bool), max_size=3),
    "notes": PROSE,
}
MAXIMUMS = st.dictionaries(st.sampled_from(ATTRIBUTES), st.sampled_from([9, 15, 18]).map(DieCode))


def droid(**fields):
    return Droid.from_factory(id="", name="KV-9", attributes=dict.fromkeys(ATTRIBUTES, "2D"), **fields)


@given(st.builds(Droid.from_factory, **FIELDS) | st.builds(Organic, **FIELDS, maximums=MAXIMUMS))
def test_out_and_in_again_is_the_same_sheet(sheet):
    assert read_actor(json.loads(json.dumps(write_actor(sheet)))).sheet == sheet


def test_skills_count_from_their_attribute_and_a_specialization_has_its_skill():
    skills = {
        "(a) medicine": Skill(attribute="technical", code="4D"),
        "melee combat: hook": Skill(attribute="dexterity", code="5D", paid="3D+1"),
    }
    items = write_actor(droid(skills=skills))["items"]
    assert [(each["type"], each["name"], each["system"]["base"], each["system"].get("skill")) for each in items] == [
        ("skill", "(A) Medicine", 12, None),
        ("skill", "Melee Combat", 0, None),
        ("specialization", "Hook", 4, "Melee Combat"),
    ]
    assert len({each["_id"] for each in items if len(each["_id"]) == 16}) == 3


def test_a_droids_attributes_have_room_and_its_notes_stay_text():
    system = write_actor(droid(notes="<script>\nA & B"))["system"]
    assert system["attributes"]["agi"] == {"base": 6, "mod": 0, "score": 6, "min": 3, "max": 17}
    assert system["description"]["content"] == "<p>&lt;script&gt;</p><p>A &amp; B</p>"


def test_an_edit_in_foundry_wins_over_the_flags():
    skills = {"blaster: rifle": Skill(attribute="dexterity", code="4D")}
    data = write_actor(droid(skills=skills, details={"move": "8 (treads)"}))
    data["system"]["move"]["value"] = 12
    data["system"]["species"]["content"] = "Gand"
    data["items"][0]["system"]["base"] = 1
    sheet = read_actor(data).sheet
    assert (sheet.kind, sheet.details) == ("organic", {"move": "12"})
    assert codes(sheet) == {"blaster": "2D+1", "blaster: rifle": "4D"}
