import re
from pathlib import Path

from droidbay import web
from droidbay.rules import RULESETS
from droidbay.web.rulesets import RULESET_PAGES
from droidbay.web.viewer import templates_for

FOLDER = Path(web.__file__).parent / "templates"
TEXTS = {path.relative_to(FOLDER): path.read_text("utf-8") for path in FOLDER.rglob("*.html")}
SHARED = {path: text for path, text in TEXTS.items() if path.parts[0] not in RULESETS}


def test_no_line_is_past_160_characters():
    assert [(path, line) for path, text in TEXTS.items() for line in text.splitlines() if len(line) > 160] == []


def test_no_shared_template_names_a_ruleset():
    naming = {str(path) for path, text in SHARED.items() if re.search(rf"\b({'|'.join(RULESETS)})\b", text)}
    assert naming == {"frame.html"}, "which lists the style sheets and scripts"


def test_each_ruleset_has_every_macro_that_shared_templates_use():
    text = "".join(SHARED.values())
    used = {*re.findall(r"\bruleset\.(\w+)", text), *re.findall(r'"ruleset/macros.html" import (\w+)', text)}
    assert {"states", "skill_inputs"} <= used
    for name in RULESETS:
        macros = templates_for(RULESET_PAGES[name], True).get_template("ruleset/macros.html").module
        assert used - vars(macros).keys() == set(), name
