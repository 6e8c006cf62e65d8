"""Imports every sample under a folder, and compares it with the .expected.json file beside it."""

import argparse
import json
import sys
from pathlib import Path

from droidbay.dice.codes import DieCode
from droidbay.formats.recognition import read_any
from droidbay.formats.text import read_text
from droidbay.refusals import Refusal
from droidbay.rules import ruleset_named
from droidbay.rules.d6.skills import skill_key


def _d6(expected, sheet):
    codes = expected["attributes"] | {skill_key(name): code for name, code in expected["skills"].items()}
    wanted = {"kind": expected["kind"], "cost": expected["cost"]}
    wanted |= {name: DieCode.parse(code) for name, code in codes.items()}
    found = {"kind": sheet.kind, "cost": sheet.cost, **sheet.attributes}
    return wanted, found | {key: skill.code for key, skill in sheet.skills.items()}


def _d20(expected, sheet):
    wanted = {name: expected[name] for name in ("degree", "size", "cost")} | expected["abilities"]
    return wanted, {"degree": sheet.degree, "size": sheet.size, "cost": sheet.list_price, **sheet.abilities}


def differences(sample: Path) -> list[str]:
    """A sample with no expected values only has to be read."""
    answer = sample.with_suffix(".expected.json")
    expected = json.loads(answer.read_bytes()) if answer.is_file() else {}
    ruleset = ruleset_named("classic" if "abilities" in expected else "d6")
    is_organic = "abilities" in expected and expected["degree"] is None
    try:
        readings = read_any(ruleset, ruleset.new_world(), read_text(sample.read_bytes()))
    except Refusal as refusal:
        return [] if is_organic and "droid" in refusal.message else [f"refused: {refusal.message}"]
    if len(readings) != 1 or is_organic:
        return [f"read as {len(readings)} characters"]
    wanted, found = (_d20 if "abilities" in expected else _d6)(expected, readings[0].sheet) if expected else ({}, {})
    return [
        f"{name}: expected {wanted.get(name)}, read {found.get(name)}"
        for name in wanted | found
        if wanted.get(name) != found.get(name)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    files = sorted(file for pattern in ("*.txt", "*.json") for file in folder.rglob(pattern))
    if not (samples := [file for file in files if not file.name.endswith(".expected.json")]):
        parser.error(f"there are no samples in {folder}")
    results = {sample: differences(sample) for sample in samples}
    for sample, problems in results.items():
        for problem in problems:
            print(f"{sample.name}: {problem}")
    print(f"{sum(not problems for problems in results.values())} of {len(results)} samples match.")
    return 1 if any(results.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
