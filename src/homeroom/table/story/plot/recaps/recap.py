"""The story of a session, from the lines of its log that one seat may read."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile

from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Chapter, Recap, ToldCard
from homeroom.table.core.phrases import Mention, Phrase, mentions, read, with_names
from homeroom.table.core.readers import GM
from homeroom.table.story.plot.messages import UNKNOWN
from homeroom.table.story.plot.recaps.account import TAKEN_BACK, account
from homeroom.table.story.plot.recaps.articles import definite
from homeroom.table.story.plot.recaps.points import Reader
from homeroom.table.story.plot.recaps.session import Played
from homeroom.table.story.plot.recaps.told_clocks import with_last_titles, without_earlier_ticks
from homeroom.table.story.plot.recaps.topics import by_topic
from homeroom.table.story.plot.recaps.worth_telling import AFTERWARDS, is_about

HOW_IT_CAME_OUT = "How it came out"
BEFOREHAND = "Before it began"
"""With no heading, what came before an episode's first scene would seem part of how it came out."""
CARRYING_ON = "Picking up from last time"
"""Before a session's first scene. The last one's title might be untrue by now."""
_NEVER_YOU = ("met", "spoke", "starred", "earned")


def recap(title: str, session: Played, seat: str, *, stands_alone: bool = True) -> Recap:
    """Under the GM's own telling, only what not everyone knows is listed."""
    seen, retelling = [line for line in session.lines if line.reaches(seat)], session.retelling
    if session.episode is not None:
        seen = [line for line in seen if not (line.gist and line.gist.is_rules_text)]
    seen = _reading_once(seen) if seat == GM else seen
    seen = without_earlier_ticks(with_last_titles(seen, session.clock_titles, seat, as_it_went=seat != GM))
    seen = _falling_once([*_without_old_secrets(seen)])
    if seen and seen[-1] is AFTERWARDS:
        seen.pop()
    named = [name for line in seen if line.gist for name in _named_in(line, line.gist)]
    people = [*named, *session.known, *(line.unmasks for line in seen if line.unmasks)] if seat == GM else named
    # Every roll repeats the same few, and each person's card looks through them all.
    people = [*{(name.id, name.name, name.alias): name for name in people}.values()]
    seen = [_as_heard_of(line, people, seat) for line in seen]
    in_words = _reader(seen, seat, session.names, session.characters)
    listed = [line for line in seen if not (retelling and line.audience is None)]
    notes = ((in_words(line.label), in_words(line.text)) for line in listed if line.kind == "note" and line.text)
    # A card is the same one whichever of its links lead anywhere.
    cards = tuple({(title, unlinked(text)): ToldCard(title=title, text=text) for title, text in notes}.values())
    # An account goes in order, so it gives a player no name before they learned it.
    as_it_went = (
        _before_renames(seen, in_words) if seat == GM else partial(with_names, named=partial(_as_it_went, seat=seat))
    )
    # Of a player's characters, only the latest is “you”.
    own = [name.id for name in named if session.characters.get(name.id) == seat][-1:]
    known = {called for name in session.known for called in (name.name, definite(name.name))}
    if seat == GM:
        ids = {name.id for name in session.known}
        known |= {in_words((name,)) for name in people if name.id in ids}
    party = frozenset(id for id, player in session.characters.items() if player)
    reader = Reader(as_it_went, frozenset((seat, *own)), seat == GM, party, session.gm_title, session.seats)
    reader = reader._replace(family=_family(session.families.get(seat, ()), seen), is_alone=session.is_solo)
    reader = reader._replace(is_an_episode=session.episode is not None)
    in_play = takewhile(lambda line: line is not AFTERWARDS, seen)
    took_part = any(
        line.audience or any(name.id in own for name in _named_in(line, line.gist)) for line in in_play if line.gist
    )
    if session.active and seat in session.seats and not (took_part or seat in session.active):
        reader = reader._replace(was_absent=True)
    reader = reader._replace(is_singled_out=session.is_a_group and _singles_out(seen, reader.you))
    chapters = account(seen, reader, known, only_private=bool(retelling))
    if stands_alone and not session.is_first:
        chapters = tuple(chapter.but(title=chapter.title or CARRYING_ON) for chapter in chapters)
    outcomes = [in_words(line.gist.text) for line in listed if line.gist and line.gist.topic == "outcome"]
    if outcomes and stands_alone:
        chapters = tuple(chapter.but(title=chapter.title or BEFOREHAND) for chapter in chapters)
        chapters = (Chapter(title=HOW_IT_CAME_OUT, text="\n\n".join(outcomes)), *chapters)
    if not stands_alone:
        chapters = tuple(chapter for chapter in chapters if not _is_a_stray_line(chapter))
    sections = by_topic(with_last_titles(listed, session.clock_titles, seat), reader, in_words, known)
    return Recap(title=title, text=retelling, account=chapters, sections=sections, cards=cards)


def _singles_out(lines: Iterable[Line], you: Collection[str]) -> bool:
    """Whether what everyone knows would say “you” of the reader alone."""
    gists = (line.gist for line in lines if line.gist and line.audience is None and line.gist.topic not in _NEVER_YOU)
    return any(name.id in you for gist in gists for name in mentions(gist.sentence or gist.text, gist.who))


def _is_a_stray_line(chapter: Chapter) -> bool:
    """One passage of narration, from a scene that never happened, is no help in picking up the story."""
    return chapter.title == TAKEN_BACK and chapter.last_narrated == 0 and "\n\n" not in chapter.text


