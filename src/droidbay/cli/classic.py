"""A classic sheet and the catalogue, for people at a terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from droidbay.cli.grid import grid
from droidbay.engine.names import capital
from droidbay.rules.classic.checks import topic_title
from droidbay.rules.classic.listing import Listings
from droidbay.rules.classic.views import ClassicSheet


def _facts(one: ClassicSheet) -> dict[str, str]:
    limits = "/".join(map(str, one.load_limits))
    checks = {key: check.number for key, check in one.checks.items() if key not in one.abilities}
    saves = (f"{number} against {what}" for what, number in one.saves.items())
    placed = [f"{name} {points}" for name, points in one.skills.items()]
    unplaced = (one.skill_points or 0) - sum(one.skills.values())
    facts = {
        "Scores": "  ".join(f"{name.upper()} {score}" for name, score in one.abilities.items()),
        "Hit points": f"{one.hp} of {one.max_hp} ({one.hit_dice} HD)",
        "Shield": one.max_shield and f"{one.shield} of {one.max_shield}, DR {one.damage_reduction}",
        "Armor class": f"{one.armor_class} ({'; '.join(one.armor_reasons)})",
        "Save": ", ".join([f"{one.save - one.roll_penalty} or more", *saves]),
        "Initiative": f"{one.initiative:+}",
        "Move": ", ".join(f"{metres} m {way}" for way, metres in one.speeds.items()),
        "Load": limits
        and f"{one.load_kg:g} kg of {limits}" + f", {one.roll_penalty} to rolls" * bool(one.roll_penalty),
        "Battery": one.max_battery_hours and f"{one.battery_hours:.4g} of {one.max_battery_hours} hours",
        "Processor": one.processor,
        "Levels": ", ".join([*(f"{name} {level}" for name, level in one.classes.items()), f"{one.xp:,} XP"]),
        "Next level": one.prospects,
        "Skill points": ", ".join([*placed, *[f"{unplaced} not placed"] * (unplaced > 0)]),
        "Checks": ", ".join(f"{topic_title(key)} {number}" for key, number in checks.items() if number is not None),
        "Attacks": "; ".join(
            f"{each.name} {each.to_hit:+}, {each.damage}" for each in one.attacks if not each.unusable
        ),
        "Senses": "; ".join([*one.senses, *(f"{name} {km:,g} km" for name, km in one.ranges_km.items())]),
        "Languages": one.tongues,
        "Credits": one.credits and f"{one.credits:,}",
        "List price": one.cost and f"{one.cost:,}",
        "Memories": "\n".join(one.memories),
        "Gear": "\n".join(one.gear),
        "Notes": one.notes,
    }
    return {name: str(value) for name, value in facts.items() if value}


def sheet(one: ClassicSheet) -> RenderableType:
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="bold", no_wrap=True)
    for name, value in _facts(one).items():
        facts.add_row(name, Text(value))
    items = [
        (
            item.name
            + f" ({item.charges} left)" * (item.charges is not None)
            + f" (in {item.stowed})" * bool(item.stowed),
            f"{item.weight:g}",
            Text(item.effect, "dim"),
        )
        for item in one.items
    ]
    parts: list[RenderableType] = ["", grid(("Part", ">kg", "Effect"), items)] if items else []
    return Group(
        Text.assemble((one.name, "bold cyan"), f"  {one.about} ({one.id})"),
        *([Text(capital(", ".join(one.states)), "yellow")] if one.states else []),
        facts,
        *parts,
    )


def catalogue(found: Listings) -> RenderableType:
    rows = [
        (
            row.name,
            "" if row.price is None else f"{row.price:,}",
            f"{row.weight:g}",
            Text.assemble(row.effect, (f" {row.why_not}" if row.why_not else "", "red")),
        )
        for row in found.parts
    ]
    return grid(("Part", ">Credits", ">kg", "Effect"), rows) if rows else "No part has those words."
