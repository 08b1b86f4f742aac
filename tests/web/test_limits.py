"""At a limit a request goes through, and past it the refusal names the limit."""

import io
import json
import zipfile
from itertools import count

import pytest
from PIL import Image

from tests.support.evenings import photo
from tests.support.tables import HOST_KEY, bearer

KB, MB = 1024, 1024 * 1024
ids = count()


@pytest.fixture
def post(table, client):
    def post(path, key=table.keys["gm"], **options):
        return client.post(f"/api/tables/{table.live.id}/{path}", headers=bearer(key), **options)

    return post


@pytest.fixture
def clock(client):
    """The seconds that the rate limits see. They stand still until a test moves them."""
    now, site = [0.0], client.app.state.site
    site.commands.clock = site.guesses.clock = lambda: now[0]
    return now


def command(type, **fields):
    return {"id": f"limit {next(ids)}", "type": type, **fields}


def check(at_limit, past_it, named):
    assert at_limit.status_code == 200, at_limit.text
    assert past_it.is_client_error
    assert named in past_it.json()["message"]


@pytest.mark.parametrize(
    ("make", "most", "named"),
    [
        (lambda size: command("add_seat", name="é" * size), 80, "at most 80 characters"),
        (lambda size: command("add_npc", name="🧛" * size), 80, "at most 80 characters"),
        (lambda size: command("say", text="🧛" * size), 20_000, "at most 20,000 characters"),
        (lambda size: command("write_note", text="x" * size), 20_000, "at most 20,000 characters"),
        (lambda size: command("roll", dice=f"{size - 1}d6 + d4"), 1_000, "1,000 dice"),
    ],
    ids=["seat", "character", "talk", "card", "free roll"],
)
def test_names_texts_and_free_rolls(post, make, most, named):
    check(post("commands", json=make(most)), post("commands", json=make(most + 1)), named)


def test_a_tables_name_has_80_characters(client):
    new = ({"game": "sweet-valley-hell", "name": "x" * size} for size in (80, 81))
    check(*(client.post("/api/tables", headers=bearer(HOST_KEY), json=one) for one in new), "at most 80 characters")


def test_a_pool_has_100_dice(table, post):
    obstacle = {"character": table.teen(), "skill": "fight"}
    past, at = (post("commands", json=command("face_obstacle", pool=f"{n}d6", **obstacle)) for n in (101, 100))
    check(at, past, "at most 100 dice")


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["with its length", "in chunks"])
def test_a_command_has_256_kb(post, sent):
    bodies = (json.dumps(command("say", text="Hi")).encode().ljust(size) for size in (256 * KB, 256 * KB + 1))
    check(*(post("commands", content=sent(body)) for body in bodies), "at most 256 KB")


@pytest.mark.parametrize("path", ["/api/tables/{}/seats", "/t/{}/join", "/t/{}/commands", "/t/{}/preview"])
def test_the_other_ways_in_take_no_more_than_a_command(table, client, path):
    headers = bearer(table.keys["gm"]) | {"Origin": "http://testserver"}
    reply = client.post(path.format(table.live.id), headers=headers, data={"id": "x" * 256 * KB})
    assert (reply.status_code, reply.json()["message"]) == (413, "A command can be at most 256 KB.")


def test_a_character_file_has_1_mb(table, post):
    ana, tiffany = table.keys[table.join("Ana")], b'game = "sweet-valley-hell"\nfight = "d6"\nsosh = "d6"\nname = "T"\n'
    files = (tiffany.ljust(size, b"#") for size in (MB, MB + 1))
    check(*(post("files", ana, params=command("load_character"), content=file) for file in files), "at most 1 MB")


def test_a_pack_has_16_mb_and_a_players_is_refused_unread(table, post):
    at, past = (b'game = "sweet-valley-hell"\n#'.ljust(size, b"#") for size in (16 * MB, 16 * MB + 1))
    check(*(post("files", params=command("load_pack"), content=file) for file in (at, past)), "at most 16 MB")
    assert post("files", table.keys[table.join("Ana")], params=command("load_pack"), content=past).status_code == 403


