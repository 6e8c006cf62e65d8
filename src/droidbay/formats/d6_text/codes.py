"""Die codes as typists and scanners leave them."""

import re

from droidbay.dice.codes import MOST_DICE, DieCode
from droidbay.formats.reading import Remarks, excerpt
from droidbay.refusals import Malformed

# Takes in whatever is stuck to the code, so that "4D2" and "2D/4D" are never read as 4D and 2D in silence.
CODE = re.compile(
    r"(?<!\d)(?<!\b[A-Z])(?:\d{1,9}(?:\.\d{1,9})? ?[Dd]|\b[Il]D(?=[+,;\n]|$| [A-Z(]))(?![^\W\d])"
    r"(?:\s{0,2}\+\s{0,2}\d\w*|\+\w*|[-–/]\d\w*|\d\w*)*+"
)
BONUS = re.compile(r"(?<!\d)\+ ?\d{1,2}(?: ?[Dd](?: ?\+ ?\d)?| pips?)?(?!\w)")
ANY_CODE = re.compile(f"{CODE.pattern}|{BONUS.pattern}")
_SLIP = re.compile(r"([0-9]{1,2}|[IL])(?:D6?|(?=\+)|$)(?:\+?([0-9]|[IL]))?(?:[-–/][0-9].*)?")


def read_code(stat: str, text: str, remarks: Remarks) -> DieCode | None:
    """A slip with one likely meaning is mended, with a warning: "7", "1D2", "ID", "3D+3", "2D/4D"."""
    try:
        return DieCode.parse(text)
    except Malformed:
        slip = _SLIP.fullmatch("".join(text.upper().split()))
    if not slip:
        return None
    code = DieCode.of(*(int(figure.replace("I", "1").replace("L", "1")) for figure in slip.groups("0")))
    if code.dice > MOST_DICE:
        return None
    remarks.warn(f"{stat} is written {excerpt(text)}, and is read as {code}.")
    if re.search("[-–/]", text):
        remarks.notes.append(f"{stat} {text}")
    return code


def bonus_pips(text: str) -> int:
    """ "+2D" is dice and "+2" is pips."""
    dice, _, pips = text.upper().rpartition("D")
    return 3 * int(re.sub(r"\D", "", dice) or 0) + int(re.sub(r"\D", "", pips) or 0)
