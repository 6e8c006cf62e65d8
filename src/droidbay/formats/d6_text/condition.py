"""A sheet's wounds and species maximums, which a stat block has no line for, as items of its "Other Details"."""

from contextlib import suppress

from droidbay.dice.codes import DieCode
from droidbay.refusals import Refusal
from droidbay.rules.d6.organics import Organic
from droidbay.rules.d6.sheets import Sheet
from droidbay.rules.d6.skills import ATTRIBUTES

_CONDITION = "condition"
_MAXIMUMS = {attribute: f"maximum {attribute}" for attribute in ATTRIBUTES}


def condition_as_details(sheet: Sheet) -> Sheet:
    """Return the sheet with them among its details, ready to be written."""
    details = {} if sheet.damage == "none" else {_CONDITION: sheet.damage}
    if isinstance(sheet, Organic):
        details |= {_MAXIMUMS[attribute]: str(code) for attribute, code in sheet.maximums.items()}
    return sheet.but(details=sheet.details | details)


def condition_from_details(sheet: Sheet) -> Sheet:
    """Return a sheet that has just been read with them in their own fields. Any that make no sense stay details."""
    details = dict(sheet.details)
    if details.get(_CONDITION) in sheet.damage_levels.keys() - {"none"}:
        sheet = sheet.with_damage(details.pop(_CONDITION))
    for attribute, label in _MAXIMUMS.items():
        if isinstance(sheet, Organic) and label in details:
            with suppress(Refusal):
                sheet = sheet.but(maximums=sheet.maximums | {attribute: DieCode.parse(details[label])})
                del details[label]
    return sheet.but(details=details)
