"""A world's lookups stay right however its records change."""

from copy import deepcopy
from random import Random

from droidbay.engine.records.base import Character, Clock
from droidbay.engine.records.jobs import Job
from droidbay.engine.records.world import World


def test_lookups_agree_with_a_plain_scan_after_every_kind_of_change():
    random, worlds = Random(1), [World.of([Clock(now=0)])]
    for _ in range(600):
        world, id = random.choice(worlds), f"job-{random.randint(1, 15)}"
        job = Job(id=id, title="Work", action={}, status=random.choice(["queued", "running", "paused"]))
        match random.randrange(12):
            case 0:
                world.records |= {id: job}
            case 1:
                world.records.setdefault(id, job)
            case 2 | 3:
                world.records.pop(id, None)
            case 4 if id in world.records:
                del world.records[id]
            case 5:
                worlds = [world, random.choice([World.copy, deepcopy])(world)]
            case _:
                world.records[id] = job
        for each in worlds:
            jobs = [each.records[key] for number in range(1, 16) if (key := f"job-{number}") in each.records]
            assert each.jobs == jobs
            assert each.started_jobs == [job for job in jobs if job.status != "queued"]
            assert each.running_jobs == [job for job in jobs if job.status == "running"]
            assert each.all(Character) == []
