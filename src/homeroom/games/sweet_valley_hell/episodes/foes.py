"""Playing the foes from the Principal's view alone (S41). Each choice ends its own cause, so none repeats."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from pydantic import JsonValue

from homeroom.dice.notation import parse_pool
from homeroom.games.sweet_valley_hell.episodes.fitting import STEADILY
from homeroom.games.sweet_valley_hell.model.character import Skill
from homeroom.games.sweet_valley_hell.model.money import NOTHING, Funds
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.rules.powers.devour import LatchOn
from homeroom.games.sweet_valley_hell.rules.powers.entrance import GiveCommand, Obey
from homeroom.games.sweet_valley_hell.rules.powers.possession import Possess
from homeroom.games.sweet_valley_hell.views.characters import Dossier
from homeroom.games.sweet_valley_hell.views.prompts import ValleyPrompt
from homeroom.games.sweet_valley_hell.views.seat import PrincipalView
from homeroom.table.core.model import Model
from homeroom.table.core.readers import GM
from homeroom.table.core.spelling import matching
from homeroom.table.core.state import Boundary
from homeroom.table.files import toml
from homeroom.table.views.prompts import NumberInput, Option, option
from homeroom.table.views.seat import View

CHANCE_OF_A_TAUNT = 0.4
IN_AN_AMBUSH = Funds(money=100)
"""On its own attack. The rest of the purse is kept for the showdown."""


class Lines(Model):
    commands: tuple[str, ...]
    no_contest: tuple[str, ...]
    warnings: tuple[str, ...]
    groans: tuple[str, ...]
    taunts: dict[str, tuple[str, ...]]


LINES = toml.read((Path(__file__).parent / "lines.toml").read_text("utf-8"), Lines)


def keeps_out_mind_control(boundaries: Iterable[Boundary]) -> bool:
    return matching("Mind control", (boundary.text for boundary in boundaries)) is not None


def with_fields(offered: Option, **fields: JsonValue) -> Option:
    return offered.but(command={**offered.command, **fields})


def _most(offered: Option, wanted: Funds) -> Funds:
    limits = {field.name: field.max for field in offered.inputs if isinstance(field, NumberInput)}
    return wanted.within(Funds.model_validate(limits))


class Foes:
    def __init__(self, view: View, rng: Random) -> None:
        assert isinstance(view.play, PrincipalView)
        self.view, self.play, self.rng = view, view.play, rng
        self.prompts = [prompt for prompt in view.prompts if isinstance(prompt, ValleyPrompt)]
        npcs = (npc for npc in self.play.cast if npc.is_npc)
        # A human Principal keeps a foe for themselves by holding it.
        self.mine = {npc.id: npc for npc in npcs if view.substitute == "all" or (npc.is_foe and not npc.held)}
        here = {seat.id for seat in view.players if not seat.away and (seat.has_phone or view.substitute == "foes")}
        self.teens = [teen for teen in self.play.cast if here & {teen.seat, teen.lent_to} and not teen.down]
        self.is_ambush = view.episode is not None and view.episode.phase == "ambush"

    def next_move(self) -> Option | None:
        return next(filter(None, self._moves()), None)

    def _moves(self) -> Iterator[Option | None]:
        yield from map(self._answer, self.prompts)
        if not (self.play.fight_is_on and self.play.in_session) or self.view.rolls_held:
            return
        standing = [foe for foe in self.mine.values() if foe.is_foe and foe.place == "scene" and not foe.down]
        yield from map(self._lay_out, standing)
        busy = {prompt.started_by for prompt in self.prompts}
        yield from (self._turn(foe) for foe in standing if foe.due and foe.id not in busy)

    def _answer(self, prompt: ValleyPrompt) -> Option | None:
        if prompt.kind == "hindered" and prompt.started_by in self.mine:
            return prompt.option("cancel_exchange")
        if prompt.kind != "offer" or prompt.asked_of not in self.mine:
            return None
        command, possess = prompt.option(GiveCommand.key), prompt.option(Possess.key)
        if (command or possess) and keeps_out_mind_control(self.view.boundaries):
            return prompt.option("decline")
        if command:
            return with_fields(command, text=self.rng.choice(LINES.commands))
        return possess or prompt.option(LatchOn.key) or prompt.option(Obey.key)

    def _move(self, foe: Dossier, kind: str, /, **fields: JsonValue) -> Option | None:
        wanted = fields or {"character": foe.id}
        moves = (move for move in self.view.moves if move.kind == kind)
        return next((move for move in moves if wanted.items() <= move.command.items()), None)

    def _lay_out(self, foe: Dossier) -> Option | None:
        if self.is_ambush or (move := self._move(foe, "lay_out")) is None:
            return None
        wanted = _most(move, STEADILY)
        return None if foe.laid_out.covers(wanted) else with_fields(move, **wanted.model_dump())

    def _turn(self, foe: Dossier) -> Option | None:
        if self._has_had_enough(foe):
            return self._shift(foe, "bat") or self._move(foe, "retreat", characters=[foe.id])
        if (attack := self._attack(foe)) is None:
            return None
        return self._shift(foe, "hybrid") or self._doom(foe) or self._taunt(foe) or attack

    def _has_had_enough(self, foe: Dossier) -> bool:
        """What has no Mind doesn't think of it, and what has a name came for a reason."""
        is_losing = any(track and 3 * track.current <= track.maximum for track in (foe.body, foe.mind))
        return self.is_ambush and is_losing and foe.mind is not None and not foe.named

    def _shift(self, foe: Dossier, form: str) -> Option | None:
        move = self._move(foe, "shift", character=foe.id, form=form) if foe.form != form else None
        return move and with_fields(move, in_sight=True)

    def _doom(self, foe: Dossier) -> Option | None:
        """Once it is losing the argument. It spares its own side, and never ends a fight with no roll."""
        is_losing = foe.mind is not None and 2 * foe.mind.current <= foe.mind.maximum
        leaves_all_up = all(teen.body is None or teen.body.current > 3 for teen in self.teens)
        if self.is_ambush or "doom" in self.play.omens or not (is_losing and leaves_all_up):
            return None
        move = self._move(foe, "apocalypse", character=foe.id, omen="doom")
        return move and with_fields(move, spared=[npc.id for npc in self.play.cast if npc.is_npc and npc.in_fight])

    def _taunt(self, foe: Dossier) -> Option | None:
        """A kind's own lines would give it away, so they wait until the players can tell what it is."""
        last = self.view.log.newest
        if last is None or last.lines[-1].kind == "talk" or self.rng.random() >= CHANCE_OF_A_TAUNT:
            return None
        kind = foe.kind if {"nature", "weakness"} & set(foe.revealed) else None
        words = LINES.warnings if self.is_ambush else LINES.taunts.get(kind or "any", LINES.taunts["any"])
        lines = words if foe.mind else LINES.groans
        said = {line.text for entry in self.view.log for line in entry.lines}
        unsaid = [line for line in lines if line not in said]
        return option("Taunt", "say", speaker=foe.id, text=self.rng.choice(unsaid)) if unsaid else None

    def _attack(self, foe: Dossier) -> Option | None:
        """On whoever it has hold of, or else anyone who is free to answer, in the skill where it is furthest ahead."""
        asked = {prompt.asked_of for prompt in self.prompts if prompt.kind in ("answer", "faces")}
        free = [teen for teen in self.teens if teen.id not in asked]
        self.rng.shuffle(free)
        for teen in sorted(free, key=lambda teen: teen.id != foe.latched_on):
            skills = [skill for skill in foe.pools if skill in teen.pools]
            for skill in sorted(
                skills,
                key=lambda skill: (teen.id == foe.latched_on and skill == "fight", _lead(foe, teen, skill)),
                reverse=True,
            ):
                move = self._move(foe, "exchange", character=foe.id, target=teen.id, skill=skill)
                if move and move.inputs:
                    is_flush = self.is_ambush and self.play.purses[GM].money > STEADILY.money
                    return with_fields(move, **_most(move, IN_AN_AMBUSH if is_flush else NOTHING).model_dump())
        return None


def _lead(foe: Dossier, teen: Dossier, skill: Skill) -> float:
    chances = odds(parse_pool(foe.pools[skill]), parse_pool(teen.pools[skill]))
    return float(chances.win - chances.lose)
