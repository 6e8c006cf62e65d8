"""What the journal records of a command."""

from tests.engine.workshop import research


def test_a_command_with_two_entries_is_recorded_on_the_first(shop):
    for droid in ("R2", "Bolt"):
        research(shop, droid)
    assert [entry.action for entry in shop.do("pause").entries] == [{"kind": "pause"}, None]
