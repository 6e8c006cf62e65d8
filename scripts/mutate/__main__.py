"""Changes the rules' numbers and comparisons at random in a scratch copy, and lists the changes that no test notices.

It needs Linux or macOS. Setting TMPDIR=/dev/shm makes it quicker.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from scripts.mutate.mutants import Mutant, mutants_of
from scripts.mutate.trials import Copy

PROJECT = Path(__file__).resolve().parents[2]
PACKAGES = ("dice", "engine", "rules/d6", "rules/classic")
# Random play is slow, and checks what always holds rather than any one figure.
TESTS = [*(f"tests/{package}" for package in PACKAGES), "--ignore-glob=*random_play.py"]


def pick(folder: Path, paths: list[Path], seed: int, count: int) -> list[Mutant]:
    files = [
        file.relative_to(folder)
        for package in PACKAGES
        for file in sorted((folder / "src/droidbay" / package).rglob("*"))
        if file.suffix in (".py", ".toml")
    ]
    places = [
        place
        for file in files
        if "planning" not in file.with_suffix("").parts and any(map((PROJECT / file).is_relative_to, paths))
        for place in mutants_of(file, (folder / file).read_bytes())
    ]
    random = Random(seed)
    return [random.choice(place) for place in random.sample(places, min(count, len(places)))]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.mutate", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[PROJECT], help="only these files or folders")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--also", action="append", default=[], help="more tests to run, such as tests/planner")
    asked = parser.parse_args()
    tried, killed = Counter[str](), Counter[str]()
    with TemporaryDirectory() as folder:
        copy = Copy(PROJECT, Path(folder).resolve())
        mutants = pick(copy.folder, [path.resolve() for path in asked.paths], asked.seed, max(0, asked.count))
        if not mutants:
            parser.error(f"there is nothing to change there. The rules are in src/droidbay: {', '.join(PACKAGES)}")
        copy.survey([*TESTS, *asked.also])
        for number, mutant in enumerate(mutants, 1):
            package, tests = mutant.file.parts[2], copy.tests_for(mutant)
            tried[package] += 1
            if tests and copy.killer(mutant, tests) is not None:
                killed[package] += 1
            else:
                print(f"{number}. {mutant} survives {len(tests)} tests\n    {copy.line(mutant)}", flush=True)
    for package in sorted(tried):
        print(f"{package}: {killed[package]} of {tried[package]} killed")
    print(f"In all: {killed.total()} of {tried.total()} killed")
    return int(killed != tried)


if __name__ == "__main__":
    raise SystemExit(main())
