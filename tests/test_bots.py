"""Bots that know no rule play every seat of every game from `prompts` and `moves` alone."""

import json
import random
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

import pytest

from homeroom.games import GAMES, games_in
from homeroom.host.holders import looking_as
from homeroom.table import engine
from homeroom.table.tools.seats import ClaimSeat
from homeroom.table.views.log import Recent
from tests.support.bots import Stagehand, filled, offered, said_yes
from tests.support.tables import Table, commands_with_a_gm

EVERY_GAME = {**GAMES, **games_in("tests.example_games")}
RUNS, MOST_RUNS, STEPS = 3, 15, 200

UNLISTED = """say roll pause ask_undo mark_away write_journal add_boundary lift_boundary describe load_character
    write_note delete_note prepare_scene drop_scene set_scene load_pack show_picture remove_picture show_odds
    add_seat remove_seat return_seat set_invite renew_screen lend delete_character set_house_rules
    bring_on close_thread suggest set_clock drop_clock set_tie drop_tie move_scene edit_recap jot drop_jotting star
    set_scene_foe set_scene_choice set_face rename_seat"""
"""The table's own talk, prep and overrules."""


def stagehand_of(game):
    module = f"tests.games.{game.folder.name}.stagehand"
    return import_module(module).STAGEHAND if game.folder.parent.name == "games" and find_spec(module) else Stagehand()


class Evening:
    def __init__(self, game, folder, seed, seen):
        self.table = Table(folder, game.key)
        self.game, self.stagehand, self.chance, self.seen = game, stagehand_of(game), random.Random(seed), seen
        for name in ("Ana", "Ben", "Kim"):
            self.table.join(name)
        self.table.gm("set_clock", title="The election", segments=4, words=["Posters go up.", "", "A debate."])
        clue = self.table.gm("write_note", topic="Clues", title="Green ink", text="It smells of iron.").created
        choice = {"text": "Tell her?", "options": ["No", {"text": "Yes", "consequence": "She tells.", "session": 1}]}
        self.table.gm("prepare_scene", title="The gym", cards=clue, choices=[choice])

    def holder(self, seat):
        return self.table.state.table.seats[seat].holder or looking_as(seat)

    def views(self):
        views = {seat: self.table.view(self.holder(seat)) for seat in self.table.state.table.seats}
        return {seat: json.loads(view.model_dump_json(include={"prompts", "moves"})) for seat, view in views.items()}

    def take(self, seat, option, *, defaults):
        command = filled(option, self.chance, defaults=defaults)
        if option["preview"]:
            self.table.preview(self.holder(seat), command["type"], **command)
        said_yes(lambda fields: self.table.send(self.holder(seat), fields["type"], **fields), command)
        self.seen.update([option["kind"], command["type"]])

    def step(self):
        """What waits is likeliest, so that play moves on, and then the kinds that haven't been taken yet."""
        kinds = {}
        for seat, view in self.views().items():
            for prompt, option in offered(view):
                kinds.setdefault((option["kind"], prompt is not None), []).append((seat, option))
        weights = [
            (5 if waits else 0.2 if kind == "end_session" else 1) * (1 if kind in self.seen else 5)
            for kind, waits in kinds
        ]
        (alike,) = self.chance.choices(list(kinds.values()), weights)
        self.take(*self.chance.choice(alike), defaults=self.chance.random() < 0.5)

    def meddle(self):
        table, chance = self.table, self.chance
        seat = chance.choice(table.state.table.players).id
        match chance.randrange(15):
            case 0:
                table.send(self.holder(seat), "pause")
            case 1:
                table.gm("hold_rolls")
            case 2:
                said = table.send(self.holder(seat), "say", text="Oops")
                table.send(self.holder(seat), "ask_undo", entry=said.number)
            case 3:
                table.now += 1000
                table.live.admit(table.live.invite, ClaimSeat(id=str(table.now), seat=seat))
            case 4:
                table.gm("mark_away", seat=seat, away=not table.state.table.seats[seat].away)
            case 5:
                table.gm("tell_note", note=table.gm("write_note", text="A whisper").created[0], seat=seat)
            case 6:
                table.send(self.holder(seat), "suggest", kind="place", title="The pier")
            case 7:
                options = [{"text": text, "consequence": "It rains.", "session": 1} for text in ("Left", "Right")]
                table.gm("pose_choice", text="Which way?", options=options, secret=chance.random() < 0.5)
            case _:
                self.stagehand.meddle(table, chance)

    def clear_every_prompt(self):
        """By the safe option of whoever it waits for, with nobody standing in."""
        for _ in range(300):
            waiting = [(seat, prompt) for seat, view in self.views().items() for prompt in view["prompts"]]
            if not waiting:
                return
            mine = [(seat, prompt) for seat, prompt in waiting if prompt["mine"] and prompt["options"]]
            if not mine and self.table.state.table.rolls_held:
                self.table.gm("hold_rolls", held=False)
                continue
            assert mine, f"these wait for nobody: {waiting}"
            self.take(mine[0][0], mine[0][1]["options"][0], defaults=True)
        pytest.fail(f"the prompts never ran out: {waiting}")

    def check_that_secrets_change_no_offer(self):
        state = self.table.state
        for seat in state.table.players:
            other = replace(
                state, story=self.stagehand.with_other_secrets(state.story, seat.id).but(notes={}, scenes={})
            )
            views = (
                engine.view(self.game, one, seat, table="", name="", log=Recent(), desk=None) for one in (state, other)
            )
            mine, others = (view.model_dump(include={"prompts", "moves", "unavailable"}) for view in views)
            assert mine == others

    def play(self):
        for step in range(STEPS):
            self.step()
            if step % 8 == 7:
                self.meddle()
            if step % 4 == 3:
                self.check_that_secrets_change_no_offer()
            if step % 50 == 49:
                self.clear_every_prompt()


@pytest.mark.case("C7", "C20")
@pytest.mark.parametrize("game", EVERY_GAME.values(), ids=EVERY_GAME)
def test_every_option_is_accepted_every_prompt_can_be_cleared_and_none_tells_a_secret(game, tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, game.key, game)
    seen = set()
    for seed in range(MOST_RUNS):
        evening = Evening(game, tmp_path / str(seed), seed, seen)
        with closing(evening.table.host):
            evening.play()
        unseen = commands_with_a_gm(game).keys() - seen - set(UNLISTED.split()) - evening.stagehand.unlisted
        if seed >= RUNS - 1 and not unseen:
            return
    pytest.fail(f"never offered: {sorted(unseen)}")
