import asyncio


def test_a_phone_that_drops_out_in_mid_request_is_no_server_error(table, client):
    sent, before = [], table.state
    headers = [(b"authorization", f"Bearer {table.keys['gm']}".encode()), (b"host", b"testserver")]
    path = f"/api/tables/{table.live.id}/commands"
    scope = {"type": "http", "method": "POST", "scheme": "http", "path": path, "query_string": b"", "headers": headers}

    async def hang_up():
        return {"type": "http.disconnect"}

    async def keep(message):
        sent.append(message)

    asyncio.run(client.app(scope, hang_up, keep))
    assert (sent[0]["status"], table.state) == (422, before)
