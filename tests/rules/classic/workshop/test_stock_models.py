from collections import Counter

from droidbay.rules.classic.catalogue import shipped

EXCEPTIONS = ("B1 battle droid", "Droideka")


def model(desk, name):
    return desk.quote("classic.buy", name).characters[-1]


def test_each_degree_has_two_models_that_could_be_built_from_scratch(desk):
    own = [each for each in shipped().models if each.name not in EXCEPTIONS]
    assert Counter(each.degree for each in own) == dict.fromkeys(range(1, 6), 2)
    for each in own:
        fields = each.model_dump(include={"degree", "size", "locomotion"})
        fields |= {"scores": ",".join(map(str, each.scores)), "appendage": each.appendages, "skill": each.skills}
        assert desk.blockers(*each.parts, **fields) == [], each.name


def test_every_model_carries_its_parts_freely_and_costs_more_than_they_do(desk):
    for each in shipped().models:
        offer = desk.quote("classic.buy", each.name)
        assert offer.blockers == [], each.name
        assert offer.characters[-1].roll_penalty == 0, each.name
        assert offer.credits > offer.characters[-1].parts_cost, each.name


def test_a_b1_is_fourth_degree_with_one_hit_die(desk):
    assert (model(desk, "b1").degree, model(desk, "b1").hit_dice) == (4, 1)


def test_a_droideka_rolls_25_metres_and_walks_4(desk):
    assert model(desk, "droideka").speeds == {"walking": 4, "rolling": 25}


def test_an_independent_hero_has_1d4_times_500_credits_and_an_owned_one_none(bay):
    bay.do("classic.buy", "Pathfinder", name="Free", hero="Independent", dice=[3, 5])
    bay.do("classic.buy", "Pathfinder", name="Kept", hero="owned", owner="Mechanic")
    assert [(bay.show(name)["credits"], bay.show(name)["standing"]) for name in ("Free", "Kept")] == [
        (1500, "independent hero"),
        (0, "Mechanic's hero"),
    ]
    assert bay.show()["credits"] == 2_000_000


def test_fourth_degree_droids_are_not_sold_everywhere(bay):
    bay.do("set-location", {"military_goods": "no"})
    assert [blocker.code for blocker in bay.quote("classic.buy", "Warden").blockers] == ["not_sold"]
    assert bay.blockers(bought=True, list_price=1000, starting_credits=None) == ["not_sold"]
    assert bay.blockers("remote receiver", "remote processor 500 km") == ["not_sold"]
    assert bay.quote("classic.buy", "Hauler").blockers == []


def test_foes_cost_nothing_are_numbered_and_have_no_share_in_awards(bay):
    bay.do("set-location", {"shops": "no"})
    bay.do("classic.buy", "B1", npc=True)
    bay.do("classic.buy", "B1", npc=True)
    bay.build("heavy plating", npc=True, starting_credits=None)
    bay.do("classic.add", "Thug", npc=True)
    bay.do("award", xp=100)
    shown = bay.show()
    assert {one["name"]: one["xp"] for one in shown["characters"]} == {
        "Mechanic": 100,
        **dict.fromkeys(("B1 battle droid", "B1 battle droid (2)", "Roger", "Thug"), 0),
    }
    assert shown["credits"] == 2_000_000


def test_only_a_droid_with_a_vocabulator_speaks_more_than_binary(desk):
    assert (model(desk, "Envoy").speaks, model(desk, "Pathfinder").speaks) == (True, False)
