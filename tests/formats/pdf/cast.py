"""Characters with far more on their sheets than a page holds."""

from droidbay.dice.codes import DieCode
from droidbay.rules.classic import sheets as classic
from droidbay.rules.classic.entries import Part
from droidbay.rules.classic.items import Item
from droidbay.rules.d6.sheets import Bug, Skill
from droidbay.rules.d6.skills import ATTRIBUTES

NAME = ("Zoë Ångström-Núñez, Þórdís Łukasiewicz Nguyễn, " * 3)[:119] + "ç"
WORD = "".join(f"W{number:03}" for number in range(150))
NOTE = (WORD + "\n" + ". " * 200 + "\n" + " ".join(f"entrée{number}" for number in range(2000)))[:19_997] + "END"
SKILLS = [f"skill {number:02} of the long résumé" for number in range(39)] + [WORD[:120].lower()]
PARTS = [f"gadget {number:02} à la mode" for number in range(29)] + [WORD[:120].lower()]


def crowded_d6(who):
    """Most of the skills are under one attribute, so that its column has to turn the page."""
    skills = {
        key: Skill(
            attribute=ATTRIBUTES[place] if place < 6 else "technical",
            code=DieCode.of(9),
            paid=DieCode.of(7) if who.kind == "droid" and place % 9 == 3 else None,
            bug=Bug(row=5, aimed=DieCode.of(10)) if who.kind == "droid" and place % 13 == 0 else None,
        )
        for place, key in enumerate(SKILLS)
    }
    details = {"move": "8 (walking), 15 (flying)", WORD[:120]: WORD[120:240]}
    return who.but(
        name=NAME, model=WORD[:120], skills=skills, gear=tuple(PARTS), notes=NOTE, details=details, credits=10**9
    )


def item(name, note):
    return Item(part=Part(name=name, price=100, note=note), price=100, weight=1.25)


def crowded_classic(who):
    items = tuple(item(name, f"Effect {place:02} is for the GM to judge. " * 3) for place, name in enumerate(PARTS))
    who = who.but(name=NAME, model=WORD[:120], items=who.items + items, notes=NOTE, languages=(WORD[240:360],))
    return who.but(memories=(WORD, "Café on Bespin")) if isinstance(who, classic.Droid) else who
