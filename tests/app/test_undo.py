from droidbay.app.commands import Options
from tests.engine.workshop import fit, refused, research


def test_undo_and_redo_restore_every_record_and_never_reroll(shop):
    research(shop, "Bolt")
    before = shop.records
    fit(shop, now=True, seed=None)
    after = shop.records
    shop.do("undo")
    assert shop.records == before
    assert not shop.do("redo", seed=None).entries[0].rolls
    assert shop.records == after


def test_several_undos_are_redone_in_order(party):
    for credits in (1, 20, 300):
        party.do("award", credits=credits)
    purses = []
    for kind in ("undo", "undo", "undo", "redo", "redo", "undo", "redo", "redo"):
        party.do(kind)
        purses.append(party.show()["credits"])
    assert purses == [21, 1, 0, 1, 21, 1, 21, 321]


def test_a_new_campaign_has_nothing_to_undo_or_redo(party):
    for kind in ("undo", "redo"):
        with refused(party, f"nothing_to_{kind}"):
            party.do(kind)


def test_a_new_command_ends_the_chance_to_redo(shop):
    shop.do("undo")
    assert shop.campaign.read().can_redo
    shop.do("note", "Onward.")
    with refused(shop, "nothing_to_redo"):
        shop.do("redo")


def test_undo_appends_to_the_journal(party):
    party.do("note", "Oops.")
    party.do("undo")
    assert [(entry.text, entry.undone) for entry in party.log()] == [("Oops.", True), ("Undone: Oops.", False)]
    party.do("redo")
    assert [entry.undone for entry in party.log()] == [False] * 3


def test_one_undo_covers_a_command_and_those_that_follow_it(shop):
    before = shop.records
    last = fit(shop, stop_for="all").entries[-1].id
    shop.campaign.run(shop.command("settle"), Options(roll=["3"]), follows=last)
    after = shop.records
    shop.do("undo")
    assert shop.records == before
    shop.do("redo")
    assert shop.records == after


def test_undoing_a_last_roll_names_the_jobs_end(shop):
    fit(shop, now=True, dice=[2, 10, 3], stop_for="checks")
    shown = shop.do("settle", dice=[5], stop_for="checks").entries[-1]
    ending = shop.campaign.run(shop.command("settle"), follows=shown.id).entries[-1]
    assert (shown.kind, ending.tone) == ("job", "bad")
    assert shop.do("undo").entries[0].text.startswith(f"Undone: {ending.text}")


def test_a_write_in_between_keeps_commands_apart(party):
    last = party.do("award", credits=1).entries[-1].id
    party.do("award", credits=20)
    party.campaign.run(party.command("award", credits=300), follows=last)
    party.do("undo")
    assert party.show()["credits"] == 21


def test_nothing_follows_an_undo(party):
    party.do("award", credits=1)
    party.do("award", credits=20)
    last = party.do("undo").entries[-1].id
    party.campaign.run(party.command("award", credits=300), follows=last)
    assert not party.campaign.read().can_redo
    party.do("undo")
    assert party.show()["credits"] == 1
