"""What a character starts with."""


def test_a_bought_droid_has_no_points_or_credits_of_its_own(shop):
    shop.do("buy", "9G")
    assert [shop.show("9G")[key] for key in ("cp", "force_points", "credits")] == [0, 0, 0]
