"""Plans among whatever else a table does."""

from contextlib import suppress
from random import Random

import pytest

from droidbay.refusals import Refusal

GOALS = ("dexterity=2D", "astrogation=5D+2", "dodge=2D", "search=2D+1", "strength=1D+2", "sensors=3D")


def some_command(random, bay):
    job = random.choice([job["id"] for job in bay.show()["jobs"]] or ["1"])
    name, best = random.choice(["R2", "R2", "Tavi"]), random.choice(["time", "credits", None])
    return random.choice(
        [
            *[(("start-plan", name, random.sample(GOALS, 3)), {"best": best, "now": random.random() < 0.3})] * 3,
            *[(("wait",), {"stop_for": random.choice(["none", "none", "checks"])})] * 3,
            (("settle",), {}),
            (("drop-plan", name), {}),
            *(((kind, job), {}) for kind in ("cancel", "take-back", "pause")),
            (("resume",), {}),
            (("award",), {"credits": 4000, "cp": 10}),
            (("research", "R2", "dodge", "2D"), {"queue": True}),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_line_holds_and_every_command_can_be_undone(bay, seed):
    random, started = Random(seed), 0
    bay.do("set", "Tavi", {"technical": "2D", "droid repair": "3D", "droid programming": "2D+1"})
    for turn in range(30):
        before, (words, fields) = bay.records, some_command(random, bay)
        with suppress(Refusal):
            bay.do(*words, seed=turn, **fields)
            started += words[0] == "start-plan"
            after = bay.records
            bay.do("undo")
            assert bay.records == before
            bay.do("redo")
            assert bay.records == after
        shown = bay.show()
        assert min(shown["credits"], *(one["cp"] for one in shown["characters"])) >= 0
        assert {job["plan"] for job in shown["jobs"]} <= {None, *(plan["id"] for plan in shown["plans"])}
        for plan in shown["plans"]:
            line = [job["status"] for job in shown["jobs"] if job["plan"] == plan["id"]]
            assert set(line[1:]) <= {"queued"}
            assert "queued" not in line if plan["stopped"] else line
    assert started
