"""Table talk, whispers, and dice rolled for their own sake."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from homeroom.dice.notation import MOST_IN_ROLL, parse
from homeroom.dice.sources import faces_for
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import EVERYONE, Face, Line, Throw
from homeroom.table.core.memory import Party
from homeroom.table.core.model import Id, Model, Name, Prose, Text
from homeroom.table.core.phrases import Mention, Phrase, chained, say, series, shortened
from homeroom.table.core.prep import Picture
from homeroom.table.core.readers import GM, SCREEN, Audience
from homeroom.table.core.refusal import Malformed, Refusal
from homeroom.table.core.wording import listed
from homeroom.table.story.plot.cards import find_picture
from homeroom.table.story.plot.links import as_said
from homeroom.table.story.plot.messages import (
    ends_of_reply,
    party_called,
    readers,
    seat_party,
    send,
    sender_party,
    thread_called,
    voice_of,
)
from homeroom.table.story.plot.pictures import AddPicture, PictureAdded, PictureShown, check_room_for_picture
from homeroom.table.story.plot.recaps.second_person import by_name
from homeroom.table.story.plot.spoken import confirm_if_vague, hearers_of
from homeroom.table.tools.slash_words import Verb, addressed, slash_word


def _split(faces: object) -> object:
    """They come as a list, as one text, or as the inputs `faces.0`, `faces.1` and so on."""
    if isinstance(faces, dict) and set(faces) == set(map(str, range(len(faces)))):
        return [faces[str(place)] for place in range(len(faces))]
    return faces.replace(",", " ").split() if isinstance(faces, str) else faces


TypedFaces = Annotated[tuple[int, ...], Field(max_length=MOST_IN_ROLL), BeforeValidator(_split)]


MOST_TAKEN = 50

_TO_THE_SUBSTITUTE = "*The Substitute can’t read what you type. At a stop, “Try something else” takes any idea.*"
_TO_ANYONE_ELSE = "*No answer. The Substitute can’t read what you type. Only the moves at a stop get answers.*"


class Speech(Model):
    text: Prose = ""
    to: Id | None = None
    """A seat, a character, one end of a thread, or a whole thread. The GM can read every thread."""
    speaker: Id | None = None
    """A character that the seat plays or, for the GM, any character or person's card, or an end of the thread."""
    out_of_character: bool = False
    """As `/ooc`: the seat's own words, whatever `speaker` says."""
    unknown: Name | None = None
    """For the GM, with `to`: all that the hearer sees of the sender, such as "Unknown number"."""

    def speak(self, act: AnyAct, picture: str | None = None) -> None:
        verb, text = slash_word(self.text)
        thread, sender = thread_called(act, self.to), None
        as_self = verb == "ooc" or self.out_of_character
        hearers = [party_called(act, self.to)] if self.to and not thread else []
        if verb == "whisper":
            seats, text = addressed(act.state, text)
            hearers = [seat_party(act.story, seat) for seat in seats]
        elif verb in ("gm", "gmroll"):
            hearers = [party_called(act, GM)]
        elif thread and as_self and act.seat.is_gm:
            sender, hearers = seat_party(act.story, act.seat), [end for end in thread.parties if end.id != GM]
        elif thread:
            sender, hearers = ends_of_reply(act, thread, self.speaker)
        if act.seat.is_gm:
            heard_by = [seat for seat in readers(act.table, [*hearers, *([sender] if sender else [])]) if seat != GM]
            players = hearers_of(act.table, tuple(heard_by))
            if (heard_by or not (hearers or sender)) and not act.table.has_no_gm:
                confirm_if_vague(act, act.story, [text], players)
            text = as_said(act.story, text, heard_by[0] if len(heard_by) == 1 else SCREEN, players)
        if not (text or picture):
            raise Malformed("nothing_said" if self.text else "malformed", "Nothing was sent: there are no words.")
        if verb in ("roll", "gmroll"):
            _roll(act, text, (act.seat.id, *readers(act.table, hearers)) if hearers or sender else EVERYONE)
        elif sender:
            words = chained([sender.name, " ", text]) if verb == "me" else text
            line = Line(text=words, kind="talk", picture=picture, audience=())
            as_guest = thread is not None and all(end.id != sender.id for end in thread.parties)
            send(act, sender, hearers, line, in_character=True, as_guest=as_guest)
            _answer_if_unread(act, sender, hearers)
        else:
            voice = voice_of(act, self.speaker) if self.speaker and not as_self else None
            self._address(act, verb, text, picture, voice, hearers)

    def _address(
        self, act: AnyAct, verb: Verb, text: str, picture: str | None, voice: Mention | None, hearers: Sequence[Party]
    ) -> None:
        name: Phrase = self.unknown or ((voice,) if voice else act.seat.name)
        words = chained([name, " ", text]) if verb == "me" else text
        line = Line(text=words, kind="talk", picture=picture, audience=EVERYONE)
        line = line.but(out_of_character=verb == "ooc" or self.out_of_character)
        if hearers:
            self._whisper(act, line, voice, hearers)
        elif self.unknown:
            raise Malformed("no_hearer", "Say whom the unknown sender writes to.")
        else:
            line = line.but(label="" if verb == "me" else name, speaker=voice and voice.id)
            _say_aloud(act, line.noted("spoke", act.story.scene or "At the table", name) if voice else line)

    def _whisper(self, act: AnyAct, line: Line, voice: Mention | None, hearers: Sequence[Party]) -> None:
        seats = act.table.seats
        between_seats = not (voice or self.unknown) and all(party.id in seats for party in hearers)
        if between_seats:
            line = line.but(label=f"{act.seat.name} whispers to {listed(seats[party.id].name for party in hearers)}")
        if between_seats and act.seat.is_gm and line.text and not line.out_of_character:
            # What the GM whispers is narration for one.
            whom = series(by_name(seats[party.id], act.story) for party in hearers)
            line = line.noted(
                "learned", sentence=say("A whisper to {whom}: “{it}”", whom=whom, it=shortened(line.text))
            )
        send(act, sender := sender_party(act, voice, self.unknown), hearers, line, in_character=not between_seats)
        _answer_if_unread(act, sender, hearers)


