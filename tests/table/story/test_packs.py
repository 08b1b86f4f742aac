"""All of a GM's prep goes into a pack and back, and nothing of what happened in play."""

import io
import random
import tomllib
from functools import partial

import pytest
import tomli_w
from PIL import Image

from homeroom.host.files.images import cleaned
from homeroom.table.files import toml
from homeroom.table.files.embedded import embedded
from homeroom.table.story.plot.pictures import AddPicture
from homeroom.web import downloads
from tests.support.cove import CoveTable
from tests.support.evenings import photo
from tests.support.tables import bearer
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C16")


def upload(table, colour, sender="gm", **fields):
    Image.new("RGBA", (8, 8), colour).save(file := io.BytesIO(), "PNG")
    command = AddPicture(id=colour, digest=colour, **fields)
    return table.live.upload(sender, command, lambda: cleaned(file.getvalue())).created[0]


def saved(table):
    images = {picture: table.live.stored_image(picture) for picture in table.state.story.pictures}
    return downloads.as_toml(table.live.game.pack_of(table.state.story, "Thursday", images))


def load(table, **parts):
    return table.gm("load_pack", text=tomli_w.dumps({"game": table.game, **parts}))


def card(table, **fields):
    return table.gm("write_note", **fields).created[0]


@pytest.mark.parametrize(
    ("kind", "foe"), [(ValleyTable, {"kind": "vamp", "body": 7}), (CoveTable, {"calibre": "able", "stun": 30})]
)
def test_prep_travels_whole_tells_nobody_adds_nothing_twice_and_can_be_undone(kind, foe):
    table, other = kind(None), kind(None)
    red, clear = upload(table, "red"), upload(table, "#00f8")
    person = {"topic": "NPCs", "title": "Kip", "text": "Tan", "secret": "S", "wants": "W", "knows": "K", "hides": "H"}
    person |= {"voice": "V", "alias": "Lifeguard"}
    first = card(table, **person, foe=foe | {"name": None}, picture=red)
    second, untitled, gone = card(table, topic="NPCs", title="kip"), card(table, text="Wet"), card(table, title="Gone")
    _, later, dropped = (table.gm("prepare_scene", title=title).created[0] for title in ("Pool", "Pool", "Dropped"))
    options = [{"text": "Run", "consequence": "C", "scene": later}, {"text": "Stay", "scene": dropped, "session": 3}]
    choices = [{"text": "Well?", "options": options, "secret": True}]
    gathered = {"cards": [second, gone, untitled], "pictures": [clear], "choices": choices}
    opening = table.gm("prepare_scene", title="Gate", session=2, **gathered).created[0]
    table.gm("set_face", character=first, face="teen-7")
    table.gm("move_scene", scene=later, before=opening)
    table.gm("set_tie", source=second, words="twin of", target=first, secret=True)
    table.gm("set_tie", source=first, words="owes", target=second)
    clock = table.gm("set_clock", title="Tide", segments=3, words=["", "Knees"], shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    table.gm("delete_note", note=gone)
    table.gm("drop_scene", scene=dropped)
    table.gm("tell_note", note=first)
    table.gm("start_scene", scene=later)

    file, ana = saved(table), other.join("Ana")
    empty, anas = other.state, other.everything_sent_to(ana)
    loading = other.gm("load_pack", text=file)
    other.restart()
    story = other.state.story
    kip, twin, wet = story.notes.values()
    _, pool, gate = story.scenes.values()
    assert (kip.model_dump(include=set(person)), story.faces) == (person, {kip.id: "teen-7"})
    assert foe.items() <= kip.foe.items() <= table.state.story.notes[first].foe.items()
    assert (gate.session, gate.cards, pool.session, pool.played) == (2, (twin.id, wet.id), 2, False)
    assert [(row.consequence, row.scene, row.session) for row in gate.choices[0].options] == [
        ("C", pool.id, None),
        ("", None, 3),
    ]
    assert [(tie.source, tie.words, tie.known_to) for tie in story.ties.values()] == [
        (twin.id, "twin of", ("gm",)),
        (kip.id, "owes", None),
    ]
    assert [(tide.words, tide.filled, tide.shown) for tide in story.clocks.values()] == [(("", "Knees"), 0, False)]
    assert [other.live.image("gm", id) for id in (kip.picture, *gate.pictures)] == [
        table.live.image("gm", id) for id in (red, clear)
    ]
    assert (saved(other), other.everything_sent_to(ana)) == (file, anas)
    for either in (table, other):
        before = either.state
        either.gm("load_pack", text=file)
        assert either.state == before
    other.undo(loading)
    assert other.state == empty


def test_what_players_brought_stays_out(table, client):
    teen = table.teen()
    seat, kip = table.seat(teen), card(table, topic="NPCs", title="Kip")
    face = upload(table, "red", seat, character=teen)
    table.gm("set_tie", source=teen, words="loves", target=kip)
    table.gm("close_thread", note=card(table, topic="Threads", title="Who?", picture=face))
    table.gm("prepare_scene", title="Pool", pictures=[face])
    file = client.get(f"/api/tables/{table.live.id}/pack", headers=bearer(table.keys["gm"])).text
    assert {key: value for key, value in tomllib.loads(file).items() if value} == {
        "game": table.game,
        "title": "Thursday",
        "cards": [{"topic": "NPCs", "title": "Kip"}, {"topic": "Threads", "title": "Who?"}],
        "scenes": [{"title": "Pool"}],
    }


def test_a_pack_can_name_the_tables_own_cards_and_its_tie_between_known_people_waits_as_a_secret(table):
    ana, people = table.join("Ana"), [card(table, topic="NPCs", title=name) for name in ("Zoë", "Kip")]
    for person in people:
        table.gm("tell_note", note=person)
    load(table, ties=[{"source": "zoe", "words": "bit", "target": "[[Kip]]"}], scenes=[{"title": "A", "cards": "KIP"}])
    assert [scene.cards for scene in table.state.story.scenes.values()] == [(people[1],)]
    assert (len(table.state.story.ties), '"bit"' in table.everything_sent_to(ana)) == (1, False)


def test_a_card_that_has_gained_a_secret_is_still_the_packs_but_a_new_secret_is_not_lost(table):
    load(table, cards=[{"title": "Kip"}])
    table.gm("write_note", note=next(iter(table.state.story.notes)), secret="Vamp")
    load(table, cards=[{"title": "Kip"}])
    load(table, cards=[{"title": "Kip", "secret": "Ghost"}])
    assert [note.secret for note in table.state.story.notes.values()] == ["Vamp", "Ghost"]


def test_people_as_they_are_typed_come_on_with_their_numbers(table):
    cards = [{"title": "Kip", "Wants": "Out", "foe": {"Fight": "D10"}}, {"topic": "npcs.", "title": "Marnie"}]
    for _ in range(2):
        load(table, cards=cards, scenes=[{"title": "Pool", "cards": ["Kip", "Marnie"]}])
    table.gm("start_scene", scene=next(iter(table.state.story.scenes)))
    assert [(npc.name, npc.fight) for npc in table.state.story.cast.values()] == [("Kip", 10), ("Marnie", 4)]
    assert [note.foe for note in table.state.story.notes.values()] == [{"fight": "d10"}, {}]


def test_a_typed_packs_photo_is_cleaned_and_is_added_once(table):
    for _ in range(2):
        load(table, pictures=[{"title": "Map", "image": "data:image/jpeg;base64," + embedded(photo(400, 300))}])
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "WEBP", xmp=b"MARKER")
    load(table, pictures=[{"title": "Map", "image": embedded(file.getvalue())}])
    kept = [table.live.image("gm", picture) for picture in table.state.story.pictures]
    assert [(image[8:12], b"MARKER" in image) for image in kept] == [(b"WEBP", False)] * 2


