"""The Planner with no target, which is its longest search for one stat, against `show`."""

import tempfile
from pathlib import Path
from statistics import median

from scripts.benchmark.measuring import ROUNDS, droidbay, in_fresh_process, measured, verdict

NAME, TIMES, TARGET = "Tavi Renn", 10, 8


def make_demos(usual, large):
    """The demo, and the same with ten times as many in the party. Gives the limits that the page starts with."""
    from droidbay.app.campaign import Campaign
    from droidbay.app.demo import play_demo
    from droidbay.app.importing import Import
    from droidbay.engine.records.base import Character
    from droidbay.formats.d6_text.writer import write_block

    play_demo(Campaign.create(Path(usual)))
    play_demo(campaign := Campaign.create(Path(large)))
    party = campaign.read().world.all(Character)
    extras = (one.but(name=f"Extra {number}") for number, one in enumerate(party * (TIMES - 1)))
    campaign.run(Import(text="\n".join(map(write_block, extras))))
    world = campaign.read().world
    return ["--credits", str(world.purse.credits), "--cp", str(world.named(NAME).cp)]


def compare_reach():
    print(f"`reach` for {NAME}'s droid repair against `show`, median of {ROUNDS} processes")
    with tempfile.TemporaryDirectory() as home:
        usual, large = Path(home, "usual.droidbay"), Path(home, "large.droidbay")
        at_hand = in_fresh_process(make_demos, usual, large, home=home)
        for what, file in (("the demo", usual), (f"{TIMES} times the party", large)):
            reach = droidbay(file, "reach", NAME, "droid repair")
            commands = droidbay(file, "show"), reach, [*reach, *at_hand]
            runs = [[measured(command, home)[0] for command in commands] for _ in range(ROUNDS + 1)][1:]
            show, *searches = map(median, zip(*runs, strict=True))
            for limits, seconds in zip(("no limits", "the credits and CP at hand"), searches, strict=True):
                aim = f"target: at most {TARGET}, {verdict(seconds <= TARGET * show)}"
                print(f"  {what}, {limits}: {seconds:.2f} s against {show:.2f} s, {seconds / show:.1f} times ({aim})")
