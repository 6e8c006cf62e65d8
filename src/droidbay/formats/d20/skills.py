"""A d20 bonus as classic skill points."""

import re

from rapidfuzz import fuzz, process

from droidbay.engine.names import listed
from droidbay.formats.reading import Remarks, excerpt
from droidbay.rules.classic.catalogue import Catalogue, names

# The ability that is in the d20 bonus, and the classic skills that it becomes.
_SKILLS: dict[str, tuple[str, tuple[str, ...]]] = {
    name: (ability, tuple(skills.split(", ")))
    for printed, ability, skills in (
        ("mechanics repair disabledevice", "int", "repair"),
        ("usecomputer usecomputers computeruse usecomp", "int", "computer"),
        ("pilot", "dex", "pilot/nav"),
        ("astrogate", "int", "pilot/nav"),
        ("treatinjury", "wis", "diagnose, first aid, stabilize"),
        ("knowledge know", "int", "knowledge"),
        ("persuasion diplomacy", "cha", "diplomacy"),
        ("perception", "wis", "search, listen"),
        ("spot", "wis", "search"),
        ("search", "int", "search"),
        ("listen", "wis", "listen"),
        ("stealth hide movesilently", "dex", "sneak"),
        ("climb", "str", "climb"),
    )
    for name in printed.split()
}
_BONUS = re.compile(r"(?<![\d(])([+-]) ?([0-9]{1,2}|[lIO]\d?)\b|(?<=[a-z:]) ([0-9]{1,2})(?= ?[,;]| ?$)")
BONUS_PER_POINT = 3
"""Training (+5) comes to 2 points and a focus (+10) to 3 or 4, which is what the stock models have."""


def _without_brackets(text: str) -> str:
    for _ in range(3):
        text = re.sub(r"[(\[][^][()]*[)\]]", " ", text)
    return " ".join(text.split())


def read_skills(text: str, abilities: dict[str, int], catalogue: Catalogue, remarks: Remarks) -> dict[str, int]:
    """Where several become one, the best counts."""
    own = names(catalogue.skills)
    known = _SKILLS | {
        key: (skill.ability, (skill.name,))
        for name, skill in own.items()
        if (key := re.sub(r"\W", "", name)) not in _SKILLS
    }
    text = _without_brackets(text)
    points: dict[str, int] = {}
    told, left, start = [], [], 0
    for bonus in _BONUS.finditer(text):
        *unrated, name = re.split(r"[,;]", text[start : bonus.start()])
        left += unrated
        start = bonus.end()
        key = re.sub(r"[^a-z]", "", name.lower().split(":")[0])
        near = process.extractOne(key, list(known), scorer=fuzz.ratio, score_cutoff=85)
        if not near:
            left.append(f"{name} {bonus[0]}")
            continue
        if near[0] != key:
            remarks.warn(f"The skill {excerpt(name)} is read as {listed(known[near[0]][1])}.")
        ability, skills = known[near[0]]
        total = int((bonus[1] or "") + (bonus[2] or bonus[3]).translate(str.maketrans("lIO", "110")))
        worth = max(0, round((total - (abilities.get(ability, 10) - 10) // 2) / BONUS_PER_POINT))
        told.append(f"{name.strip()} {total:+} gives {listed(skills)} {worth}")
        points |= {skill: max(worth, points.get(skill, 0)) for skill in skills if worth and skill in own}
    if told:
        rule = "A skill's points are a third of its bonus without the ability modifier"
        remarks.warn(f"{rule}: {'; '.join(dict.fromkeys(told))}.")
    if left := [excerpt(each) for each in (*left, text[start:].strip(" ,;.")) if any(map(str.isalpha, each))]:
        remarks.warn(f"No classic skill matches {listed(left, 'or')}. The skills are in the notes as printed.")
    return points
