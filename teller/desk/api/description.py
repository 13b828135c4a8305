"""The OpenAPI document, and the same arranged for a page that people can read."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from teller.desk.api import asked, limits
from teller.desk.api.answers import Refusal
from teller.desk.api.bodies import JSON, MULTIPART

_Schema = dict[str, Any]
_SHAPES = "#/components/schemas/"
_BODIES = (asked.ClaimsToCheck, asked.DraftToCheck, asked.NewRuling, asked.NewEvidence, asked.Query)
_FILE = {"type": "string", "contentMediaType": "application/octet-stream"}
_ABOUT = (
    "Post a username and password to Airflow's /auth/token, and send the access_token that it gives as "
    "`Authorization: Bearer TOKEN`. Any role that may read the desk's pages may read findings and query the "
    "marts. The rest needs one that may trigger the desk_requests DAG."
)
STATUSES = {
    "400": "The body cannot be read",
    "401": "There is no token, or it has expired",
    "403": "The token is not valid, or the role may not do this",
    "404": "There is no such route or claim",
    "405": "The route takes another method",
    "408": "The body came too slowly",
    "413": "The body is too large",
    "415": "The body is of a type that the route does not take",
    "422": "Something that was sent cannot be used, or is over a limit",
    "429": "Teller is busy. Retry-After says how many seconds to wait",
    "500": "Teller failed in a way that it did not foresee",
    "503": "A model, the warehouse or the settings cannot be used",
}


def described(
    summary: str,
    body: type[BaseModel] | None,
    answer: object,
    *,
    files: bool = False,
    other: tuple[str, ...] = (),
) -> dict[str, Any]:
    """Arguments for a route that reads its own body. `other` are the answer's other media types."""
    kinds = (JSON, MULTIPART) if files else (JSON,)
    content = {kind: {"schema": {"$ref": f"{_SHAPES}{body.__name__}"}} for kind in kinds} if body else {}
    return {
        "summary": summary,
        "generate_unique_id_function": lambda route: route.name,
        "responses": {
            200: {"model": answer, "description": "Done", "content": {kind: {} for kind in other}},
            "default": {"model": Refusal, "description": "Not done"},
        },
        "openapi_extra": {"requestBody": {"required": True, "content": content}} if body else None,
    }


def document(routes: APIRouter, base: str) -> dict[str, Any]:
    tables = {"Limits": limits.stated(), "Errors": STATUSES}
    sections = [
        f"## {title}\n\n" + "\n".join(f"- {name}: {text}." for name, text in rows.items())
        for title, rows in tables.items()
    ]
    found = get_openapi(
        title="Teller",
        version=version("teller"),
        description="\n\n".join([_ABOUT, *sections]),
        routes=routes.routes,
        servers=[{"url": base or "/"}],
    )
    _, bodies = models_json_schema(
        [(each, "validation") for each in _BODIES], ref_template=_SHAPES + "{model}"
    )
    shapes = found["components"]["schemas"] = bodies["$defs"] | found["components"]["schemas"]
    for operation in (each for path in found["paths"].values() for each in path.values()):
        if form := operation.get("requestBody", {}).get("content", {}).get(MULTIPART):
            form["schema"] = _as_a_form(shapes[form["schema"]["$ref"].removeprefix(_SHAPES)])
    found["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return found | {"security": [{"token": []}]}


def _as_a_form(schema: Any) -> Any:
    """In multipart, a file is a part of its own."""
    if isinstance(schema, dict):
        is_file = schema.get("$ref") == f"{_SHAPES}{asked.File.__name__}"
        # A text and a file are then both strings, so a value is no longer of only one kind.
        return _FILE if is_file else {k.replace("oneOf", "anyOf"): _as_a_form(v) for k, v in schema.items()}
    return [_as_a_form(each) for each in schema] if isinstance(schema, list) else schema


def readable(found: dict[str, Any]) -> dict[str, Any]:
    """The values of api.html."""
    operations = []
    for path, methods in found["paths"].items():
        for method, each in methods.items():
            body = each.get("requestBody", {}).get("content", {})
            operations.append(
                {
                    "id": each["operationId"],
                    "route": f"{method.upper()} {found['servers'][0]['url'].rstrip('/')}{path}",
                    "summary": each["summary"],
                    "about": each["description"],
                    "query": [
                        _field(e["name"], e["schema"], e["required"]) for e in each.get("parameters", [])
                    ],
                    "kinds": list(body),
                    "body": body and _kind_of(body[JSON]["schema"]),
                    "answer": _kind_of(each["responses"]["200"]["content"][JSON]["schema"]),
                }
            )
    shapes = {
        name: {
            "about": shape.get("description", ""),
            "fields": [_field(k, v, k in shape.get("required", ())) for k, v in shape["properties"].items()],
        }
        for name, shape in sorted(found["components"]["schemas"].items())
    }
    stated = {"limits": limits.stated(), "statuses": STATUSES}
    return {"about": _ABOUT, "operations": operations, "shapes": shapes, **stated}


def _field(name: str, schema: _Schema, is_required: bool) -> dict[str, Any]:
    default = f" Default: {schema['default']}." if schema.get("default") not in (None, []) else ""
    about = schema.get("description", "") + default
    return {"name": name, "kind": _kind_of(schema), "is_required": is_required, "about": about}


def _kind_of(schema: _Schema) -> list[str]:
    """In words, of which a shape's name is one."""
    if "$ref" in schema:
        return [schema["$ref"].removeprefix(_SHAPES)]
    if "enum" in schema:
        return [", ".join(f'"{each}"' for each in schema["enum"])]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [word for each in choices for word in ("or", *_kind_of(each))][1:]
    if schema.get("type") == "array":
        return ["list of", *_kind_of(schema["items"])]
    return [schema.get("format") or schema.get("type", "anything")]
