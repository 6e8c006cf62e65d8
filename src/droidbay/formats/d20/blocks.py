"""Where each stat block in a text begins and ends. A block is known by its run of ability scores."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from droidbay.engine.names import LONGEST_NAME
from droidbay.formats.d20.fields import starts_with_label
from droidbay.formats.d20.tidy import DIGIT, loose
from droidbay.rules.classic.tables import ABILITY_NAMES

REACH = 8000
"""Characters on either side of its scores that a block can take up."""
SIZE = rf"\b(?:fine|diminutive|tiny|{loose('small')}|{loose('medium')}|{loose('large')}|huge|gargantuan|colossal)\b"
DEGREE = (
    rf"\b(?:([1-5lIS]) ?(?:s ?t|n ?d|r ?d|t ?h)|(first|second|third|fourth|fifth))[\s-]{{0,3}}{loose('degree')}"
    r"|(?<!-)\bdegree:? ?([1-5]|first|second|third|fourth|fifth)(?:st|nd|rd|th)?\b"
    r"|\bclass[ -]([1-5]|one|two|three|four|five) droid"
)
CHALLENGE = r"\(?(?<![\w-])(?-i:[CG]L|cl):? ?(\d{1,2}|(?-i:[OlI|]))?[)?]?(?=\s|$)"
_CLASS = r"(?:heroic|soldier|scout|scoundrel|noble|jedi|beast|thug|expert|diplomat) ?\d"
_ABILITY = "|".join(f"(?P<{key}>{name}|{loose(key)})" for key, name in ABILITY_NAMES.items())
_SCORE = re.compile(
    rf"(?<![a-z])(?:{_ABILITY})(?:[.:=]? ?[:=]?\s{{0,2}})"
    rf"(?P<score>[12] \d(?=[,.;]| [a-z])|{DIGIT}{{1,2}}(?! ?D\b|\w)|(?:-{{1,3}}|n/a|none)(?![\w-]))",
    re.I,
)
_KINDS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?<!\(){SIZE}[^\n;]{{0,60}}?(?:{loose('degree')}|{_CLASS})"
        r"|\b(?!force|destiny|side|points)[a-z]{4,20}\s\d{1,2}(?: \([^()]{0,20}\))?[;,.]\sInit",
        DEGREE,
        rf"{SIZE}[^\n;,]{{0,30}}droid|(?<![^\n]){SIZE}",
    )
]
_INIT = re.compile(r"(?:^|; )Init(?:iative)?\b", re.I | re.M)


@dataclass
class Scores:
    """A run of ability scores, and where it is in the text."""

    start: int
    end: int
    printed: dict[str, str]


@dataclass(frozen=True)
class Block:
    """One creature's text."""

    titles: list[str]
    body: str
    """From the line that gives its size, degree and class."""
    scores: Scores
    """Placed within the body."""
    around: list[str]
    """Text before and after that belongs to no block."""


def score_runs(text: str) -> Iterator[Scores]:
    run = Scores(0, 0, {})
    for found in _SCORE.finditer(text):
        ability = next(key for key in ABILITY_NAMES if found[key])
        if not run.printed or ability in run.printed or found.start() - run.end > 40:
            if len(run.printed) >= 4:
                yield run
            run = Scores(found.start(), 0, {})
        run.printed[ability], run.end = found["score"], found.end()
    if len(run.printed) >= 4:
        yield run


def _is_title(line: str) -> bool:
    return (
        len(line) <= 100
        and not starts_with_label(line)
        and not re.search(r"[a-z]{3}[.!?:]$|[Dd]roids$|[,;]$| [+-]\d+$", line)
    )


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _opening(lead: str) -> tuple[int, int, list[str]]:
    """In the text before a run of scores: where the titles and the body start, and the titles."""
    # Talk of droids, well before the initiative, is no part of the block.
    near = max((found.start() - 400 for found in _INIT.finditer(lead)), default=0)
    kind = next((found[-1] for each in (*_KINDS, _INIT) if (found := list(each.finditer(lead, max(0, near))))), None)
    if kind is None:
        return _above(lead, next((line.start() for line in _lines(lead) if starts_with_label(line[0])), len(lead)))
    start = _line_start(lead, kind.start())
    if kind[0].lower().endswith("init"):
        # The Revised edition's paragraph opens with the name and a colon, perhaps a line or two up.
        top = start
        for _ in range(3):
            if named := re.match(r"((?:[^\n]*\. )?)([^:;\n]{1,120}):", lead[top : kind.start()]):
                if not starts_with_label(named[2]):
                    return top + named.end(1), top + named.end(), [named[2]]
                break
            top = _line_start(lead, max(0, top - 1))
    elif re.match(SIZE, kind[0], re.I):
        # The title shares the line, perhaps with the end of the block before.
        before = lead[start : kind.start()]
        if marked := re.search(CHALLENGE, kind[0]):
            before += kind[0][: marked.end()]
        title = re.split(r"(?i:credits)\.? |[a-z]{3}\. ", before)[-1]
        if len(title) > LONGEST_NAME:
            return start + len(before), start + len(before), []
        if len(title.strip()) > 1 and not re.fullmatch(r"(?:size|type|an?)\W*", title, re.I):
            return start + len(before) - len(title), start + len(before), [title.strip(" ,:;-")]
    return _above(lead, start)


def _lines(text: str) -> list[re.Match[str]]:
    return list(re.finditer(r"[^\n]+", text))


def _above(lead: str, body: int) -> tuple[int, int, list[str]]:
    lines = _lines(lead[:body])[-5:]
    # A scanner often puts the challenge level on a line of its own, and a forum a description under the title.
    named = [
        line
        for line in lines
        if not re.fullmatch(CHALLENGE, line[0]) and (len(line[0]) <= 140 or starts_with_label(line[0]))
    ]
    marked = [line for line in named if re.search(CHALLENGE, line[0]) or re.match(r"name\b", line[0], re.I)]
    if marked and not any(starts_with_label(x[0]) for x in named[named.index(marked[-1]) :]):
        top = marked[-1]
    elif named and _is_title(named[-1][0]):
        top = named[-1]
        # A droid's own name may stand over its model's.
        if len(named) > 1 and _is_title((over := named[-2])[0]) and over.end() + 1 == top.start():
            top = over if over.start() == 0 or lead[: over.start()].endswith("\n\n") else top
    else:
        return body, body, []
    return top.start(), body, [line[0] for line in lines if line.start() >= top.start()]


def find_blocks(text: str) -> Iterator[Block]:
    runs = list(score_runs(text))
    openings = []
    for floor, run in zip([0, *(run.end for run in runs)], runs, strict=False):
        floor = max(floor, run.start - REACH)
        top, body, titles = _opening(text[floor : run.start])
        openings.append((floor + top, floor + body, titles))
    for run, ((top, body, titles), (stop, _, _)) in zip(runs, pairwise([*openings, (len(text), 0, [])]), strict=False):
        end = min(stop, run.end + REACH)
        # What looks like another creature, though with no scores, must not lend this one its parts or its price.
        if other := _KINDS[0].search(text, run.end, end):
            line = text.rfind("\n", run.end, other.start())
            if line >= 0 and other.start() - line < 3:
                end = run.end + _above(text[run.end : line + 1], line + 1 - run.end)[0]
        around = [text[:top] if run is runs[0] else "", text[end:stop]]
        scores = Scores(run.start - body, run.end - body, run.printed)
        yield Block(titles, text[body:end], scores, [part.strip() for part in around if part.strip()])
