import pytest

from droidbay.refusals import Refusal
from tests.engine.workshop import fit, jobs, refused, text


def test_a_quote_lists_every_shortfall(shop):
    shop.do("set-purse", 5000)
    shop.do("set", "R2", {"cp": "14"})
    quote = shop.quote("hardware", "R2", "dexterity", "2D", by="Arnold")
    assert (quote.credits, quote.cp, quote.hours) == (5400, 15, 3.5 + 84)
    assert [blocker.code for blocker in quote.blockers] == ["credits", "cp"]
    with refused(shop, "credits", "has 5,000: 400 short.*15 CP and R2.* has 14"):
        fit(shop)


@pytest.mark.parametrize(("payer", "cp"), [("Arnold", 5), ("R2", 85)])
def test_a_payer_pays_instead_of_the_purse(shop, payer, cp):
    with refused(shop, "credits", f"{payer} has 0"):
        fit(shop, payer=payer)
    shop.do("transfer", 6000, receiver=payer)
    fit(shop, payer=payer)
    assert (shop.show()["credits"], shop.show(payer)["credits"], shop.show(payer)["cp"]) == (14_000, 600, cp)


@pytest.mark.parametrize("name", ["Arn", "Arna"])
def test_a_droid_just_bought_is_not_taken_for_its_payer(shop, name):
    shop.do("award", "Arnold", credits=5000)
    shop.do("buy", "R2", name=name, payer="Arn")
    assert shop.show("Arnold")["credits"] == 5000 - 4525


@pytest.mark.parametrize("price", [0, 9000])
def test_the_gm_sets_a_price(shop, price):
    quote = shop.quote("hardware", "R2", "dexterity", "2D", by="Arnold", price=price)
    assert sum(cost.credits for cost in quote.costs) == quote.credits == price
    assert "The GM sets the price" in text(fit(shop, price=price))
    assert shop.show()["credits"] == 20_000 - price


def test_a_waiver_forgives_the_shortfall_and_is_in_the_journal(shop):
    shop.do("set-purse", 100)
    fit(shop, waive=["credits"])
    assert shop.show()["credits"] == 0
    assert "5,400 credits" in shop.log(search="The GM waives")[0].text


def test_a_waiver_covers_only_its_own_blocker(shop):
    shop.do("set-purse", 0)
    shop.do("set", "R2", {"cp": "4"})
    with refused(shop, "cp"):
        fit(shop, waive=["credits"])
    assert text(fit(shop, waive=["all"])).count("The GM waives") == 2
    shop.do("cancel", "1")
    assert shop.show("R2")["cp"] == 4


def test_a_waiver_on_an_instant_action_is_in_the_journal(shop):
    fit(shop)
    shop.do("pause")
    fit(shop, "Bolt")
    assert "The GM waives" in text(shop.do("resume", waive=["busy"]))
    assert jobs(shop) == ["running", "running"]


def test_an_award_without_a_name_goes_to_the_purse_and_to_everyone(shop):
    shop.do("award", cp=3, credits=500)
    assert shop.show()["credits"] == 20_500
    assert [(one["cp"], one["credits"]) for one in shop.show()["characters"]] == [(8, 0), (3, 0), (103, 0), (103, 0)]


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("award", {"credits": -20_001}, "credits"),
        ("award", {"cp": -1}, "cp"),
        ("award", {"xp": 5}, "wrong_rules"),
        ("award", {}, "malformed"),
        ("transfer", {"credits": 1, "giver": "Knone"}, "credits"),
        ("transfer", {"credits": 1, "giver": "R2", "receiver": "r2"}, "malformed"),
        ("note", {"text": " "}, "malformed"),
    ],
)
def test_bookkeeping_that_makes_no_sense(shop, kind, fields, code):
    with refused(shop, code):
        shop.do(kind, **fields)


@pytest.mark.parametrize(("what", "has"), [("credits", 0), ("cp", 5)])
def test_an_award_can_take_all_that_there_is_and_no_more(shop, what, has):
    assert " gets 1 " in text(shop.do("award", "Arnold", **{what: 1}))
    with pytest.raises(Refusal, match=r"only|less than 0"):
        shop.do("award", "Arnold", **{what: -has - 2})
    shop.do("award", "Arnold", **{what: -has - 1})
    assert shop.show("Arnold")[what] == 0


def test_only_the_party_shares_in_an_award(shop):
    for role, cp in (("npc", 5), ("party", 6), ("hidden", 6)):
        shop.do("cast", "Arnold", role)
        shop.do("award", cp=1)
        assert shop.show("Arnold")["cp"] == cp
