import json

from droidbay.app.demo import play_demo
from droidbay.formats.documents import character_document
from droidbay.rules.classic.sheets import Droid
from tests.app.exports import exported
from tests.party import Party


def bought_copy(party, **fields):
    party.do("keep-model", character="Rex")
    party.do("award", credits=100_000)
    party.do("buy-model", model="Rex", name="Twin", **fields)
    return party.campaign.read().world.named("Twin")


def test_a_d6_model_is_sold_whole_and_without_bugs_or_the_gms_notes(party):
    party.do("add", name="Rex", is_droid=True, cost=1000, stats={"dodge": "3D"})
    party.do("set", character="Rex", values={"damage": "heavily damaged", "dodge bugs": "4"})
    party.do("gm-note", "Rex", "A spy.")
    twin = bought_copy(party)
    assert (twin.damage, twin.skills["dodge"].may_have_bugs, twin.gm_notes) == ("none", False, "")
    assert str(twin.skills["dodge"].effective) == "3D"


def test_a_classic_model_is_sold_without_wounds_xp_or_owner(tmp_path):
    party = Party.new(tmp_path / "classic.droidbay", "classic")
    play_demo(party.campaign)
    droid = next(one for one in party.campaign.read().world.all(Droid) if one.levels)
    lived = droid.but(name="Rex", wounds=3, owner="Ann", hero=True, memories=("The escape.",))
    party.do("import", text=json.dumps(character_document(party.campaign.read().ruleset, lived)))
    twin = bought_copy(party, price=100)
    assert (twin.wounds, twin.xp, twin.levels, twin.owner, twin.hero, twin.memories) == (0, 0, (), None, False, ())
    assert twin.items == droid.items


def test_wounds_and_species_maximums_come_back_from_the_text_export(party):
    party.do("add", name="Chewie")
    party.do("set", character="Chewie", values={"damage": "wounded twice", "strength maximum": "6D"})
    party.do("import", text=exported(party, name="Chewie", format="text"), name="Twin")
    twin = party.campaign.read().world.named("Twin")
    assert (twin.damage, str(twin.maximum("strength")), twin.details) == ("wounded twice", "6D", {})
