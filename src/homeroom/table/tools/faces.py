"""Picking a face."""

from typing import Literal

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import prep
from homeroom.table.core.model import Id
from homeroom.table.core.story import Story
from homeroom.table.story.people.characters import find_in, own, privately
from homeroom.table.story.people.faces import FaceChosen, FaceCode, FaceKept
from homeroom.table.story.plot.pictures import PictureErased
from homeroom.table.story.plot.titles import card_of, npc_of


class SetFace(TableCommand):
    """Give a character a drawn face, in place of any portrait. The GM can also give one to a person's card."""

    role = "seat"
    type: Literal["set_face"] = "set_face"
    character: Id
    face: FaceCode = ""
    """The code of a face, as in `/faces/GAME/CODE.svg`. With none, it is the one that goes with the name."""

    def decide(self, act: AnyAct) -> None:
        story: Story[CastMember] = act.story
        card = story.notes.get(self.character) if act.seat.is_gm else None
        if card and card.kind == "person" and not npc_of(story, card):
            act.record(FaceKept(subject=card.id, face=self.face), prep(f"New face: {card.heading}"))
            return
        character = (card and npc_of(story, card)) or own(act.seat, find_in(story, act.seat, self.character))
        portrait = next((picture for picture in story.pictures.values() if picture.character == character.id), None)
        if portrait:
            act.confirm("replaces_portrait", f"Replace the portrait of {character.name}? It goes for good.")
        act.record(FaceChosen(character=character.id, face=self.face), privately(character, "has a new face."))
        if card := card_of(story, character):
            act.record(FaceKept(subject=card.id, face=self.face))
        if portrait:
            act.record(PictureErased(picture=portrait.id))
