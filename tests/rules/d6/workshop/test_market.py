import pytest

from droidbay.rules.d6.skills import ATTRIBUTES
from tests.rules.d6.cast import blockers

OWN_LINE = {"assembly_line": "own"}


def takings(cast):
    before = cast.spent
    for spare in cast.spares:
        cast.do("sell-part", spare)
    return before - cast.spent


def test_hardware_and_software_have_their_own_price_factors(cast):
    cast.do("set-location", ["hardware_factor=1.5", "software_factor=0.8"])
    assert (cast.ask("hardware", "dex", "2D").credits, cast.ask("software", "dodge", "4D").credits) == (8100, 900)


@pytest.mark.parametrize(
    ("market", "sold", "unsold"),
    [("availability=2", "4D+2", "5D"), ("licensed_goods=off", "6D+2", "7D"), ("illegal_goods=off", "10D+2", "11D")],
)
def test_availability(cast, market, sold, unsold):
    assert blockers(cast.ask("software", "dodge", unsold)) == []
    cast.do("set-location", [market])
    assert blockers(cast.ask("software", "dodge", sold)) == blockers(cast.ask("develop", "dodge", unsold)) == []
    assert blockers(cast.ask("software", "dodge", unsold)) == ["unavailable"]


def test_specialists_may_be_scarce(cast):
    cast.do("set-location", ["specialists=6D"])
    assert blockers(cast.ask("software", "dodge", "2D", specialist="6D")) == []
    assert blockers(cast.ask("software", "dodge", "2D", specialist="10D")) == ["no_specialist"]


@pytest.mark.parametrize(("kind", "days"), [("software", 1), ("teach", 6), ("develop", 18)])
def test_specialists_fees_vary_from_place_to_place(cast, kind, days):
    cast.do("set-location", ["specialist_factor=2.5"])
    assert cast.ask(kind, "dodge", "2D", specialist="10D").costs[-1].credits == days * 1000


@pytest.mark.parametrize(("code", "words"), [("6D+2", []), ("7D", ["needs a licence"]), ("11D", ["is illegal"])])
def test_a_quote_says_what_an_availability_letter_asks(cast, code, words):
    notes = cast.ask("software", "dodge", code).notes
    assert [note.partition(" software ")[2].partition(" (")[0] for note in notes] == words


@pytest.mark.parametrize(("builds", "fields", "hours"), [("r2", {}, 7 / 3), ("3PO", {}, 7), ("3PO", OWN_LINE, 7 / 3)])
def test_a_plant_is_the_own_line_of_one_model(cast, builds, fields, hours):
    cast.do("set-location", {"assembly_line": "own", "own_line_for": builds})
    assert cast.ask("hardware", "dex", "2D", **fields).hours == pytest.approx(hours)


def test_spares_serve_where_nothing_is_sold(cast):
    cast.do("buy-part", "dodge", "4D")
    cast.do("set-location", ["availability=0"])
    cast.work("software", "dodge", "4D", dice=[1, 3])
    assert (cast.spent, cast.spares) == (1125, [])


def test_cancelling_puts_the_part_in_the_spares(cast):
    cast.do("hardware", "R2rien", "dexterity", "2D", by="Arnold")
    cast.do("cancel", "1")
    assert (cast.spares, cast.r2["attributes"]["dexterity"]) == (["Dexterity 2D hardware"], "1D")


@pytest.mark.parametrize(("model", "price"), [("R2", 0), ("R5", 5400)])
def test_a_factory_part_fits_only_its_own_model(cast, model, price):
    cast.work("hardware", "technical", "3D", specialist="10D")
    cast.do("add", "Other", is_droid=True, model=model)
    assert cast.quote("hardware", "Other", "technical", "2D", by="Arnold").credits == price


@pytest.mark.parametrize(
    ("settings", "factor", "price"), [({}, 1, 540), ({"resale_percent": 50}, 1, 2700), ({}, 0.05, 270)]
)
def test_resale_is_a_share_of_list_and_never_a_gain(cast, settings, factor, price):
    cast.rules(cp_on_credit="off", **settings)
    cast.do("set-location", {"hardware_factor": factor})
    cast.do("buy-part", "strength", "2D")
    assert takings(cast) == price


def test_factory_parts_fetch_at_most_half_the_droids_price(cast):
    cast.do("buy", "3PO")
    for attribute in ATTRIBUTES:
        cast.do("hardware", "3PO", attribute, "1D+1", specialist="6D", now=True, waive=["cp"])
    assert takings(cast) == 1500


def test_a_loose_factory_part_is_capped_too(cast):
    cast.set("R2rien", "cost=100")
    cast.work("hardware", "technical", "3D", dice=[2, 7])
    cast.do("sell-part", "Technical 3D")
    cast.work("hardware", "technical", "2D", dice=[1, 12])
    assert takings(cast) == 50


def test_a_price_given_later_caps_the_factory_parts(cast):
    cast.do("add", "Stray", is_droid=True)
    cast.set("Stray", "cost=100")
    cast.do("hardware", "Stray", "dexterity", "1D+1", specialist="6D", now=True, waive=["cp"])
    assert takings(cast) == 50
