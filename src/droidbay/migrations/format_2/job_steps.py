"""The names of the rolls that each task of format 1 made. Today's tasks are not asked, since they may have changed."""

import re
from collections.abc import Iterator

from droidbay.migrations.base import Data

_CLASSIC_ROLLS = {
    "transfer": ("time", "check", "intelligence", "intelligence-lost"),
    "mend": ("time", "check", "hit-points"),
    "edit": ("time", "check", "rescue"),
    "reprogram": ("check", "time"),
    "wipe": ("check", "time"),
}
_OTHER_CLASSIC_ROLLS = ("time", "check", "second-check")


def named_answers(job: Data) -> tuple[dict[str, Data | None], str | None]:
    """Return a job's `progress` by the name of each step, and the name of the step that it is waiting on."""
    if not job["tasks"]:
        return {}, None
    # A task ends where it leaves out a later roll, so only a failed bug check makes a stored job skip one.
    names = list(_roll_names(job["tasks"][0]))
    answers: dict[str, Data | None] = {}
    for roll in job["progress"]:
        name = "wait" if roll is None else names.pop(0)
        answers[name] = roll
        if name.endswith(".bug") and roll["total"] < roll["target"]:
            names.pop(0)
    if job["due"] is not None or job["left"] is not None:
        return answers, "wait"
    return answers, names[0] if job["call"] else None


def _roll_names(task: Data) -> Iterator[str]:
    if "checks" in task:
        names = _CLASSIC_ROLLS.get(task["kind"], _OTHER_CLASSIC_ROLLS)
        yield from (name for name in names if name != "time" or _is_rolled(task["time"]))
        return
    if task.get("team"):
        yield from _check_names(task["team"]["command"], "team")
    if "span" in task and _is_rolled(task["span"]):
        yield "time"
    if task.get("check"):
        yield from _check_names(task["check"], "check")
    if task["kind"] == "attribute-training":
        yield from ("maximum", "check")


def _is_rolled(span: Data) -> bool:
    return bool(re.match("[1-9][0-9]*[dD]", span["pool"]))


def _check_names(check: Data, step: str) -> Iterator[str]:
    if check.get("team"):
        yield from _check_names(check["team"]["command"], f"{step}.team")
    if check.get("advice"):
        yield from _check_names(check["advice"]["scholar"], f"{step}.advice")
    if check.get("against"):
        yield f"{step}.gm"
    if check.get("bug") and check.get("roller"):
        yield f"{step}.bug"
    yield step
