"""Work that should cost no more than its size: a long queue, and a large library."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from scripts.benchmark.measuring import ROUNDS, in_fresh_process, verdict
from scripts.benchmark.pages import served

JOBS, MODELS, TIMES, TARGET = 20, 400, 10, 12


def _report(what, usual, small, large):
    ratio = large / small
    figures = f"{usual * TIMES:,} take {large:.3g} s against {small:.3g} s for {usual:,}"
    print(f"  {what}: {figures}: {ratio:.1f} times (target: at most {TARGET}, {verdict(ratio <= TARGET)})")


def make_queue(path, jobs):
    """A line of memory wipes, which leave the droid's sheet the same size, so that only the queue grows."""
    from droidbay.app.campaign import Campaign
    from droidbay.app.commands import KINDS

    campaign = Campaign.create(Path(path))
    steps = [
        {"kind": "award", "credits": 1_000_000},
        {"kind": "add", "name": "Tavi", "stats": ["technical=4D", "droid programming=9D"]},
        {"kind": "buy", "stock": "R2", "name": "R2"},
    ]
    steps += [{"kind": "wipe", "droid": "R2", "by": ["Tavi"], "queue": True}] * int(jobs)
    for step in steps:
        campaign.run(KINDS[step["kind"]].model_validate(step))
    assert len(campaign.read().world.jobs) == int(jobs)


def wait_through(path):
    """Seconds for the wait alone, on a copy, since starting the program would hide how it grows."""
    import shutil

    from droidbay.app.campaign import Campaign
    from droidbay.app.commands import Options
    from droidbay.engine.shared_actions.calendar import Wait

    def timed(name):
        campaign = Campaign(shutil.copy(path, Path(path).with_name(name)))
        start = time.perf_counter()
        campaign.run(Wait(duration="1000d"), Options(seed=1))
        seconds = time.perf_counter() - start
        assert not campaign.read().world.jobs
        return seconds

    timed("warming.droidbay")
    return timed("timed.droidbay")


def compare_queue():
    with tempfile.TemporaryDirectory() as home:
        files = [Path(home, f"{jobs}.droidbay") for jobs in (JOBS, JOBS * TIMES)]
        for file in files:
            in_fresh_process(make_queue, file, file.stem, home=home)
        runs = [[in_fresh_process(wait_through, file, home=home) for file in files] for _ in range(ROUNDS)]
    print(f"Waiting through queued jobs, median of {ROUNDS} processes")
    _report("jobs", JOBS, *map(median, zip(*runs, strict=True)))


def make_library(path, models):
    """The demo, and so many copies of its party in the library."""
    from droidbay.app.campaign import Campaign
    from droidbay.app.demo import play_demo
    from droidbay.app.importing import Import
    from droidbay.app.library import Library
    from droidbay.engine.records.base import Character
    from droidbay.formats.d6_text.writer import write_block

    play_demo(campaign := Campaign.create(Path(path)))
    party = campaign.read().world.all(Character)
    for start in range(0, int(models), MODELS):
        batch = (party[number % len(party)].but(name=f"Model {number}") for number in range(start, start + MODELS))
        campaign.run(Import(text="\n".join(map(write_block, batch)), library=True))
    assert len(Library(campaign.read().ruleset).models()) == int(models)


def compare_library():
    with ExitStack() as stack:
        servers = []
        for models in (MODELS, MODELS * TIMES):
            file = Path(home := stack.enter_context(tempfile.TemporaryDirectory()), "demo.droidbay")
            in_fresh_process(make_library, file, str(models), home=home)
            servers.append(stack.enter_context(served(file, 0)))
        print(f"The Library page, median of {ROUNDS} requests")
        for what, page in (("all models", "/library"), ("a search", "/library?words=astrogation")):
            runs = [[timed(page) for timed in servers] for _ in range(ROUNDS + 1)][1:]
            _report(what, MODELS, *map(median, zip(*runs, strict=True)))
