"""Everyone has a face, and no face tells a secret."""

import json
import re
import tomllib
from xml.etree import ElementTree

import pytest
from dicebear import Avatar

from homeroom.games import GAMES
from homeroom.web.drawing.faces import _style, drawn_face
from tests.support.cove import RANKS, CoveTable
from tests.support.valley import ValleyTable


@pytest.fixture
def valley():
    return ValleyTable(None)


def casts(game):
    """The faces of the writer's stock, and those of the starter."""
    cards = tomllib.loads(game.starter.read_text("utf-8"))["cards"]
    return [person.face for person in game.episodes.stock().people], [card["face"] for card in cards if "face" in card]


def face_of(table, subject, seat):
    return table.view(seat).faces[subject]


@pytest.mark.case("C7")
def test_a_face_follows_from_no_true_name_kind_or_nature():
    seen = set()
    for kind, name in (("vamp", "Laurel"), ("demon", "Azazel"), ("were-beast", "Coach Wilson"), ("vamp", None)):
        table = ValleyTable(None)
        ana = table.seat(table.teen())
        table.monster(kind, name=name, alias="New kid")
        table.gm("write_note", topic="NPCs", title=name or "Nobody", text="Untold.")
        seen.add(json.dumps(table.view(ana).faces))
    assert len(seen) == 1


def test_a_card_and_its_npc_have_one_face_that_outlasts_unmasking_and_deletion(valley):
    ana = valley.seat(valley.teen())
    card = valley.gm("write_note", topic="NPCs", title="Vera", alias="Mrs. Vee", text="Tall.").created[0]
    valley.gm("tell_note", note=card)
    face = face_of(valley, card, ana)
    assert face.startswith("woman-")
    npc = valley.gm("bring_on", note=card).created[0]
    for type, fields in (("reveal", {"facets": ["name"]}), ("delete_character", {})):
        valley.gm(type, character=npc, **fields)
        assert {face_of(valley, subject, seat) for subject in (card, npc) for seat in (ana, "gm")} == {face}


@pytest.mark.case("C7")
def test_a_monster_looks_like_one_only_once_the_players_have_seen_it(valley):
    ana, vamp = valley.seat(valley.teen()), valley.monster("vamp", alias="New kid")
    human = face_of(valley, vamp, ana)
    valley.gm("move", character=vamp, place="backstage")
    valley.gm("reveal", character=vamp, facets=["nature"])
    assert face_of(valley, vamp, ana) == human
    valley.gm("move", character=vamp, place="scene")
    assert face_of(valley, vamp, ana) == "monster-vamp"
    valley.gm("delete_character", character=vamp)
    assert face_of(valley, vamp, ana) == "monster-vamp"
    ghost = valley.monster("ghost")
    assert face_of(valley, ghost, ana) == "monster-wisp"


def test_a_player_picks_only_their_own_face_and_it_can_be_undone(valley):
    tiffany, chad = valley.teen(), valley.teen("Chad")
    ana = valley.seat(tiffany)
    picked = valley.by(tiffany, "set_face", face="girl-7")
    valley.restart()
    assert face_of(valley, tiffany, valley.seat(chad)) == "girl-7"
    assert valley.refused(ana, "set_face", character=chad, face="boy-1").code == "not_yours"
    valley.refused(ana, "set_face", character=tiffany, face="../x")
    valley.undo(picked)
    assert face_of(valley, tiffany, ana) == "blond-curls"


def test_a_face_picked_for_a_card_goes_on_with_its_npc(valley):
    ana = valley.seat(valley.teen())
    card = valley.gm("write_note", topic="NPCs", title="Vera", text="Tall.").created[0]
    valley.gm("set_face", character=card, face="woman-3")
    assert card not in valley.view(ana).faces
    npc = valley.gm("bring_on", note=card).created[0]
    assert face_of(valley, npc, ana) == "woman-3"
    valley.gm("delete_character", character=npc)
    assert face_of(valley, npc, ana) == "woman-3"


