"""What must always hold in a classic campaign. The limits are typed from the article, not read from the catalogue."""

from collections import Counter

from droidbay.rules.classic.sheets import Backup, Droid, Spare
from tests.app.random_steps import Steps, credits_in
from tests.rules.classic.random_actions import MAKERS, SIZES, Chooser

NEEDS = {
    "shield generator": "mini fusion reactor",
    "remote processor": "remote receiver",
    "backup processor": "remote receiver",
    "signal booster": "remote receiver",
    "sensor booster": "improved sensor package",
    "simple limb": "limb controller",
    "sturdy": "limb controller",
    "blast vest": "walking",
    "combat armor": "walking",
}
MOST = {"shield generator": 1, "sturdy": 2, "internal storage": 5, "torso weapon slot": 2, "heuristic processor": 1}
DRIVES = {"walking", "wheeled", "tracked", "hover", "droideka drive"}
SHIELD_POINTS = {"small": 10, "medium": 15, "large": 20}
BLASTERS = (
    *("hold-out blaster", "sporting blaster", "blaster pistol", "heavy blaster pistol"),
    *("blaster carbine", "blaster rifle", "repeating blaster", "heavy repeating blaster"),
)
LARGEST = {
    "weapon mount": ("heavy blaster pistol", "blaster rifle", "heavy repeating blaster"),
    "torso weapon slot": ("blaster pistol", "heavy blaster pistol", "blaster carbine"),
    "arm weapon slot": ("hold-out blaster", "blaster pistol", "heavy blaster pistol"),
    "leg weapon slot": ("hold-out blaster", "blaster pistol", "heavy blaster pistol"),
}
"""For a small, a medium and a large droid."""
STORAGE_KG = (0.5, 1, 2)


def check_parts(droid):
    names, size = [item.part.name for item in droid.items], SIZES.index(droid.size)
    for dependant, need in NEEDS.items():
        assert need in names or not any(dependant in name for name in names)
    for family, most in MOST.items():
        assert sum(family in name for name in names) <= most
    assert sum(name in DRIVES for name in names) <= 1
    assert not {"remote receiver", "heuristic processor"} <= set(names)
    assert droid.degree == 2 or "droid socket" not in names
    assert all(SIZES.index(name.split()[-3]) >= size for name in names if "shield generator" in name)
    for item in droid.items:
        if item.held and item.held.name in BLASTERS:
            assert BLASTERS.index(item.held.name) <= BLASTERS.index(LARGEST[item.part.name][size])
            assert "repeating" not in item.held.name or "mini fusion reactor" in names
    stowed = Counter(item.stowed for item in droid.items)
    assert stowed["holster"] <= names.count("hidden holster")
    stored = sum(item.weight for item in droid.items if item.stowed == "storage")
    assert stored <= max(STORAGE_KG) * names.count("internal storage")


def check_gauges(droid):
    names = [item.part.name for item in droid.items]
    assert 0 <= droid.charge <= 100 * 3600 * (1 + sum(item.part.batteries for item in droid.items))
    assert 0 <= droid.shield <= sum(SHIELD_POINTS[name.split()[-3]] for name in names if "shield generator" in name)
    assert all(item.charges >= 0 for item in droid.items)
    assert not droid.jamming or "communications jammer" in names
    assert not droid.order or "restraining bolt" in names


def check_mind(droid):
    assert sum(droid.skills.values()) <= max(0, droid.points + sum(level.rank.points for level in droid.levels))
    assert len({level.calling for level in droid.levels}) <= 3
    assert min(droid.abilities.values()) >= 3
    assert min(droid.xp, droid.wounds) >= 0


class Play(Steps):
    def chooser(self):
        return Chooser(self.random, self.world, MAKERS, self.favours)

    def cannot_go_on(self, job):
        droid, worker, kind = self.world.records[job.subject], self.world.records[job.crew[-1]], job.tasks[0].kind
        if droid.destroyed and kind != "remove":
            return True
        works = kind not in ("recharge", "cycle")
        return works and (worker.hp <= 0 or (isinstance(worker, Droid) and (worker.switched_off or not worker.charge)))

    def check_state(self):
        super().check_state()
        for droid in self.world.all(Droid):
            check_gauges(droid)
            # A wreck may be stripped in any order.
            if not droid.destroyed:
                check_parts(droid)
                check_mind(droid)
        for backup in self.world.all(Backup):
            check_mind(backup.droid)
        at_work = Counter(id for job in self.world.jobs if job.status == "running" for id in job.crew)
        assert max(at_work.values(), default=0) <= 1

    def check_deal(self, kind, fields, quote, result, before, struck):
        assert not quote.waived
        gained = credits_in(self.world) - credits_in(before)
        if kind == "classic.sell":
            [sold] = [spare for spare in before.all(Spare) if spare.id not in self.world.records]
            assert 0 <= gained <= sold.item.price
        elif kind in ("classic.build", "classic.buy"):
            # The quote counts the lowest starting credits, and the dice may give up to 4,000.
            assert -quote.credits <= gained <= 4000 - quote.credits
        elif kind != "dismiss":
            self.check_credits(kind, fields, quote, before, struck)
        for droid in self.world.all(Droid):
            was = before.records.get(droid.id)
            if kind == "classic.level-up" and droid.levels != was.levels:
                names = {item.part.name for item in was.items}
                assert "heuristic processor" in names
                assert "restraining bolt" not in names
                assert was.levels or (was.xp >= 2000 and droid.xp == 0)

    def count(self, kind, quote, result, before):
        super().count(kind, quote, result, before)
        self.seen.update("wreck" for droid in self.world.all(Droid) if droid.destroyed)
