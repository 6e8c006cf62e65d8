"""Finding where one stat block ends and the next begins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from droidbay.formats.cleanup import BULLET
from droidbay.formats.d6_text.codes import CODE
from droidbay.formats.d6_text.headings import is_subtitle, name_starts
from droidbay.formats.d6_text.labels import Section
from droidbay.formats.d6_text.vocabulary import ALL_STATS, FIGURES, GEAR, PROSE, SKILL_LISTS, TITLE, UNKNOWN
from droidbay.formats.reading import Remarks, excerpt
from droidbay.rules.d6.skills import ATTRIBUTES

_NAME_AT_END = re.compile(
    r"(?:(?<=[\d.)])|(?<=\dD)|(?<=credits)|(?<=tall)) "
    r"((?:(?:Lt|Sgt|Cpl|Pvt|Col|Capt|Cpt|Cmdr|Gen|Adm|Dr|Mrs?|Ms)\. |(?<=\. )\d{1,2} )?[A-Z][^.,;:()]{1,80})[.:]?$"
)


@dataclass
class Block:
    """One character's text, in sections."""

    heading: list[str]
    """The lines above its first label."""
    sections: list[Section] = field(default_factory=list)
    remarks: Remarks = field(default_factory=Remarks)
    trailing: list[str] = field(default_factory=list)
    """Sentences that follow the skills or the move with no label."""
    titled: bool = False
    """The first line of `heading` was marked up as one."""

    def first(self, kind: str) -> Section | None:
        return next((section for section in self.sections if section.kind == kind), None)


def find_blocks(sections: list[Section]) -> list[Block]:
    """Each run of attributes is one character. The text between two runs is parted at the second one's name."""
    heading, *rest = sections
    blocks, start = [Block(heading.lines)], 0
    runs = _runs(rest)
    for (first, last), (following, _) in pairwise(runs):
        block, gap = blocks[-1], rest[last:following]
        leading = {each.kind for each in rest[start:first]}
        cut, after = _part(gap, leading, sum(bool(line) and not is_subtitle(line) for line in block.heading))
        block.sections, start = rest[start : last + cut], last + cut
        blocks.append(after)
    blocks[-1].sections = rest[start:]
    for block in blocks:
        _lift_title(block)
        block.sections = list(_with_gear_resumed(block.sections))
    return blocks


def _runs(sections: list[Section]) -> list[tuple[int, int]]:
    """For each character, the places of its first attribute and its last."""
    stats = [(index, each.kind) for index, each in enumerate(sections) if _gives_code(each)]
    runs: list[tuple[int, int]] = []
    seen: set[str] = set()
    for place, (index, kind) in enumerate(stats):
        between = sections[runs[-1][1] + 1 : index] if runs else []
        named, coming = _has_name(between), _next_kinds(sections, stats[place : place + 3])
        if kind in seen:
            # One attribute repeated is a slip. More are another character.
            another = named or kind == ALL_STATS or len(coming) == 3 or len(coming & seen) > 1
        else:
            opens = kind == ALL_STATS and sections[index].label[0] == "A" and " other" not in sections[index].label
            ended = len(seen) >= 3 or ALL_STATS in seen
            above = sections[index - 1]
            another = ended and (opens or len(coming) == 3) and (named or name_starts(above, 1, True) is not None)
            another = another and (opens or ALL_STATS in seen or bool(coming & seen))
            another = another or (opens and seen.issuperset(ATTRIBUTES))
            if ended and any(each.kind in (*FIGURES, *GEAR) for each in between):
                # "All stats" gives every attribute, so it is a set by itself where a move or gear stands between.
                whole = opens and "except" in sections[index].value
                another = another or whole or (ALL_STATS in seen and (named or len(coming) > 1))
        repeats = sections[index].opens and kind != ALL_STATS and len(coming & seen) > (0 if named else 1)
        if another or repeats or not runs:
            runs.append((index, index))
            seen = set()
        runs[-1] = (runs[-1][0], index)
        seen.add(kind)
    return runs


def _has_name(sections: list[Section]) -> bool:
    return any(each.kind in ("name", "type", TITLE) and not each.in_prose for each in sections)


def _next_kinds(sections: list[Section], stats: list[tuple[int, str]]) -> set[str]:
    """The kinds of these attributes, as far as the next name."""
    return {kind for index, kind in stats if not _has_name(sections[stats[0][0] : index])}


