import pytest

from droidbay.refusals import Refusal

GOALS = ["dexterity=2D", "astrogation=6D"]
FITTED = [2, 20, 3, 20]
"""Hours and roll for the removal, days and roll for the new part."""


def start(bay, **more):
    return bay.do("start-plan", "R2", GOALS, best="time", **more)


def test_a_plan_queues_its_jobs_in_order_and_pays_as_each_starts(bay):
    start(bay)
    shown = bay.show()
    assert [(job["kind"], job["status"], job["plan"]) for job in shown["jobs"]] == [
        ("hardware", "running", "plan-1"),
        ("software", "queued", "plan-1"),
    ]
    assert (shown["credits"], shown["jobs"][1]["waiting_for"]) == (
        20_000 - 5400,
        "It follows R2's Dexterity 2D hardware.",
    )


def test_good_rolls_run_it_to_the_end(bay):
    done = start(bay, now=True, dice=[*FITTED, 1, 20])
    shown, droid = bay.show(), bay.show("R2")
    assert (done.entries[-1].kind, shown["jobs"], shown["plans"]) == ("plan-done", [], [])
    assert (droid["attributes"]["dexterity"], droid["skills"]["astrogation"]) == ("2D", "6D")
    assert (shown["credits"], droid["cp"], shown["clock"]) == (20_000 - 5400 - 2520, 60 - 15 - 9, 75 * 3600)


def test_a_failed_roll_stops_the_queue_and_offers_what_is_left_of_the_limits(bay, ask):
    done = start(bay, credits=9000, cp=40, days=15, now=True, dice=[2, 20, 3, 7])
    (stopped,) = done.stopped
    assert (bay.show()["jobs"], done.entries[-1].kind) == ([], "plan-stopped")
    assert {name: stopped.question[name] for name in ("credits", "cp", "days")} == {
        "credits": 3600,
        "cp": 40,
        "days": 11.91,
    }
    again = dict(stopped.question)
    (plan,) = ask(bay, *(f"{stat}={code}" for stat, code in again.pop("goals").items()), **again).plans
    assert (plan.credits, plan.shopping[0].label) == (2520, "Dexterity 2D hardware, from the spares")
    bay.do("start-plan", **stopped.question, now=True, dice=[3, 20, 1, 20])
    assert (bay.show("R2")["skills"]["astrogation"], bay.show()["plans"]) == ("6D", [])


def test_bugs_stop_a_plan_and_the_next_one_is_rid_of_them(bay, ask):
    done = bay.do("start-plan", "R2", ["dodge=2D"], best="credits", cp=3, now=True, dice=[1, 12, 11])
    assert (bay.show("R2")["skills"]["dodge"], done.stopped[0].question["no_bugs"]) == ("2D", True)
    assert ask(bay, "dodge=2D").plans[0].steps == []
    assert [step["kind"] for step in ask(bay, "dodge=2D", no_bugs=True, best="credits").plans[0].steps] == ["debug"]


@pytest.mark.parametrize("kind", ["cancel", "take-back"])
def test_losing_a_job_stops_the_plan(bay, kind):
    start(bay)
    bay.do(kind, "1")
    assert (bay.show()["jobs"], bool(bay.show()["plans"][0]["stopped"])) == ([], True)


def test_a_step_waits_for_its_credits(bay):
    bay.do("set-purse", 5400)
    start(bay, now=True, dice=FITTED)
    assert "2,520 credits" in bay.show()["jobs"][0]["waiting_for"]
    bay.do("award", credits=2520)
    assert bay.show()["jobs"][0]["status"] == "running"


def test_a_step_that_is_no_longer_needed_is_passed_over(bay):
    start(bay, dice=[2])
    bay.do("set", "R2", {"astrogation": "7D"})
    bay.do("wait", "9d", dice=FITTED[1:])
    assert ([entry.kind for entry in bay.log()][-2], bay.show()["credits"]) == ("plan-done", 20_000 - 5400)


