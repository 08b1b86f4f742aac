"""What a character's file carries in any game, besides the sheet: a face, ties and its player's journal."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import LONGEST_NAME, LONGEST_TEXT, Model, Prose
from homeroom.table.core.prep import Picture
from homeroom.table.core.readers import SCREEN, reaches
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import LookedThrough, Seat, State
from homeroom.table.core.story import S, Story
from homeroom.table.files.embedded import Embedded, embedded, image_in
from homeroom.table.story.people.faces import FaceChosen, FaceCode
from homeroom.table.story.plot.journal import JournalWritten, with_added
from homeroom.table.story.plot.pictures import PictureAdded, check_room_for_picture
from homeroom.table.story.plot.ties import LONGEST_ABOUT, Relative, bring_relatives, end_name

MOST_TIES_IN_A_FILE = 100
LARGEST_PORTRAIT = 300 * 1024
"""So that the file stays small enough to load."""


class Carried(Model):
    face: FaceCode = ""
    journal: Prose = ""
    portrait: Embedded | None = None
    ties: Annotated[tuple[Relative, ...], Field(max_length=MOST_TIES_IN_A_FILE)] = ()

    def unpack(self, act: Act[S], character: CastMember) -> None:
        """For a character who has just joined the cast."""
        assert character.seat
        bring_relatives(act, character, self.ties)
        if self.face:
            act.record(FaceChosen(character=character.id, face=self.face))
        if self.portrait:
            check_room_for_picture(act)
            picture = Picture(id=act.sources.new_id(), title="A portrait", character=character.id, shown_to=None)
            act.sources.images.keep(picture.id, *act.sources.images.cleaned([("portrait", image_in(self.portrait))]))
            act.record(PictureAdded(picture=picture))
        written = act.table.journals.get(character.seat, "")
        if (journal := with_added(written, self.journal)) != written:
            if len(journal) > LONGEST_TEXT:
                too_long = f"With the file’s added, the journal would be over {LONGEST_TEXT:,} characters. Shorten one."
                raise Refusal("journal_full", too_long)
            act.record(JournalWritten(seat=character.seat, text=journal))


def carried(state: State[Any], seat: Seat, character: CastMember, portrait: bytes | None) -> Carried:
    """For that seat's download. The GM's has the ties as the player knows them, since loading tells them."""
    is_own = seat.id == character.seat and not isinstance(seat, LookedThrough)
    reader = (character.seat or SCREEN) if seat.is_gm else seat.id
    return Carried(
        face=character.face,
        journal=state.table.journals.get(seat.id, "") if is_own else "",
        portrait=embedded(portrait) if portrait else None,
        ties=tuple(_ties(state.story, character, reader))[:MOST_TIES_IN_A_FILE],
    )


def _ties(story: Story[Any], character: CastMember, reader: str) -> Iterator[Relative]:
    own, common = story.notebook.cards_of(reader), story.notebook.cards_of(SCREEN)
    for tie in story.ties.values():
        if character.id not in (tie.source, tie.target) or not reaches(tie.known_to, reader):
            continue
        other = tie.target if tie.source == character.id else tie.source
        if name := end_name(story, other, reader, own):
            # Loading an open tie tells everyone of the person, so it has only what everyone knew.
            is_open = tie.known_to is None and name == end_name(story, other, SCREEN, common)
            card = (common if is_open else own).get(other)
            text = unlinked(card.text)[:LONGEST_ABOUT] if card else ""
            yield Relative(
                name=name[:LONGEST_NAME], tie=tie.words, text=text, secret=not is_open, theirs=other == tie.source
            )
