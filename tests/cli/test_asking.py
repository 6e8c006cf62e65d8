import pytest


def totals(ran):
    return [roll["total"] for entry in ran.json["entries"] for roll in entry["rolls"]]


def test_it_prompts_for_each_roll_and_one_undo_covers_them_all(workshop):
    ran = workshop("hardware r2 dex 2D --by Arnold --now --ask --json", stdin="1\n4 6 4\n6\n14\n")
    assert totals(ran) == [1, 19, 6, 14]
    assert "2D+5 against 13" in ran.err
    assert workshop("show r2 --json").json["attributes"]["dexterity"] == "2D"
    workshop("undo")
    assert workshop("show --json").json["credits"] == 20_000


def test_a_mistyped_roll_is_asked_for_again(workshop):
    ran = workshop("software r2 dodge 2D --by Arnold --now --ask --json", stdin="9\nfive\n5\n10\n")
    assert totals(ran) == [5, 10]
    assert "gives 1 to 6, not 9" in ran.err


def test_cp_can_be_added_after_seeing_a_short_roll(workshop):
    workshop("hardware r2 dex 2D --by Arnold --now --ask", stdin="1\n19\n6\n9\n3\n2\n")
    assert workshop("show r2 --json").json["attributes"]["dexterity"] == "2D"
    assert workshop("show arnold --json").json["cp"] == 3


def test_waiting_carries_on_to_the_end_of_its_time(workshop):
    workshop("software r2 dodge 2D --by Arnold --roll 2")
    workshop("wait 3d --ask", stdin="10\n")
    party = workshop("show --json").json
    assert (party["clock"], party["jobs"]) == (3 * 86_400, [])


def test_a_job_keeps_its_roll_waiting_when_the_input_ends(workshop):
    ran = workshop("software r2 dodge 2D --by Arnold --now --ask --json", stdin="2\n")
    assert (ran.code, ran.json["waiting"][0]["call"]["pool"]) == (0, "2D+2")
    workshop("wait --ask", stdin="10\n")
    assert workshop("show r2 --json").json["skills"]["dodge"] == "2D"


def test_a_skill_roll_asks_for_the_bug_check_then_offers_cp(workshop):
    workshop("set r2 'astrogation bugs=2'")
    ran = workshop("roll r2 astrogation --vs 13 --ask --json", stdin="3\n12\n4\n")
    assert totals(ran) == [3, 12, 16]
    assert workshop("show r2 --json").json["cp"] == 59


def test_settle_asks_for_the_roll_that_is_due_with_its_own_flags(workshop):
    workshop("set arnold force_points=1")
    workshop("software r2 dodge 2D --by Arnold --now --roll 2 --stop-for checks")
    ran = workshop("settle --ask --force-point --difficulty 20 --json", stdin="21\n")
    assert (totals(ran), "5D+1 against 20" in ran.err) == ([21], True)
    assert workshop("show r2 --json").json["skills"]["dodge"] == "2D"


@pytest.mark.parametrize("switch", ["--no-ask", "--seed 1", "--json", "--stop-for none"])
def test_the_real_dice_rule_gives_way_to_a_switch(workshop, terminal, switch):
    workshop("set-rules real_dice=on")
    ran = terminal(f"roll arnold dodge {switch}")
    assert (ran.code, ran.err) == (0, "")


def test_the_real_dice_rule_never_stops_a_script(workshop):
    workshop("set-rules real_dice=on")
    workshop("software r2 dodge 2D --by Arnold --now")
    assert workshop("show --json").json["jobs"] == []


def test_a_roll_left_waiting_is_not_asked_for_by_a_command_about_something_else(workshop, terminal):
    workshop("set-rules real_dice=on")
    terminal("software r2 dodge 2D --by Arnold")
    ran = terminal("award --cp 1")
    assert (ran.err, ran.next("waits for a roll")) == ("", "settle job-1")


def test_a_job_that_leaves_the_queue_asks_for_its_time(workshop, terminal):
    workshop("set-rules real_dice=on")
    workshop("hardware r2 dex 4D --specialist 10D --queue")
    workshop("award r2 --cp 100")
    assert "Time in hours, 1D" in terminal("award --credits 50000", 4).err
    assert workshop("show --json").json["jobs"][0]["due"] == 4 * 3600
