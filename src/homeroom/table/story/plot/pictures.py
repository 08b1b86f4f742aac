"""Handouts and portraits. The log holds who may see each; the images themselves are stored beside it."""

from typing import Any, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import Line, prep
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import Id, Name, without
from homeroom.table.core.phrases import say
from homeroom.table.core.prep import Picture
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Story
from homeroom.table.story.people.characters import find_in, own, privately
from homeroom.table.story.plot.cards import find_picture
from homeroom.table.story.plot.links import plainly
from homeroom.table.story.plot.recaps.second_person import by_name
from homeroom.table.story.plot.spoken import confirm_if_vague

MOST_PICTURES = 300


class PictureAdded(StoryEvent):
    stored_as = "picture_added"

    picture: Picture

    def holds(self, story: Story[Any]) -> bool:
        return self.picture.id not in story.pictures

    def basis(self, state: State[Any]) -> object:
        """A pack holds no more than a table does, so an undo mustn't take one past that."""
        return len(self.apply(state.story).pictures) > MOST_PICTURES

    def apply(self, story: Story[Any]) -> Story[Any]:
        replaced = self.picture.character
        kept = {one.id: one for one in story.pictures.values() if replaced is None or one.character != replaced}
        return story.but(pictures={**kept, self.picture.id: self.picture})


class PictureShown(StoryEvent):
    stored_as = "picture_shown"

    picture: str
    seat: str | None
    titled: bool = True
    passed_on_by: str | None = None
    told_as: str = ""

    def holds(self, story: Story[Any]) -> bool:
        picture = story.pictures.get(self.picture)
        return picture is not None and (self.passed_on_by is None or picture.is_seen_by(self.passed_on_by))

    def apply(self, story: Story[Any]) -> Story[Any]:
        picture, seats = story.pictures[self.picture], (self.seat,) if self.seat else None
        picture = picture.also_for(seats) if self.titled else picture.also_enclosed_for(seats)
        picture = picture.but(told_as=self.told_as or picture.told_as)
        return story.but(pictures={**story.pictures, picture.id: picture}).showing(picture.id, self.seat)


class PictureRemoved(StoryEvent):
    """Only in logs from Homeroom 0.1.0, in which a removal could be undone."""

    stored_as = "picture_removed"

    picture: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(pictures=without(story.pictures, self.picture))


class PictureErased(PictureRemoved):
    """Its image is deleted as this is stored."""

    stored_as = "picture_erased"
    lasting = True


def check_room_for_picture(act: Act[S]) -> None:
    if len(act.story.pictures) >= MOST_PICTURES:
        raise Refusal("too_many_pictures", f"A table holds at most {MOST_PICTURES} pictures.")


class AddPicture(TableCommand):
    """Comes with an image. A player can add only their own character's portrait, which everyone sees."""

    role = "uploader"
    type: Literal["add_picture"] = "add_picture"
    title: Name = "A picture"
    character: Id | None = None
    digest: str

    def decide(self, act: AnyAct) -> None:
        if self.character is None and not act.seat.is_gm:
            raise Forbidden("gm_only", f"Only the {act.gm_title} adds handouts.")
        picture = Picture(id=act.create(), title=self.title, character=self.character)
        if self.character is None:
            check_room_for_picture(act)
            act.record(PictureAdded(picture=picture), prep(f"Handout added: {picture.title}"))
            return
        story: Story[CastMember] = act.story
        one = own(act.seat, find_in(story, act.seat, self.character))
        old = next((other for other in act.story.pictures.values() if other.character == one.id), None)
        if old:
            act.confirm("replaces_portrait", f"Replace the portrait of {one.name}? The old one goes for good.")
        else:
            check_room_for_picture(act)
        line = privately(one, "has a new portrait.")
        act.record(PictureAdded(picture=picture.but(title="A portrait", shown_to=() if one.is_npc else None)), line)
        if old:
            act.record(PictureErased(picture=old.id))


class ShowPicture(TableCommand):
    """Show a handout or a portrait to one `seat`, or to everyone."""

    role = "gm"
    type: Literal["show_picture"] = "show_picture"
    picture: Id
    seat: Id | None = None

    def decide(self, act: AnyAct) -> None:
        picture, player = find_picture(act, self.picture), act.player(self.seat) if self.seat else None
        label, audience = (f"Shown to {player.name}", (player.id,)) if player else ("Shown to everyone", None)
        hearers = () if player else act.table.players
        confirm_if_vague(act, act.story, [picture.title], hearers)
        title = plainly(act.story, picture.title, hearers)
        line = Line(text=title, label=label, picture=picture.id, audience=audience)
        whom = by_name(player, act.story) if player else "everyone"
        shown = say("“{title}” is shown to {whom}", title=title, whom=whom)
        line = line.noted("revealed", sentence=shown)
        told_as = "" if title == picture.title else title
        act.record(PictureShown(picture=picture.id, seat=self.seat, told_as=told_as), line)


def _uses(story: Story[Any], picture: Picture) -> list[str]:
    told = {
        card.id: card for held in story.notebook.cards.values() for card in held.values() if card.picture == picture.id
    }
    untold = (card for card in story.notes.values() if card.picture == picture.id and card.id not in told)
    sent = (message.picture for thread in story.threads.values() for message in thread.messages)
    scenes = (unlinked(scene.title) for scene in story.scenes.values() if picture.id in scene.pictures)
    sitter = story.cast.get(picture.character or "")
    return [
        *([f"It is the portrait of {sitter.name}."] if sitter else []),
        *(["It has been shown, and will leave the log."] if picture.shown_to != () and not sitter else []),
        *(["It was sent in a private message."] if picture.id in sent else []),
        *(f"It is on the card “{card.heading}”, which has been told." for card in told.values()),
        *(f"It is on the card “{card.heading}”." for card in untold),
        *(f"It is in the scene “{title}”." for title in scenes),
    ]


class RemovePicture(TableCommand):
    """Take a picture away from everyone, for good."""

    role = "gm"
    type: Literal["remove_picture"] = "remove_picture"
    picture: Id

    def decide(self, act: AnyAct) -> None:
        picture = find_picture(act, self.picture)
        title = unlinked(picture.title)
        act.confirm("removes_for_good", f"Remove “{title}” for good? This can’t be undone.", _uses(act.story, picture))
        act.record(PictureErased(picture=picture.id), prep(f"Picture removed: {picture.title}"))
