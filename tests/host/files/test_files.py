"""Characters, packs, images and whole tables, in and out."""

import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

from homeroom.games import GAMES
from homeroom.host.demo import create_demo
from homeroom.host.files.images import cleaned
from homeroom.table.core.refusal import Refusal
from homeroom.table.story.prep.packs import as_toml
from tests.support.cove import CoveTable
from tests.support.evenings import EVENINGS, photo
from tests.support.tables import HOST_KEY, bearer
from tests.support.terminal import homeroom
from tests.support.valley import ValleyTable

EXAMPLES = Path(__file__).parents[3] / "examples"
TIFFANY, ZOE = ((EXAMPLES / name).read_text("utf-8") for name in ("tiffany.toml", "zoe.toml"))


def sheet(tmp_path, text, *options):
    (tmp_path / "character.toml").write_bytes(text.encode() if isinstance(text, str) else text)
    return homeroom("sheet", tmp_path / "character.toml", *options)


def test_a_character_file_gives_its_whole_sheet(tmp_path):
    tiffany, zoe = (json.loads(sheet(tmp_path, text, "--json").stdout) for text in (TIFFANY, ZOE))
    assert (tiffany["skills"], tiffany["stats"]) == ({"Fight": "d8", "Sosh": "d6"}, {"Body": 5, "Mind": 5})
    assert (zoe["skills"]["Pretentious Artist"], zoe["skills"]["Shy"]) == (8, 8)
    assert zoe["stats"] == {"STUN": 20, "PHYS": 11, "ARMV": 0, "Move": 20, "Load": 11, "Range": 14}
    sheet(tmp_path, ZOE.replace("Zoë", "<b>柔</b>"), "--html", tmp_path / "zoe.html")
    assert "&lt;b&gt;柔" in (tmp_path / "zoe.html").read_text("utf-8")


def test_a_file_as_people_type_it_gives_the_same_sheet(tmp_path):
    typed = '\ufeffGame = "Sweet Valley Hell"\r\nNAME = "Tiffany"\r\npoints = "8"\r\nFight = "D8"\r\nsosh = 6\r\n'
    assert sheet(tmp_path, typed, "--json").stdout == sheet(tmp_path, TIFFANY, "--json").stdout
    loose = (
        ZOE.replace("field_of_knowledge", '"Field of knowledge"')
        .replace("RSIL", "rsil")
        .replace("Temporal Jaunt", "temporal-jaunt")
    )
    assert sheet(tmp_path, loose, "--json").stdout == sheet(tmp_path, ZOE, "--json").stdout


@pytest.mark.case("C10")
@pytest.mark.parametrize(
    ("text", "named"),
    [
        (TIFFANY.replace("d8", "d7"), ["“fight” must be d4, d6"]),
        (
            TIFFANY.replace("points = 8", "piont = 8"),
            ["“piont” isn’t known here. Did you mean “points”?", "cost 8 points, and there are 6"],
        ),
        (TIFFANY[:-4], ["isn’t valid TOML"]),
        (TIFFANY + 'FIGHT = "d4"', ["“fight” is given twice"]),
        (TIFFANY.replace('"Tiffany"', "“Tiffany”"), ["curly quotes"]),
        (f"```toml\n{TIFFANY}```", ["starts with ```"]),
        (TIFFANY.replace("= ", "=\xa0"), ["no-break space"]),
        (TIFFANY.encode("utf-16"), ["isn’t UTF-8"]),
        (TIFFANY + "#" * 2**20, ["at most 1 MB"]),
        (TIFFANY.replace("sweet-valley", "sweat-valley"), ["Did you mean “sweet-valley-hell”?"]),
        (
            ZOE.replace("STR = 1", 'STR = "one"').replace("Shy", "Shi"),
            ["“attributes, STR” must be a whole number", "Did you mean “Shy”?"],
        ),
    ],
    ids=lambda value: value[0][:20] if isinstance(value, list) else "",
)
def test_a_bad_character_file_is_refused_with_each_problem_named(tmp_path, text, named):
    result = sheet(tmp_path, text)
    assert (result.exit_code, [words for words in named if words not in result.stderr]) == (2, [])


@pytest.mark.case("C10", "C13")
def test_a_character_goes_from_one_table_to_another_with_all_that_was_granted(table, client, tmp_path):
    name = "Fight & Sosh / #1? <b>Zoë</b>🧛"
    teen = table.teen(name)
    table.gm("turn", character=teen, by=table.monster("were-beast", "raven-anthro"))
    table.by(teen, "describe", field="home", text='Line one\nLine "two"')
    saved = client.get(f"/api/tables/{table.live.id}/characters/{teen}", headers=bearer(table.keys[name]))
    assert unquote(saved.headers["content-disposition"].partition("UTF-8''")[2]) == f"{name}.toml"
    other = ValleyTable(tmp_path / "other")
    ana = other.join("Ana")
    assert other.refused(ana, "load_character", text=saved.text).code == "needs_principal"
    assert (
        other.refused(ana, "load_character", text=TIFFANY).message == "Tiffany costs 8 points, and this table gives 6."
    )
    assert "this table plays sweet-valley-hell" in other.refused(ana, "load_character", text=ZOE).message
    loaded = other[other.insist("load_character", seat=ana, text=saved.text).created[0]]
    assert loaded.but(id="", seat="", texts={}) == table[teen].but(id="", seat="", texts={})
    assert loaded.texts["home"] == 'Line one\nLine "two"'


