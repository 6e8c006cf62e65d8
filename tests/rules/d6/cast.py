"""The characters of the article's examples, and short ways to ask about them."""

import pytest

from droidbay.refusals import Refusal
from droidbay.rules.d6.droids import Spare
from tests.party import Party

JOINT = "droid programming/repair"
PURSE, CP = 100_000, 200
R2RIEN = {
    "mechanical": "2D",
    "technical": "2D",
    "astrogation": "5D",
    "starship piloting": "3D",
    "computer programming/repair": "4D",
}


class Cast(Party):
    @property
    def r2(self):
        return self.show("R2rien")

    @property
    def spent(self):
        return PURSE - self.show()["credits"]

    @property
    def hours(self):
        return self.show()["clock"] / 3600

    @property
    def spares(self):
        return sorted(str(record.part) for record in self.records.values() if isinstance(record, Spare))

    def work(self, kind, *what, dice=(), **fields):
        """A whole job on R2rien, by Arnold unless another is named. Every typed roll must be used."""
        result = self.do(kind, "R2rien", *what, now=True, dice=dice, **_staffed(kind, fields))
        assert not result.warnings
        return result

    def ask(self, kind, *what, **fields):
        return self.quote(kind, "R2rien", *what, **_staffed(kind, fields))

    def rules(self, **settings):
        self.do("set-rules", settings)

    def set(self, name, *values):
        self.do("set", name, list(values))

    def refuses(self, cause, kind, *what, **fields):
        before = self.records, self.campaign.revision()
        with pytest.raises(Refusal, match=cause):
            self.do(kind, *what, **fields)
        assert (self.records, self.campaign.revision()) == before


def _staffed(kind, fields):
    return fields if kind == "research" or "specialist" in fields else {"by": "Arnold", **fields}


def rolls(result):
    return [roll for entry in result.entries for roll in entry.rolls]


def blockers(quote):
    return [blocker.code for blocker in quote.blockers]


def assemble(path):
    party = Party.new(path)
    arnold = {"dexterity": "3D+2", JOINT: "2D+2", "dodge": "5D+2", "astrogation": "3D"}
    party.do("add", "Arnold", arnold, cp=10, force_points=1)
    party.do("add", "Alix", {JOINT: "2D", "dodge": "5D"})
    party.do("add", "Vaurianne", {JOINT: "3D+2", "dodge": "3D+1", "starship piloting": "6D+1"})
    party.do("add", "Sara", {"command": "2D+1"})
    party.do("add", "R2rien", R2RIEN, is_droid=True, model="R2", cost=4525, cp=CP)
    party.do("award", credits=PURSE)
    return path
