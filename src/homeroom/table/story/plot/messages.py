"""Private threads: between seats, with NPCs and with unknown senders. A whisper is a message in one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.events import Entry, Fact, StoryEvent, Told
from homeroom.table.core.lines import Line
from homeroom.table.core.memory import Message, Party, Thread
from homeroom.table.core.model import stamp, without
from homeroom.table.core.phrases import Mention, chained, mentions, read, say, series, shortened
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Forbidden, Missing, Refusal
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import S, Story
from homeroom.table.story.people.characters import find_in, own
from homeroom.table.story.plot.links import told_title
from homeroom.table.story.plot.thread_names import as_now_known, behind_unknown, introduced, voice
from homeroom.table.story.plot.titles import has_met, npc_of

MOST_THREADS, MOST_MESSAGES, LONGEST_THREAD = 300, 100, 40_000
"""The table keeps the latest at hand, and the log keeps all. The last is in characters."""

UNKNOWN = "unknown:"


class MessageSent(StoryEvent):
    stored_as = "message_sent"

    parties: tuple[Party, ...]
    message: Message
    seats: tuple[str, ...]
    """Those who may now see its picture."""

    def basis(self, state: State[Any]) -> object:
        """Whether a player who sends a picture has it to send."""
        picture, sender = state.story.pictures.get(self.message.picture or ""), self.message.sender
        return sender != GM and sender in self.seats and picture is not None and picture.is_seen_by(sender)

    def apply(self, story: Story[Any]) -> Story[Any]:
        key = thread_key(self.parties)
        earlier = _signed(story.threads[key], self.parties) if key in story.threads else ()
        messages = _latest((*earlier, self.message))
        behind = story.threads[key].behind if key in story.threads else {}
        if self.message.sender.startswith(UNKNOWN):
            sender = next(party for party in self.parties if party.id == self.message.sender)
            behind = {entry: name for entry, name in behind.items() if entry >= messages[0].entry}
            behind[self.message.entry] = read(sender.name, GM)
        thread = Thread(id=key, parties=self.parties, messages=messages, behind=behind)
        story = story.but(threads=dict([*without(story.threads, key).items(), (key, thread)][-MOST_THREADS:]))
        return story.enclosing(self.message.picture, self.seats)


def whose(end: Party) -> str | None:
    """The id of the character at that end. A seat's end passes from one of its characters to the next."""
    return next((name.id for name in mentions(end.name)), None)


def _signed(thread: Thread, ends: Sequence[Party]) -> tuple[Message, ...]:
    """Its messages, of which those from a seat's last character keep that name."""
    now = {end.id: whose(end) for end in ends}
    gone = {end.id: read(end.name, SCREEN) for end in thread.parties if whose(end) not in (None, now.get(end.id))}
    return tuple(
        one.but(signed=one.signed or gone[one.sender]) if one.sender in gone else one for one in thread.messages
    )


def _latest(messages: Sequence[Message]) -> tuple[Message, ...]:
    """As many as a thread keeps at hand."""
    lengths = accumulate(len(message.text) for message in reversed(messages[-MOST_MESSAGES:]))
    return tuple(messages[-sum(length <= LONGEST_THREAD for length in lengths) :])


def ends_handed_over(thread: Thread, second: str, heir: Party) -> tuple[Party, ...]:
    ends = {end.id: end for end in (*thread.parties, heir) if end.id != second}
    return tuple(ends[id] for id in sorted(ends))


def handed_over(story: S, second: str, heir: Party) -> S:
    """With the threads of a player's second seat joined to those of their own."""
    threads: dict[str, Thread] = {}
    for thread in story.threads.values():
        if any(end.id == second for end in thread.parties):
            ends = ends_handed_over(thread, second, heir)
            name = next(read(end.name, SCREEN) for end in thread.parties if end.id == second)
            messages = tuple(
                one.but(sender=heir.id, signed=one.signed or name) if one.sender == second else one
                for one in thread.messages
            )
            thread = thread.but(id=thread_key(ends), parties=ends, messages=messages)
            for message in messages:
                story = story.enclosing(message.picture, (heir.id,))
        if other := threads.pop(thread.id, None):
            messages = _latest(sorted((*other.messages, *thread.messages), key=lambda message: message.entry))
            thread = thread.but(messages=messages, behind=other.behind | thread.behind)
        threads[thread.id] = thread
    return story.but(threads=threads)


def thread_key(parties: Iterable[Party]) -> str:
    return stamp(" ".join(sorted(party.id for party in parties)))


def voice_of(act: Act[S], speaker: str) -> Mention:
    """Someone whom this seat can speak as, under the name that the players know, on stage or off."""
    card = act.story.notes.get(speaker) if act.seat.is_gm else None
    if card and card.kind == "person" and not npc_of(act.story, card):
        return voice(card.id, card.title, told_title(act.story, card))
    npc = npc_of(act.story, card) if card else None
    character = npc or own(act.seat, find_in(act.story, act.seat, speaker))
    return voice(character.id, character.name, character.public_name)


def seat_party(story: Story[Any], seat: Seat) -> Party:
    """A player's phone is their character's."""
    character = story.own_character(seat.id)
    return Party(id=seat.id, name=chained([character]) if character else seat.name)


def sender_party(act: Act[S], speaker: Mention | None, unknown: str | None) -> Party:
    if unknown:
        if not act.seat.is_gm:
            raise Forbidden("gm_only", f"Only the {act.gm_title} can write as an unknown sender.")
        key = UNKNOWN + stamp(unknown.casefold())
        behind = behind_unknown(speaker.name, unknown) if speaker else unknown
        return Party(id=key, name=(voice(key, behind, unknown),))
    character = act.story.cast.get(speaker.id) if speaker else None
    if speaker is None or (character and character.seat in act.table.seats):
        return seat_party(act.story, act.table.seats[character.seat] if character else act.seat)
    return _npc_party(act.story, speaker)


