import pytest

from droidbay.refusals import Refusal

BODY = ["walking", "hand", "hand"]
DL44 = """[[part]]
name = "DL-44 Blaster (modified)"
fitting = "carried"
price = 800
weapon = { damage = "3d6", bulk = 4 }
"""


def work(bay, kind, part, die=2, droid="Roger", **fields):
    """Do it to the end, and return what it cost."""
    before = bay.show()["credits"]
    bay.do(f"classic.{kind}", droid, part, by="Mechanic", now=True, dice=[die], **fields)
    return before - bay.show()["credits"]


def spares(bay):
    return [spare["name"] for spare in bay.show()["spares"]]


def test_a_spare_is_fitted_by_its_id_only_to_a_droid_of_its_size(bay):
    bay.build("internal storage")
    bay.build(name="Mouse", size="small")
    work(bay, "remove", "internal storage")
    (spare,) = bay.show()["spares"]
    assert spare["fits"] == "a medium droid"
    with pytest.raises(Refusal, match="is for a medium droid, and Mouse is small"):
        work(bay, "fit", spare["id"], droid="Mouse")
    assert "stays a spare" in bay.quote("classic.fit", "Mouse", "internal storage", by="Mechanic").notes[0]
    assert (work(bay, "fit", spare["id"]), spares(bay), bay.parts()) == (0, [], [*BODY, "internal storage"])


@pytest.mark.parametrize("part", ["blaster rifle", "weapon mount: blaster rifle"])
def test_a_carried_weapon_goes_on_an_empty_mount_and_comes_off_for_nothing(bay, part):
    before = bay.build("weapon mount", "blaster rifle")["items"]
    assert (work(bay, "fit", part, die=20), bay.show("Roger")["items"], spares(bay)) == (0, before, [])
    assert (work(bay, "fit", part), bay.parts()) == (0, [*BODY, "weapon mount: blaster rifle"])
    assert (work(bay, "remove", "blaster rifle", keep_mount=True), bay.show("Roger")["items"]) == (0, before)


def test_only_what_the_droid_lacks_is_bought(bay):
    bay.build("blaster pistol")
    assert work(bay, "fit", "weapon mount: blaster pistol") == 30
    work(bay, "remove", "blaster pistol", keep_mount=True)
    # A second pistol at 500, and a quarter of both for full auto.
    assert work(bay, "fit", "weapon mount: blaster pistol, full auto, linked", die=20) == 750
    assert (bay.parts(), spares(bay)) == ([*BODY, "weapon mount", "blaster pistol"], ["blaster pistol"])
    assert work(bay, "fit", "weapon mount: blaster pistol, linked") == 0
    work(bay, "remove", "blaster pistol", keep_mount=True)
    assert (bay.parts(), spares(bay)) == ([*BODY, "weapon mount", "blaster pistol", "blaster pistol"], [])
    assert work(bay, "fit", "weapon mount: blaster pistol", another=True) == 530


def test_a_weapon_comes_out_of_a_spare_mount(bay):
    bay.build("weapon mount: blaster pistol")
    work(bay, "remove", "blaster pistol")
    assert bay.quote("classic.equip", "Mechanic", "blaster pistol").credits == 0
    bay.do("classic.equip", "Mechanic", "blaster pistol")
    assert (bay.parts("Mechanic"), spares(bay)) == (["blaster pistol"], ["weapon mount"])


def test_a_gms_weapon_keeps_its_capitals_and_brackets_on_a_mount(bay):
    bay.do("classic.extend", text=DL44)
    bay.build()
    assert work(bay, "fit", "weapon mount: dl-44 blaster (modified), full auto") == 30 + 1000
    assert bay.parts()[-1] == "weapon mount: DL-44 Blaster (modified), full auto"
    work(bay, "remove", bay.parts()[-1], keep_mount=True)
    assert bay.show("Roger")["attacks"][0]["name"] == "DL-44 Blaster (modified)"


@pytest.mark.parametrize(
    ("part", "warning"), [("walking", "only drive"), ("heuristic processor", "gains no levels"), ("hand", None)]
)
def test_removing_what_a_droid_depends_on_warns_first(bay, part, warning):
    bay.build("heuristic processor")
    danger = bay.quote("classic.remove", "Roger", part, by="Mechanic").danger
    assert warning in danger if warning else danger is None
