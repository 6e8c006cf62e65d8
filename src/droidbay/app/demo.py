"""Filling a campaign with its ruleset's demo, by real actions."""

from droidbay.app.campaign import Campaign
from droidbay.app.commands import KINDS, Options


def play_demo(campaign: Campaign) -> None:
    for step in campaign.read().ruleset.demo:
        fields = {field: value for field, value in step.items() if field not in ("dice", "begun")}
        options = Options(now="dice" in step, seed=1, roll=step.get("dice") or step.get("begun", ()))
        campaign.run(KINDS[step["kind"]].model_validate(fields), options)
