"""The student and the professor of Walker's examples, and short ways to ask about them."""

from droidbay.rules.d6.academy.progress import academy
from tests.engine.workshop import DAY
from tests.party import Party
from tests.rules.d6.cast import PURSE, Cast

SKILL = "droid programming"
SUBJECT = f"scholar: {SKILL}"
CP = 100
PASS, FAIL = 99, 1
"""Typed totals for an exercise."""


class School(Cast):
    @property
    def musel(self):
        return self.show("Musel")

    @property
    def days(self):
        return self.show()["clock"] / DAY

    def code(self, key=SKILL):
        return self.musel["skills"].get(key)

    def knows(self, theory, skill="3D+2"):
        self.set("Musel", f"{SUBJECT}={theory}", f"{SKILL}={skill}")

    def work(self, kind, *what, dice=(), **fields):
        """A whole job of Musel's. Every typed roll must be used."""
        result = self.do(kind, "Musel", *what, now=True, dice=dice, **fields)
        assert not result.warnings
        return result

    def ask(self, kind, *what, **fields):
        return self.quote(kind, "Musel", *what, **fields)

    def task(self, hours, difficulty="moderate", **fields):
        return self.do("log-practice", "Musel", SKILL, hours=hours, difficulty=str(difficulty), **fields)

    def subject(self, key=SUBJECT, name="Musel"):
        """As the Academy page has it."""
        scholar = next(one for one in academy(self.campaign.read().world).scholars if one.name == name)
        return next(subject for subject in scholar.subjects if subject.key == key)

    def studied(self, key=SUBJECT):
        """Points in hand, and the hours toward the next pip that include them."""
        study = self.subject(key).study
        return study.points, study.hours

    def practised(self, key=SUBJECT):
        practice = self.subject(key).practice
        return practice.hours, practice.successful


def assemble(path):
    party = Party.new(path)
    party.do("add", "Musel", {"knowledge": "2D", "technical": "3D", SKILL: "3D+2"}, cp=CP)
    party.do("add", "Danyul", {SUBJECT: "10D"})
    party.do("buy-materials", "Danyul", SKILL)
    party.do("add", "Tavi", {SKILL: "5D", "dodge": "5D"})
    party.do("add", "ASP", is_droid=True, cp=CP, cost=1000)
    party.do("award", credits=PURSE)
    return path
