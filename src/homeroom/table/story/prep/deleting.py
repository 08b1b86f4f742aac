"""Deleting a card, an NPC, a scene or a clock. What refers to one passes it over, so an undo brings all back."""

from typing import Any, Literal

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import GM_ONLY, prep
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.story import Story
from homeroom.table.core.wording import counted, listed
from homeroom.table.story.people.cast import CharacterRemoved, exit_line, leave
from homeroom.table.story.people.characters import find_in, npc, privately
from homeroom.table.story.people.faces import FaceChosen
from homeroom.table.story.plot.card_events import NoteDeleted
from homeroom.table.story.plot.cards import find_card
from homeroom.table.story.plot.clocks import ClockDropped, find_clock, gms_title
from homeroom.table.story.plot.ties import TiesHandedOver, end_name
from homeroom.table.story.plot.titles import card_of, npc_of
from homeroom.table.story.prep.dependents import dependents
from homeroom.table.story.prep.scenes import SceneDropped, find_scene


def delete_it(name: str) -> str:
    """
    >>> delete_it("Gym"), delete_it("Who did it?")
    ('Delete “Gym”?', 'Delete “Who did it?”')
    """
    return f"Delete “{name}”{'' if name.endswith('?') else '?'}"


class _Deleting(TableCommand):
    role = "gm"
    ask: bool = False
    """If anything depends on it, refuse with a question that lists what."""

    def decide(self, act: AnyAct) -> None:
        before = act.story
        name = self.delete(act)
        if self.ask and (items := [*self.ends(act, before), *dependents(before, act.state)]):
            act.confirm("has_dependents", f"{delete_it(name)} Undo can bring it back.", items)

    def delete(self, act: AnyAct) -> str:
        """Returns what it was called."""
        raise NotImplementedError

    def ends(self, act: AnyAct, before: Story[Any]) -> list[str]:
        """What the deletion has ended in play, or takes with it."""
        return []


def _hand_ties_over(act: AnyAct, before: Story[Any], gone: str, heir: str) -> None:
    """Between a person's card and their NPC, unless that would change what any player calls them."""
    for seat in (SCREEN, *(seat.id for seat in act.table.players)):
        known = before.notebook.cards_of(seat)
        if end_name(before, gone, seat, known) != end_name(act.story, heir, seat, known):
            return
    if any(gone in (tie.source, tie.target) for tie in act.story.ties.values()):
        act.record(TiesHandedOver(gone=gone, heir=heir))


class DeleteNote(_Deleting):
    """Delete a card. Those who were told it keep what they were told."""

    type: Literal["delete_note"] = "delete_note"
    note: Id

    def delete(self, act: AnyAct) -> str:
        before, card = act.story, find_card(act, self.note)
        act.record(NoteDeleted(note=card.id), prep(f"Card deleted: {card.heading}"))
        act.game.follow_mystery(act, before, card.id)
        if (person := npc_of(before, card)) and card_of(before, person) is card:
            _hand_ties_over(act, before, card.id, person.id)
            if not person.face and (face := before.faces.get(card.id)):
                act.record(FaceChosen(character=person.id, face=face))
        return card.heading


class DeleteCharacter(_Deleting):
    """Delete an NPC."""

    type: Literal["delete_character"] = "delete_character"
    character: Id

    def delete(self, act: AnyAct) -> str:
        before: Story[CastMember] = act.story
        person = npc(find_in(before, act.seat, self.character))
        seen = [exit_line(act, person)] if person.place == "scene" else []
        leave(act, CharacterRemoved(character=person.id), privately(person, "is deleted."), *seen)
        if card := card_of(before, person):
            _hand_ties_over(act, before, person.id, card.id)
        return person.name

    def ends(self, act: AnyAct, before: Story[Any]) -> list[str]:
        """What the game has told those who were waiting on it or were in its hold, and that it is seen to go."""
        lines = [line for fact in act.facts for line in fact.lines if line.audience != GM_ONLY]
        was_here = before.cast[self.character].place == "scene"
        seen = [f"Players will be told: “{read(line.in_full, SCREEN)}”" for line in lines[:1] if was_here]
        return [*dict.fromkeys(read(line.in_full, GM) for line in lines[len(seen) :]), *seen]


class DropScene(_Deleting):
    """Delete a prepared scene."""

    type: Literal["drop_scene"] = "drop_scene"
    scene: Id

    def delete(self, act: AnyAct) -> str:
        scene = find_scene(act, self.scene)
        act.record(SceneDropped(scene=scene.id), prep(f"Scene deleted: {unlinked(scene.title)}"))
        return unlinked(scene.title)

    def ends(self, act: AnyAct, before: Story[Any]) -> list[str]:
        scene = before.scenes[self.scene]
        parts = {
            "its words to read aloud": scene.read_aloud,
            "its notes": scene.text,
            "its line-up": scene.foes,
            f"its {counted(len(scene.choices), 'prepared choice')}": scene.choices,
        }
        lost, cards = [name for name, part in parts.items() if part], sum(id in before.notes for id in scene.cards)
        return [
            *([f"You will lose {listed(lost)}."] if lost else []),
            *([f"The desk keeps its {counted(cards, 'card')}."] if cards else []),
        ]


class DropClock(_Deleting):
    """Delete a clock."""

    type: Literal["drop_clock"] = "drop_clock"
    clock: Id

    def delete(self, act: AnyAct) -> str:
        clock = find_clock(act, self.clock)
        act.record(ClockDropped(clock=clock.id), prep(f"Clock deleted: {gms_title(clock)}"))
        return gms_title(clock)