def _npc_party(story: Story[Any], name: Mention, *, is_former: bool = False) -> Party:
    """A person keeps one thread, whether they are named by their card or as an NPC."""

    def is_theirs(end: Party) -> bool:
        if end.is_former and name.alias is None:
            return read(end.name, GM) == name.name
        return end.name == (name.but(id=end.id),)

    id = next((end.id for thread in story.threads.values() for end in thread.parties if is_theirs(end)), name.id)
    return Party(id=id, name=(name.but(id=id),), is_former=is_former and name.alias is not None)


def party_called(act: Act[S], to: str) -> Party:
    """A seat, a character, or anyone who is in one of this seat's threads or in its notebook."""
    story, seats = act.story, act.table.seats
    character = story.cast.get(to)
    if seat := seats.get(to) or (character and seats.get(character.seat or "")):
        return seat_party(story, seat)
    for thread in reversed(story.threads.values()):
        if thread.reaches(act.seat.id) and (known := next((party for party in thread.parties if party.id == to), None)):
            return known
    if character and (act.seat.is_gm or has_met(story, character)):
        return _npc_party(story, voice(to, character.name, character.public_name))
    if character and to in story.names_last_heard and character.public_name == character.name:
        return _npc_party(story, voice(to, character.name, story.names_last_heard[to]), is_former=True)
    told = story.notebook.cards_of(act.seat.id).get(to)
    if told and told.kind == "person":
        name = voice(to, story.notes[to].title if to in story.notes else told.title, told.title)
        return _npc_party(story, name, is_former=not told.masked)
    raise Missing("no_such_seat", "That player isn’t at this table, and nobody else goes by that.")


def thread_called(act: Act[S], to: str | None) -> Thread | None:
    thread = act.story.threads.get(to or "")
    return thread if thread and thread.reaches(act.seat.id) else None


def ends_of_reply(act: Act[S], thread: Thread, speaker: str | None) -> tuple[Party, list[Party]]:
    """Who writes in a thread, and who reads. A player is their own end of it, and the GM any end.

    In a thread between players, the GM can also put in a word of their own.
    """
    seats, own_end = act.table.seats, (act.seat.is_gm and speaker) or act.seat.id
    ends = {end.id: seat_party(act.story, seats[end.id]) if end.id in seats else end for end in thread.parties}
    if own_end == GM and GM not in ends and ends.keys() <= seats.keys():
        return seat_party(act.story, act.seat), list(ends.values())
    if own_end not in ends:
        raise Missing("not_in_thread", "Say which end of that thread you write as.")
    sender = ends.pop(own_end)
    return sender, list(ends.values())


def readers(table: Table, parties: Iterable[Party]) -> tuple[str, ...]:
    return tuple(party.id for party in parties if party.id in table.seats)


def _has_left(table: Table, end: Party) -> bool:
    """An NPC's end of a thread has their own id, and a player's has that of their seat."""
    return end.id not in table.seats and all(name.id != end.id for name in mentions(end.name))


def send(
    act: Act[S], sender: Party, hearers: Sequence[Party], line: Line, *, in_character: bool, as_guest: bool = False
) -> None:
    """`line` has the words and the picture. A guest writes in the hearers' thread, and doesn't become an end of it."""
    if gone := next((end for end in hearers if _has_left(act.table, end)), None):
        name = read(gone.name, act.seat.id)
        raise Refusal("no_such_seat", f"{name}’s player has left the table, so nobody would read that.")
    hearers = [as_now_known(act.story, end) for end in hearers]
    thread = act.story.threads.get(thread_key((sender, *hearers)))
    players = [seat for seat in readers(act.table, hearers) if seat != GM]
    sender = introduced(act, as_now_known(act.story, sender), thread, players)
    ends = hearers if as_guest else (sender, *hearers)
    parties = tuple(party for _, party in sorted({party.id: party for party in ends}.items()))
    seats = readers(act.table, parties)
    line = line.but(audience=tuple(dict.fromkeys((*seats, act.seat.id))), thread=thread_key(parties))
    if in_character:
        label = say(
            "{sender} to {hearers}", sender=sender.name, hearers=series(party.name for party in hearers or [sender])
        )
        line = line.but(label=label).noted(
            "messages", say("{label}: {words}", label=label, words=shortened(line.text) or "a picture")
        )
    message = Message(entry=act.sources.number, sender=sender.id, text=read(line.text, SCREEN), picture=line.picture)
    act.record(MessageSent(parties=parties, message=message, seats=seats), line)


def with_old_whisper_threaded(entry: Entry) -> Entry:
    """Homeroom 0.1.0 stored a whisper as a bare line, labelled with both names, for its sender and its hearer."""
    match entry.facts:
        case [Fact(event=Told(), lines=[Line(label=str(label), text=str(text), audience=[sender, hearer]) as line])]:
            senders_name, whispers, hearers_name = label.partition(" whispers to ")
            if whispers and line.kind == "talk" and sender == entry.seat:
                names = {hearer: hearers_name, sender: senders_name}
                parties = tuple(Party(id=seat, name=name) for seat, name in sorted(names.items()))
                sent = MessageSent(
                    parties=parties, message=Message(entry=entry.number, sender=sender, text=text), seats=()
                )
                return replace(entry, facts=(Fact(sent, (line.but(thread=thread_key(parties)),)),))
    return entry
