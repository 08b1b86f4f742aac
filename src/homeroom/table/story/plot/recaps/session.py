"""The lines of the log that make up one session, for all readers."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile, tee
from typing import Any, NamedTuple

from homeroom.table.core.events import Entry, Fact
from homeroom.table.core.lines import Line
from homeroom.table.core.masks_back import with_masks_back
from homeroom.table.core.memory import Met
from homeroom.table.core.phrases import Mention, mentions, read
from homeroom.table.core.prep import Clock
from homeroom.table.core.readers import GM
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.story.plot.clocks import ClockSet, gms_title
from homeroom.table.story.plot.recaps.articles import definite
from homeroom.table.story.plot.recaps.second_person import by_name
from homeroom.table.story.plot.recaps.told_clocks import (
    Titles,
    with_their_clocks,
    with_true_counts,
    without_stopped_counts,
)
from homeroom.table.story.plot.recaps.worth_telling import ends_a_session, lines_to_recap, starts_a_session


class Played(NamedTuple):
    """What every seat's recap of one session is made from."""

    lines: Sequence[Line]
    retelling: str = ""
    known: Sequence[Mention] = ()
    """Those whom the players had met before it, by the names that they had then."""
    characters: Mapping[str, str | None] = {}
    """The seat of each."""
    gm_title: str = "GM"
    names: Mapping[str, str] = {}
    """What each character is called today."""
    seats: Mapping[str, str] = {}
    """The name of each."""
    active: Collection[str] = ()
    """The players who joined or sent anything in it. Any other may have missed it."""
    episode: int | None = None
    """The number of the one that it was."""
    families: Mapping[str, Collection[str]] = {}
    """By seat, the names of those whom its characters came with."""
    is_solo: bool = False
    """One player, and no GM."""
    is_a_group: bool = False
    """There are several players. With no GM, a best friend has a seat and isn't one."""
    is_first: bool = True
    """No session came before it."""
    clock_titles: Titles = Titles()


def played(state: State[Any], session: int, backwards: Iterator[Entry], later: Iterable[Fact], gm_title: str) -> Played:
    """`backwards` is the log from just before the next session's heading. It is read no further than is needed.

    Play that got under way before its session was started belongs to that session. `later` is what stands since.
    """
    story = state.story
    backwards = (with_masks_back(entry, state.table.masks_back) for entry in backwards)
    seats = {seat.id: read(by_name(seat, story), GM) for seat in state.table.seats.values()}
    entries, characters = [], {character.id: character.seat for character in story.cast.values()}
    for entry in backwards:
        entries.append(entry)
        if starts_a_session(entry):
            break
    backwards, earlier = tee(backwards)
    if 0 < session < story.session:
        del entries[: len(_early_play(entries))]
    if session == 1:
        # A character's own family is no news.
        entries += (entry for entry in backwards if not any(map(characters.get, entry.created)))
    elif session and not ends_a_session(entries[-1]):
        entries += _early_play(backwards)
    lines = lines_to_recap(story, reversed(entries), earlier, later)
    lines = with_their_clocks(lines, _clocks(story, entries))
    lines = with_true_counts(lines, story.clocks, entries[0].number if entries else 0)
    lines = [*without_stopped_counts(lines, reversed(entries))]
    known = _met_before(story.notebook.people.values(), entries[-1].number if entries else 0, lines)
    names = _names(story, lines)
    end = next(
        (place for place, entry in enumerate(entries) if ends_a_session(entry) and not starts_a_session(entry)), 0
    )
    active = {seat for entry in entries[end:] for seat in (entry.seat, *entry.created) if seat and seat in seats} - {GM}
    retelling = story.retellings.get(session, "")
    session_played = Played(lines, retelling, known, characters, gm_title, names, seats, active, episode_in(entries))
    is_solo = state.table.has_no_gm and len([*state.table.players]) == 1
    players = [seat for seat in state.table.players if seat.holder or not state.table.has_no_gm]
    session_played = session_played._replace(is_a_group=len(players) > 1)
    return session_played._replace(
        clock_titles=_titles(story, session, entries), families=_families(story), is_solo=is_solo, is_first=session <= 1
    )


