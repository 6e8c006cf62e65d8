"""The demo campaigns: a crew, a little history and jobs under way, all made by real actions."""

from typing import Any

from droidbay.app.campaign import Campaign
from droidbay.app.commands import KINDS, Options


def _crew(name: str, model: str, attributes: str, skills: dict[str, str]) -> dict[str, Any]:
    codes = dict(zip(("dex", "kno", "mec", "per", "str", "tec"), attributes.split(), strict=True))
    return {"kind": "add", "name": name, "model": model, "stats": codes | skills, "force_points": 1}


_D6: list[dict[str, Any]] = [
    _crew(
        "Tavi Renn",
        "Human mechanic",
        "3D 3D 3D+1 2D+1 2D+1 4D",
        {"dodge": "4D", "astrogation": "4D", "droid programming": "5D", "droid repair": "6D", "security": "4D+2"},
    ),
    _crew(
        "Captain Orsk",
        "Duros smuggler",
        "3D+1 2D+2 4D 3D+1 2D+1 2D+1",
        {"blaster": "5D", "dodge": "5D+1", "astrogation": "6D+1", "space transports": "6D", "command": "5D"},
    ),
    _crew(
        "Musel",
        "Sullustan scout",
        "3D 2D 4D 3D 3D 3D",
        {"planetary systems": "4D", "sensors": "5D", "search": "5D+2", "droid programming": "3D+2"},
    ),
    {"kind": "award", "credits": 38_000},
    {"kind": "buy", "stock": "R2", "name": "R2-K7"},
    {"kind": "buy", "stock": "3PO", "name": "TC-9"},
    {"kind": "buy", "stock": "K4", "name": "Bulwark"},
    {"kind": "set", "character": "R2-K7", "values": {"gear": "Arc welder\nHoloprojector\nScomp link", "move": "5"}},
    _crew(
        "Issa Venn",
        "Mon Calamari student",
        "2D+1 4D 2D+1 3D 2D+2 3D+2",
        {"scholar: droid repair": "6D", "cultures": "5D", "first aid": "4D+1"},
    ),
    {"kind": "buy-materials", "character": "Issa", "subject": "droid repair"},
    {"kind": "log-practice", "character": "Issa", "skill": "droid repair", "hours": 7, "difficulty": "moderate"},
    {"kind": "assign", "character": "R2-K7", "player": "Tavi Renn"},
    {"kind": "note", "text": "The Marigold lands at Port Ennet for a month's refit."},
    {"kind": "award", "cp": 15},
    {"kind": "award", "character": "R2-K7", "cp": 40},
    {"kind": "award", "character": "TC-9", "cp": 5},
    {"kind": "award", "character": "Bulwark", "cp": 20},
    {
        "kind": "develop",
        "droid": "R2-K7",
        "skill": "dodge",
        "code": "3D",
        "by": ["Musel"],
        "dice": ["1 1", "4 6 6 4", "4 5 3"],
    },
    {"kind": "software", "droid": "TC-9", "skill": "bargain", "code": "4D", "by": ["Tavi"], "dice": ["3", "2 5 3 4 4"]},
    {"kind": "hardware", "droid": "Bulwark", "attribute": "perception", "code": "2D", "by": ["Tavi"], "begun": ["4"]},
    {"kind": "develop", "droid": "TC-9", "skill": "search", "code": "2D+1", "by": ["Musel"], "begun": ["2"]},
    {
        "kind": "study",
        "character": "Issa",
        "subject": "droid programming",
        "code": "5D",
        "university": True,
        "hours_a_day": 6,
    },
    {"kind": "wait", "duration": "1d", "begun": ["3 4 2 6 5 4", "3"]},
]


_CLASSIC: list[dict[str, Any]] = [
    {"kind": "award", "credits": 30_000},
    {
        "kind": "classic.add",
        "name": "Dessa Marr",
        "model": "Human mechanic",
        "scores": "10,13,16,12,9,11",
        "skill": {"repair": 6, "computer": 3},
        "hit_points": 11,
    },
    *(
        {"kind": "classic.equip", "character": "Dessa", "gear": gear}
        for gear in ("fine parts kit", "caller", "blaster pistol")
    ),
    {
        "kind": "classic.build",
        "name": "Vigil",
        "degree": 4,
        "scores": "16,13,13,12,9",
        "skill": {"search": 2, "repair": 2},
        "list_price": 6000,
        "part": ["heuristic processor", "vocabulator", "reactor", "medium shield", "weapon mount: blaster rifle"],
        "dice": ["3", "6 7"],
    },
    {
        "kind": "classic.buy",
        "model": "Pathfinder",
        "name": "P2-Bell",
        "hero": "owned",
        "owner": "Dessa Marr",
        "dice": ["7"],
    },
    {"kind": "classic.buy", "model": "B1", "name": "Roger", "dice": ["4"]},
    {"kind": "classic.fit", "droid": "Roger", "part": "restraining bolt", "by": "Dessa", "dice": ["9"]},
    {"kind": "note", "text": "The salvage tug Perennial limps home from a raid on a droid foundry."},
    {"kind": "classic.damage", "character": "Vigil", "amount": "26"},
    {"kind": "classic.damage", "character": "P2-Bell", "amount": "5"},
    {"kind": "award", "xp": 2100},
    {"kind": "classic.level-up", "droid": "Vigil", "calling": "soldier", "skill": {"repair": 1}, "dice": ["5"]},
    {"kind": "classic.backup", "droid": "Vigil"},
    {"kind": "classic.cycle", "droid": "P2-Bell"},
    {"kind": "classic.fit", "droid": "Roger", "part": "tracked", "by": "Dessa"},
    {"kind": "wait", "duration": "2h"},
]


def play_demo(campaign: Campaign) -> None:
    for step in _CLASSIC if campaign.read().ruleset.name == "classic" else _D6:
        fields = {field: value for field, value in step.items() if field not in ("dice", "begun")}
        options = Options(now="dice" in step, seed=1, roll=step.get("dice") or step.get("begun", ()))
        campaign.run(KINDS[step["kind"]].model_validate(fields), options)
