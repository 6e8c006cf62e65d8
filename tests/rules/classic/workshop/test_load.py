import pytest


def notes(offer):
    return " ".join(offer.notes)


def laden(bay, kg, **fields):
    """Strength 8."""
    bay.do("classic.extend", text=f'[[part]]\nname = "ballast"\nprice = 0\nweight = {kg}')
    return bay.build("ballast", scores="8,10,10,10,10", **fields)


@pytest.mark.parametrize(
    ("kg", "penalty", "move"),
    [(32, 0, 10), (32.1, -1, 7), (36, -1, 7), (64, -1, 7), (64.1, -2, 4), (80, -2, 4), (80.1, -2, 0)],
)
def test_strength_eight_carries_32_kg_freely_and_stops_past_80(bay, kg, penalty, move):
    sheet = laden(bay, kg)
    assert (sheet["load_limits"], sheet["roll_penalty"], sheet["move"]) == ([32, 64, 80], penalty, move)


def test_the_penalty_is_on_all_rolls(bay):
    sheet = laden(bay, 36)
    assert (sheet["checks"]["search"]["number"], sheet["initiative"]) == (9, -1)
    assert (bay.chance("classic.save", "Roger"), sheet["attacks"][0]["to_hit"]) == (4 - 1, 2 - 1 - 1)


def test_as_first_printed_the_example_goes_from_30_metres_to_20(bay):
    bay.do("set-rules", {"movement": "as printed"})
    assert bay.sheet(locomotion="wheeled").speeds == {"wheeled": 40, "off-road": 10}
    assert [bay.sheet(size=size).move for size in ("small", "medium", "large")] == [20, 30, 40]
    assert laden(bay, 36)["move"] == 20


def test_movement_stops_at_one_metre(desk):
    assert desk.sheet(size="small", locomotion="wheeled").speeds["off-road"] == 1


def test_gear_is_load_but_a_remote_processor_a_station_and_a_socket_are_not(desk):
    parts = ("blaster rifle", "remote receiver", "remote processor 5 km", "droid recharge station", "droid socket")
    assert desk.sheet(*parts, degree=2).load_kg == 4.5 + 1


@pytest.mark.parametrize(("kg", "words"), [(40, None), (41, "slower, with -1"), (100, "with -2"), (101, "can't move")])
def test_a_fitting_warns_when_it_takes_strength_ten_past_a_limit(bay, kg, words):
    bay.build()
    bay.do("classic.extend", text=f'[[part]]\nname = "ballast"\nprice = 0\nweight = {kg}')
    said = notes(bay.quote("classic.fit", "Roger", "ballast", by="Mechanic"))
    assert words in said if words else "kg" not in said
    assert ("can't move" in " ".join(bay.plan("ballast").warnings)) == (kg > 100)
