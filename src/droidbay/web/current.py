"""The campaign that the server has open."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request

from droidbay.access.links import mark
from droidbay.app.campaign import Campaign
from droidbay.refusals import Code, Refusal


async def _open_campaign(request: Request) -> Campaign:
    campaign: Campaign | None = request.app.state.campaign
    if campaign is None:
        raise Refusal(Code.NO_CAMPAIGN, "No campaign is open.", "Make or open one on the Start page.")
    if request.method != "GET" and request.headers.get("x-campaign", mark(campaign.path)) != mark(campaign.path):
        raise Refusal(Code.OTHER_CAMPAIGN, "Another campaign was opened since this page was loaded.", "Reload it.")
    return replace(campaign, player=request.state.player, memory=request.app.state.memory[campaign.path])


Open = Annotated[Campaign, Depends(_open_campaign)]
