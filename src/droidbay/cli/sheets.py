"""A character's sheet, for people at a terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from droidbay.app.views import AnySheet
from droidbay.cli import classic
from droidbay.cli.grid import columns
from droidbay.engine.names import capital
from droidbay.rules.classic.views import ClassicSheet
from droidbay.rules.d6.skills import title
from droidbay.rules.d6.views import SheetView

_BUGS = "A skill with bugs needs that on 1D, from Very Easy to Heroic, before it runs."


def state(one: SheetView) -> str:
    states = [one.damage] * (one.damage != "none") + ["shut down"] * one.shut_down
    states += [f"{title(name)} {fault}" for name, fault in one.faults.items()]
    return ", ".join(states + [f"bugs in {key}" for key in one.bugs] + [f"owes {one.cp_owed} CP"] * bool(one.cp_owed))


def _remark(one: SheetView, stat: str) -> Text:
    remarks = [f"hardware {one.faults[stat]}"] if stat in one.faults else []
    remarks += [f"{one.installed[stat]} installed"] if stat in one.installed else []
    remarks += [f"past attempts: {one.attempts[stat]}"] if stat in one.attempts else []
    if bug := one.bugs.get(stat):
        remarks.append(f"bugs: needs {'/'.join(map(str, bug.die_needed.values()))}, {bug.aimed} once fixed")
    return Text(", ".join(remarks), "yellow")


def sheet(one: AnySheet) -> RenderableType:
    return Group(_sheet(one), *([Text(f"GM's notes: {one.gm_notes}", "magenta")] if one.gm_notes else []))


def _sheet(one: AnySheet) -> RenderableType:
    if isinstance(one, ClassicSheet):
        return classic.sheet(one)
    assert isinstance(one, SheetView)
    stats = Table.grid(padding=(0, 2))
    for attribute, code in one.attributes.items():
        stats.add_row(Text(attribute.upper(), "bold"), Text(str(code), "bold cyan"), _remark(one, attribute))
        for key, skill in sorted(one.skills.items()):
            if one.skill_attributes[key] == attribute:
                stats.add_row(Text(f"  {title(key)}"), Text(str(skill), "cyan"), _remark(one, key))
    facts = {"CP": one.cp, "Force Points": one.force_points or None, "Credits": one.credits or None, "Cost": one.cost}
    words = [f"{name} {value:,}" for name, value in facts.items() if value is not None]
    words += [f"{capital(name)} {value}" for name, value in one.details.items()]
    parts: list[RenderableType] = [Text.assemble((one.name, "bold cyan"), f"  {one.model or one.kind} ({one.id})")]
    parts += [Text(capital(state(one)), "yellow")] if state(one) else []
    parts += [stats, *[Text(_BUGS, "dim")] * bool(one.bugs), Text("  ·  ".join(words))]
    parts += [columns(("•", Text(item)) for item in one.gear)] if one.gear else []
    return Group(*parts, *([Text(one.notes, "dim")] if one.notes else []))
