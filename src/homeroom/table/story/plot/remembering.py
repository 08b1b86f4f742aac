"""Whoever turns back time keeps what they had learned, though an undo takes it off everyone's pages."""

from collections.abc import Iterator, Sequence

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.events import Entry, Fact, Mark
from homeroom.table.core.lines import Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Learned
from homeroom.table.core.phrases import Phrase, read, say
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.story import S
from homeroom.table.core.wording import clipped, mid_sentence
from homeroom.table.story.plot.choices import CameBack
from homeroom.table.story.plot.filling_in import LinkFilledIn
from homeroom.table.story.plot.pictures import PictureShown
from homeroom.table.story.plot.recaps.articles import indefinite
from homeroom.table.story.plot.recaps.excerpts import LONGEST_PASSAGE, opening_of
from homeroom.table.story.plot.telling import NoteTold, card_line


def remember(act: Act[S], before: S, who: CastMember) -> None:
    """Tell their players again all that this entry's strike has hidden from them. `before` is from before it."""
    for entry, lines in _hidden(act):
        _tell_again(act, entry, lines, who)
    for seat in who.players:
        now = act.story.notebook.cards_of(seat)
        for card in (card for card in before.notebook.cards_of(seat).values() if now.get(card.id) != card):
            is_held = card.id in now and _is_same_telling(now[card.id], card)
            told, fillings = _as_it_was_told(act, card, seat)
            act.record(NoteTold(copies={seat: told}), *([] if is_held else [_card_kept(told, who, seat)]))
            for filling, cause in fillings:
                act.record(filling, cause=cause)


def _tell_again(act: Act[S], entry: Entry, lines: Sequence[Line], who: CastMember) -> None:
    """What was told together is remembered together, so that no later undo leaves half of it."""
    memories, shown = list[Line](), list[tuple[str, str]]()
    for line in lines:
        # A player's own words stay on their page.
        seats = tuple(seat for seat in who.players if line.reaches(seat) and (seat, line.kind) != (entry.seat, "talk"))
        picture = act.story.pictures.get(line.picture or "")
        if seats and (line.text or picture):
            memories.append(
                _as_remembered(line, who, seats, by_gm=entry.seat == GM).but(picture=picture and picture.id)
            )
        shown += ((picture.id, seat) for seat in seats if picture and not picture.is_seen_by(seat))
    if memories:
        act.tell(*memories)
    for id, seat in dict.fromkeys(shown):
        act.record(PictureShown(picture=id, seat=seat, titled=False))


def _as_it_was_told(act: Act[S], card: Learned, seat: str) -> tuple[Learned, list[tuple[LinkFilledIn, Mark | None]]]:
    """And each name that it gained afterwards, with what gave it. Undoing that takes the name, and leaves the card."""
    later: list[tuple[LinkFilledIn, Mark | None]] = []
    for fact in _newest_first(act) if card.written else ():
        event = fact.event
        if isinstance(event, LinkFilledIn) and event.note == card.id and event.seat in (SCREEN, seat):
            later.append((event.but(seat=seat), fact.cause if _still_stands(act, fact.cause) else None))
        copy = event.copies.get(seat, event.copies.get(SCREEN)) if isinstance(event, NoteTold) else None
        if copy and copy.id == card.id:
            fillings, last = [], (copy.text, copy.names)
            for filling, cause in reversed(later):
                if filling.was == last[0]:
                    fillings.append((filling, cause))
                    last = filling.text, filling.names
            if last == (card.text, card.names):
                return card.but(text=copy.text, names=copy.names), fillings
            break
    return card, []


def _newest_first(act: Act[S]) -> Iterator[Fact]:
    """What stood before this entry's strike."""
    for entry in act.sources.history.entries(act.sources.number, backwards=True):
        yield from reversed([*entry.standing()])


def _still_stands(act: Act[S], mark: Mark | None) -> bool:
    changed = act.rewound.changed if act.rewound else ()
    return mark is not None and not any(entry.number == mark[0] and mark[1] in entry.struck for entry in changed)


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


def _hidden(act: Act[S]) -> Iterator[tuple[Entry, list[Line]]]:
    """Less the cards, which come back as cards."""
    for entry in act.rewound.changed if act.rewound else ():
        for place in sorted(entry.struck - act.entry(entry.number).struck):
            fact = entry.facts[place]
            lines = (line for line in fact.lines if line.gives_away or isinstance(fact.event, CameBack))
            yield entry, [line for line in lines if line.kind != "note"]


def _as_remembered(line: Line, who: CastMember, seats: tuple[str, ...], *, by_gm: bool) -> Line:
    label = say("Only {who} remembers", who=who)
    if line.gist and line.gist.topic in ("revealed", "seen"):
        # Its own gist keeps it in the notebook.
        sentence = say("{who} remembers, from before time ran backward: {it}", who=who, it=line.gist.text)
        gist = line.gist.but(sentence=sentence, for_good=False)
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
        sender, _, hearer = read(line.label, seat).partition(" to ")
        source = f" from {mid_sentence(indefinite(sender))}" if hearer else ""
        return say(
            "{who} remembers a message{source} that was never sent: “{words}”", who=who, source=source, words=words
        )
    if line.gist and line.gist.topic == "clocks" and line.label:
        return say(
            "{who} remembers what came of the clock “{clock}”: “{words}”", who=who, clock=line.label, words=words
        )
    if line.speaker and line.label:
        return say("{who} remembers {speaker} saying, “{words}”", who=who, speaker=line.label, words=words)
    return say("{who} remembers how it went before: “{words}”", who=who, words=words)