def test_a_student_survives_being_saved_and_loaded(tmp_path):
    first, second = CoveTable(tmp_path / "a"), CoveTable(tmp_path / "b")
    seat = first.join("Ana")
    zoe = first.send(seat, "load_character", text=ZOE).created[0]
    saved = as_toml(first.live.game.papers(first.view(seat))[zoe].file)
    assert second[second.send(second.join("Ana"), "load_character", text=saved).created[0]] == first[zoe]


def test_a_monster_made_in_the_app_plays_and_travels_in_a_pack(table, client, tmp_path):
    tiffany = table.teen()
    table.gm(
        "make_monster", name="Rat king", body=2, fight="d10", powers=["Speed", "regeneration"], finisher="a mousetrap"
    )
    table.gm("keep_npc", character=table.gm("add_npc", name="Mr. Pretzel", sosh="d12").created[0])
    table.gm("line_up", foes=[{"kind": "rat king", "count": 3}], save_as="The bins")
    table.gm("write_note", topic="Clues", title="Crumbs", text="A *trail*")
    assert "Rat king" not in table.everything_sent_to(table.seat(tiffany))
    pack = client.get(f"/api/tables/{table.live.id}/pack", headers=bearer(table.keys["gm"])).text
    other = ValleyTable(tmp_path / "other")
    for _ in range(2):
        other.gm("load_pack", text=pack)
    other.restart()
    (scene,), (card,) = other.view().desk.scenes, other.view().desk.notes
    mob = other.gm("start_scene", scene=scene.id).created[-1]
    other.fight(other.teen(), mob, [6], [1])
    assert (card.text, other.dossier(mob).pools, other.body(mob)) == ("A *trail*", {"fight": "1d12"}, 2)
    assert other[other.gm("add_person", person="mr pretzel".replace("mr", "Mr.")).created[0]].sosh == 12


