"""What a classic action's text fields offer as one types."""

from droidbay.engine.names import fold
from droidbay.engine.records.world import World
from droidbay.rules.classic.catalogue import catalogue_of
from droidbay.rules.classic.checks import topics
from droidbay.rules.classic.sheets import Backup, Being, Spare
from droidbay.rules.classic.weapons import armaments

_ANYONE = ("target", "opponent", "slicer", "jammer", "searcher", "owner")


def suggestions(world: World, kind: str, about: str) -> dict[str, list[str]]:
    """By field. `about` names the character that the form was opened for."""
    if not kind.startswith("classic."):
        return {}
    catalogue, everyone = catalogue_of(world), world.all(Being)
    owners = [one for one in everyone if fold(about) in (one.id, fold(one.name))] or everyone
    items = [item for one in owners for item in one.items]
    arms = [arm.name for one in owners for arm in armaments(one)]
    skills = [key for _, key in topics(world).values()]
    for_sale = [
        text
        for part in catalogue.parts
        if not part.is_gear
        for text in (part.name, *(f"{part.name}: {held}" for held in catalogue.holdable(part)))
    ]
    found = {
        "part": [str(item) for item in items if not item.is_gear] if kind == "classic.remove" else for_sale,
        "gear": [part.name for part in catalogue.parts if part.portable or part.is_gear],
        "item": [str(item) for item in items if item.is_gear or item.device.charges],
        "points": [skill.name for skill in catalogue.skills],
        "spare": [str(spare.item) for spare in world.all(Spare)],
        "backup": [backup.droid.name for backup in world.all(Backup)],
        "calling": [calling.name for calling in catalogue.classes],
        "model": [model.name for model in catalogue.models] if kind == "classic.buy" else [],
        **dict.fromkeys(("weapon", "drawing"), arms),
        **dict.fromkeys(("skill", "their_skill"), skills),
        **dict.fromkeys(_ANYONE, [one.name for one in everyone]),  # noqa: RUF024
    }
    return {field: list(dict.fromkeys(options)) for field, options in found.items()}
