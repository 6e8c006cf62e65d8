"""The user's own models, shared between campaigns. Each game's library is a campaign file that holds only sheets."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from droidbay.app.file_commands import FileTerms
from droidbay.engine.names import LONGEST_NAME, counted, find, fold, listed
from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.refusals import Code, Refusal
from droidbay.storage import home
from droidbay.storage.database import transaction
from droidbay.storage.records import create, load, read_world, save


@dataclass(frozen=True)
class Library:
    """The models that the user has kept for one ruleset."""

    ruleset: Ruleset

    @property
    def path(self) -> Path:
        return home.folder() / "library" / f"{self.ruleset.name}{home.SUFFIX}"

    def models(self, words: str = "") -> list[Character]:
        """List by name the models that have every one of the `words` somewhere on the sheet."""
        found = read_world(self.path)[1].all(Character) if self.path.exists() else []
        wanted = fold(words).split()
        if wanted:
            found = [one for one in found if all(map(fold(" ".join(one.words)).__contains__, wanted))]
        return sorted(found, key=lambda one: fold(one.name))

    def model(self, name: str) -> Character:
        models = self.models()
        advice = "" if models else "The library is empty. Import models into it, or keep a character as one."
        by_id = (one for one in models if one.id == fold(name))
        return next(by_id, None) or find(name, {one.name: one for one in models}, "model in the library", advice)

    def adding(self, terms: FileTerms, sheets: Sequence[Character]) -> FileTerms:
        new, warnings = _new_among(self.models(), sheets)
        terms.changes = new
        terms.warnings += warnings
        terms.title = f"{names_or_count(new, 'model')} {'goes' if len(new) == 1 else 'go'} into the library."
        terms.write_files = lambda _: self._add(sheets)
        return terms

    def _add(self, sheets: Sequence[Character]) -> None:
        self._make()
        with transaction(self.path, write=True) as db:
            before = load(db, self.path)[1]
            after = before.copy()
            for who in _new_among(before.all(Character), sheets)[0]:
                id = after.new_id("model")
                after.records[id] = who.but(id=id)
            save(db, before, after)

    def remove(self, id: str) -> None:
        with transaction(self.path, write=True) as db:
            before = load(db, self.path)[1]
            save(db, before, World({key: each for key, each in before.records.items() if key != id}, before.issued))

    def _make(self) -> None:
        if self.path.exists():
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # Made aside and moved in, so that no other program sees half a file.
            with TemporaryDirectory(dir=self.path.parent) as aside, suppress(FileExistsError):
                create(draft := Path(aside, "library"), self.ruleset.name)
                # Another program may have made one, and filled it, meanwhile.
                if not self.path.exists():
                    draft.rename(self.path)
        except OSError as error:
            raise Refusal(
                Code.UNWRITABLE, f"The library can't be made in {self.path.parent}: {error.strerror}."
            ) from error


def _new_among(models: Sequence[Character], sheets: Sequence[Character]) -> tuple[list[Character], list[str]]:
    """Those that the library lacks, under names that are free, and a word on the rest."""

    def likeness(who: Character) -> tuple[str, str]:
        return fold(who.name).partition(" (")[0], who.model_dump_json(exclude={"id", "name", "npc", "hidden", "player"})

    seen, kept = Counter(fold(one.name) for one in models), set(map(likeness, models))
    new, warnings = [], []
    for who in sheets:
        if likeness(who) in kept:
            warnings.append(f"{who.name} is in the library already.")
            continue
        kept.add(likeness(who))
        new.append(who.but(name=numbered(who.name, seen), npc=False, hidden=False, player=None))
        if new[-1].name != who.name:
            warnings.append(f'The library has another {who.name}, so this one is "{new[-1].name}".')
    return new, warnings


def numbered(name: str, seen: Counter[str]) -> str:
    """The name, or if it is among those `seen`, the same with a number. It joins them."""
    free = name
    while seen[fold(free)]:
        seen[fold(name)] += 1
        free = f"{name[: LONGEST_NAME - 7]} ({seen[fold(name)]})"
    seen[fold(free)] += 1
    return free


def names_or_count(people: Sequence[Character], noun: str) -> str:
    """Their names if they are few, and otherwise their number."""
    return listed(one.name for one in people) if 0 < len(people) <= 6 else counted(len(people), noun)
