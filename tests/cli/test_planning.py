import os
import subprocess
import sys
import time
from pathlib import Path

from droidbay.cli import terminal

QUESTION = "R2 astrogation=6D dexterity=2D --credits 9000 --cp 40 --days 15 --no-specialists"


def demo(droidbay):
    droidbay("new demo.droidbay --demo")
    for job in droidbay("show --json").json["jobs"]:
        droidbay(f"cancel {job['id']}")
    return droidbay


def test_its_steps_are_actions_and_its_last_line_starts_it(droidbay):
    demo(droidbay)
    (plan,) = droidbay(f"plan {QUESTION} --best time --json").json["plans"]
    assert (plan["credits"], plan["cp"], [step["kind"] for step in plan["steps"]]) == (
        7920,
        24,
        ["hardware", "software"],
    )
    line = " ".join(droidbay(f"plan {QUESTION} --best time").out.split()).partition("To start one: droidbay ")[2]
    offer = droidbay(f"{line} --dry-run --json").json
    assert (offer["credits"], offer["cp"], offer["blockers"]) == (7920, 24, [])


def test_a_stopped_plan_prints_the_question_to_ask_next(droidbay):
    demo(droidbay)
    fields = "R2 astrogation=6D --credits 9000 --best time --no-specialists --without Musel"
    out = " ".join(droidbay(f"start-plan {fields} --now --roll 1 --roll 1").out.split())
    again = out.partition("To plan again: droidbay ")[2].partition(" To try again")[0]
    assert "--credits 6480" in again
    assert droidbay(f"{again} --json").json["plans"][0]["credits"] == 2520


def test_nothing_fitting_is_an_answer_and_too_many_goals_a_refusal(droidbay):
    ran = demo(droidbay)("plan R2 astrogation=6D --cp 1 --json")
    assert (ran.code, ran.json["plans"], ran.json["reason"]) == (0, [], "No plan fits. You would need 8 more CP.")
    many = droidbay("plan R2 " + " ".join(f"skill{number}=2D" for number in range(41)) + " --json")
    assert (many.code, many.json["error"]["code"]) == (1, "too_many_goals")


def test_long_work_shows_what_it_is_doing(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "PATIENCE", 0.01)
    said = ""
    with terminal.Terminal().progress() as tell:
        tell("Looking for the surest")
        for _ in range(500):
            if said := said + capsys.readouterr().err:
                break
            time.sleep(0.01)
    assert said == "Looking for the surest…\n"


def test_a_plan_loads_only_the_ruleset_that_the_campaign_plays(workshop):
    script = "import sys; from droidbay.cli.app import run; run('plan r2 dodge=2D --json'.split()); print(*sys.modules)"
    path = {"PYTHONPATH": str(Path(terminal.__file__).parents[2])}
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | path).stdout
    assert ('"plans"' in out, "droidbay.rules.d6" in out, "droidbay.rules.classic" in out) == (True, True, False)
