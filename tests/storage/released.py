"""The files that the release wrote, and a comparison with its results that lets later versions add keys."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from scripts.samples.facts import changed, rolls_of

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
_KEYED_BY_DATA = {
    *("characters", "jobs", "spares", "backups", "plans", "requests"),
    *("skills", "skill_attributes", "installed", "bugs", "faults", "attempts", "classes", "speeds", "ranges_km"),
}
"""One more key in these is one more job, skill or bug, not a field that a later version added."""


@cache
def results_of(name):
    return json.loads((SAMPLES / f"{name}.results.json").read_text(encoding="utf-8"))


def copy_of(name, folder):
    return Path(shutil.copyfile(SAMPLES / f"{name}.droidbay", Path(folder) / f"{name}.droidbay"))


def tasks_under_way(name):
    """Read from the file itself, since the API does not name a job's task."""
    with closing(sqlite3.connect(f"{(SAMPLES / f'{name}.droidbay').as_uri()}?immutable=1", uri=True)) as db:
        jobs = [json.loads(data) for (data,) in db.execute("SELECT data FROM records WHERE id LIKE 'job-%'")]
    return {job["tasks"][0]["kind"] for job in jobs if job.get("tasks")}


def differences(given, released, path=()):
    if given == released:
        return
    if isinstance(given, dict) and isinstance(released, dict):
        keys = [*released, *(given.keys() - released.keys() if path and path[-1] in _KEYED_BY_DATA else ())]
        for key in keys:
            yield from differences(given.get(key, "(absent)"), released.get(key, "(absent)"), (*path, key))
    elif isinstance(given, list) and isinstance(released, list) and len(given) == len(released):
        for place, pair in enumerate(zip(given, released, strict=True)):
            yield from differences(*pair, (*path, place))
    else:
        yield f"{'.'.join(map(str, path))} is {given!r}, where the release gave {released!r}"


def check_same(given, released, when):
    if found := list(differences(given, released)):
        raise AssertionError("\n".join([f"{when}:", *found]))


def play(server, start, steps):
    facts = start
    check_same(server.facts(), facts, "Before the first step")
    for number, step in enumerate(steps, 1):
        rolls, facts = rolls_of(server.take(step)), changed(facts, step["changes"])
        when = f"After step {number}, {step['action']} with the dice {step.get('roll', [])}"
        check_same(server.facts() | {"rolls": rolls}, facts | {"rolls": step["rolls"]}, when)
    assert not facts["jobs"]


def states(start, steps):
    """Each that the changes lead to, after `start` itself."""
    found = [start]
    for step in steps:
        found.append(changed(found[-1], step))
    return found
