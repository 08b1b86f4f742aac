"""Requests made up from the OpenAPI description, valid and not, never get a server error."""

from collections import defaultdict
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from starlette.testclient import TestClient

from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.evenings import EVENINGS
from tests.support.tables import HOST_KEY, bearer, unhurried

SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)


@schemathesis.serializer("application/toml", "application/zip", "image/*")
def as_bytes(_, body):
    return body if isinstance(body, bytes) else getattr(body, "data", str(body).encode(errors="replace"))


@pytest.mark.parametrize("game", EVENINGS)
def test_no_made_up_request_gets_a_server_error(tmp_path, game):
    table, statuses = EVENINGS[game](tmp_path), defaultdict(set)
    app = create_app(unhurried(table))
    description = schemathesis.openapi.from_dict(app.openapi())

    def try_out(operation, mode):
        key = HOST_KEY if "host key" in operation.definition.raw.get("description", "") else table.keys["gm"]

        @settings(SEEDED, max_examples=40 if operation.path.endswith(("commands", "preview")) else 5)
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            if "{table}" in operation.path:
                case.path_parameters["table"] = table.live.id
            if isinstance(case.body, dict) and "invite" in case.body and table.live.invite:
                case.body["invite"] = table.live.invite
            request = case.as_transport_kwargs(base_url="http://testserver")
            request["headers"] = {**request["headers"], **bearer(key)}
            request.pop("cookies", None)
            if isinstance(request.get("data"), bytes | str):
                request["content"] = request.pop("data")
            reply = client.request(**request)
            assert reply.status_code < 500, (request, reply.text)
            statuses[operation.label].add(reply.status_code)

        send()

    operations = [found.ok() for found in description.get_all_operations()]
    with TestClient(app) as client:
        for operation in operations:
            try_out(operation, GenerationMode.POSITIVE)
            with suppress(Unsatisfiable):  # A request that takes nothing can't be made wrong.
                try_out(operation, GenerationMode.NEGATIVE)
    assert set(statuses) == {operation.label for operation in operations}
    # Some get as far as the rules. Whether the rules take one is luck, which changes with any edit to the source.
    assert 422 in (commands := statuses["POST /api/tables/{table}/commands"])
    assert commands & {200, 409}
    assert [label for label, seen in statuses.items() if 401 in seen] == []


def test_bad_dice_that_only_a_forecast_meets_are_a_refusal_too(tmp_path):
    table = EVENINGS["vitality-is-bizaare"](tmp_path)
    line_up = {"id": "1", "type": "line_up", "foes": [{"kind": "adult", "weapon": "0d6"}]}
    with TestClient(create_app(Site(table.host)), headers=bearer(table.keys["gm"])) as client:
        reply = client.post(f"/api/tables/{table.live.id}/preview", json=line_up)
    assert (reply.status_code, reply.json()["code"]) == (422, "bad_dice")