def test_dropping_a_plan_leaves_the_job_under_way(bay):
    start(bay)
    bay.do("drop-plan", "R2")
    assert ([(job["kind"], job["plan"]) for job in bay.show()["jobs"]], bay.show()["plans"]) == (
        [("hardware", None)],
        [],
    )


def test_one_undo_takes_the_whole_start_back(bay):
    before = bay.records
    start(bay, now=True, dice=[2, 20, 3, 7])
    bay.do("undo")
    assert bay.records == before


def test_it_goes_with_its_character(bay):
    start(bay, now=True, dice=[2, 20, 3, 7])
    bay.do("dismiss", "R2")
    assert "plan-1" not in bay.records


@pytest.mark.parametrize(
    ("goals", "fields", "code"),
    [
        (GOALS, {"pick": "9"}, "stale_quote"),
        (GOALS, {"credits": 1}, "no_plan"),
        (["astrogation=5D"], {}, "no_gain"),
    ],
)
def test_refusals(bay, goals, fields, code):
    with pytest.raises(Refusal) as refused:
        bay.do("start-plan", "R2", goals, **fields)
    assert refused.value.code == code


def test_a_character_has_one_plan_at_a_time(bay):
    start(bay)
    assert [blocker.code for blocker in bay.quote("start-plan", "R2", ["dodge=2D"]).blockers] == ["plan_under_way"]


def test_a_plan_is_picked_by_its_id(bay, ask):
    last = ask(bay, *GOALS).plans[-1]
    bay.do("start-plan", "R2", GOALS, pick=last.id)
    assert [job["kind"] for job in bay.show()["jobs"]] == [step["kind"] for step in last.steps]


def test_a_step_that_has_grown_dearer_stops_the_plan_and_awards_leave_its_limits_alone(bay):
    start(bay, credits=9000, cp=40, dice=[2])
    bay.do("set-location", {"software_factor": "4"})
    bay.do("award", credits=5000, cp=9)
    (stopped,) = bay.do("wait", "9d", dice=FITTED[1:]).stopped
    assert (bay.show()["credits"], stopped.question["credits"], stopped.question["cp"]) == (19_600, 3600, 25)


def test_a_plan_takes_no_cp_on_credit(bay):
    bay.do("set-rules", {"cp_on_credit": "on"})
    bay.do("set", "R2", {"cp": "14"})
    start(bay)
    assert bay.show()["jobs"][0]["waiting_for"] == "It takes 15 CP and R2 has 14."


def test_a_stopped_plan_goes_once_its_goals_are_met_some_other_way(bay):
    start(bay, now=True, dice=[2, 20, 3, 7])
    bay.do("software", "R2", "astrogation", "6D", by=["Tavi"], now=True, dice=[1, 20])
    assert [bool(plan["stopped"]) for plan in bay.show()["plans"]] == [True]
    done = bay.do("hardware", "R2", "dexterity", "2D", by=["Tavi"], now=True, dice=[3, 20])
    assert (done.entries[-1].kind, bay.show()["plans"]) == ("plan-done", [])


def test_a_stopped_plan_stays_for_bugs_only_if_the_players_know_of_them(bay):
    bay.do("start-plan", "R2", ["dodge=2D"], best="credits", cp=3, now=True, dice=[1, 12, 11])
    assert len(bay.show()["plans"]) == 1
    bay.do("set-rules", {"secret_bugs": "on"})
    assert bay.show()["plans"] == []


def test_a_stopped_plan_for_an_organic_goes_when_the_gm_sets_the_code(bay):
    bay.do("award", "Tavi", cp=20)
    bay.do("start-plan", "Tavi", ["dodge=3D+1"], best="credits")
    assert len(bay.do("cancel", bay.show()["jobs"][0]["id"]).stopped) == 1
    bay.do("set", "Tavi", {"dodge": "4D"})
    assert bay.show()["plans"] == []
