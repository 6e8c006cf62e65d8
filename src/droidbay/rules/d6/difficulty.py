"""Difficulty levels. A level is its place in LEVELS; the scale goes on past Heroic."""

from bisect import bisect_left

LEVELS = ("Very Easy", "Easy", "Moderate", "Difficult", "Very Difficult", "Heroic")
VERY_EASY, EASY, MODERATE, DIFFICULT, VERY_DIFFICULT, HEROIC = range(6)
BAND_TOPS = (5, 10, 15, 20, 30)
BAND_STARTS = (1, *(top + 1 for top in BAND_TOPS))
INITIALS = tuple("".join(word[0] for word in level.split()) for level in LEVELS)
PAST_HEROIC = 10


def band(number: int) -> int:
    return bisect_left(BAND_TOPS, number)


def level_name(level: int) -> str:
    return LEVELS[level] if level <= HEROIC else f"Heroic+{PAST_HEROIC * (level - HEROIC)}"