def _clocks(story: Story[Any], entries: Iterable[Entry]) -> tuple[Clock, ...]:
    """Each also under every other title that players read for it in this session."""
    events = (fact.event for entry in entries for fact in entry.facts)
    fillings = [vars(event) for event in events if event.stored_as == "clock_link_filled_in"]
    earlier = ((story.clocks.get(one["clock"]), title) for one in fillings for title in (one["was"], one["title"]))
    return *story.clocks.values(), *(clock.but(told_as=title) for clock, title in earlier if clock)


def _titles(story: Story[Any], session: int, backwards: Sequence[Entry]) -> Titles:
    """A later session may have put a clock to another use, or have told players whom its title links to."""
    events = (fact.event for entry in reversed(backwards) for fact in entry.standing())
    typed = {event.clock.id: event.clock.title for event in events if isinstance(event, ClockSet)}
    for_gm, for_players = dict[str, str](), dict[str, str]()
    for id, clock in story.clocks.items():
        has_links = "[[" in clock.title
        holds = session == story.session or (typed.get(id) == clock.title and not has_links)
        if holds or has_links:
            for_gm[id] = gms_title(clock)
        if holds and clock.shown:
            for_players[id] = clock.public_title
    return Titles(for_gm, for_players)


def _names(story: Story[Any], lines: Iterable[Line]) -> dict[str, str]:
    """Someone who has been deleted keeps the last name that they had."""
    named = (name for line in lines if line.gist for name in mentions(line.gist.text, line.gist.who))
    latest = {name.id: name.name for name in named} | {one.id: one.name for one in story.cast.values()}
    students = {one.id for one in story.cast.values() if one.seat}
    return {
        id: definite(f"A {name.lower()}")
        if id not in students and story.is_a_kind(name.rstrip("0123456789 "))
        else name
        for id, name in latest.items()
    }


def _families(story: Story[Any]) -> dict[str, set[str]]:
    """By today's name and by the one that the player was told."""
    families: dict[str, set[str]] = {}
    ends = [(tie.source, tie.target) for tie in story.ties.values()]
    for own, other in (*ends, *((target, source) for source, target in ends)):
        one, card = story.cast.get(own), story.notes.get(other)
        if one and one.seat and card and card.from_play and (held := story.notebook.cards_of(one.seat).get(card.id)):
            families.setdefault(one.seat, set()).update((card.title, held.title, *held.earlier_names))
    return families


def episode_in(entries: Iterable[Entry]) -> int | None:
    events = (fact.event for entry in entries for fact in entry.standing())
    return next((getattr(event, "episode", None) for event in events if event.stored_as == "episode_advanced"), None)


def _early_play(backwards: Iterable[Entry]) -> list[Entry]:
    """Newest first, back to the first scene, entrance or fight since the last session ended."""
    since, length = list[Entry](), 0
    for entry in takewhile(lambda entry: not starts_a_session(entry), backwards):
        if ends_a_session(entry):
            return since[:length]
        since.append(entry)
        if any(_is_play(line) for fact in entry.standing() for line in fact.lines):
            length = len(since)
    return []


def _is_play(line: Line) -> bool:
    topic = line.gist.topic if line.gist else None
    return topic in ("scene", "fought") or (topic == "met" and line.kind != "note")


def _met_before(people: Iterable[Met], entry: int, lines: Iterable[Line]) -> list[Mention]:
    """A newcomer may go by the name of someone who has left the story."""
    here = {name.id for line in lines for name in line.mentions}
    about = (met for met in people if met.character in here or not met.gone)
    return [Mention(id=met.character, name=name) for met in about for name, first in met.since.items() if first < entry]
