"""Whoever turns back time keeps what they had learned, though an undo takes it off everyone's pages."""

from collections.abc import Iterator

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Learned
from homeroom.table.core.phrases import Phrase, read, say
from homeroom.table.core.readers import GM
from homeroom.table.core.story import S
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.choices import CameBack
from homeroom.table.story.plot.pictures import PictureShown
from homeroom.table.story.plot.recaps.excerpts import LONGEST_PASSAGE, opening_of
from homeroom.table.story.plot.telling import NoteTold, card_line


def remember(act: Act[S], before: S, who: CastMember) -> None:
    """Tell their players again all that this entry's strike has hidden from them. `before` is from before it."""
    for entry, line in _hidden(act):
        # A player's own words stay on their page.
        seats = tuple(seat for seat in who.players if line.reaches(seat) and (seat, line.kind) != (entry.seat, "talk"))
        picture = act.story.pictures.get(line.picture or "")
        if seats and (line.text or picture):
            act.tell(_as_remembered(line, who, seats, by_gm=entry.seat == GM).but(picture=picture and picture.id))
        for seat in seats:
            if picture and not picture.is_seen_by(seat):
                act.record(PictureShown(picture=picture.id, seat=seat, titled=False))
    for seat in who.players:
        now = act.story.notebook.cards_of(seat)
        for card in (card for card in before.notebook.cards_of(seat).values() if now.get(card.id) != card):
            is_held = card.id in now and _is_same_telling(now[card.id], card)
            act.record(NoteTold(copies={seat: card}), *([] if is_held else [_card_kept(card, who, seat)]))


def _is_same_telling(now: Learned, was: Learned) -> bool:
    """A card that only lost a link, or the name in one, was never forgotten."""
    has_same_words = now.told == was.told or unlinked(now.text) == unlinked(was.text)
    return has_same_words and (now.title, now.picture) == (was.title, was.picture)


def _card_kept(card: Learned, who: CastMember, seat: str) -> Line:
    """It is no news, and may have been told in an earlier session."""
    line = card_line(card, (seat,))
    assert line.gist
    text = f"Remembered: {card.heading}" if card.kind == "thread" else line.gist.text
    return line.noted(line.gist.topic, text, sentence=say("{who} remembers “{card}”", who=who, card=card.heading))


def _hidden(act: Act[S]) -> Iterator[tuple[Entry, Line]]:
    """Less the cards, which come back as cards."""
    for entry in act.rewound.changed if act.rewound else ():
        for place in sorted(entry.struck - act.entry(entry.number).struck):
            fact = entry.facts[place]
            lines = (line for line in fact.lines if line.gives_away or isinstance(fact.event, CameBack))
            yield from ((entry, line) for line in lines if line.kind != "note")


def _as_remembered(line: Line, who: CastMember, seats: tuple[str, ...], *, by_gm: bool) -> Line:
    label = say("Only {who} remembers", who=who)
    if line.gist and line.gist.topic in ("revealed", "seen"):
        # Its own gist keeps it in the notebook.
        gist = line.gist.but(sentence=say("{who} remembers this. {it}", who=who, it=line.gist.text), for_good=False)
        return Line(text=line.in_full, kind="talk", label=label, audience=seats, gist=gist, is_a_memory=True)
    is_narration = by_gm and line.kind == "talk" and not (line.speaker or line.thread or line.gist)
    text = line.text if is_narration else line.in_full
    kept = Line(text=text, kind="talk", label=label, audience=seats, is_a_memory=True)
    return (
        kept.noted("uncanny", sentence=_in_a_recap(line, who, seats[0])) if line.kind == "talk" and line.text else kept
    )


def _in_a_recap(line: Line, who: CastMember, seat: str) -> Phrase:
    text = read(line.text, seat)
    words = opening_of(text, LONGEST_PASSAGE) or clipped(text)
    if line.thread:
        return say("{who} remembers a message that was never sent: “{words}”", who=who, words=words)
    if line.gist and line.gist.topic == "clocks" and line.label:
        return say(
            "{who} remembers what came of the clock “{clock}”: “{words}”", who=who, clock=line.label, words=words
        )
    if line.speaker and line.label:
        return say("{who} remembers {speaker} saying, “{words}”", who=who, speaker=line.label, words=words)
    return say("{who} remembers how it went before: “{words}”", who=who, words=words)
