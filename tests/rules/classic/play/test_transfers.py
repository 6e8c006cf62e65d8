import pytest


@pytest.fixture(autouse=True)
def lost(bay):
    bay.droid("Hero", degree=4, scores=(12, 13, 14, 15, 8), skill={"search": 3, "repair": 1}, model="Z1")
    bay.act("backup", "Hero")
    bay.act("damage", "Hero", "30")


@pytest.mark.parametrize(("degree", "model", "penalty"), [(4, "z1", 8), (4, "Z2", 12), (4, None, 12), (2, "Z3", 16)])
def test_a_transfer_is_harder_the_more_the_chassis_differs(bay, degree, model, penalty):
    bay.droid("Shell", degree=degree, model=model)
    assert bay.faces("transfer", "Hero", "Shell", by="Mech") == 18 - penalty


def test_the_mind_and_skills_move_and_the_chassis_gives_strength_and_dexterity(bay):
    bay.droid("Shell", degree=4, scores=(17, 7, 5, 5, 5), hp=9, model="Z1")
    bay.act("transfer", "Hero", "Shell", by="Mech", dice=[10])
    hero = bay["Hero"]
    assert hero.abilities == {"str": 17, "dex": 7, "int": 14, "wis": 15, "cha": 8}
    assert (hero.skills, hero.hp, bay.minutes) == ({"search": 3, "repair": 1}, 9, 30)
    assert bay["Hero (wreck)"].destroyed
    assert bay.refused("transfer", "Hero", "Unit", by="Mech") == "unknown_name"


@pytest.mark.parametrize(
    ("failures", "intelligence", "points"),
    [([[11, 14]], 14, 2), ([[11, 15, 4]], 10, 2), ([[11, 15, 6], [11, 9, 6], [11, 1]], 3, 0)],
)
def test_each_failure_costs_2_skill_points_and_risks_1d6_intelligence(bay, failures, intelligence, points):
    bay.droid("Shell", degree=4, model="Z1")
    assert len(bay.offer("transfer", "Hero", "Shell", by="Mech").steps[0].rolls) == 3
    for dice in [*failures, [1]]:
        bay.act("transfer", "Hero", "Shell", by="Mech", dice=dice)
    assert (bay["Hero"].abilities["int"], sum(bay["Hero"].skills.values())) == (intelligence, points)
    assert bay.refused("reprogram", "Hero", {"listen": 1}, by="Mech", willing=True) == "skill_points"


def test_what_happened_after_the_backup_is_lost_and_a_new_name_finds_it(bay):
    bay.act("backup", "Unit")
    bay.set("Unit", name="Bolt", memories="Hoth")
    bay.act("damage", "Bolt", "30")
    bay.droid("Shell")
    bay.act("transfer", "Bolt", "Shell", by="Mech", dice=[1])
    assert (bay["Bolt"].memories, bay["Bolt"].hp) == ((), 20)


def test_the_player_goes_with_the_mind_even_into_a_captured_foe(bay):
    bay.do("assign", "Hero", "Left seat")
    bay.act("buy", "B1", name="Shell", npc=True)
    bay.act("transfer", "Hero", "Shell", by="Mech", dice=[1])
    assert (bay["Hero"].played_by, bay["Hero (wreck)"].played_by) == ("Left seat", None)


def test_a_wrecks_credits_go_with_its_mind(bay):
    bay.do("award", "Hero", credits=70)
    bay.droid("Shell", degree=4, model="Z1")
    bay.act("transfer", "Hero", "Shell", by="Mech", dice=[10])
    assert (bay["Hero"].credits, bay["Hero (wreck)"].credits) == (70, 0)
