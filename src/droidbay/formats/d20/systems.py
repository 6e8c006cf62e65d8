"""Which catalogue part a Saga system or a possession is."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz, process

from droidbay.rules.classic.catalogue import Catalogue, names, wording
from droidbay.rules.classic.tables import SIZES, Size

# Matched against the name without its spaces, which scanners scatter.
_SAME = {
    r"(walking|legged)(locomotion)?(system)?": "walking",
    r"wheeled(locomotion)?(system)?": "wheeled",
    r"tracked(locomotion)?(system)?": "tracked",
    r"hover(ing)?(locomotion)?(system)?": "hover",
    r"hand(appendage)?s?": "hand",
    r"claw(appendage)?s?": "claw",
    r"tool(appendage)?s?": "tool",
    r"probe(appendage)?s?": "probe",
    r"selfdestruct.*": "self-destruct",
    r"holo(graphic)?record(er|ingunit)s?|recordingunitholo.*": "holo recorder",
    r"vid(eo)?recorder": "video recorder",
    r"(electric)?(arc)?welder": "welder/cutter",
    r"telescop(ic|ing)(appendage|arm|limb)s?": "telescopic appendage",
    r"telescopicvision": "telescopic sensors",
    r"improvedsensors?": "improved sensor package",
    r"holdout(blaster)?pistols?": "hold-out blaster",
    r"sporting(blaster)?pistols?": "sporting blaster",
    r"lightrepeatingblaster(rifle)?s?": "repeating blaster",
}
_NEAREST = {
    r"fl(ying|ight)(locomotion)?": "hover",
    r".*wheeledlocomotion": "wheeled",
    r".*trackedlocomotion": "tracked",
    r"(arm|manipulator)s?(appendages?|arms?)?": "hand",
    r"(compartment|storage)space|storage(compartment)?": "internal storage",
    r"(enhanced|advanced)sensor(s|package)": "improved sensor package",
    r"instrument(appendage)?s?": "probe",
    r"(stabilized)?toolmounts?": "tool mount",
    r"darkvision": "infrared vision",
    r"remoteprocessor": "remote receiver",
    r"(mechanics|repair)?toolkits?|repairkit": "parts kit",
    r"(medical|surgery)kit": "surgical kit",
    r"(circular|rotary|buzz)saw": "power saw",
    r"fusioncutter|(laser|plasma)(welder|cutter|torch)|cuttingtorch|.*arcwelder": "welder/cutter",
    r"blasters?": "blaster pistol",
    r"recordingunit": "audio recorder",
    r"computer(interface|probe|link).*": "scomp link",
    r".*comlink": "comlink",
    r".*vibro(dagger|knife|sword|blade)s?": "vibroblade",
}
_BUILT_IN = r"\b(?:built[ -]?in|integrated|internal|mounted|concealed|retractable)\b"
_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "twin": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
_COUNT = re.compile(rf"^(\d\d?|{'|'.join(_WORDS)}) ?x? (?!degree|kg)|(?:\(|\b)x ?(\d\d?)\)?$|\((\d)\)$")
_TRANSLATORS = {5: "+4", 10: "+0", 15: "-4", 20: "-8"}
"""By the DC."""


class Match(NamedTuple):
    """The catalogue part that an entry is taken as."""

    part: str
    exact: bool


def counted_entry(entry: str) -> tuple[int, str]:
    if not (found := _COUNT.search(entry := entry.lower())):
        return 1, entry
    count = next(group for group in found.groups() if group)
    return _WORDS.get(count) or int(count), (entry[: found.start()] + entry[found.end() :]).strip()


def built_in(entry: str) -> bool:
    return bool(re.search(_BUILT_IN, entry, re.I))


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


class Matcher:
    """Finds the catalogue's part for a printed name."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.parts = {part.name: part for part in catalogue.parts}
        known = {name: part.name for name, part in names(catalogue.parts).items()}
        self.worded = {tuple(wording(name)): part for name, part in known.items()}
        self.spelt = {_squashed(name): part for name, part in known.items() if not re.search(r"\d", name)}
        self.spelt |= {f"{way}locomotion": way.removesuffix("ing") for way in ("wheeled", "tracked", "hovering")}
        self.spelt |= {f"{end}appendages": end for end in ("hand", "claw", "tool", "probe")}
        self.spelt |= {"walkinglocomotion": "walking", "darkvision": "infrared vision"}
        self.weapons = sorted((name for name, part in self.parts.items() if part.weapon), key=len, reverse=True)

    def match(self, entry: str, size: Size) -> Match | None:
        """The entry is in lower case, and has no count."""
        if name := self.worded.get(tuple(wording(entry))):
            return Match(name, True)
        bare = re.sub(r"[(\[].*", "", entry).strip()
        found = self._rated(entry, bare, size) or self._named(bare)
        # Players put a weight before a name, or a price after it.
        if not found and (plain := re.sub(r"^[\d.]+ ?kgs? | [\d,.]+ ?(?:kgs?|cr|credits)?$", "", bare)) != bare:
            found = self._named(plain)
            found = found and Match(found.part, False)
        if not found and (like := re.search(r"\b(?:treat(?:ed)? as|counts? as|as) (?:an? )?([^;,()]+)", entry)):
            found = self._named(like[1])
            found = found and Match(found.part, False)
        return found if found and found.part in self.parts else None

    def _named(self, name: str) -> Match | None:
        plain = re.sub(_BUILT_IN, "", name)
        key = _squashed(plain)
        if part := self.worded.get(tuple(wording(name))) or self.worded.get(tuple(wording(plain))):
            return Match(part, True)
        for table in (_SAME, _NEAREST):
            if part := next((part for pattern, part in table.items() if re.fullmatch(pattern, key)), None):
                return Match(part, table is _SAME)
        for spelling in (_squashed(name), key):
            if near := process.extractOne(spelling, self.spelt.keys(), scorer=fuzz.ratio, score_cutoff=88):
                return Match(self.spelt[near[0]], False)
        # A maker's name may come first, as in "E-5 blaster carbine".
        weapon = next((each for each in self.weapons if re.search(rf"{re.escape(each)}s?(?: with .*)?$", name)), None)
        return Match(weapon, False) if weapon else None

    def _rated(self, entry: str, bare: str, size: Size) -> Match | None:
        """Translators, shields and armor, which the two games rate differently."""
        if "translator" in _squashed(bare):
            dc = int(found[1]) if (found := re.search(r"dc ?(\d\d?)", entry)) else 10
            return Match(f"translator unit {_TRANSLATORS[min(_TRANSLATORS, key=lambda each: abs(each - dc))]}", False)
        if "shield" in bare and re.search(r"\b[sd]r ?\d|generator", entry):
            rating = int(re.findall(r"\b[sd]r ?(\d\d?)|$", entry)[0] or 0)
            by_reduction = re.search(r"\bdr ?\d", entry)
            fits = {
                name: abs((part.shield.reduction if by_reduction else part.shield.points) - rating)
                for name, part in self.parts.items()
                if part.shield and not part.shield.fast and SIZES.index(part.largest or "huge") >= SIZES.index(size)
            }
            return Match(min(fits, key=fits.__getitem__), False) if fits else None
        if re.search(r"(?:shell|plating|armou?r)s?$", bare):
            if found := re.search(r"\+ ?(\d\d?)", entry):
                grade = "light" if int(found[1]) <= 4 else "medium" if int(found[1]) <= 6 else "heavy"
            else:
                grade = re.findall(r"light|medium|heavy|$", entry)[0] or "light"
            return Match(f"{grade} plating", False)
        return None
