"""Repeated, stale and simultaneous requests."""

from contextlib import ExitStack

from droidbay.app.commands import Options
from tests.engine.workshop import refused
from tests.storage.children import child


def test_a_repeated_key_gets_the_first_result_and_pays_once(shop):
    command = shop.command("hardware", "R2", "dexterity", "2D", by="Arnold")
    first = shop.campaign.run(command, Options(stop_for="checks", now=True), key="k")
    assert shop.campaign.run(command, Options(stop_for="checks", now=True), key="k") == first
    assert (shop.show()["credits"], shop.campaign.revision()) == (14_600, first.entries[-1].id)


def test_a_key_is_for_one_action(party):
    party.campaign.run(party.command("award", credits=1), key="k")
    with refused(party, "key_reused"):
        party.campaign.run(party.command("award", credits=2), key="k")


def test_a_refusal_does_not_use_up_its_key(party):
    command = party.command("buy", "3PO")
    with refused(party, "credits"):
        party.campaign.run(command, key="k")
    party.do("award", credits=3000)
    party.campaign.run(command, key="k")
    assert party.show()["credits"] == 0


def test_a_quote_goes_stale_only_when_its_terms_change(shop):
    command = shop.command("hardware", "R2", "dexterity", "2D", by="Arnold")
    seen = Options(digest=shop.campaign.quote(command).digest)
    for change in [("set-location", {"hardware_factor": 1.5}), ("set", "Arnold", {"droid repair": "3D"})]:
        shop.do(*change)
        with refused(shop, "stale_quote"):
            shop.campaign.run(command, seen)
        shop.do("undo")
    shop.do("award", credits=1)
    assert shop.campaign.run(command, seen).job


def test_a_quote_changes_nothing(shop):
    stored = shop.campaign.path.read_bytes()
    assert [one.name for one in shop.quote("buy", "K4").characters] == ["K4"]
    assert shop.campaign.path.read_bytes() == stored


def test_processes_that_write_at_once_lose_nothing(party):
    def write(pipe):
        pipe.recv()
        for turn in range(15):
            party.do("award", credits=1)
            party.campaign.run(party.command("award", credits=1000), key=f"shared-{turn}")
            party.campaign.read()
        pipe.send("done")

    with ExitStack() as stack:
        pipes = [stack.enter_context(child(write))[1] for _ in range(3)]
        for pipe in pipes:
            pipe.send("go")
        assert [pipe.recv() for pipe in pipes] == ["done"] * 3
    assert (party.show()["credits"], party.campaign.revision()) == (3 * 15 + 15 * 1000, 3 * 15 + 15)
