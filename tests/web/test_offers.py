"""A button offers what the party has, and what can be done."""

import html
import re

import pytest
from fastapi.testclient import TestClient


@pytest.fixture
def client(app, party):
    party.do("award", credits=100_000)
    party.do("add", "Arnold", {"droid repair": "6D", "scholar: dodge": "2D+1", "dodge": "4D"})
    app.state.campaign = party.campaign
    return TestClient(app, base_url="http://127.0.0.1")


@pytest.fixture
def bare_socket(party):
    """The second of two R2 units has its own Dexterity 1D in the spares, and the 2D that would not go in."""
    for stock, name in (("R2", "First"), ("R2", "Second"), ("3PO", "Third")):
        party.do("buy", stock, name=name)
    party.do("award", "Second", cp=50)
    party.do("hardware", "Second", "dexterity", "2D", by="Arnold", dice=["app", 30, "app", 7], now=True)
    assert party.show("Second")["faults"] == {"dexterity": "missing"}


def opened_by(client, page, label):
    button = next(each for each in re.findall("<button.*?</button>", client.get(page).text, re.DOTALL) if label in each)
    return client.get(html.unescape(re.search('hx-get="(.*?)"', button)[1])).text


def test_a_spare_is_offered_to_the_droid_that_lacks_it(client, bare_socket):
    form = opened_by(client, "/", "Fit: Dexterity 1D hardware")
    droids = re.search('<select name="droid">.*?</select>', form, re.DOTALL)[0]
    assert re.findall(r'value="(\w+)"( selected)?', droids) == [("Second", " selected")]
    assert "Dexterity 1D hardware, from the spares" in form


def test_a_spare_that_fits_nobody_can_only_be_sold(client, party, bare_socket):
    party.do("dismiss", "Second")
    bay = client.get("/").text
    assert ("Fit: Dexterity 1D hardware" in bay, "Fit: Dexterity 2D hardware" in bay) == (False, True)


def test_a_missing_part_is_put_right_from_the_spares(client, party, bare_socket):
    page = client.get(f"/characters/{party.show('Second')['id']}").text
    assert re.findall(r"Fit (\dD.*?)</a>", page) == ["2D from the spares", "1D from the spares"]


def test_the_academy_promises_no_practice_for_dodge(client):
    page = client.get("/academy").text
    assert "raised by training, not by practice" in page
    assert "Practice opens" not in page


def test_train_remembers_an_enrolment(client, party):
    party.do("enrol", "Arnold")
    assert 'name="university" value="true" checked' in opened_by(client, "/academy", ">Train<")


def test_undo_says_what_it_will_undo(client, party):
    party.do("award", credits=77)
    assert re.search('title="Undo: [^"]*77 credits', client.get("/").text)