def _answer_if_unread(act: AnyAct, sender: Party, hearers: Sequence[Party]) -> None:
    """With no GM, nobody reads what is written to anyone but a player."""
    players = {seat.id for seat in act.table.players if seat.holder}
    if act.table.has_no_gm and not act.seat.is_gm and hearers and players.isdisjoint(party.id for party in hearers):
        words = _TO_THE_SUBSTITUTE if hearers[0].id == GM else _TO_ANYONE_ELSE
        line = Line(text=words, kind="talk", label="The Substitute", audience=())
        send(act, hearers[0], [sender, *hearers[1:]], line, in_character=False)


def _say_aloud(act: AnyAct, line: Line) -> None:
    if line.picture:
        act.record(PictureShown(picture=line.picture, seat=None, titled=False, passed_on_by=act.seat.id), line)
    else:
        act.tell(line)


class Say(TableCommand, Speech):
    """Say something to the table, as yourself or in character, or send it in a private thread.

    The text may start with `/w NAME`, `/gm`, `/me`, `/ooc`, `/roll` or `/gmroll`. Any other slash word is refused.
    """

    role = "seat"
    type: Literal["say"] = "say"
    picture: Id | None = None
    """One that this seat can see, to pass it on."""

    def decide(self, act: AnyAct) -> None:
        self.speak(act, self.picture and find_picture(act, self.picture).id)


class SendPicture(AddPicture, Speech):
    """Comes with an image, which goes in a private thread."""

    type: Literal["send_picture"] = "send_picture"  # type: ignore[assignment]
    to: Id

    def decide(self, act: AnyAct) -> None:
        check_room_for_picture(act)
        if sum(picture.taken_by == act.seat.id for picture in act.story.pictures.values()) >= MOST_TAKEN:
            raise Refusal("too_many_pictures", f"A seat can have sent at most {MOST_TAKEN} pictures.")
        picture = Picture(id=act.create(), title="A picture", taken_by=act.seat.id, enclosed_for=(act.seat.id,))
        act.record(PictureAdded(picture=picture))
        self.speak(act, picture.id)


class Roll(TableCommand):
    """Roll any dice, such as `2d10 + 3 for the locker`."""

    role = "seat"
    type: Literal["roll"] = "roll"
    dice: Text
    secret: bool = False
    """Only the roller and the GM see it."""
    faces: TypedFaces | None = None
    """What real dice showed, in the order written."""

    def decide(self, act: AnyAct) -> None:
        _roll(act, self.dice, (act.seat.id,) if self.secret else EVERYONE, self.faces)


def _roll(act: AnyAct, dice: str, audience: Audience, typed: Sequence[int] | None = None) -> None:
    act.check_may_roll()
    formula = parse(dice)
    faces = faces_for(formula.pool, act.dice, typed)
    throw = Throw(
        who=act.seat.name,
        faces=tuple(Face(sides=sides, face=face) for sides, face in zip(formula.pool, faces, strict=True)),
        caption=str(formula),
        typed=typed is not None,
        total=formula.total(faces),
    )
    text = f"{act.seat.name} rolls {throw.total} {formula.label}".strip()
    act.tell(Line(text=text, kind="roll", throws=(throw,), audience=audience))
