"""Checking a campaign file, and saying what to do about it."""

from pathlib import Path

from pydantic import Field

from droidbay.base import Model
from droidbay.storage.backups import newest_good
from droidbay.storage.faults import faults_of


class Report(Model):
    file: str
    ok: bool
    faults: list[str] = Field(description="The first 20.")
    backup: str | None = Field(None, description="After a fault, the name of the newest backup that has none.")
    advice: str = ""


def check(path: Path) -> Report:
    """Changes nothing. A file that is locked or newer is refused, since it can't be judged."""
    report = Report(file=str(path), ok=False, faults=faults_of(path))
    if not report.faults:
        return report.but(ok=True)
    if good := newest_good(path):
        advice = f"The newest good backup is of {good.words}. Go back to it with `droidbay restore {good.name}`."
        return report.but(backup=good.name, advice=advice)
    return report.but(advice="There is no good backup. Check the path, or import an export into a new campaign.")
