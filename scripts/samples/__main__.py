"""Writes tests/samples/format-1 with the release that had that format, which must come first on the path:

git archive 1a3e0d5 --prefix release/ | tar -x -C SOMEWHERE
PYTHONPATH=SOMEWHERE/release/src python -m scripts.samples
"""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from scripts.samples import classic_jobs, d6_jobs, recording, tables
from scripts.samples.facts import Data, changes
from scripts.samples.release import FORMAT, Release

SAMPLES = Path(__file__).parents[2] / "tests" / "samples" / "format-1"
JOBS = {
    "d6-hardware": d6_jobs.hardware,
    "d6-software": d6_jobs.software,
    "d6-academy": d6_jobs.academy,
    "classic-workshop": classic_jobs.workshop,
}
TABLES = {"d6-table": tables.d6, "classic-table": tables.classic}
EXPORTED = "d6-table"


class Writer:
    def __init__(self, release: Release, scratch: Path) -> None:
        self.release, self.scratch = release, scratch

    def jobs(self, name: str) -> None:
        self._create(name)
        catcher = JOBS[name](self.release)
        catcher.start_all()
        catcher.check()
        shutil.copyfile(self.release.path, SAMPLES / f"{name}.droidbay")
        caught = {id: case.description for id, case in catcher.caught.items()}
        _write(name, {"caught": caught} | self._results(name))

    def table(self, name: str) -> None:
        release, rules = self.release, self._create(name)
        table = TABLES[name](release)
        shutil.copyfile(release.path, SAMPLES / f"{name}.droidbay")
        shutil.copyfile(self.scratch / "home/library" / f"{rules}.droidbay", SAMPLES / "library" / f"{rules}.droidbay")
        if name == EXPORTED:
            (SAMPLES / f"{name}.export.json").write_bytes(release.get("/api/export").content)
        if table.backup:
            (shelf := SAMPLES / f"{name}.droidbay.backups").mkdir()
            shutil.copy(f"{release.path}.backups/{table.backup}.droidbay", shelf)
        results = {"keyed": table.keyed, "secrets": table.secrets, "models": release.read("library")["models"]}
        results["players_view"] = recording.hidden_from(release, tables.PLAYER)
        recording.check_secrets_are_kept(release, tables.PLAYER, table.secrets)
        results |= self._results(name)
        recording.check_secrets_are_kept(release, tables.PLAYER, table.secrets)
        if table.backup:
            self._open_copy(name)
            release.restore(table.backup)
            results |= {"backup": table.backup, "restored": changes(results["start"], release.facts())}
            results["play_restored"] = recording.Playthrough(release).run()
        _write(name, results)

    def _create(self, name: str) -> str:
        rules = name.partition("-")[0]
        self.release.create(self.scratch / f"{name}.droidbay", rules)
        return rules

    def _open_copy(self, name: str) -> None:
        folder = Path(mkdtemp(dir=self.scratch))
        if (shelf := SAMPLES / f"{name}.droidbay.backups").exists():
            shutil.copytree(shelf, folder / shelf.name)
        self.release.open(Path(shutil.copy(SAMPLES / f"{name}.droidbay", folder)))

    def _results(self, name: str) -> Data:
        """Leaves the copy open that was played to its end."""
        self._open_copy(name)
        results = {"start": self.release.facts()} | recording.history(self.release)
        self._open_copy(name)
        return results | {"play": recording.Playthrough(self.release).run()}


def _write(name: str, results: Data) -> None:
    """One step, character or job to a line."""

    def text(value: object, depth: int) -> str:
        if depth and value and isinstance(value, dict):
            return "{\n" + ",\n".join(f'"{key}":{text(each, depth - 1)}' for key, each in value.items()) + "\n}"
        if depth and value and isinstance(value, list) and isinstance(value[0], dict):
            return "[\n" + ",\n".join(text(each, 0) for each in value) + "\n]"
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    parts = (f'"{key}":{text(value, 2 if key == "start" else 1)}' for key, value in results.items())
    (SAMPLES / f"{name}.results.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


def main() -> None:
    if FORMAT != 1:
        raise SystemExit(f"This Droidbay writes format {FORMAT}. Put the release's src on PYTHONPATH.")
    for old in [*SAMPLES.glob("d6-*"), *SAMPLES.glob("classic-*")]:
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    (SAMPLES / "library").mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        os.environ["DROIDBAY_HOME"] = f"{scratch}/home"
        with Release() as release:
            writer = Writer(release, Path(scratch))
            for name in TABLES:
                writer.table(name)
            for name in JOBS:
                writer.jobs(name)


main()