def _gives_code(section: Section) -> bool:
    """A mistyped code counts, so that the fault stays in its own block."""
    if section.kind not in (*ATTRIBUTES, ALL_STATS):
        return False
    return section.value[:1].isdigit() or bool(CODE.match(section.value))


def _part(gap: list[Section], leading: set[str], heading_lines: int) -> tuple[int, Block]:
    """How many of the gap's sections stay with the block above, and the block below with its heading.

    `leading` is what the block above has before its attributes: one paste tends to keep to one layout.
    """
    names = [index for index, each in enumerate(gap) if each.kind in ("name", "type") and index]
    names = [index for index in names if not gap[index].in_prose] or names[-1:]
    if len(names) == 1 and leading.isdisjoint(("name", "type")) and names[0] < len(gap) - 1:
        # The block above may be one that gives its Type last.
        later = any(each.kind == TITLE for each in gap[names[0] :]) or name_starts(gap[-1], 1, True) is not None
        names = [] if later else names
    limit = names[0] if names else len(gap)
    if titles := [index for index in range(1, limit) if gap[index].kind == TITLE]:
        return titles[-1], Block([])
    cut, fallback = limit, limit
    has_name = bool(names) and gap[limit].kind == "name"
    while cut > 0:
        above = gap[cut - 1]
        start = name_starts(above, heading_lines, set_off=cut < fallback or has_name)
        if start is not None and not (has_name and not heading_lines):
            return cut, _block_from(above, start)
        if cut == fallback and cut > 1 and _leads(above, leading, gap[cut:limit]):
            fallback -= 1
        elif above.kind in GEAR or limit - cut > 12:
            break
        cut -= 1
    return fallback, Block([]) if has_name else _block_on_same_line(gap[fallback - 1])


def _leads(section: Section, leading: set[str], below: list[Section]) -> bool:
    if len(section.lines) > 1 and not section.lines[-1]:
        return False
    again = section.kind in (*FIGURES, *GEAR) and any(each.kind == section.kind for each in below)
    return section.kind in leading and not again and len(below) < 12


def _block_from(above: Section, start: int) -> Block:
    block = Block(above.lines[start:])
    unclear = start and above.lines[start - 1] and above.kind in PROSE
    del above.lines[start:]
    name = next(line for line in block.heading if line)
    if unclear and not name.isupper() and not any(BULLET in line for line in above.lines[-1:]):
        block.remarks.warn(f"{excerpt(name)} is read as a name, but may belong to the block above it.")
    return block


def _block_on_same_line(above: Section) -> Block:
    """Where line breaks are lost, the name is whatever follows the last figure of the block above."""
    line = above.lines[-1] if above.lines else ""
    name = _NAME_AT_END.search(line, max(0, len(line) - 90))
    if not name or CODE.search(name[1]) or above.kind not in (*FIGURES, *SKILL_LISTS, *GEAR):
        return Block([])
    above.lines[-1] = line[: name.start()]
    block = Block([name[1]])
    block.remarks.warn(f"{excerpt(name[1])} is read as a name, but may belong to the block above it.")
    return block


def _lift_title(block: Block) -> None:
    """The last marked-up heading above the stats is the name. Any other is text to set aside."""
    stats = next((index for index, each in enumerate(block.sections) if each.kind in (*SKILL_LISTS, "type")), 0)
    titles = [
        index for index in range(stats) if block.sections[index].kind == TITLE and any(block.sections[index].lines)
    ]
    if titles and not block.first("name"):
        above = Section(UNKNOWN, lines=block.heading)
        block.heading, block.titled = block.sections.pop(titles[-1]).lines, True
        block.sections.insert(0, above)


def _with_gear_resumed(sections: list[Section]) -> Iterator[Section]:
    """Credits may be one line of a list of equipment, which goes on beneath them."""
    for above, section in pairwise([Section(UNKNOWN), *sections]):
        yield section
        listed = above.kind in GEAR and not above.lines[0] and (above.lines[-1] or not any(above.lines))
        if listed and section.kind == "credits" and section.lines[0] and any(section.lines[1:2]):
            yield Section(above.kind, above.label, section.lines[1:])
            del section.lines[1:]
