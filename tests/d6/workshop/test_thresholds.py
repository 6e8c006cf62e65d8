"""Results that turn on one point or one pip."""

import pytest

from tests.d6.cast import rolls


def said(result):
    return " ".join(entry.text for entry in result.entries)


def test_debugging_that_lands_on_the_same_row_changes_nothing(cast):
    cast.work("develop", "dodge", "4D", dice=[3, 17, 13])
    assert cast.ask("debug", "dodge").outcomes.keys() == {"success", "fewer_bugs", "no_change"}
    assert "changes nothing" in said(cast.work("debug", "dodge", dice=[17, 14]))
    assert "Debug 0.5" in said(cast.work("debug", "dodge", dice=[17, 15]))


def test_a_lone_programmer_rolls_their_own_skill_and_no_average(cast):
    assert "average" not in " ".join(cast.ask("develop", "dodge", "4D").steps[0].reasons)
    assert "average" in " ".join(cast.ask("develop", "dodge", "4D", by=["Arnold", "Alix"]).steps[0].reasons)


def test_a_wipe_takes_the_bugs_of_a_program_that_gained_no_pip(cast):
    cast.work("develop", "astrogation", "6D", dice=[5, 34, 21])
    assert (cast.r2["skills"]["astrogation"], list(cast.r2["bugs"])) == ("5D", ["astrogation"])
    cast.work("wipe", dice=[8])
    assert (cast.r2["skills"]["astrogation"], cast.r2["bugs"]) == ("5D", {})


def test_a_wipe_lifts_no_stock_skill_that_it_leaves_alone(cast):
    cast.set("R2rien", "starship piloting=1D+2")
    cast.work("wipe", dice=[8])
    assert cast.r2["skills"]["starship piloting"] == "1D+2"


@pytest.mark.parametrize(("field", "least", "most"), [("dexterity attempts", 0, 15), ("astrogation bugs", 0, 11)])
def test_the_gm_sets_attempts_and_bug_rows_within_their_range(cast, field, least, most):
    for limit, past in ((least, least - 1), (most, most + 1)):
        cast.set("R2rien", f"{field}={limit}")
        cast.refuses("than or equal", "set", "R2rien", [f"{field}={past}"])


def test_a_cp_added_after_a_roll_is_quoted_and_charged_as_one(cast):
    cast.do("roll", "Arnold", "dodge", vs="20", dice=[15])
    assert cast.quote("add-cp", "Arnold").cp == 1
    assert rolls(cast.do("add-cp", "Arnold", dice=[5]))[0].total == 20
    assert cast.show("Arnold")["cp"] == 9


def test_a_wipe_leaves_a_stock_skill_as_the_gm_has_set_it(cast):
    cast.work("research", "starship piloting", "3D+1")
    cast.set("R2rien", "astrogation=6D", "astrogation bugs=1", "starship piloting=4D")
    cast.work("wipe", dice=[8])
    assert (cast.r2["skills"]["astrogation"], list(cast.r2["bugs"])) == ("6D", ["astrogation"])
    assert cast.r2["skills"]["starship piloting"] == "3D"


def test_the_first_repair_after_a_fitting_goes_wrong_takes_15_minutes(cast):
    cast.rules(worst_fitting="severely damaged")
    cast.work("hardware", "dexterity", "2D", dice=[1, 9, 1, 4])
    assert (cast.r2["damage"], cast.ask("repair").hours) == ("severely damaged", 0.25)


def test_a_specialist_has_no_cp_to_add(cast):
    what = ("hardware", "R2rien", "dexterity", "3D")
    cast.refuses("can take no CP", *what, specialist="6D", now=True, dice=[1, 2, "17 cp 3"])


def test_under_secret_bugs_players_still_hear_that_a_builds_fitting_roll_is_due(cast):
    cast.rules(secret_bugs=True)
    design = {"dexterity": "2D", "dodge": "3D"}
    result = cast.do("build", "Knone", design, write=["dodge"], by="Arnold", now=True, stop_for="checks")
    assert "roll is due" in " ".join(entry.text for entry in result.entries if entry.audience == "everyone")


@pytest.mark.parametrize(("code", "credits", "cp"), [("5D+1", 998, 2), ("6D+1", 1403, 8), ("7D", 1710, 12)])
def test_half_the_price_of_a_specialization_is_rounded_up_only_when_odd(cast, code, credits, cp):
    offer = cast.ask("software", "astrogation: Kessel run", code)
    assert (offer.credits, offer.cp) == (credits, cp)


def test_helpers_join_in_a_skill_that_only_the_roller_has(cast):
    cast.set("Arnold", "technical>machinery repair=4D")
    assert cast.quote("roll", "Arnold", "machinery repair", helpers=["Sara"]).steps[0].roll == "4D"


@pytest.mark.parametrize(("has", "charged"), [(9, 9), (8, 0)])
def test_cp_go_on_credit_only_when_the_droid_is_short(cast, has, charged):
    cast.rules(cp_on_credit=True)
    cast.set("R2rien", f"cp={has}")
    assert cast.ask("software", "astrogation", "6D").cp == charged


def test_a_wipe_warns_only_of_the_skills_that_it_lowers(cast):
    cast.work("research", "astrogation", "5D+1")
    assert cast.ask("wipe").danger.endswith("memories and Astrogation 5D+1 (back to 5D).")


def test_a_built_droids_advanced_skill_starts_at_1d_like_the_rest(cast):
    cast.do("build", "Doc", {"medicine": "3D"}, specialist="6D", now=True)
    assert list(cast.show("Doc")["skills"].values()) == ["1D"]


def test_only_a_droid_that_is_shut_down_is_told_to_restart(cast):
    cast.do("shut-down", "R2rien")
    cast.set("Arnold", "damage=incapacitated")
    assert ["Restart" in cast.quote("roll", who, "dodge").blockers[0].message for who in ("R2rien", "Arnold")] == [
        True,
        False,
    ]


def test_dice_taken_away_stop_at_0d(cast):
    assert cast.quote("roll", "Alix", "dodge", extra_dice=-6).steps[0].roll == "0D"


def test_new_hardware_tells_only_of_the_skills_that_it_lifts(cast):
    assert "It lifts Starship piloting to 4D." in said(cast.work("hardware", "mechanical", "4D", specialist="10D"))
