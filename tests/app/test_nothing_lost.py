from droidbay.app.campaign import Campaign
from droidbay.storage import home


def test_the_gm_is_told_what_undo_and_redo_would_do(party):
    party.do("award", credits=5)
    party.do("award", credits=7)
    party.do("undo")
    seen = party.campaign.read()
    assert (seen.undo_text, seen.redo_text) == ("The party gets 5 credits.", "The party gets 7 credits.")
    assert (seen.for_players.undo_text, seen.for_players.redo_text) == ("", "")


def test_a_campaign_keeps_its_punctuation_until_its_file_is_renamed():
    title = "Rogues & Rebels: Act II?"
    first, second = (Campaign.create(home.new_path(title), title=title) for _ in range(2))
    assert (first.path.stem, first.title, second.title) == ("Rogues Rebels Act II", title, f"{title} 2")
    assert Campaign(first.path.rename(first.path.with_stem("Finale"))).title == "Finale"
