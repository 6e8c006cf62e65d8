import pytest

BUILD = "classic build Roger --degree 3 --size Medium --locomotion Walking --scores 10,14,10,10,10"
# 36 kg in all.
PARTS = '--part "Armor +3" --part "Fusion Reactor, mini" --part "Heuristic Processor" --part "Translator Unit +4"'
BODY = {
    "abilities": {"str": 8, "dex": 14, "int": 10, "wis": 8, "cha": 12},
    "armor_class": 10 + 2 + 1 + 3,
    "hit_dice": 1,
    "save": 15,
    "move": 7,
    "load_kg": 36,
    "roll_penalty": -1,
    "parts_cost": 1500 + 750 + 2000 + 2000,
}


@pytest.fixture
def classic(droidbay):
    droidbay("new crew.droidbay --rules classic")
    return droidbay


def test_a_quote_a_build_and_the_sheet_give_the_same_keys(classic):
    quote = classic(f"{BUILD} {PARTS} --dry-run --json")
    assert (quote.code, [blocker["code"] for blocker in quote.json["blockers"]]) == (0, ["credits"])
    classic("award --credits 10000")
    built = classic(f"{BUILD} {PARTS} --roll 2 --roll 5 --json").json
    for answer in (quote.json, built, classic("show roger --json").json):
        assert {key: answer[key] for key in BODY} == BODY
    assert classic("show --json").json["credits"] == 10000 - (6250 - 2000)


def test_an_illegal_build_is_refused_and_changes_nothing(classic):
    ran = classic(f'{BUILD} --part "Sensor Booster" --json')
    assert (ran.code, ran.json["error"]["code"]) == (1, "needs")
    assert classic("show --json").json["characters"] == []


def test_the_sheet_counts_no_shots_for_a_weapon_that_a_reactor_feeds(classic):
    classic(f'{BUILD} --part reactor --part "weapon mount: blaster rifle" --part "hold-out blaster" --price 0')
    sheet = classic("show roger").out
    assert ("(50 left)" in sheet, "(6 left)" in sheet, "11 against radiation" in sheet) == (False, True, True)


def test_a_catalogue_file_adds_a_part_or_is_refused_by_entry_and_field(classic, tmp_path):
    (tmp_path / "bad.toml").write_text('[[part]]\nname = "Visor"\nprice = "dear"\n')
    ran = classic("classic extend bad.toml")
    assert (ran.code, '"Visor", field "price"' in ran.err) == (1, True)
    (tmp_path / "good.toml").write_text('[[part]]\nname = "Visor"\nprice = 75\n', encoding="utf-8-sig")
    assert classic("classic extend good.toml").code == 0
    assert [row["price"] for row in classic("classic catalogue visor --json").json["parts"]] == [75]
