import pytest

from droidbay.app.library import Library
from droidbay.refusals import Refusal
from droidbay.storage.records import create
from tests.blocks import ASTROMECH, MECHANIC
from tests.party import Party

BOTH = f"{ASTROMECH}\n{MECHANIC}"


def block(number):
    codes = "\n".join(f"{name} 1D" for name in ("DEXTERITY", "KNOWLEDGE", "MECHANICAL", "PERCEPTION", "STRENGTH"))
    skill = "Security" if number % 100 else "Demolitions"
    sale = f"Cost: {1000 + number}\nAvailability: 3, R"
    return f"Unit {number} Droid\nType: Labor Droid\n{codes}\nTECHNICAL 2D\n{skill} 4D\n{sale}\n"


def names(party):
    return [one["name"] for one in party.show()["characters"]]


def library(party, words=""):
    return [one.name for one in Library(party.campaign.read().ruleset).models(words)]


def test_all_are_offered_and_only_those_picked_come_in(party):
    preview = party.quote("import", text=BOTH, skip=["1"])
    assert [(each.number, each.picked) for each in preview.offered] == [(1, False), (2, True)]
    party.do("import", text=BOTH, pick=["2"], name="Arn")
    assert names(party) == ["Arn"]


@pytest.mark.parametrize("which", [{"pick": ["Arnold"]}, {"pick": ["2"]}, {"skip": ["R2"]}])
def test_one_of_several_can_be_picked_and_renamed(party, which):
    (one,) = party.do("import", text=BOTH, name="Oss", **which).characters
    assert (one.name, one.kind) == ("Oss", "organic")


def test_corrections_are_made_before_saving(party):
    party.do("import", text=BOTH, correct={"1.name": "Blip", "1.astrogation": "6D", "2.technical": "4D+1"})
    droid, mechanic = party.show()["characters"]
    assert (droid["name"], droid["skills"]["astrogation"], mechanic["attributes"]["technical"]) == (
        "Blip",
        "6D",
        "4D+1",
    )
    assert [entry.kind for entry in party.log()] == ["import"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"correct": {"2.dodge": "4Q"}}, "correction"),
        ({"correct": {"dodge": "4D"}}, "malformed"),
        ({"skip": ["1", "2"]}, "nobody"),
        ({"name": "One"}, "malformed"),
        ({"pick": ["Vader"]}, "unknown_name"),
        ({"text": "Broken Droid\nType: Droid\nDEXTERITY 2D\nDEXTERITY 3D\nDEXTERITY 99D"}, "malformed"),
        ({"text": "é" * (5 * 2**19 + 1)}, "too_large"),
        ({"text": '{"a":' * 65 + "{}" + "}" * 65}, "too_large"),
        ({"text": "[" + '{"a":[' * 100_000}, "too_large"),
        ({"text": '{"name": "R2", '}, "malformed"),
        ({"text": '{"hello": 1}'}, "malformed"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_nothing_partial_is_saved(party, fields, code):
    with pytest.raises(Refusal) as refused:
        party.do("import", **{"text": BOTH} | fields)
    assert (refused.value.code, names(party)) == (code, [])


def test_twins_are_numbered_and_a_name_in_use_is_refused(party):
    done = party.do("import", text=f"{block(1)}\n{block(1)}")
    assert (names(party), "same name" in done.warnings[-1]) == (["Unit 1 Droid", "Unit 1 Droid (2)"], True)
    assert [blocker.code for blocker in party.quote("import", text=block(1)).blockers] == ["name_taken"]


def test_the_other_games_block_is_told_where_to_go(party, tmp_path):
    saga = (
        "Sweeper\nSmall droid (5th-degree) nonheroic 1\nAbilities Str 12, Dex 9, Con —, Int 6, Wis 8, Cha 5\nCost 500"
    )
    classic = Party.new(tmp_path / "classic.droidbay", "classic")
    for campaign, text, rules in ((party, saga, "a classic campaign"), (classic, ASTROMECH, "a d6 campaign")):
        with pytest.raises(Refusal, match=rules):
            campaign.do("import", text=text)
    classic.do("import", text=saga, correct={"str": "13"})
    assert (classic.show("Sweeper")["abilities"]["str"], classic.show("Sweeper")["cost"]) == (13, 500)


def test_400_blocks_fill_a_library_that_other_campaigns_share(party, tmp_path):
    text = "\n".join(map(block, range(400)))
    party.do("import", text=text, library=True)
    other = Party.new(tmp_path / "other.droidbay")
    assert (names(party), party.log(), len(library(other))) == ([], [], 400)
    assert library(other, "LABOR demolitions") == [f"Unit {number} Droid" for number in (0, 100, 200, 300)]
    assert (other.do("import", text=text, library=True).characters, len(library(other))) == ([], 400)


def test_two_programs_that_start_the_library_at_once_both_fill_it(party, tmp_path, monkeypatch):
    other = Party.new(tmp_path / "other.droidbay")
    party.do("add", "Tavi")
    other.do("add", "Oss")

    def overtaken(path, rules):
        monkeypatch.setattr("droidbay.app.library.create", create)
        other.do("keep-model", "Oss")
        create(path, rules)

    monkeypatch.setattr("droidbay.app.library.create", overtaken)
    party.do("keep-model", "Tavi")
    assert library(party) == ["Oss", "Tavi"]


def test_a_model_is_bought_at_the_local_price_where_it_is_sold(party):
    party.do("import", text=block(200), library=True)
    party.do("award", credits=5000)
    party.do("set-location", {"hardware_factor": "1.5"})
    party.do("buy-model", "unit 200", name="Boomer")
    assert (party.show()["credits"], party.show("Boomer")["skills"]) == (5000 - 1800, {"demolitions": "4D"})
    party.do("set-location", {"licensed_goods": "off"})
    assert [blocker.code for blocker in party.quote("buy-model", "unit 200").blockers] == ["unavailable"]


def test_npcs_are_free_numbered_and_left_out_of_awards(party):
    party.do("import", text=MECHANIC, name="Arn")
    party.do("keep-model", "Arn", name="Dockhand")
    for _ in range(2):
        party.do("add-npc", "dockhand")
    party.do("cast", "Dockhand (2)", "party")
    before = [one["cp"] for one in party.show()["characters"]]
    party.do("award", cp=5)
    gains = [
        (one["name"], one["npc"], one["cp"] - had) for one, had in zip(party.show()["characters"], before, strict=True)
    ]
    assert gains == [("Arn", False, 5), ("Dockhand", True, 0), ("Dockhand (2)", False, 5)]
    with pytest.raises(Refusal, match="not for sale"):
        party.do("buy-model", "dockhand")
    party.do("drop-model", "dockhand")
    assert library(party) == []