def test_a_pack_that_its_pictures_would_make_too_large_is_scaled_to_fit_and_loads(table, client, monkeypatch):
    card(table, title="Dot", picture=upload(table, "red"))
    for seed in range(3):
        Image.frombytes("RGB", (400, 400), random.Random(seed).randbytes(480_000)).save(file := io.BytesIO(), "PNG")
        command = AddPicture(id=f"noise{seed}", digest="-", title=f"Map {seed}")
        card(
            table,
            title=f"Map {seed}",
            picture=table.live.upload("gm", command, partial(cleaned, file.getvalue())).created[0],
        )
    url, gm = f"/api/tables/{table.live.id}/pack", bearer(table.keys["gm"])
    whole = client.get(url, headers=gm)
    assert "scaled_from" not in whole.text
    monkeypatch.setattr(toml, "LARGEST_PACK", len(whole.content) - 1)
    pack = client.get(url, headers=gm)
    assert len(pack.content) <= toml.LARGEST_PACK
    assert ["scaled_from" in picture for picture in tomllib.loads(pack.text)["pictures"]] == [False, True, True, True]
    for here in (table, ValleyTable(None)):
        here.gm("load_pack", text=pack.text)
        story = here.state.story
        assert (len(story.pictures), [note.picture in story.pictures for note in story.notes.values()]) == (
            4,
            [True] * 4,
        )
    assert "pictures" not in tomllib.loads(client.get(f"{url}?pictures=false", headers=gm).text)


