"""Views and pages keep much from one command to the next, and none of it may go stale."""

import json
import random
from unittest.mock import patch

import pytest

from homeroom.table import codec, engine
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.readers import GM
from homeroom.table.views.desk import desk
from homeroom.web.drawing.painter import Painter
from tests.support.bots import filled, offered, said_yes
from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable


class Watched:
    """After each command, every seat's view and page are those of a state just read, in which nothing is steadied."""

    def __init__(self, table):
        self.table, game = table, table.live.game
        self.pages = {seat: (Painter(game, ()), {}) for seat in table.state.table.seats}
        for paint, _ in self.pages.values():
            paint.open("tell")
        self.check()

    def __call__(self, sender, type, **fields):
        entry = self.table.insist(type, **fields) if sender == GM else self.table.send(sender, type, **fields)
        self.check()
        return entry

    def check(self):
        live = self.table.live
        state = codec.read_state(live.game, codec.write_state(live.state))
        for seat, (paint, shown) in self.pages.items():
            kept, gms = live.view(seat), desk(state, live.invite, live.screen_key, ()) if seat == GM else None
            with patch.object(CastMember, "steady", property(lambda character: character)):
                fresh = engine.view(
                    live.game, state, state.table.seats[seat], table=live.id, name=live.name, log=kept.log, desk=gms
                )
            assert kept.model_dump() == fresh.model_dump()
            shown |= json.loads(paint(kept) or "{}").get("panels", {})
            (anew := Painter(live.game, ())).open("tell")
            wanted = json.loads(anew(fresh))["panels"]
            assert {panel: shown[panel] for panel in wanted} == wanted


def valley():
    table = ValleyTable(None)
    return table, table.teen("Ana"), {}, {"type": "exchange", "skill": "fight", "pops": 1}


def cove():
    table = CoveTable(None)
    table.gm("set_difficulty", difficulty=15)
    return table, table.student("Ana"), {"kind": "adult"}, {"type": "attempt", "using": "Geek"}


@pytest.mark.parametrize("game", [valley, cove])
def test_names_faces_ties_and_sheets_follow_every_change(game):
    table, hero, adult, roll = game()
    ana, ben = table.seat(hero), table.join("Ben")
    send = Watched(table)
    card, other = (send(GM, "write_note", topic="NPCs", title=name, text="Tall.").created[0] for name in ("Al", "Bo"))
    send(GM, "set_tie", source=card, words="owes", target=other)
    send(GM, "set_tie", source=hero, words="fears", target=card)
    send(GM, "tell_note", note=other, seat=ben)
    npc = send(GM, "add_npc", name="Al", **adult).created[0]
    send(GM, "tell_note", note=other, text="Knows [[Al]].")
    send(GM, "set_face", character=other, face="anyone-1")
    send(GM, "say", speaker=npc, to=ana, text="Psst.")
    for _ in range(2):
        table.dice.faces.extend([2, 1] if game is valley else [3, 19])
        send(ana, **roll, character=hero, target=npc)
    send(ana, "jot", text="Al is odd.", shared=True)
    send(GM, "write_note", note=card, title="Alan")
    moved = send(GM, "move", character=npc, place="backstage")
    send(GM, "edit_character", character=npc, name="Albert")
    send(GM, "write_note", note=other, topic="Places")
    send(GM, "undo", entry=moved.number)
    send(GM, "delete_note", note=card)


@pytest.mark.parametrize("game", [valley, cove])
def test_moves_and_pages_follow_a_fight_to_its_end(game):
    table, hero, adult, _ = game()
    table.gm("add_monster", kind="vamp") if game is valley else table.gm("add_npc", name="Al", **adult)
    watched, chance, conditions = Watched(table), random.Random(1), set()
    for _ in range(30):
        views = {seat: table.view(seat).model_dump(mode="json") for seat in (GM, table.seat(hero))}
        options = [(seat, prompt, option) for seat, view in views.items() for prompt, option in offered(view)]
        blows = [found for found in options if found[1] or found[2]["kind"] in ("exchange", "attack", "reroll")]
        seat, _, option = chance.choice(blows or options)
        said_yes(
            lambda fields, seat=seat: table.send(seat, fields["type"], **fields), filled(option, chance, defaults=True)
        )
        watched.check()
        conditions |= {character["condition"] for character in views[GM]["play"]["cast"]}
    assert conditions > {"fine"}


def test_an_undo_keeps_the_objects_that_it_leaves_alone_and_puts_scenes_back_in_order(table):
    card = table.gm("write_note", text="Tall.").created[0]
    first, second = (table.gm("prepare_scene", title=title).created[0] for title in ("Gym", "Pool"))
    moved = table.gm("move_scene", scene=second, before=first)
    before = table.state.story
    table.gm("undo", entry=moved.number)
    assert table.state.story.notes[card] is before.notes[card]
    assert ([*before.scenes], [scene.id for scene in table.view().desk.scenes]) == ([second, first], [first, second])
