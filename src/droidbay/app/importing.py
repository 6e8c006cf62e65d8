"""The action that brings characters, or a whole campaign, in from a paste or a file."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from droidbay.app.file_commands import Candidate, FileCommand, FileTerms
from droidbay.app.library import Library, names_or_count, numbered
from droidbay.app.views import overview
from droidbay.engine.actions.base import Facts
from droidbay.engine.actions.fields import Names, Pairs
from droidbay.engine.names import Name, Prose, counted, find, fold
from droidbay.engine.records.base import Character
from droidbay.engine.records.world import World
from droidbay.engine.ruleset import Ruleset
from droidbay.formats.documents import check_rules
from droidbay.formats.reading import Reading
from droidbay.refusals import Code, Malformed, Refusal
from droidbay.storage.archive import Archive, is_campaign
from droidbay.storage.database import decoding
from droidbay.validation import malformed

MOST_CHARACTERS = 5000
Readings = Sequence[Reading[Character]]


class Import(FileCommand):
    """Bring in characters from stat blocks, Foundry actors, generator saves or exports. The format is recognised."""

    reads_file = "Stat blocks or JSON"
    kind: Literal["import"] = "import"
    facts = Facts("Paste or import", "Files and the library", adds_character=True)
    text: str = Field(description="One or more stat blocks, or JSON.")
    name: Name | None = Field(None, description="What to call the character, in place of the block's own name.")
    treat_as: Literal["droid", "organic"] | None = Field(None, description="Without it, the block decides.")
    npc: bool = Field(False, description="They come in as NPCs.")
    hidden: bool = Field(False, description="They come in as NPCs that the players can't see.")
    library: bool = Field(False, description="Put them in your library of models, not in this campaign.")
    pick: Names = Field((), description="Of several, bring in only this one, by name or number.")
    skip: Names = Field((), description="Of several, leave this one out.")
    correct: Annotated[dict[Annotated[str, Field(max_length=200)], Prose], Pairs, Field(max_length=2000)] = Field(
        {}, description="Change what was read, as `set` would: dodge=4D, or for the second of several 2.dodge=4D."
    )

    def as_data(self) -> dict[str, Any]:
        """The journal has the sheets themselves, so it needs no copy of a long text."""
        return super().as_data() | {"text": self.text if len(self.text) <= 20_000 else f"{self.text[:20_000]}…"}

    def terms(self, ruleset: Ruleset, world: World, is_new: bool) -> FileTerms:
        # Most commands read no file, and the readers take a while to load.
        from droidbay.formats.recognition import read_any

        if not is_campaign(self.text):
            # To be picked by their own names, they have to keep them for now.
            name = self.name if all(each.isdigit() for each in (*self.pick, *self.skip)) else None
            return self._joining(ruleset, world, read_any(ruleset, world, self.text, self.treat_as, name))
        archive = Archive.read(self.text)
        # An edited export may hold records that are each valid, and can't be shown together.
        with decoding():
            overview(archive.ruleset, archive.world)
        if is_new and not (self.pick or self.skip or self.library):
            return _restoring(archive)
        check_rules(ruleset, archive.ruleset.name, "This campaign's export")
        terms = self._joining(ruleset, world, [Reading(one, []) for one in archive.world.all(Character)])
        if not (self.pick or self.skip or self.library):
            advice = "Import it into a new campaign to restore it, or pick the characters to bring here."
            terms.block(Code.WHOLE_CAMPAIGN, "This is the export of a whole campaign.", advice)
        return terms

    def _joining(self, ruleset: Ruleset, world: World, readings: Readings) -> FileTerms:
        if len(readings) > MOST_CHARACTERS:
            raise Refusal(Code.TOO_LARGE, f"That is {len(readings):,} characters, and the most is {MOST_CHARACTERS:,}.")
        terms, picked = FileTerms(""), self._picked(readings)
        if self.name and len(picked) > 1:
            raise Malformed(f"The text holds {len(picked)} characters, and one name won't do for all.", "Pick one.")
        offers, seen = [], Counter[str]()
        for place, (reading, values) in enumerate(zip(readings, self._corrections(len(readings)), strict=True)):
            who = reading.sheet
            as_read = {field: "" if value is None else str(value) for field, value in ruleset.correctable(who).items()}
            changes = {field: text for field, text in values.items() if text.strip() != as_read.get(field)}
            try:
                who = _corrected(ruleset, world, who, changes) if changes else who
            except (Refusal, ValidationError) as error:
                problem = error if isinstance(error, Refusal) else malformed(error.errors())
                terms.block(Code.CORRECTION, f"{who.name}: {problem.cause}", problem.advice)
            warnings = list(reading.warnings)
            if place in picked:
                who = who.but(
                    name=self.name or who.name, npc=who.npc or self.npc or self.hidden, hidden=who.hidden or self.hidden
                )
                if not self.library and (name := numbered(who.name, seen)) != who.name:
                    warnings.append(f'An earlier one has the same name, so this one is "{name}".')
                    who = who.but(name=name)
            offers.append(Candidate(Reading(who, warnings), as_read, place in picked))
        terms.offers, chosen = offers, [offer.reading for offer in offers if offer.picked]
        whose = "{}: " if len(readings) > 1 else ""
        terms.warnings = [whose.format(each.sheet.name) + words for each in chosen for words in each.warnings]
        if not chosen:
            terms.block(Code.NOBODY, "Nobody is picked.", "Pick at least one.")
        sheets = [each.sheet for each in chosen]
        return Library(ruleset).adding(terms, sheets) if self.library else _arrival(world, terms, sheets)

    def _picked(self, readings: Readings) -> set[int]:
        known = {each.sheet.name: place for place, each in reversed(list(enumerate(readings)))}
        numbers = {str(place + 1): place for place in range(len(readings))}

        def places(names: Names) -> set[int]:
            return {numbers[name] if name in numbers else find(name, known, "character in the text") for name in names}

        return (places(self.pick) or set(range(len(readings)))) - places(self.skip)

    def _corrections(self, count: int) -> list[dict[str, str]]:
        found: list[dict[str, str]] = [{} for _ in range(count)]
        for key, value in self.correct.items():
            number, dot, field = key.partition(".")
            if not (dot and number.isascii() and number.isdigit()):
                number, field = "1" if count == 1 else "0", key
            if not 1 <= int(number) <= count:
                raise Malformed(f'"{key[:40]}" needs the number of a character, from 1 to {count}, as in 1.dodge=4D.')
            found[int(number) - 1][field] = value
        return found


def _corrected(ruleset: Ruleset, world: World, who: Character, values: dict[str, str]) -> Character:
    """Set the values in a world that has the campaign's settings, and nobody else."""
    settings = [record for record in world.records.values() if not isinstance(record, Character)]
    (after,) = ruleset.correction("char-0", values).terms(World.of([*settings, who.but(id="char-0")])).changes
    assert isinstance(after, Character)
    return after.but(id=who.id)


def _arrival(world: World, terms: FileTerms, sheets: list[Character]) -> FileTerms:
    taken = {fold(one.name) for one in world.all(Character)}
    for who in sheets:
        try:
            (world if fold(who.name) in taken else World({})).check_name_is_free(who.name)
        except Refusal as clash:
            terms.blockers += clash.blockers
    terms.changes = [who.but(id=world.new_id("char")) for who in sheets]
    where = "the campaign" if any(who.npc for who in sheets) else "the party"
    terms.secret = any(who.hidden for who in sheets)
    terms.title = f"{names_or_count(sheets, 'character')} {'joins' if len(sheets) == 1 else 'join'} {where}."
    return terms


def _restoring(archive: Archive) -> FileTerms:
    people, entries = archive.world.all(Character), sum(len(command.entries) for command in archive.journal)
    title = f"The campaign is restored, with {counted(len(people), 'character')} and a journal of {entries:,}."
    return FileTerms(title, changes=people, write_files=archive.restore, world=archive.world)