def test_an_image_has_15_mb(post):
    images = (photo(40, 30).ljust(size, b"\0") for size in (15 * MB, 15 * MB + 1))
    check(*(post(f"images?id=i{next(ids)}", content=image) for image in images), "at most 15 MB")


def test_an_image_has_60_megapixels(post):
    def grey(width):
        Image.new("L", (width, 6000)).save(saved := io.BytesIO(), "JPEG")
        return saved.getvalue()

    check(*(post(f"images?id=i{width}", content=grey(width)) for width in (10_000, 10_001)), "60 megapixels")


def test_an_import_has_500_mb_unpacked_however_small_its_file_is(table, client):
    def unpacking_to(size):
        table.host.export_to(table.live.id, file := io.BytesIO())
        with zipfile.ZipFile(file, "a") as export:
            export.writestr("padding", b"")
            export.getinfo("padding").file_size = size - sum(member.file_size for member in export.infolist())
        return client.post("/api/tables/import", headers=bearer(HOST_KEY), content=file.getvalue())

    check(unpacking_to(500 * MB), unpacking_to(500 * MB + 1), "at most 500 MB unpacked")


def test_an_import_that_is_too_large_is_refused_before_it_is_read(client):
    reply = client.post("/api/tables/import", headers=bearer(HOST_KEY) | {"Content-Length": str(500 * MB + 1)})
    assert (reply.status_code, reply.json()["message"]) == (413, "An import can be at most 500 MB.")


def test_a_table_has_30_seats_counting_the_gms(table, post):
    for number in range(28):
        table.join(f"Player {number}")
    check(*(post("seats", json={"invite": table.live.invite, "name": name}) for name in "AB"), "at most 30 seats")
    assert "at most 30 seats" in post("commands", json=command("add_seat", name="C")).json()["message"]


def test_a_seat_sends_50_commands_a_second_and_holds_up_nobody_else(table, post, clock):
    def say(key):
        return post("commands", key, json=command("say", text="Hi"))

    ana = table.keys[table.join("Ana")]
    *_, fiftieth, next_one = (say(ana) for _ in range(51))
    check(fiftieth, next_one, "at most 50 commands a second")
    assert (next_one.status_code, say(table.keys["gm"]).status_code) == (429, 200)
    clock[0] += 1
    assert say(ana).status_code == 200


GUESSES = {
    "invite": lambda client, table, guess: client.post(f"/api/tables/{table}/claimable", json={"invite": guess}),
    "seat": lambda client, table, guess: client.post(f"/api/tables/{table}/seats", json={"invite": guess, "name": "A"}),
    "invite link": lambda client, table, guess: client.get(f"/join/{table}/{guess}"),
    "invite cookie": lambda client, table, guess: client.post(
        f"/t/{table}/join",
        data={"id": "1", "name": "A"},
        headers={"Origin": "http://testserver", "Cookie": f"invite-{table}={guess}"},
    ),
    "screen link": lambda client, table, guess: client.get(f"/screen/{table}/{guess}"),
    "lobby": lambda client, table, guess: client.get(f"/lobby/{guess}"),
    "host link": lambda client, table, guess: client.get(f"/host/{guess}"),
    "host key": lambda client, table, guess: client.get("/api/tables", headers=bearer(guess)),
    "host cookie": lambda client, table, guess: client.get("/", headers={"Cookie": f"host={guess}"}),
}


@pytest.mark.parametrize("guess", GUESSES.values(), ids=GUESSES)
def test_after_20_wrong_guesses_even_the_right_invite_waits_a_minute_while_play_goes_on(
    table, client, post, clock, guess
):
    def right():
        return post("claimable", json={"invite": table.live.invite})

    for number in range(19):
        guess(client, table.live.id, f"wrong{number}")
    before = right()
    guess(client, table.live.id, "wrong")
    check(before, right(), "Wait a minute")
    assert post("commands", json=command("say", text="Hi")).status_code == 200
    clock[0] += 60
    assert right().status_code == 200


def test_the_front_page_does_not_tell_a_guesser_that_a_host_key_is_right(client, clock):
    def shows_tables():
        return "Thursday" in client.get("/", headers={"Cookie": f"host={HOST_KEY}"}).text

    assert shows_tables()
    for number in range(20):
        client.get(f"/host/wrong{number}")
    assert not shows_tables()
