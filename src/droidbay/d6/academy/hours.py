"""Hours at the desk: how they spread over the calendar, and how practice turns into pips."""

from math import ceil
from typing import Annotated

from pydantic import Field

from droidbay.base import Model
from droidbay.d6.academy.subjects import subject_for
from droidbay.d6.academy.tables import hard_enough, practice_hours
from droidbay.d6.house_rules import D6Rules, rules_of
from droidbay.d6.organics import Organic, Practised
from droidbay.d6.skills import STANDARD, SkillName
from droidbay.d6.wording import rises
from droidbay.game.calendar import HOUR
from droidbay.game.jobs import FULL_DAY
from droidbay.game.names import counted
from droidbay.game.table import Table

DailyHours = Annotated[int, Field(ge=1, le=FULL_DAY)]


class Timetable(Model):
    """So many hours in each day, spread evenly over it: 120 hours at 10 a day end after 12 days."""

    daily: int
    day: int

    def elapsed(self, desk: int) -> int:
        return -(-desk * self.day // (self.daily * HOUR))

    def desk(self, elapsed: int) -> int:
        return elapsed * self.daily * HOUR // self.day

    def calendar_hours(self, desk_hours: float) -> float:
        return desk_hours * self.day / (self.daily * HOUR)


def hours(seconds: float) -> str:
    return counted(seconds / HOUR, "hour")


def can_be_practised(name: SkillName) -> bool:
    return name.attribute in ("knowledge", "technical") and not name.advanced and not name.key.startswith("scholar")


def room_to_practise(rules: D6Rules, who: Organic, name: SkillName) -> bool:
    subject = subject_for(rules, who, name)
    return bool(subject and can_be_practised(name) and who.code(subject) > who.code(name))


def seconds_needed(done: Practised, worth: int = 1) -> tuple[int, int]:
    """What is left, in all and of successful work, where each second counts `worth` times."""
    total, successful = practice_hours(done.at.dice)
    return ceil(max(0, total * HOUR - done.total) / worth), ceil(max(0, successful * HOUR - done.successful) / worth)


def with_practice(who: Organic, name: SkillName, total: int, successful: int) -> tuple[Organic, str]:
    """Hours past what the pip needs are not carried to the next."""
    done = who.practice_of(name)
    done = done.but(total=done.total + total, successful=done.successful + successful)
    if seconds_needed(done) == (0, 0):
        code = done.at.plus(1)
        return who.raised(name, code).with_practice(name, Practised(at=code)), rises(who, name, code)
    hours_done, hours_well = (
        f"{round(min(have / HOUR, need), 1):g} of {need}"
        for have, need in zip((done.total, done.successful), practice_hours(done.at.dice), strict=True)
    )
    words = f"{who.name}'s {name.key} practice stands at {hours_done} hours, {hours_well} successful."
    return who.with_practice(name, done), words


def count_work(table: Table, id: str, skill: str, difficulty: int, success: bool, seconds: int) -> str:
    """Workshop time is practice for a scholar whom it stretches, within the day's limit."""
    world, rules = table.world, rules_of(table.world)
    who = world.records.get(id)
    if not isinstance(who, Organic) or skill not in who.skills.keys() | STANDARD.keys():
        return ""
    name = who.skill_named(skill)
    if not room_to_practise(rules, who, name) or not hard_enough(rules, who.code(name).dice, difficulty):
        return ""
    at_desk = sum(job.daily for job in world.jobs if job.status == "running" and id in job.crew)
    limit, start = max(0, FULL_DAY - at_desk) * HOUR, world.now - seconds
    morning, used = who.workday if who.workday and 0 <= start - who.workday[0] < rules.day else (start, 0)
    earned = 0
    while True:
        today = max(0, min(limit - used, min(world.now, morning + rules.day) - max(start, morning)))
        earned += today
        if morning + rules.day >= world.now:
            break
        morning, used = morning + rules.day, 0
    if not earned:
        return ""
    who, sentence = with_practice(who.but(workday=(morning, used + today)), name, earned, earned * success)
    table.put(who)
    return f" {sentence}"
