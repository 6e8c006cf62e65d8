import json
import runpy
from pathlib import Path

import pytest

from tests.formats.blocks import block

SCRIPT = Path(__file__).parents[2] / "scripts" / "check_samples.py"


@pytest.mark.parametrize(
    ("dodge", "folder", "status", "says"),
    [
        ("3D", ".", 0, "1 of 1 samples match"),
        ("4D", ".", 1, "dodge: expected 4D, read 3D"),
        ("3D", "elsewhere", 2, "no samples"),
    ],
)
def test_only_a_full_match_passes(tmp_path, monkeypatch, capsys, dodge, folder, status, says):
    attributes = dict.fromkeys(["dexterity", "knowledge", "mechanical", "perception", "strength", "technical"], "2D")
    expected = {"kind": "organic", "attributes": attributes, "skills": {"dodge": dodge}, "cost": None}
    (tmp_path / "pell.txt").write_text(block(dexterity="Dodge 3D"))
    (tmp_path / "pell.expected.json").write_text(json.dumps(expected))
    monkeypatch.setattr("sys.argv", [SCRIPT.name, str(tmp_path / folder)])
    with pytest.raises(SystemExit) as ended:
        runpy.run_path(str(SCRIPT), run_name="__main__")
    assert ended.value.code == status
    assert says in "".join(capsys.readouterr())
