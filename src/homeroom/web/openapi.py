"""The OpenAPI description. Commands and views depend on the table's game, so FastAPI can't find them in the routes."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from homeroom.games import GAMES
from homeroom.table.core.model import Model

_DESCRIPTION = """Send a seat key, or the host key where one is needed, as `Authorization: Bearer KEY`.

`WS /api/tables/{table}/live` sends the seat's whole view at once, and again after each change to it.

With `?changes=true` it sends the whole view once, and then for each change a JSON Patch (RFC 6902): a list of `add`,
`remove` and `replace` operations that turn the last view into the new one. A listener that falls behind gets one patch
for all that it missed. Nothing is sent for a change that the seat can't see."""


def describe(app: FastAPI) -> dict[str, Any]:
    description = get_openapi(title=app.title, version=app.version, description=_DESCRIPTION, routes=app.routes)
    commands = {command: None for game in GAMES.values() for command in game.commands}
    views = [view for game in GAMES.values() for view in game.view_types]
    models: list[tuple[type[Model], JsonSchemaMode]] = [(command, "validation") for command in commands]
    models += [(view, "serialization") for view in views]
    refs, found = models_json_schema(models, ref_template="#/components/schemas/{model}")
    schemas = description["components"]["schemas"]
    schemas.update(found["$defs"])
    for command in commands:
        schemas[refs[command, "validation"]["$ref"].rpartition("/")[2]]["required"].append("type")
    schemas["Command"] = {"anyOf": [refs[command, "validation"] for command in commands]}
    schemas["View"]["properties"]["play"] = {"anyOf": [refs[view, "serialization"] for view in views]}
    description["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    description["security"] = [{"key": []}]
    return description
