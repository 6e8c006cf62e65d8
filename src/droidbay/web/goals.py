"""Every route to a higher code, arranged so that each hindrance is said once."""

from dataclasses import dataclass, field
from itertools import groupby

from droidbay.base import Refusal
from droidbay.d6.droids import Droid
from droidbay.d6.routes import routes
from droidbay.d6.sheets import Sheet
from droidbay.d6.skills import as_attribute, title
from droidbay.dice.codes import DieCode
from droidbay.game.quotes import Blocker
from droidbay.game.routes import Route
from droidbay.game.world import World

_SHORTFALLS = ("credits", "cp")


@dataclass
class Row:
    route: Route
    lacks: set[str]
    """Credits or CP, which are marked on the figure."""
    why: list[str]

    @classmethod
    def of(cls, route: Route) -> "Row":
        blockers: list[Blocker] = route.quote.blockers if route.quote else []
        lacks = {blocker.code for blocker in blockers if blocker.code in _SHORTFALLS}
        others = [blocker for blocker in (*blockers, route.closed) if blocker and blocker.code not in lacks]
        return cls(route, lacks, [blocker.cause for blocker in others])


def _said_once(rows: list[Row]) -> list[str]:
    """Takes out of the rows what hinders them all."""
    shared = [cause for cause in rows[0].why if all(cause in row.why for row in rows)] if rows[1:] else []
    for row in rows:
        row.why = [cause for cause in row.why if cause not in shared]
    return shared


@dataclass
class Goal:
    stat: str = ""
    now: DieCode | None = None
    code: DieCode | None = None
    in_the_way: list[str] = field(default_factory=list)
    lacks: set[str] = field(default_factory=set)
    groups: list[tuple[str, list[str], list[Row]]] = field(default_factory=list)
    """Each kind of route, what hinders all of that kind, and its rows."""
    problem: str | None = None
    unknown: bool = False

    def arrange(self, found: list[Route]) -> None:
        rows = list(map(Row.of, found))
        self.in_the_way = _said_once([row for row in rows if row.route.quote])
        self.lacks = {lack for row in rows for lack in row.lacks}
        for name, alike in groupby(rows, key=lambda row: row.route.name):
            group = list(alike)
            self.groups.append((name, _said_once(group), group))


def _usual_target(sheet: Sheet, now: DieCode) -> DieCode:
    """Droids go up a die at a time, and organics a pip."""
    return DieCode.of(now.dice + 1) if isinstance(sheet, Droid) or not now.dice else now.plus(1)


def goal_for(world: World, sheet: Sheet, stat: str, code: str, under: str) -> Goal:
    goal, bug = Goal(), None
    try:
        if attribute := as_attribute(stat):
            goal.stat, goal.now = title(attribute), sheet.attribute(attribute)
        else:
            name = sheet.skill_named(stat, under)
            goal.stat, goal.now = str(name), sheet.code(name)
            bug = skill.bug if (skill := sheet.skills.get(name.key)) else None
        usual = max(bug.aimed, goal.now) if bug else _usual_target(sheet, goal.now)
        goal.code = DieCode.parse(code) if code.strip() else usual
        goal.arrange(routes(world, sheet.id, stat, goal.code, under))
    except Refusal as refusal:
        goal.problem, goal.unknown = refusal.message, refusal.code == "unknown_name"
    return goal
