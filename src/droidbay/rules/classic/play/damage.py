"""Taking damage through a shield, putting the shield back up, and the passing of a round."""

from typing import Literal

from pydantic import Field

from droidbay.dice.codes import Pool
from droidbay.dice.rolls import Call, Roll
from droidbay.engine.actions.base import Access, Facts
from droidbay.engine.actions.fields import CharacterName, DroidName
from droidbay.engine.actions.terms import Terms
from droidbay.engine.jobs.clock import advance, waiting_for_dice
from droidbay.engine.names import Name, counted
from droidbay.engine.quotes import Step
from droidbay.engine.records.world import World
from droidbay.engine.unit_of_work import UnitOfWork
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.rules.classic.checks import check
from droidbay.rules.classic.figures import droid_repairs
from droidbay.rules.classic.house_rules import rules_of
from droidbay.rules.classic.rolled_actions import Adjustable, Outcome, RolledAction, alive, amount, roll
from droidbay.rules.classic.sheets import SHIELD_STEP, Being, Droid


def _absorb(world: World, droid: Droid, damage: int) -> tuple[Droid, int, list[str]]:
    if not (droid.generator and droid.shield and droid.powered(world)):
        return droid, damage, []
    rules = rules_of(world)
    due = droid.shield_due if droid.shield < droid.generator.points else 0
    turned = min(damage, droid.generator.reduction)
    damage -= turned
    taken = min(droid.shield, damage)
    said = [f"{droid.name}'s shield turns {turned} and takes {taken}"]
    if taken == droid.shield:
        due = rules.round_seconds + droid.shield_interval(rules)
        droid = droid.but(shield=0, shield_due=due).timing("shield", rules.round_seconds)
        return droid, damage - taken, [f"{said[0]}, and is down."]
    return droid.but(shield=droid.shield - taken, shield_due=due), 0, [f"{said[0]}, leaving {droid.shield - taken}."]


def hurt(work: UnitOfWork, id: str, damage: int, shielded: bool = True) -> str:
    who, said = work.world.get(id, Being), list[str]()
    if isinstance(who, Droid) and shielded:
        who, damage, said = _absorb(work.world, who, damage)
    who = who.but(wounds=who.wounds + damage)
    if damage or not said:
        said.append(f"{who.name} takes {damage} and has {who.hp} of {counted(who.max_hp, 'hit point')}.")
    if who.destroyed:
        who = who.but(burning=0)
        said.append("It is destroyed: spare parts now." if isinstance(who, Droid) else "They are dead.")
    elif who.hp <= 0 and damage:
        said.append("It shuts down until it is repaired." if isinstance(who, Droid) else "They are down.")
    work.put(who.but(jamming=False) if isinstance(who, Droid) and who.hp <= 0 else who)
    return " ".join(said)


class TakeDamage(RolledAction):
    """Deal damage. A shield's reduction comes off first, then its points, then hit points."""

    positional = ("character", "amount")
    kind: Literal["classic.damage"] = "classic.damage"
    facts = Facts("Damage", "Classic: condition", Access.BY_REQUEST)
    character: CharacterName = Field(description="Who is hit.")
    amount: Name = Field(description="A number, or dice such as 2d6.")
    past_shield: bool = Field(False, description="The shield is no help against this.")

    def terms(self, world: World) -> Terms:
        who, pool = alive(world, self.character), Pool.polyhedral(self.amount)
        if not pool.dice and pool.flat <= 0:
            raise Malformed("Damage is 1 or more.", "To restore hit points, repair the droid or correct the sheet.")
        terms = Terms(f"{who.name} is hit for {pool}.")
        terms.steps = [Step(label="Damage", hours=0, rolls=[f"Damage ({pool})"])] if pool.dice else []
        return self.played(
            terms, lambda work: (hurt(work, who.id, amount(work, "Damage", pool), not self.past_shield), False), who
        )


class Reroute(Adjustable, RolledAction):
    """Spend a round sending power to the shield: 5 points for a Repair check."""

    positional = ("droid",)
    kind: Literal["classic.reroute"] = "classic.reroute"
    facts = Facts("Reroute", "Classic: condition", Access.PLAYER)
    droid: DroidName = Field(description="Whose shield.")

    def terms(self, world: World) -> Terms:
        droid = world.character(self.droid, Droid)
        if droid.generator is None or droid.shield >= droid.generator.points:
            raise Refusal(
                Code.NO_CHANGE, f"{droid.name} has no shield that lacks points.", "There is nothing to reroute."
            )
        shield = min(droid.generator.points, droid.shield + SHIELD_STEP)
        due = min(droid.shield_due, droid.shield_interval(rules_of(world))) if shield < droid.generator.points else 0
        terms = Terms(f"{droid.name} reroutes power to its shield.")
        if "shield" in droid.timers:
            terms.block(Code.SHIELD_DOWN, f"{droid.name}'s shield is off for this round.", "Wait for the next.")
        test = check(world, terms, droid, "repair", droid_repairs(droid) + self.adjustment)
        terms.steps = [test.step()]

        def play(work: UnitOfWork) -> Outcome:
            if not roll(work, test).passed:
                return f"{droid.name} fails to reroute power.", False
            work.put(droid.but(shield=shield, shield_due=due))
            return f"{droid.name} brings its shield up to {shield}.", True

        return self.played(terms, play, droid)


class NextRound(RolledAction):
    """Let a round pass: fires burn, shields recover and clouds thin."""

    kind: Literal["classic.next-round"] = "classic.next-round"
    facts = Facts("Next round", "Classic: play")

    def terms(self, world: World) -> Terms:
        if due := [job for job in world.jobs if job.needs_roll]:
            raise waiting_for_dice(due)
        until = world.now + rules_of(world).round_seconds
        fires = {one.id: Pool(one.burning, sides=6) for one in world.all(Being) if one.burning}
        shields = {droid.id: droid.shield for droid in world.all(Droid)}
        terms = Terms("A round passes.")
        if fires:
            rolls = [f"Fire on {world.name_of(id)} ({pool})" for id, pool in fires.items()]
            terms.steps = [Step(label="Fire", hours=0, rolls=rolls)]

        def play(work: UnitOfWork) -> Outcome:
            # The dice typed for the fires must not go to a job that falls due in this round.
            held, work.dice.typed = work.dice.typed[: len(fires)], work.dice.typed[len(fires) :]
            advance(work, until)
            work.dice.typed[:0] = held
            said = [terms.title]

            def tell(who: Being, news: str, roll: Roll | None = None) -> None:
                if who.hidden:
                    work.write_aside(self.kind, news, roll)
                else:
                    said.append(news)
                    terms.involves = [*terms.involves, who.id]

            for id, pool in fires.items():
                who = work.world.get(id, Being)
                work.put(who.but(burning=pool.dice - 1))
                fire = work.roll(Call(label=f"Fire on {who.name}", pool=pool))
                tell(who, f"{who.name} burns. {hurt(work, id, fire.total, shielded=False)}", fire)
            for droid in work.world.all(Droid):
                if droid.shield > shields[droid.id]:
                    tell(droid, f"{droid.name}'s shield is back to {droid.shield}.")
            return " ".join(said), None

        return self.played(terms, play)
