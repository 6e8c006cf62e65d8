import pytest
from pydantic import ValidationError

from tests.engine.workshop import fit, refused, research


@pytest.fixture
def story(shop):
    fit(shop, now=True, dice=[2, "1 2 3 4", 3, 13])
    research(shop, "Bolt", now=True)
    shop.do("note", "Señor Größe takes 100% of the blame.")
    return shop


def ids(entries):
    return [entry.id for entry in entries]


def test_the_journal_holds_what_the_command_returned(shop):
    result = fit(shop, now=True, dice=[2, "1 2 3 4", 3, 13])
    assert shop.log(job="1") == result.entries
    assert result.entries[0].action["droid"] == "R2"
    assert [die.face for entry in result.entries for roll in entry.rolls for die in roll.dice] == [1, 2, 3, 4]


def test_by_character(story):
    assert [entry.kind for entry in story.log(character="bo")] == ["add", "research", "research"]
    assert {entry.job for entry in story.log(character="Arnold")} == {None, "job-1"}
    with refused(story, "unknown_name"):
        story.log(character="Nobody")


def test_someone_who_has_left_is_found_by_id(story):
    id = story.show("Knone")["id"]
    story.do("dismiss", "Knone")
    assert [entry.kind for entry in story.log(character=id)] == ["add", "dismiss"]


def test_by_job_and_kind_together(story):
    assert story.log(job="2") == story.log(job="job-2") == story.log(kind="research", character="Bolt") != []
    assert story.log(job="1", kind="research") == []


@pytest.mark.parametrize("words", ["SEÑOR", "grösse  takes", "%"])
def test_by_words(story, words):
    assert [entry.kind for entry in story.log(search=words)] == ["note"]


def test_pages_count_back_from_the_newest(party):
    for number in range(5):
        party.do("note", f"Day {number}.")
    assert ids(party.log(limit=2)) == [4, 5]
    assert ids(party.log(limit=2, before=4)) == [2, 3]


@pytest.mark.parametrize("field", ["character", "job", "kind", "search"])
def test_a_filter_must_be_text(party, field):
    with pytest.raises(ValidationError):
        party.log(**{field: "\udcff"})
