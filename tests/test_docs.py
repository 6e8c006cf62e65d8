"""The manual is true of the product. Its terminal examples run in `cli/test_manual.py`."""

import re
from pathlib import Path

import pytest

from droidbay.app.commands import KINDS
from droidbay.rules.classic.house_rules import ClassicRules, Whereabouts
from droidbay.rules.d6.house_rules import D6Rules
from droidbay.rules.d6.location import Location
from droidbay.web.wording import words
from scripts import reference

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
SOURCE = "\n".join(
    file.read_text("utf-8") for file in sorted((ROOT / "src").rglob("*")) if file.suffix in (".py", ".html", ".toml")
)
RULES = re.findall(r"^\| (.+) \| (.+) \| (.+) \|$", PAGES[ROOT / "docs/rules.md"], re.MULTILINE)[1:]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links(page):
    for address in re.findall(r"\]\(([^):]+)\)", PAGES[page]):
        path, _, anchor = address.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_every_page_and_screenshot_is_linked():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert {file for file in (ROOT / "docs").rglob("*.*") if file not in linked} == set()


def test_the_architecture_pages_examples_are_the_real_code():
    examples = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/architecture.md"], re.DOTALL)
    assert len(examples) == 3
    code = SOURCE + (ROOT / "tests/storage/test_upgrading.py").read_text("utf-8")
    assert [example for example in examples if example not in code] == []


def test_the_table_of_rules_names_real_commands_flags_and_settings():
    commands = reference.commands()
    settings = {name for model in (D6Rules, ClassicRules, Location, Whereabouts) for name in model.model_fields}
    named = [text for _, _, cell in RULES for text in re.findall("`(.+?)`", cell)]
    assert len(named) > 80
    for text in named:
        command = max((name for name in commands if f"{text} ".startswith(f"{name} ")), key=len)
        known = {*" ".join(reference.arguments(commands[command])).replace(",", " ").split(), *settings}
        assert set(text.removeprefix(command).split()) <= known, text


def test_the_table_of_rules_names_real_buttons_and_fields():
    models = (*KINDS.values(), D6Rules, ClassicRules, Location, Whereabouts)
    shown = " ".join([SOURCE, *(words(name) for model in models for name in model.model_fields)]).lower()
    places = {place for _, cell, _ in RULES for place in re.split(" › |[,;] (?:and |then )?", cell)}
    # A place that starts in lower case is described, not quoted.
    assert {place for place in places if place[0].isupper() and place.lower() not in shown} == set()
