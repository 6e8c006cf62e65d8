"""Playing actions through the real engine, in memory. Nothing here comes from the planner."""

from random import Random

from droidbay.app.commands import KINDS
from droidbay.dice.rolls import Roll
from droidbay.dice.sources import Dice
from droidbay.engine.performing import carry_out
from droidbay.engine.records.base import Character
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.rules import ruleset_named


class GoodRolls(Dice):
    def __init__(self):
        super().__init__(Random(0))

    def answer(self, call):
        if call.target is not None:
            total = 1 if call.under else call.target
        else:
            total = 999 if "maximum" in call.label else call.pool.dice + call.pool.flat
        return Roll(label=call.label, pool=call.pool, total=total, target=call.target, under=call.under)


class Game:
    def __init__(self, rules="d6", world=None):
        self.ruleset = ruleset_named(rules)
        self.world = world or self.ruleset.new_world()

    def copy(self):
        return Game(self.ruleset.name, self.world)

    def do(self, action, dice=None):
        """Runs it to its end, and gives the last entry."""
        table = UnitOfWork(self.ruleset, self.world, dice or GoodRolls())
        command = KINDS[action["kind"]].model_validate(action)
        carry_out(table, command, command.terms(table.world), now=True)
        self.world = table.world
        return [entry for entry in table.entries if entry.job == table.job][-1]

    def who(self, name):
        return self.world.character(name, Character)

    def fund(self, name, credits=10**7, cp=10**5):
        self.do({"kind": "award", "credits": credits})
        if self.ruleset.name == "d6":
            self.do({"kind": "award", "character": name, "cp": cp})
        return self
