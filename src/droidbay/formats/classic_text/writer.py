"""Writing the classic block."""

from contextlib import suppress

from droidbay.engine.calendar import HOUR
from droidbay.engine.records.world import World
from droidbay.formats.classic_text.lines import VALUE_LABELS, joined
from droidbay.refusals import Refusal
from droidbay.rules.classic import figures
from droidbay.rules.classic.catalogue import Catalogue, catalogue_of
from droidbay.rules.classic.house_rules import rules_of
from droidbay.rules.classic.items import Item, make_item
from droidbay.rules.classic.sheets import Being, Droid, Level, Organic
from droidbay.rules.classic.tables import ABILITY_NAMES
from droidbay.rules.classic.weapons import armaments


def _decimal(figure: float) -> str:
    """To four places, which is enough for the seconds in an hour."""
    return f"{figure:.4f}".rstrip("0").removesuffix(".")


def _skills(skills: dict[str, int]) -> list[str]:
    return [f"{name} {points}" for name, points in skills.items()]


def _item(item: Item, who: Being, catalogue: Catalogue, among_parts: bool) -> str:
    """Name the item, with whatever sets it apart from a new one."""
    new = item
    with suppress(Refusal):
        new = make_item(catalogue, str(item), who.size, getattr(who, "list_price", None) or 0)
    details = {
        f"{item.charges} left": item.charges != new.charges,
        f"in {item.stowed}": item.stowed is not None,
        f"{item.price} credits": item.price != new.price,
        f"{_decimal(item.weight)} kg": item.weight != new.weight,
        f"holds {_decimal(item.stores)} kg": item.stores != new.stores,
        "carried": item.carried and among_parts,
    }
    told = ", ".join(detail for detail, differs in details.items() if differs)
    return f"{item} [{told}]" if told else str(item)


def _level(level: Level) -> list[str]:
    return [f"{level.calling} {level.hp} hp", *(f"+{points} {name}" for name, points in level.skills.items())]


def _in_play(world: World, who: Being) -> str:
    rules = rules_of(world)
    told = [f"armor class {figures.armor_class(who, rules).total}", f"{figures.hit_bonus(who).total:+} to hit"]
    if isinstance(who, Droid):
        told += [f"{who.all_hit_dice} hit dice", f"save {figures.best_save(who)}"] if who.levels else []
        told += [f"{way} {metres} m" for way, metres in figures.speeds(who, rules).items()]
    return "; ".join([*told, *dict.fromkeys(f"{arm.name} ({arm.damage})" for arm in armaments(who))])


def _droid(droid: Droid) -> dict[str, object]:
    standing = [word for word in ("independent", "hero") if getattr(droid, word)]
    full_shield = droid.generator.points if droid.generator else 0
    return {
        "Degree": droid.degree,
        "Standing": " ".join(standing),
        "Owner": droid.owner,
        "Skill points": droid.points,
        "First skills": joined(_skills(droid.first_skills)) or "none" if droid.first_skills != droid.skills else None,
        "Levels": joined(entry for level in droid.levels for entry in _level(level)),
        "Foreign parts": joined(droid.foreign),
        "Translated": joined(droid.translated),
        "Battery": f"{_decimal(droid.charge / HOUR)} hours" if droid.charge != droid.capacity else None,
        "Shield": droid.shield if droid.shield != full_shield else None,
        "Glitch": droid.glitch if droid.glitch != "none" else None,
        "Switched off": "yes" if droid.switched_off else None,
        "List price": None if droid.list_price is None else f"{droid.list_price:,}",
    }


def _prose(label: str, entries: tuple[str, ...]) -> list[str]:
    lines = [f"{label}:"] if entries else []
    for entry in entries:
        first, *rest = entry.split("\n")
        lines += [f"- {first}", *(f"> {line}" for line in rest)]
    return lines


def write_classic_block(world: World, who: Being) -> str:
    catalogue = catalogue_of(world)
    # Gear is listed apart from the last fitted part on, so that the order of things survives.
    fitted = max((place for place, item in enumerate(who.items, 1) if not item.carried), default=0)
    things = [_item(item, who, catalogue, place < fitted) for place, item in enumerate(who.items)]
    values: dict[str, object] = {
        "Model": who.model,
        "Size": who.size,
        "Abilities": ", ".join(f"{key.title()} {who.abilities[key]}" for key in ABILITY_NAMES if key in who.abilities),
        "Hit dice": who.hit_dice,
        "Hit points": f"{who.hp} of {who.max_hp}" if who.wounds else who.max_hp,
        "Hit bonus": f"{who.hit_bonus:+}" if isinstance(who, Organic) else None,
        "Save": who.save,
        "In play": _in_play(world, who),
        "Skills": joined(_skills(who.skills)),
        "XP": f"{who.xp:,}" if who.xp else None,
        "Parts": joined(things[:fitted]),
        "Carried": joined(things[fitted:]),
        "Languages": joined(who.languages),
        "Credits": f"{who.credits:,}" if who.credits else None,
    } | (_droid(who) if isinstance(who, Droid) else {})
    lines = [f"{who.kind.title()}: {who.name}"]
    lines += [f"{label}: {values[label]}" for label in VALUE_LABELS if values.get(label) not in (None, "")]
    lines += _prose("Gear", who.gear) + _prose("Memories", getattr(who, "memories", ()))
    lines += ["Notes:", *(f"> {line}" for line in who.notes.split("\n"))] if who.notes else []
    return "".join(f"{line.rstrip()}\n" for line in lines)