def _family(names: Collection[str], lines: Iterable[Line]) -> set[str]:
    """With the names that they went by earlier in the session."""
    renames = (line.unmasks for line in lines if line.unmasks and _is_a_rename(line))
    return {*names, *(name.alias for name in renames if name.alias and name.name in names)}


def _is_a_rename(line: Line) -> bool:
    return line.gist is not None and line.gist.is_a_rename


def _before_renames(lines: Iterable[Line], in_words: Callable[[Phrase], str]) -> Callable[[Phrase], str]:
    """Where the account tells of a new name, it has the old one until then."""
    former = {(line.unmasks.id, line.unmasks.alias) for line in lines if line.unmasks and _is_a_rename(line)}
    return partial(with_names, named=lambda name: name.name if (name.id, name.name) in former else in_words((name,)))


def _as_it_went(name: Mention, seat: str) -> str:
    """An unknown sender gets an article where their message is told."""
    called = name.name_for(seat)
    return called if name.id.startswith(UNKNOWN) else definite(called, is_alias=called == name.alias)


def _named_in(line: Line, gist: Gist) -> Iterator[Mention]:
    return mentions(gist.text, gist.who, gist.sentence, line.label)


def _as_heard_of(line: Line, named: Iterable[Mention], seat: str) -> Line:
    """To be told a person's card isn't to meet them. One that went under an alias is about whoever has that alias."""
    if not (line.kind == "note" and line.gist and line.gist.topic == "met"):
        return line
    behind = {name.id: name for name in named if name.alias == line.label}
    if seat == GM and not behind:
        # The GM reads everyone by today's name, which the card may not have had.
        behind = {name.id: name for name in named if name.name == line.label}
    # To the GM, an unknown sender is whoever wrote, who may only have borrowed the name.
    people = [name for id, name in behind.items() if not (seat == GM and id.startswith(UNKNOWN))]
    return line.noted("heard", tuple(people) if len(people) == 1 else line.gist.text, sentence=line.gist.sentence)


def _is_a_telling(line: Line) -> bool:
    return line.kind == "note" or (is_about(line, "revealed") and not line.picture)


def _without_old_secrets(lines: Sequence[Line]) -> Iterator[Line]:
    """A card or a truth that went on to everyone is no longer something that not everyone knows."""
    keys = [(line.label, line.text) if _is_a_telling(line) else None for line in lines]
    told = {key: place for place, key in enumerate(keys) if key and lines[place].audience is None}
    is_out = False
    for place, (line, key) in enumerate(zip(lines, keys, strict=True)):
        # The GM's line after it says who was told.
        is_aside = is_out and line.audience == () and (is_about(line, "learned") or is_about(line, "revealed"))
        is_out = bool(key and line.audience and told.get(key, 0) > place)
        if not (is_out or is_aside):
            yield line


def _reading_once(lines: Sequence[Line]) -> list[Line]:
    """For the GM. After a reading comes its target's own line, which says the same without the reader's name."""
    return [
        line
        for before, line in zip((None, *lines), lines, strict=False)
        if not (before and is_about(before, "seen") and _is_the_targets(line))
    ]


def _is_the_targets(line: Line) -> bool:
    return line.kind == "talk" and bool(line.audience) and is_about(line, "uncanny") and not line.is_remembered


def _falling_once(lines: Sequence[Line]) -> list[Line]:
    """A finisher on someone whom a blow has just finished tells the same fall, and how."""
    latest, repeated = dict[str, tuple[int, str]](), set[int]()
    for place, line in enumerate(lines):
        if line.gist and line.gist.topic in ("fell", "met") and (who := next(mentions(line.gist.text), None)):
            words = read(line.gist.text, GM)
            if line.gist.for_good and who.id in latest and words.startswith(latest[who.id][1]):
                repeated.add(latest[who.id][0])
            latest.pop(who.id, None)
            if line.gist.for_good:
                latest[who.id] = place, words.removesuffix(".")
    return [line for place, line in enumerate(lines) if place not in repeated]


def _reader(
    lines: Sequence[Line], seat: str, latest: Mapping[str, str], cast: Collection[str]
) -> Callable[[Phrase], str]:
    """Gives each character one name. A player's recap joins an alias to a name only if they saw it unmasked."""
    unmasked: dict[tuple[str, str | None], str] = {}
    for mask in (line.unmasks for line in reversed(lines) if line.unmasks):
        # A new name may follow an unmasking, or another new name.
        unmasked[mask.id, mask.alias] = unmasked.get((mask.id, mask.name), mask.name)
    # Their card can speak for them, under an id of its own.
    ids = {(line.unmasks.alias, line.unmasks.name): line.unmasks.id for line in lines if line.unmasks}
    names = [name for line in lines if line.gist for name in mentions(line.gist.text, line.gist.who)]
    renamed = {name.name: latest.get(name.id, name.name) for name in names}

    def named(name: Mention) -> str:
        if seat != GM:
            id = (
                name.id if name.id in cast or name.id.startswith(UNKNOWN) else ids.get((name.alias, name.name), name.id)
            )
            return unmasked.get((id, name.alias or name.name), name.name_for(seat))
        if not name.id.startswith(UNKNOWN):
            return latest.get(name.id, name.name)
        # Several people can write as one unknown sender, so only the name says who did.
        writer, as_, sender = name.name.partition(", as ")
        return f"{renamed.get(writer, writer)}{as_}{sender}" if sender else writer

    return lambda phrase: with_names(phrase, named)
