"""The lines above a block's first label: where they start, and the name and the model that they give."""

import re

from droidbay.formats.cleanup import BULLET
from droidbay.formats.d6_text.codes import BONUS, CODE
from droidbay.formats.d6_text.labels import Section, is_run_in_name
from droidbay.formats.d6_text.lines import opened, unwrap
from droidbay.formats.d6_text.vocabulary import GEAR, PROSE, SKILL_LISTS
from droidbay.formats.reading import Remarks, excerpt

_LONGEST_NAME_LINE = 100
_LONGEST_HEADING = 40
_NUMBERING = re.compile(r"(?:\d{1,3}[A-Z]?[.)]|[A-Z\d]{1,2}(?:\.\d{1,3})+\.?)(?: [-–—:])? (?=\S)")
_LEAD_IN = re.compile(r"(.{2,60}?)(?:(?<!\b\w)(?<!\b\w\w)(?<!\bSgt|\bCol|\bCpt|\bMrs)\.|:| [-–—]) (.+)")


def name_starts(section: Section, usual: int, set_off: bool) -> int | None:
    """Where the next block's heading starts among a section's lines, having no label to end that section.

    `usual` is how many lines the heading before it had. `set_off` asks for a blank line above it.
    """
    lines, least = section.lines, 1 if section.label else 0
    places = [index for index in range(max(least, len(lines) - _LONGEST_HEADING), len(lines)) if lines[index]]
    if len(places) > 1 and is_subtitle(lines[places[-1]]):
        places.pop()
    bulleted = (section.kind in GEAR and not lines[0]) or sum(line.startswith(BULLET) for line in lines) > 1

    def is_name(index: int) -> bool:
        line = lines[index]
        # An ornament before a name looks like a bullet, so in a list only capitals or a gap mark the name.
        ornate = not bulleted or (line.isupper() and line.count(" ") > 1) or (not lines[index - 1] and line[-1] == ":")
        return is_name_line(_bare(line) if ornate else line, index == len(lines) - 1)

    def is_set_off(index: int) -> bool:
        return not index or not lines[index - 1]

    if not places:
        return None
    start = places.pop()
    if not is_name(start) or (not is_set_off(start) and (usual > 1 or is_set_off(start - 1))):
        # A subtitle or a description may come between the name and the stats.
        paragraph = next((index for index in reversed(places) if is_set_off(index) and is_name(index)), None)
        if paragraph is not None and (paragraph > 1 or section.kind not in PROSE or lines[0]):
            return paragraph
        if not is_name(start):
            return None
    for taken, index in enumerate(reversed(places[-2:]), 1):
        wrapped = (lines[index] + lines[start]).isupper() or lines[start].lower() == "droid"
        stray = (taken < usual or (section.kind not in PROSE and is_set_off(index))) and not is_set_off(start)
        if not is_name(index) or not (wrapped or stray):
            break
        start = index
    if set_off and not is_set_off(start) and not (section.kind in SKILL_LISTS and lines[start].endswith(":")):
        return None
    return start


def is_subtitle(line: str) -> bool:
    """Say whether the line is a remark in brackets, such as "(As of the Battle of Yavin)"."""
    return bool(re.fullmatch(r"[(\[][^()\[\]]{3,100}[)\]]", line)) and not CODE.search(line)


def _bare(line: str) -> str:
    """Without the ornaments that books and typists put around a heading."""
    return " ".join(line.replace(BULLET, " ").strip("#*=_~ ").split())


def is_name_line(line: str, runs_in: bool) -> bool:
    """A name that `runs_in` to its stats may end with a full stop."""
    if not line or not _could_be_name(line) or line[0].islower() or line[0] == "(" or line.endswith(","):
        return False
    return not line.endswith(".") or (runs_in and not _is_sentence(line))


def _could_be_name(line: str) -> bool:
    if len(line) > _LONGEST_NAME_LINE or line[0] in (BULLET, "*") or opened(line) or not any(map(str.isalpha, line)):
        return False
    # "EV-9D9" and "2D-X1 Sentry" are names, but "Dodge 4D" is not.
    return not re.search(rf"(?<=[ (:+])(?:{CODE.pattern})(?![-\w])|{BONUS.pattern}", line)


def read_heading(heading: list[str], model: str, titled: bool, remarks: Remarks) -> tuple[str, str]:
    """The name, and the model if the block has no Type. Either may be "". The rest is set aside."""
    remarks.notes += filter(is_subtitle, heading)
    heading = [line for line in heading if not is_subtitle(line)]
    lines = [line for line in map(_bare, heading) if line]
    titled = titled and not (len(lines) > 1 and is_run_in_name(lines[-1]))
    fits = [_could_be_name(line) and not _is_sentence(line) for line in lines]
    if lines and not any(fits) and (lead := _LEAD_IN.fullmatch(lines[0])) and _could_be_name(lead[1]):
        remarks.warn(f"The name is read as {excerpt(lead[1])}, from the start of a paragraph.")
        lines, fits = [lead[1], lead[2], *lines[1:]], [True, *fits]
    end = (
        1 if titled and any(fits[:1]) else next((index + 1 for index in reversed(range(len(lines))) if fits[index]), 0)
    )
    start = max(0, end - 1)
    while start and end - start < 3 and fits[start - 1] and _is_wrapped(lines[start - 1], lines[start], model):
        start -= 1
    adjoining = not titled or heading[1:2] != [""] or len(lines) == 2
    if (
        start
        and fits[start - 1]
        and (_ends_with_droid(lines[start - 1]) or (not model and _adjoins(heading, lines[start])))
    ):
        # The line below the name is then a subtitle, or has strayed from the next column.
        start, end = start - 1, start
    name, below = unwrap(lines[start:end]).rstrip(":,-–— "), lines[end:]
    name = name if re.search(r"\b(?:[A-Z]|Jr|Sr)\.$", name) else name.removesuffix(".")
    if end - start > 1 and not _within(name, model) and lines[end - 1].lower() != "droid":
        remarks.warn(f"The name {excerpt(name)} is put together from {end - start} lines. Check it.")
    if number := _NUMBERING.match(name):
        remarks.set_aside(number[0].strip(" -–—:"), "looks like the number of a heading")
        name = name[number.end() :]
    remarks.set_aside(unwrap(lines[:start]))
    subtitle = ""
    if not model and below and fits[end] and adjoining:
        subtitle = below.pop(0).rstrip(":,. ")
    elif not model and len(halves := re.split(" [-–—] ", name)) == 2:
        name, subtitle = halves
    if subtitle:
        remarks.warn(f'There is no "Type:", so {excerpt(subtitle)} is read as the type.')
    remarks.set_aside(unwrap(below))
    return name, subtitle


def _adjoins(heading: list[str], line: str) -> bool:
    """Whether the line has no blank one above it."""
    return [*map(_bare, heading)][[*map(_bare, heading)].index(line) - 1] != ""


def _is_sentence(line: str) -> bool:
    words = line.split()
    return line.endswith((".", "!", "?")) and len(words) > 3 and sum(word.islower() for word in words) > 1


def _ends_with_droid(line: str) -> bool:
    return line.lower().endswith(" droid")


def _is_wrapped(above: str, below: str, model: str) -> bool:
    if _ends_with_droid(above):
        return False
    return (above.isupper() and below.isupper()) or below.lower() == "droid" or _within(f"{above} {below}", model)


def _within(name: str, model: str) -> bool:
    return set(name.lower().split()) <= set(model.lower().split())
