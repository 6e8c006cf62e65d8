"""All that a file stores, as one fact to a line. Running this writes the current format's snapshot if it is missing.

Class names and descriptions are left out, so only a change to the stored data changes a line.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from droidbay.base import Model
from droidbay.engine.ruleset import SHARED_RECORDS
from droidbay.formats.documents import CharacterDocument
from droidbay.migrations import FORMAT
from droidbay.rules import all_rulesets
from droidbay.storage.archive import CampaignDocument
from droidbay.storage.database import SCHEMA

SNAPSHOT = Path(__file__).parent.parent / "tests" / "samples" / f"schema-{FORMAT}.txt"
Schema = dict[str, Any]
_LEFT_OUT = ("title", "description", "examples", "discriminator", "$defs", "required", "additionalProperties")
_INNER = {"items": "[]", "additionalProperties": "{}", "propertyNames": "{key}"}


def _shape(schema: Schema, definitions: Schema, within: tuple[str, ...] = ()) -> Schema:
    """Reduce a JSON schema to the facts about a value, under "", and the shape of each part, under its path."""
    rest = dict(schema)
    shape: Schema = {"": []}
    if name := rest.pop("$ref", "").rpartition("/")[2]:
        if name in within:
            shape[""] = [f"like the object {len(within) - within.index(name)} up"]
        else:
            shape = _shape(definitions[name], definitions, (*within, name))
    for option in (*rest.pop("anyOf", ()), *rest.pop("oneOf", ())):
        inner = _shape(option, definitions, within)
        if len(inner) == 1:
            shape[""] += inner[""]
        else:
            fields = definitions.get(option.get("$ref", "").rpartition("/")[2], {}).get("properties", {})
            shape[f"({fields.get('kind', {}).get('const', option.get('type', 'object'))})"] = inner
    parts = {f".{field}": each for field, each in rest.pop("properties", {}).items()}
    parts |= {f"[{place}]": each for place, each in enumerate(rest.pop("prefixItems", ()))}
    parts |= {mark: rest.pop(key) for key, mark in _INNER.items() if isinstance(rest.get(key), dict)}
    shape |= {path: _shape(part, definitions, within) for path, part in parts.items()}
    kind = rest.pop("type", None)
    shape[""] += [kind] if kind and not parts else []
    shape[""] += [f"{key}={json.dumps(rest[key], sort_keys=True)}" for key in sorted(rest) if key not in _LEFT_OUT]
    return shape


def _lines(path: str, shape: Schema, seen: dict[str, str]) -> Iterator[str]:
    """An object is spelled out only where it is first met."""
    parts = {step: part for step, part in sorted(shape.items()) if step}
    first = seen.setdefault(json.dumps(parts, sort_keys=True), path) if len(parts) > 1 else path
    if about := shape[""] + ([f"like {first}"] if first != path else []):
        yield f"{path} {' '.join(about)}"
    elif not parts:
        yield f"{path} any"
    for step, part in parts.items() if first == path else ():
        yield from _lines(path + step, part, seen)


def _stored_types() -> Iterator[tuple[str, type[Model]]]:
    """Yield each under a name for the snapshot. A campaign's export holds the journal's entries."""
    yield from (("export:campaign", CampaignDocument), ("export:character", CharacterDocument))
    for ruleset in sorted(all_rulesets(), key=lambda each: each.name):
        for record in sorted((*SHARED_RECORDS, ruleset.job, *ruleset.records), key=lambda each: each.tag):
            yield f"{ruleset.name}:{record.tag}", record


def facts() -> list[str]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(SCHEMA)
        lines = [f"sql {' '.join(sql.split())}" for (sql,) in db.execute("SELECT sql FROM sqlite_master") if sql]
    seen: dict[str, str] = {}
    for name, model in _stored_types():
        schema = model.model_json_schema()
        lines += _lines(name, _shape(schema, schema.get("$defs", {})), seen)
    return lines


if __name__ == "__main__":
    if SNAPSHOT.exists():
        raise SystemExit(f"{SNAPSHOT.name} is there already, and a released format never changes.")
    SNAPSHOT.write_text("\n".join(facts()) + "\n", encoding="utf-8")
