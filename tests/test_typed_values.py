"""What people type means the same in the terminal, on a form and in the API, or is refused."""

import pytest
from fastapi.testclient import TestClient

from droidbay.cli.app import run
from droidbay.engine.calendar import Calendar
from droidbay.numbers import read_number
from droidbay.rules.d6.skills import skill_named
from droidbay.web.app import create_app

DAY = 86_400


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(None), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(params=["terminal", "form", "api"])
def award(request, party, client, capsys):
    """Awards credits as typed, and returns what the user is told."""
    client.app.state.campaign = party.campaign
    party.do("award", credits=5000)

    def typed(text):
        if request.param == "form":
            return client.post("/do/award", data={"credits": text}, headers={"HX-Request": "true"}).text
        if request.param == "api":
            return client.post("/api/actions/award", json={"credits": text}).text
        run(["-c", str(party.campaign.path), "award", "--credits", text])
        return capsys.readouterr().err

    return typed


def test_a_number_is_read_as_it_was_meant(award, party):
    meant = {"1,500": 1500, "1 500": 1500, "2k": 2000, "1.5K": 1500, "1.000.000": 10**6, " +7 ": 7, "2.0": 2}
    for text, credits in (meant | {"-1,500": -1500, "\N{MINUS SIGN}3": -3}).items():
        before = party.show()["credits"]
        award(text)
        assert party.show()["credits"] - before == credits, text


def test_a_number_that_is_unclear_is_refused_with_the_reason(award, party):
    reasons = {"2.000": "could mean 2 or 2,000", "2.7": "whole number", "2,5": "whole number"}
    for text, reason in (reasons | dict.fromkeys(("2kk", "1,50,0", "12,3456", "nan", "5 cr"), "is not one")).items():
        assert reason in award(text), text
    assert party.show()["credits"] == 5000


@pytest.mark.parametrize(("text", "number"), [("1.500", 1.5), ("0,5", 0.5), (".25", 0.25), ("1,234.5", 1234.5)])
def test_a_fraction_takes_a_dot_or_a_comma(text, number):
    assert read_number(text, "Hours") == number


def test_a_setting_is_read_the_same_way(party):
    party.do("set-location", {"course_price": "1,200", "hardware_factor": "1,5"})
    assert (party.records["location"].course_price, party.records["location"].hardware_factor) == (1200, 1.5)


@pytest.mark.parametrize(
    ("month", "text", "days"),
    [(35, "1 year", 368), (30, "2y", 730), (20, "a year", 240), (35, "1,000 days", 1000), (35, "2w", 10), (35, "7", 7)],
)
def test_a_length_of_time_follows_the_calendar(month, text, days):
    assert Calendar(days_per_month=month).days(text) == days


@pytest.mark.parametrize("apostrophe", "’‘ʼ´")
def test_a_phones_apostrophe_names_the_same_skill_and_character(party, apostrophe):
    party.do("add", "Oola'ven", {"knowledge": "1D+1", "languages: twi'leki": "4D"})
    name, skill = f"Oola{apostrophe}ven", f"languages: twi{apostrophe}leki"
    assert party.quote("roll", name, skill).steps[0].roll == "4D"
    party.do("set", name, {skill: "5D"})
    assert party.show("Oola'ven")["skills"] == {"languages: twi'leki": "5D"}


def test_a_skill_stored_with_a_curly_apostrophe_is_still_found():
    assert skill_named("languages: twi'leki", {"languages: twi’leki": "knowledge"}).key == "languages: twi’leki"


def test_a_plans_days_may_be_a_length_of_time(party, client, capsys):
    """Research takes 3 hours a pip, so 1D to 2D is 9 hours."""
    party.do("add", "R2", is_droid=True, cp=100)
    client.app.state.campaign = party.campaign
    asked = {"name": "R2", "goals": {"search": "2D"}, "no_specialists": True, "no_risk": True}
    found = {days: client.post("/api/plan", json=asked | {"days": days}).json() for days in ("8h", "9h", "2w", 1, -1)}
    assert [len(found[days]["plans"]) for days in ("8h", "9h", "2w", 1)] == [0, 1, 1, 1]
    assert found[-1]["error"]["code"] == "malformed"
    assert (
        run(["-c", str(party.campaign.path), "start-plan", "R2", "search=2D", "--no-specialists", "--days", "2w"]) == 0
    )
    assert party.records["plan-1"].deadline == 10 * DAY