def test_a_pack_with_unknown_names_is_refused_whole(table):
    pack = 'game = "sweet-valley-hell"\n[kinds.imp]\nname = "Imp"\npowers = ["sped"]\n'
    pack += 'variants.usual = {label = "Usual", bodi = 3}\n'
    assert table.refused("gm", "load_pack", text=pack).items == (
        "In kinds, imp, variants, usual: “bodi” isn’t known here. Did you mean “body”?",
        "In kinds, imp, powers, entry 1: “sped” isn’t known here. Did you mean “speed”?",
    )
    scenes = 'game = "sweet-valley-hell"\n[[cards]]\ntext = "x"\n[[scenes]]\ntitle = "A"\nfoes = [{kind = "vampp"}]'
    assert (
        "In the scene “A”: “vampp” isn’t known here. Did you mean “vamp”?"
        in table.refused("gm", "load_pack", text=scenes).message
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_each_starter_adventure_plays_to_its_end_and_its_fights_are_winnable(table, game):
    table.live, _ = create_demo(table.host, game)
    chances = []
    for scene in table.view().desk.scenes:
        table.insist("start_scene", scene=scene.id)
        chances.append(round(table.preview("gm", "line_up", with_scene=True).win, 2) if scene.foes else None)
    assert (len(table.view().seats), len(chances)) == (5, {"sweet-valley-hell": 9, "vitality-is-bizaare": 8}[game])
    assert 0.7 < chances[-2] < 0.97, chances


def test_a_phones_photo_comes_out_upright_scaled_and_without_its_metadata():
    kept = cleaned(photo(4000, 3000))
    with Image.open(io.BytesIO(kept)) as image:
        assert (image.size, dict(image.getexif())) == ((1200, 1600), {})
        assert image.getpixel((1100, 100))[0] > 200 > image.getpixel((100, 100))[0]
    assert b"MARKER" not in kept


@pytest.mark.parametrize("fault", ["tiff", "cut off", "too many pixels"])
def test_what_is_not_a_whole_image_within_the_limits_is_refused(fault):
    Image.new("1", (8000, 8000) if fault == "too many pixels" else (9, 9)).save(
        saved := io.BytesIO(), "TIFF" if fault == "tiff" else "PNG"
    )
    with pytest.raises(Refusal, match="60 megapixels" if fault == "too many pixels" else "whole PNG, JPEG"):
        cleaned(photo(400, 300)[:900] if fault == "cut off" else saved.getvalue())


def as_seen(live, seat):
    view = live.view(seat if seat == "gm" else f"gm:{seat}")
    return view.but(table="", desk=view.desk and view.desk.but(invite="", screen="")), live.shown_log.page_after(
        seat, 0, 10_000
    )


@pytest.mark.parametrize("evening", EVENINGS.values(), ids=EVENINGS)
def test_an_export_holds_no_key_and_its_import_gives_every_seat_the_same_view_and_log(tmp_path, evening):
    table, elsewhere = evening(tmp_path / "a"), ValleyTable(tmp_path / "b")
    table.host.export_to(table.live.id, file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        inside = b"".join(map(archive.read, archive.namelist()))
    secrets = (*table.keys.values(), table.live.invite, table.live.screen_key, table.live.row.secret)
    assert [secret for secret in secrets if secret.encode() in inside] == []
    copy, key = elsewhere.host.import_from(file, keep_name=True)
    for seat in table.state.table.seats:
        assert as_seen(copy, seat) == as_seen(table.live, seat)
    picture = table.view().pictures[0].id
    assert copy.image(copy.holder_of(key), picture) == table.live.image("gm", picture)
    with pytest.raises(Refusal):
        copy.holder_of(table.keys["gm"])


def edited(export, member, change):
    with zipfile.ZipFile(io.BytesIO(export)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == member else old.read(name))
    return file.getvalue()


def repeat_a_character(log):
    first, second = re.findall(r'"character":\{"id":"(\w+)"', log)[:2]
    return log.replace(second, first)


@pytest.mark.case("C10")
@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda export: edited(export, "log.jsonl", repeat_a_character), "repeats the id"),
        (
            lambda export: edited(export, "log.jsonl", lambda log: log.replace('"fight":"d6"', '"fight":"d7"', 1)),
            "“fight” must be d4",
        ),
        (
            lambda export: edited(export, "log.jsonl", lambda log: log.replace('["entrance"', '["laser"')),
            "something that isn’t there",
        ),
        (lambda export: edited(export, "log.jsonl", lambda log: log[: log.rindex("\n", 0, -1) + 1]), "log is cut off"),
        (
            lambda export: edited(export, "log.jsonl", lambda log: log + log.splitlines()[-1]),
            "repeated or out of order",
        ),
        (
            lambda export: edited(
                export, "table.json", lambda text: text.replace("sweet-valley-hell", "vitality-is-bizaare")
            ),
            "in entry 1",
        ),
        (
            lambda export: edited(export, "table.json", lambda text: text.replace('"format":2', '"format":3')),
            "newer Homeroom",
        ),
        (lambda export: export[:-200], "cut off"),
        (lambda export: ZOE.encode(), "isn’t a table’s export"),
    ],
)
def test_a_bad_import_names_its_problem_and_changes_nothing(table, client, tmp_path, damage, named):
    source = EVENINGS["sweet-valley-hell"](tmp_path / "source")
    source.host.export_to(source.live.id, file := io.BytesIO())
    reply = client.post("/api/tables/import", headers=bearer(HOST_KEY), content=damage(file.getvalue()))
    assert (reply.status_code, len(table.host.tables())) == (422, 1)
    assert named in reply.json()["message"]


@pytest.mark.on_disk
def test_export_import_and_backup_from_the_command_line_while_the_table_is_open(table, tmp_path):
    table.teen()
    data, file, copy = table.path.parent, tmp_path / "thursday.zip", tmp_path / "copy.sqlite3"
    assert "Thursday (" in homeroom("export", "Friday", file, "--data", data).stderr
    assert homeroom("export", "thursday", file, "--data", data).exit_code == 0
    assert homeroom("import", file, "--data", data).stdout == "Thursday (copy) is now on the front page.\n"
    assert [homeroom("backup", copy, "--data", data).exit_code for _ in range(2)] == [0, 2]
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*), count(DISTINCT table_id) FROM entries").fetchone() == (8, 2)


def test_a_table_is_renamed_archived_and_deleted_only_after_a_confirmation(table, client):
    url, host = f"/api/tables/{table.live.id}", bearer(HOST_KEY)
    assert client.patch(url, headers=host, json={"name": "Friday", "archived": True}).json()["archived"]
    assert client.delete(url, headers=host).json()["code"] == "not_confirmed"
    with client.websocket_connect(f"{url}/live", headers=bearer(table.keys["gm"])) as socket:
        assert socket.receive_json()["name"] == "Friday"
        assert client.delete(f"{url}?confirm=Friday", headers=host).status_code == 204
        assert socket.receive()["code"] == 4401
    assert (client.get(f"{url}/view", headers=bearer(table.keys["gm"])).status_code, table.last_entry()) == (404, [])
