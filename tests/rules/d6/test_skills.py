from collections import Counter

import pytest

from droidbay.rules.d6.skills import JOINT, STANDARD, skill_named
from tests.rules.d6.cast import blockers


def test_the_number_of_skills_under_each_attribute():
    counts = Counter(attribute for skill, attribute in STANDARD.items() if skill != JOINT)
    assert counts == {
        "dexterity": 17,
        "knowledge": 14,
        "mechanical": 21,
        "perception": 10,
        "strength": 5,
        "technical": 18,
    }


@pytest.mark.parametrize(
    ("text", "key", "attribute"),
    [
        ("Droid Programming / Repair", JOINT, "technical"),
        ("astro", "astrogation", "mechanical"),
        ("Blaster (Rifle)", "blaster: rifle", "dexterity"),
        ("Medicine (A)", "(a) medicine", "technical"),
        ("scholar: droid programming", "scholar: droid programming", "knowledge"),
        ("repulsorlift ops", "repulsorlift operation", "mechanical"),
    ],
)
def test_names(text, key, attribute):
    name = skill_named(text, {})
    assert (name.key, name.attribute) == (key, attribute)


@pytest.mark.parametrize(("one_skill", "programming"), [("off", "3D"), ("on", "5D")])
def test_one_skill_or_two(cast, one_skill, programming):
    cast.rules(one_skill=one_skill)
    cast.set("Sara", "droid repair=5D", "droid programming=3D")
    assert cast.ask("hardware", "strength", "2D", by="Sara").steps[0].roll == "5D+2"
    assert cast.ask("software", "dodge", "2D", by="Sara").steps[0].roll == programming
    assert cast.quote("roll", "Sara", "droid programming").steps[0].roll == programming


@pytest.mark.parametrize("skill", ["droid repair", "droid programming"])
def test_the_joint_skill_serves_for_both(cast, skill):
    assert cast.quote("roll", "Vaurianne", skill).steps[0].roll == "3D+2"
    assert blockers(cast.ask("teach", skill, "3D+2", by="Vaurianne")) == []
    assert cast.ask("develop", skill, "4D", by="Vaurianne").steps[0].roll == "3D+5"
