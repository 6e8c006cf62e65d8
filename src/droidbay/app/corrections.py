"""Putting right what was read, before it is saved."""

from collections.abc import Mapping

from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.rules.classic.editing import Correct
from droidbay.rules.classic.sheets import Being, Droid
from droidbay.rules.d6.editing import Set
from droidbay.rules.d6.sheets import Sheet


def correctable(who: Character) -> dict[str, str]:
    """The values that a preview offers. Any other that `set` takes can be corrected too."""
    values: dict[str, object] = {"name": who.name}
    if isinstance(who, Sheet):
        values |= {"model": who.model, "cost": who.cost}
        for attribute in who.attributes:
            values[attribute] = who.attribute(attribute)
            values |= {key: skill.effective for key, skill in who.skills.items() if skill.attribute == attribute}
    elif isinstance(who, Being):
        values |= {"model": who.model, "size": who.size}
        values |= {"degree": who.degree, "list_price": who.list_price} if isinstance(who, Droid) else {}
        values |= {**who.abilities, "max_hp": who.max_hp, **who.skills}
    return {field: "" if value is None else str(value) for field, value in values.items()}


def corrected(world: World, who: Character, values: Mapping[str, str]) -> Character:
    as_read = correctable(who)
    if not (changes := {field: text for field, text in values.items() if text.strip() != as_read.get(field)}):
        return who
    setting = {id: record for id, record in world.records.items() if not isinstance(record, Character)}
    action = (Set if isinstance(who, Sheet) else Correct).model_validate({"character": "char-0", "values": changes})
    (after,) = action.terms(World(setting | {"char-0": who.but(id="char-0")})).changes
    assert isinstance(after, Character)
    return after.but(id=who.id)
