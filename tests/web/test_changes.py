"""The stream of changes, read as a program would: with a JSON Patch library."""

import json
from collections import Counter

import jsonpatch
import pytest
from pydantic import Field, computed_field

from homeroom.host.holders import looking_as, screen_holder
from homeroom.table.core.model import Model
from homeroom.table.views.changes import patch, whole
from homeroom.table.views.characters import Named, StoryView
from tests.games.hibrid.test_random_play import Cove
from tests.games.sweet_valley_hell.test_random_play import Valley
from tests.support.tables import bearer


def following(kind):
    class Following(kind):
        """Every seat and the screen follow the patches, and now and then miss a change."""

        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.followed = {}

        def send(self, *arguments):
            self.follow()
            return super().send(*arguments)

        def undo_and_redo(self, entry, before):
            undo = self.table.undo(entry)
            self.follow()
            self.table.undo(undo)

        def check(self):
            """The game's own tests do that."""

        def follow(self):
            table = self.table.state.table
            holders = [seat.holder or looking_as(seat.id) for seat in table.seats.values()]
            for holder in (*holders, screen_holder(table)):
                view = self.table.view(holder)
                if holder not in self.followed:
                    self.followed[holder] = view, json.loads(whole(view))
                elif view != self.followed[holder][0] and self.chance.random() < 0.8:
                    before, held = self.followed[holder]
                    expected, changes = json.loads(view.model_dump_json()), patch(before, view)
                    assert (changes is None) == (held == expected)
                    assert jsonpatch.apply_patch(held, changes or [], in_place=True) == expected
                    self.followed[holder] = view, held

    return Following


@pytest.mark.parametrize("kind", [Valley, Cove])
def test_the_patches_give_the_view_through_random_play_with_undo(tmp_path, kind):
    players = following(kind)(tmp_path, 12, Counter())
    players.play(250)
    players.table.host.close()
    assert players.succeeded["undo"]
    assert len(players.followed) > 3


def test_a_socket_that_falls_behind_gets_one_patch_and_none_for_a_secret(table, client, monkeypatch):
    ana = table.join("Ana")
    headers, here = bearer(table.keys[ana]), f"/api/tables/{table.live.id}"
    with client.websocket_connect(f"{here}/live?changes=true", headers=headers) as socket:
        view = socket.receive_json()
        table.gm("write_note", text="Brent did it")
        with monkeypatch.context() as asleep:
            asleep.setattr(table.live.presence, "notify", lambda: None)
            table.gm("set_scene", title="The mall")
            table.monster("vamp")
        table.live.presence.notify()
        expected = client.get(f"{here}/view", headers=headers).json()
        while view != expected:
            changes = socket.receive_json()
            assert changes
            view = jsonpatch.apply_patch(view, changes)


def test_lists_gain_and_lose_items_and_the_rest_is_not_sent_again(table):
    notes = [table.gm("write_note", text=f"Card {number}").created[0] for number in range(5)]
    for _ in range(30):
        table.gm("say", text="Time passes")
    before = table.view()
    table.insist("delete_note", note=notes[1])
    table.gm("write_note", text="New")
    assert [(op["op"], op["path"]) for op in json.loads(patch(before, table.view())) if "desk" in op["path"]] == [
        ("remove", "/desk/notes/1"),
        ("add", "/desk/notes/4"),
    ]
    before = table.view()
    table.gm("say", text="Boo")
    assert [(op["op"], op["path"]) for op in json.loads(patch(before, table.view()))] == [
        ("remove", "/log/0"),
        ("add", "/log/29"),
    ]


class Unmasked(Named):
    secrets: dict[str, int]


class Doubled(Model):
    number: int

    @computed_field
    def twice(self) -> int:
        return 2 * self.number


class Odd(StoryView):
    people: tuple[Named, ...] = ()
    unsent: tuple[Named, ...] = Field((), exclude=True)
    table: dict[str, int] = {}
    doubled: Doubled = Doubled(number=1)


def test_a_patch_holds_just_what_the_views_schema_sends(table):
    def view(**fields):
        return table.view().but(play=Odd(session=1, in_session=True, **fields))

    def brent(**secrets):
        return (Unmasked(id="b", name="Brent", secrets=secrets),)

    assert patch(view(people=brent(vamp=1), unsent=brent()), view(people=brent(wolf=2))) is None
    before = view(table={"a/b": 1, "": 2})
    after = view(people=brent(vamp=1), table={"~": 3, "a/b": 4}, doubled=Doubled(number=2))
    assert jsonpatch.apply_patch(json.loads(whole(before)), patch(before, after)) == json.loads(whole(after))