@pytest.mark.parametrize("limit", ["LARGEST_PACK", "LARGEST_FILE"])
def test_a_pack_whose_words_alone_could_not_be_loaded_is_not_written(table, client, monkeypatch, limit):
    card(table, title="Map")
    monkeypatch.setattr(toml, limit, 10)
    reply = client.get(f"/api/tables/{table.live.id}/pack?pictures=false", headers=bearer(table.keys["gm"]))
    assert reply.json()["code"] == "pack_too_large"


def test_a_monster_that_a_card_needs_stays_in_the_book(table):
    table.gm("make_monster", name="Rat", body=2, fight="d4")
    card(table, topic="NPCs", title="Kip", foe={"kind": "Rat"})
    assert "the card “Kip”" in table.refused("gm", "drop_homebrew", name="Rat").message


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ('cards = [{title = "A", hidden = "x"}]', "“hidden” isn’t known here. Did you mean “secret”?"),
        ('cards = [{title = "A", secret = true}]', "secret” must be text"),
        ('cards = [{title = "A", foe = {bodi = 3}}]', "Did you mean “body”?"),
        ('cards = [{title = "A", foe = {kind = "vampp"}}]', "In the card “A”: “vampp” isn’t known"),
        ('cards = [{title = "A", picture = "map.png"}]', "the picture “map.png” isn’t known"),
        ('cards = [{title = "Kip"}]\nscenes = [{title = "S", cards = ["Kipp"]}]', "Did you mean “Kip”?"),
        ('cards = [{title = "A"}, {title = "A"}]\nscenes = [{title = "S", cards = ["A"]}]', "2 cards are called “A”"),
        ('scenes = [{title = "S", choices = [{text = "?", options = {text = "a", consequence = "b"}}]}]', "a list"),
        ('scenes = [{title = "S", choices = [{text = "?", options = ["a", {text = "b", scene = "Z"}]}]}]', "scene “Z”"),
        ('clocks = [{title = "T", segments = 2, words = ["a", "b", "c"]}]', "2 segments, and words for 3"),
        ('cards = [{title = "A"}]\nties = [{source = "A", words = "is", target = "a"}]', "two different people"),
        ('pictures = [{title = "Map", image = "map.png"}]', "not a file’s name"),
        ('pictures = [{title = "Map", image = "aGVsbG8="}]', "In the picture “Map”: That isn’t a whole PNG"),
    ],
)
def test_a_typed_pack_that_is_wrong_or_ambiguous_is_refused_with_the_cause(table, typed, named):
    assert named in table.refused("gm", "load_pack", text=f'game = "{table.game}"\n{typed}').message
