"""Rewriting tables as labelled lines. Cells are parted by bars or tabs."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest

from droidbay.formats.d6_text.codes import BONUS, CODE
from droidbay.formats.d6_text.vocabulary import SKILLS, VALUES, kind_of
from droidbay.rules.d6.skills import ATTRIBUTES

Row = list[str]
_RULED = re.compile(r"\s*(?=.*[|+])[-|:+= ─═┼├┤]*")
_COLUMN_NAMES = re.compile(
    r"(?:attr(?:ibute)?|stat|skill|di[ec]e?|(?:di[ec]e? )?code|value|rating|level|score|total|field|pip|bonus|note)s?|",
    re.IGNORECASE,
)
_MOST_COLUMNS = 40


def without_tables(lines: list[str]) -> Iterator[str]:
    lines = list(_barred(_wiki_rows(lines)))
    for is_table, group in groupby(lines, _is_row):
        run = list(group)
        yield from _table(run) if is_table else run


def _wiki_rows(lines: list[str]) -> Iterator[str]:
    """A wiki table may put each cell on a line of its own, and parts its rows with "|-"."""
    cells: Row | None = None
    for line in lines:
        if cells is not None and line.startswith(("|", "!")) and not line.startswith(("|-", "|}")):
            row = re.split(r"\|\||!!", line[1:].removeprefix("+"))
            cells += [re.sub(r'^ *(?:\w+="[^"]*" *)+\|', "", cell) for cell in row]
            continue
        if cells:
            yield "|" + "|".join(cells) + "|"
        if line.startswith("{|") or (cells is not None and line.startswith(("|-", "|}"))):
            cells = None if line.startswith("|}") else []
        else:
            cells = cells and []
            yield line
    if cells:
        yield "|" + "|".join(cells) + "|"


def _barred(lines: Iterator[str]) -> Iterator[str]:
    """Puts bars in a row of attribute names that has only spaces or commas, and in the rows of codes beneath."""
    width, parting = 0, ""
    for line in lines:
        parting = parting if width else next((mark for mark in ",;" if mark in line), "")
        cells = line.split(parting) if parting else line.split()
        if _is_row(line) or (width and _RULED.fullmatch(f"{line}|")):
            width = width if line.strip() else 0
            yield line if _is_row(line) or not width else "|"
        elif len(cells) < _MOST_COLUMNS and _names_attributes(cells) and all(map(kind_of, cells)):
            width = len(cells)
            yield "|" + "|".join(cells)
        elif width and len(cells) >= width and sum(_is_code(cell.strip(' "')) for cell in cells) >= 3:
            yield "|" + "|".join(_fitted(cells, width, parting))
        else:
            width = 0
            yield line


def _fitted(cells: Row, width: int, parting: str) -> Row:
    """Spare commas are in the last cell, and spare spaces in the name."""
    if parting:
        return [cell.strip(' "') for cell in [*cells[: width - 1], parting.join(cells[width - 1 :])]]
    return [" ".join(cells[: len(cells) - width + 1]), *cells[len(cells) - width + 1 :]]


def _is_row(line: str) -> bool:
    return "|" in line or "\t" in line.strip() or (line.count("+") > 1 and bool(_RULED.fullmatch(line)))


def _cells(line: str) -> Row:
    cells = re.split(r"\|\|?|\t", line.strip().removeprefix("|").removeprefix("|").removesuffix("|"))
    return [cell.strip() for cell in cells]


def _names_attributes(row: Row) -> bool:
    return sum(kind_of(cell) in ATTRIBUTES for cell in row) >= 3


def _is_code(cell: str) -> bool:
    return bool(CODE.fullmatch(cell) or BONUS.fullmatch(cell))


def _table(lines: list[str]) -> Iterator[str]:
    rows = [_cells(line) for line in lines if not _RULED.fullmatch(line)]
    if _has_a_character_per_column(rows):
        rows = [list(column) for column in zip_longest(*rows, fillvalue="")]
        rows[0][0] = "Name"
    header: Row = []
    for number, row in enumerate(rows, 1):
        labels = len(row) > 1 and all(kind_of(cell) in VALUES for cell in row)
        if (labels or _names_attributes(row)) and not any(map(CODE.search, row)) and number < len(rows):
            header = row
        elif header and len(row) <= len(header):
            yield from _record(header, row)
        elif all(map(_COLUMN_NAMES.fullmatch, row)):
            yield from ["Skills:"] if kind_of(row[0]) == SKILLS else []
        else:
            yield _line(row)


def _has_a_character_per_column(rows: list[Row]) -> bool:
    if not rows or not 2 < len(rows[0]) == max(map(len, rows)) < _MOST_COLUMNS:
        return False
    stats = [row for row in rows if kind_of(row[0]) in ATTRIBUTES and all(map(CODE.fullmatch, row[1:]))]
    return len(stats) >= 3 and not any(_COLUMN_NAMES.fullmatch(cell) or _is_code(cell) for cell in rows[0][1:])


def _record(header: Row, row: Row) -> Iterator[str]:
    for index, (label, cell) in enumerate(zip(header, row, strict=False)):
        if cell.strip("-–— "):
            names = not index and not kind_of(label) and not CODE.search(cell)
            yield f"{'Name' if names else label[:60].rstrip(':')}: {cell}"


def _line(row: Row) -> str:
    cells = [cell for cell in row if cell.strip("-–— ")]
    if len(cells) == 3 and _is_code(cells[2]) and not _is_code(cells[1]) and not CODE.search(cells[0]):
        # A skill, with a column for its attribute.
        if kind_of(cells[1]) in ATTRIBUTES:
            return f"{cells[1]} skills: {cells[0]} {cells[2]}"
        if kind_of(cells[0]) in ATTRIBUTES:
            return f"{cells[0]} skills: {cells[1]} {cells[2]}"
    pieces = []
    for cell, following in zip_longest(cells, cells[1:], fillvalue=""):
        if following and kind_of(cell):
            pieces.append(f"{cell.rstrip(':')}: ")
        else:
            pieces.append(f"{cell}, " if following and CODE.search(cell) and not _is_code(following) else f"{cell} ")
    return "".join(pieces).strip()