@pytest.mark.parametrize("game", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_every_shipped_face_draws_and_students_look_young(game):
    faces = GAMES[game].faces
    for face in (*faces.people, *(f"monster-{kind}" for kind in (*faces.monsters, "invented")), "who knows"):
        assert ElementTree.fromstring(drawn_face(GAMES[game], face)).tag.endswith("svg")
    for crowd in (key for key, look in faces.crowds.items() if not look.grown_up):
        for seed in range(15):
            picked = Avatar(_style(faces.style), faces.options_for(f"{crowd}-{seed}")).to_json()["options"]
            assert not {picked.get("facialHairVariant"), picked.get("beardVariant")} - {None}
            assert not picked["headVariant"].startswith(("gray", "noHair"))
            for colour in (*picked.get("hairColor", ()), *picked.get("headContrastColor", ())):
                red, green, blue = bytes.fromhex(colour[1:])
                assert min(red, green, blue) < 130


@pytest.mark.parametrize("key", ["sweet-valley-hell", "vitality-is-bizaare"])
@pytest.mark.parametrize("name", ["Grandma", "Grandpa Joe", "Dr. Sayre", "Principal Ward", "The librarian"])
def test_a_name_that_only_an_adult_has_gets_an_adults_face(key, name):
    faces = GAMES[key].faces
    assert faces.crowds[faces.of(name).partition("-")[0]].grown_up


@pytest.mark.parametrize(
    ("name", "crowd"),
    [("Chad’s sister", "girl"), ("Tiffany's brother", "boy"), ("Mr. Quill’s wife", "woman"), ("Mom’s intern", "teen")],
)
def test_a_relation_is_not_drawn_as_the_one_whom_they_are_named_by(name, crowd):
    assert GAMES["sweet-valley-hell"].faces.of(name).partition("-")[0] == crowd


def test_a_face_is_served_to_be_kept(client):
    reply = client.get("/faces/sweet-valley-hell/teen-1.svg")
    assert (reply.headers["content-type"], reply.headers["cache-control"]) == (
        "image/svg+xml",
        "public, max-age=604800",
    )
    assert client.get("/faces/no-such-game/teen-1.svg").status_code == 404


def test_an_adult_of_the_cove_looks_like_one_even_after_leaving():
    table = CoveTable(None)
    ana, adult = table.seat(table.student("Ana")), table.adult("Mara Greer")
    face = face_of(table, adult, ana)
    table.gm("delete_character", character=adult)
    assert (face.partition("-")[0], face_of(table, adult, ana)) == ("woman", face)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_nobody_in_a_mystery_is_drawn_with_a_prop_by_chance(game):
    codes = [face for cast in casts(game) for face in cast]
    for options in (game.faces.options_for(code) for code in codes if code not in game.faces.people):
        assert not {"bun", "hatBeanie", "hijab", "turban"} & set(options.get("headVariant", ()))
        assert not any(options.get(f"{prop}Probability") for prop in ("accessories", "glasses", "earrings"))


@pytest.mark.parametrize("key", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_whoever_is_known_by_something_on_their_head_or_neck_is_drawn_with_it(key):
    game = GAMES[key]
    people = tomllib.loads((game.folder / "episodes/stock/people.toml").read_text("utf-8"))["people"]
    in_sight = r"\b(cap|hat|beret|helmet|crown|bow|\w*glasses|goggles|earmuffs|head\w+|hairnet|scarf|collar|boa|neck)\b"
    in_sight += "|braid|beehive"
    marked = {person["face"] for person in people if re.search(in_sight, person.get("mark", ""))}
    assert len(marked) > 5
    assert set(game.faces.outfits) <= {face for cast in casts(game) for face in cast} | set(game.faces.people)
    for face in marked:
        assert game.faces.outfits[face].drawn in drawn_face(game, face)
        assert len(ElementTree.fromstring(f"<g>{game.faces.outfits[face].drawn}</g>")) > 0, face


@pytest.mark.parametrize("key", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_no_two_people_who_can_share_a_mystery_have_the_same_hair_and_skin(key):
    faces = GAMES[key].faces
    for cast in casts(GAMES[key]):
        picks = [Avatar(_style(faces.style), faces.options_for(face)).to_json()["options"] for face in cast]
        looks = [(one.get("hairVariant") or one["headVariant"], *one["skinColor"]) for one in picks]
        assert [face for face, look in zip(cast, looks, strict=True) if looks.count(look) > 1] == []


@pytest.mark.parametrize("key", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_only_grown_ups_have_lines_of_age(key):
    game = GAMES[key]
    for crowd, look in game.faces.crowds.items():
        assert (game.faces.wrinkles["some"] in drawn_face(game, f"{crowd}-1")) == look.grown_up
    assert {outfit.wrinkles for outfit in game.faces.outfits.values()} <= {None, "", *game.faces.wrinkles}


@pytest.mark.case("C7")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_shipped_face_spells_the_name_that_an_alias_would_hide(game):
    stock = tomllib.loads((game.folder / "episodes/stock/people.toml").read_text("utf-8"))["people"]
    for person in (*tomllib.loads(game.starter.read_text("utf-8"))["cards"], *stock):
        name = person.get("title") or person["name"]
        assert not set(name.lower().split()) & set(person.get("face", "").split("-")[1:])


@pytest.mark.parametrize(
    "fields", [{}, {"text": "A junior"}, {"alias": "The Ferrywoman"}, {"foe": {"kind": "student"}}]
)
def test_a_card_has_the_face_that_its_person_comes_on_with(fields):
    table = CoveTable(None)
    ana, card = table.join("Ana"), table.gm("write_note", topic="NPCs", title="Marguerite Voss", **fields).created[0]
    table.gm("tell_note", note=card)
    on_the_card = {face_of(table, card, seat) for seat in ("gm", ana)}
    assert on_the_card == {face_of(table, table.gm("bring_on", note=card).created[0], ana)}


@pytest.mark.parametrize(("tie", "crowd"), [("brother", "teen"), ("dad", "adult")])
def test_a_relative_looks_as_old_as_their_tie_says_on_stage_and_off(tie, crowd):
    table = CoveTable(None)
    ana, relatives = table.join("Ana"), [{"name": "Quill Park", "tie": tie}]
    table.send(ana, "build", aspect="Jaunt", angst="Ink", attributes={"PERC": 10}, ranks=RANKS, relatives=relatives)
    (card,) = table.state.story.notes
    on_the_card = face_of(table, card, ana)
    assert on_the_card.startswith(crowd)
    assert face_of(table, table.gm("bring_on", note=card).created[0], ana) == on_the_card


@pytest.mark.parametrize(
    ("card", "crowd"),
    [
        ({"alias": "Coach Sunny", "text": "Her whistle is silver."}, "woman"),
        ({"alias": "New kid", "text": "He sits at the back."}, "boy"),
        ({"alias": "Baroness Blue"}, "woman"),
        ({"alias": "New kid"}, "teen"),
        ({"alias": "Mr. Vee", "text": "She is tall."}, "man"),
        ({"alias": "New kid", "text": "He has her book."}, "teen"),
        ({"alias": "New kid", "text": "%%She bites.%% Knows [[Ana|her]].", "secret": "She is old."}, "teen"),
    ],
)
def test_a_face_suits_just_what_players_may_read(valley, card, crowd):
    ana = valley.seat(valley.teen())
    (note,) = valley.gm("write_note", topic="NPCs", title="Countess Vesna", foe={"kind": "vamp"}, **card).created
    face = face_of(valley, note, "gm")
    assert face.startswith(f"{crowd}-")
    (npc,) = valley.gm("bring_on", note=note).created
    valley.gm("write_note", note=note, text="He was never here.")
    assert face_of(valley, npc, ana) == face
    valley.gm("reveal", character=npc, facets=["name"])
    valley.gm("delete_note", note=note)
    assert face_of(valley, npc, ana) == face


def test_a_title_shapes_no_face_while_the_tables_own_alias_hides_it(valley):
    ana = valley.seat(valley.teen())
    (note,) = valley.gm("write_note", topic="NPCs", title="Countess Vesna", foe={"kind": "vamp"}).created
    assert face_of(valley, note, "gm").startswith("woman-")
    (npc,) = valley.gm("bring_on", note=note).created
    alias = valley.state.story.cast[npc].public_name
    assert face_of(valley, npc, ana) == GAMES["sweet-valley-hell"].faces.of(alias)
