"""Reading prices, cash and points."""

import re

from droidbay.engine.records.base import MOST
from droidbay.formats.remarks import Remarks, excerpt

_NUMBER = re.compile(r"(?:(?<![\w)] )-)?\d(?:[.,'’]?\d| \d{3}(?!\d))*(?: ?(?:[kmd]|thousand|million|billion)\b)?", re.I)
_WHOLE = re.compile(r"(\d{1,10}|\d{1,3}(?:[.,'’ ]\d{3}){1,3})(?:[.,]00)?")
_UNIT = re.compile(r"\b(?:credits?|cr)\b|(?<=\d)cr\b|[. ]", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:new|used)\b", re.IGNORECASE)


def read_amount(label: str, text: str, remarks: Remarks) -> int | None:
    """Cash or points. Any words beside the number go to the notes."""
    if text.lower().rstrip(".") in ("none", "nil", "-", "–", "—", ""):
        return None
    number = _NUMBER.match(text)
    amount = _whole(number[0]) if number else None
    if not number or amount is None:
        remarks.set_aside(f"{label}: {text}", "does not give a whole number")
    elif rest := _UNIT.sub("", text).removeprefix(_UNIT.sub("", number[0])):
        remarks.notes.append(f"{label}: {text}")
        if not rest.startswith("("):
            remarks.warn(f"{label} is read as {amount:,}, from {excerpt(text)}.")
    return amount


def read_cost(label: str, text: str, remarks: Remarks) -> int | None:
    """The price when new."""
    numbers = list(_NUMBER.finditer(text))
    if not numbers:
        if text:
            remarks.notes.append(f"{label}: {text}")
        return None
    conditions = _conditions(text, numbers)
    index = next((conditions.index(each) for each in ("new", "") if each in conditions), 0)
    cost = _whole(numbers[index][0])
    if cost is None:
        remarks.set_aside(f"{label}: {text}", "does not give a whole number of credits")
    elif _UNIT.sub("", text) != _UNIT.sub("", numbers[index][0]):
        remarks.notes.append(f"{label}: {text}")
        ranged = re.search(r"(?:\d ?[-–—]|\d to) ?$", text[: numbers[index].start()][-6:])
        if ranged or conditions[index] == "used" or conditions.count(conditions[index]) > 1:
            remarks.warn(f"The price when new is read as {cost:,}, from {excerpt(text)}.")
    return cost


def _conditions(text: str, numbers: list[re.Match[str]]) -> list[str]:
    """For each number "new", "used" or "". The words come all before their numbers, or all after."""
    edges = [0, *(number.start() for number in numbers), len(text)]
    found = [_CONDITION.search(text, edges[index], edges[index + 1]) for index in range(len(edges) - 1)]
    return [word[0].lower() if word else "" for word in (found[:-1] if found[0] else found[1:])]


def _whole(text: str) -> int | None:
    # Credits have no fractions, so "4.500" can only be 4,500.
    match = _WHOLE.fullmatch(text)
    amount = int(re.sub(r"\D", "", match[1])) if match else None
    return amount if amount is not None and amount <= MOST else None
