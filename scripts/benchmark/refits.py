"""The campaign and the questions that the planner is measured on."""

from pathlib import Path

from droidbay.app.campaign import Campaign
from droidbay.app.commands import KINDS

PARTY = {
    "Tavi": "tec=4D dex=3D mec=3D+1 per=2D+1|droid programming=5D|droid repair=6D|astrogation=4D|security=4D+2",
    "Orsk": "dex=3D+1 mec=4D per=3D+1|command=5D|blaster=5D|dodge=5D+1|astrogation=6D+1|space transports=6D",
    "Musel": "dex=3D mec=4D per=3D str=3D tec=3D|droid programming=3D+2|sensors=5D|search=5D+2|planetary systems=4D",
    "Issa": "kno=4D per=3D tec=3D+2|scholar: droid repair=6D|scholar: droid programming=5D|cultures=5D|first aid=4D+1",
    "Brakka": "str=5D dex=2D+2 tec=3D+1|droid repair=5D+1|lifting=6D|brawling=6D|starfighter repair=5D+2",
}
GOALS = [
    *("dexterity=2D", "dodge=4D", "blaster=3D+1", "astrogation=6D+2", "sensors=4D", "search=4D+1"),
    *(
        "languages=4D",
        "planetary systems=3D+2",
        "security=4D",
        "starfighter repair=6D+1",
        "lifting=3D",
        "perception=2D",
    ),
    *("strength=2D", "running=3D", "grenade=3D+2", "space transports=5D", "communications=4D+1", "hide=3D+1"),
    *("cultures=4D", "value=3D", "first aid=4D", "demolitions=4D+2", "brawling=3D+2", "knowledge=2D"),
]
LIMITS = {12: {"credits": 16_000, "cp": 150, "days": 120}, 24: {"credits": 32_000, "cp": 290, "days": 240}}
"""For the first 12 goals and for all 24. The benchmark checks that each binds."""


def make(path):
    """An R2, and six others to work on it."""
    campaign = Campaign.create(Path(path))
    steps = [{"kind": "award", "credits": 50_000}]
    for name, sheet in PARTY.items():
        attributes, *skills = sheet.split("|")
        steps.append({"kind": "add", "name": name, "stats": [*attributes.split(), *skills]})
    steps += [{"kind": "buy", "stock": stock, "name": stock} for stock in ("R2", "3PO")]
    steps += [
        {"kind": "buy-materials", "character": "Issa", "subject": f"droid {s}"} for s in ("repair", "programming")
    ]
    for step in steps:
        campaign.run(KINDS[step["kind"]].model_validate(step))


def question(goals, **limits):
    flags = [word for name, limit in (LIMITS[goals] | limits).items() if limit for word in (f"--{name}", str(limit))]
    return ["plan", "R2", *GOALS[:goals], *flags]
