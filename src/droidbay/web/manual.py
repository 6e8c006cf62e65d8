"""The API's documentation page, drawn from its OpenAPI schema with no script from elsewhere."""

from typing import Any

from fastapi import APIRouter, Request, Response

from droidbay.web.rendering import render

router = APIRouter()
Schema = dict[str, Any]


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(_type, options))
    if "enum" in schema or "const" in schema:
        return " | ".join(f'"{value}"' for value in schema.get("enum") or [schema["const"]])
    if schema.get("type") == "array":
        return f"[{_type(schema['items'])}]"
    inner = schema.get("additionalProperties")
    return f"{{name: {_type(inner)}}}" if isinstance(inner, dict) else str(schema.get("type", "any"))


@router.get("/api/docs")
def api_docs(request: Request) -> Response:
    schema = request.app.openapi()
    groups: dict[str, list[tuple[str, str, Schema]]] = {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            groups.setdefault(operation["tags"][0], []).append((method.upper(), path, operation))
    is_gm, objects = request.state.player is None, schema["components"]["schemas"]
    return render("api.html", is_gm=is_gm, about=schema["info"], groups=groups, objects=objects, type_of=_type)
