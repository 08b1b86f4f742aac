"""A text with `[[links]]` and `%%comments%%`, as one reader may be told it."""

import re
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from homeroom.table.core.lines import Line, aside
from homeroom.table.core.link_text import LINK, unlinked
from homeroom.table.core.memory import Learned, Notebook, person_key
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import CardKind, Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import Seat
from homeroom.table.core.story import Story
from homeroom.table.story.plot.titles import (
    by_title,
    has_met,
    known_name,
    link_key,
    linked,
    mask_of,
    met_and_deleted,
    npc_of,
    title_key,
    would_unmask,
)
from homeroom.table.story.plot.vague_words import LEAD_IN, likely_kind, vaguely

COMMENT = re.compile(r"%%.*?(?:%%|\Z)", re.S)
"""One that is never closed runs to the end, so that a slip tells too little and not too much."""
_CLOSED_COMMENT = re.compile(r"%%.*?%%", re.S)

IN_A_SENTENCE = re.compile(LEAD_IN + LINK.pattern, re.MULTILINE)

Subject = tuple[str | None, CardKind]


def told_title(story: Story[Any], card: Note) -> str:
    """A person's is the name that the players know."""
    npc = npc_of(story, card)
    return npc.public_name if npc else mask_of(story, card) or unlinked(as_told(story, card.title, SCREEN, ()))


@remembered
def _in_mysteries(_: Notebook, notes: Mapping[str, Note]) -> dict[str, dict[str, Note]]:
    """The cards that have a part, by the key of their title and by id."""
    found: dict[str, dict[str, Note]] = {}
    for card in filter(attrgetter("part"), notes.values()):
        found.setdefault(title_key(card), {})[card.id] = card
    return found


def as_told(story: Story[Any], text: str, seat: str, players: Sequence[Seat]) -> str:
    """Without its comments, and with links only to what that reader knows. Any other link gives no name away.

    A card is also named if each of the `players` knows it by the same name, even one that has been deleted.
    With none, such a link is left vague, which is safe, and no loss to an episode's own words.
    """
    return _with_known_links(story, COMMENT.sub("", text), seat, players).strip()


def reworded(story: Story[Any], text: str, seat: str = SCREEN, players: Sequence[Seat] = ()) -> str:
    """What that reader would be told, if its links would read otherwise than they do to the GM."""
    told = unlinked(as_told(story, text, seat, players))
    return "" if told.casefold() == as_plain_text(text).casefold() else told


def as_you_wrote(story: Story[Any], texts: Sequence[str], players: Sequence[Seat]) -> list[Line]:
    """For the GM, under words that the table keeps only as the players got them."""
    if not any(reworded(story, text, SCREEN, players) for text in texts):
        return []
    return [aside(f"You wrote: {' · '.join(map(as_plain_text, texts))}")]


def left_vague(story: Story[Any], text: str, players: Sequence[Seat]) -> tuple[str, ...]:
    """The names in its links that everyone would be told only vague words for."""
    bare = (link for link in LINK.finditer(COMMENT.sub("", text)) if not link["words"])
    vague = (link for link in bare if not linked(as_told(story, link[0], SCREEN, players)))
    return tuple(dict.fromkeys(link["name"].strip() for link in vague))


def as_said(story: Story[Any], text: str, hearer: str = SCREEN, players: Sequence[Seat] = ()) -> str:
    """What the GM types during play. It isn't kept as typed, so a comment that is never closed isn't cut."""
    return _with_known_links(story, _CLOSED_COMMENT.sub("", text), hearer, players).strip()


def as_plainly_said(story: Story[Any], text: str, players: Sequence[Seat]) -> str:
    """For a place where no link can be followed."""
    return unlinked(as_said(story, text, SCREEN, players))


def _with_known_links(story: Story[Any], text: str, seat: str, players: Sequence[Seat]) -> str:
    if "[[" not in text:
        return text
    return IN_A_SENTENCE.sub(lambda link: worded(link, *subject_of(story, link, seat, players)), text)


def subject_of(story: Story[Any], link: re.Match[str], seat: str, players: Sequence[Seat]) -> Subject:
    """What that reader calls a link's subject, if they know of it, and the kind of thing that it is."""
    key = link_key(link["name"])
    if card := by_title(story).get(key):
        name = _name_for(story, card, seat)
        return _name_for_all(story, card, players) if name is None else name, card.kind
    if character := next((member for member in story.cast.values() if link_key(member.name) == key), None):
        return character.public_name if has_met(story, character) else None, "person"
    if met := met_and_deleted(story.notebook, story.cast).get(key):
        return met.name, "person"
    # It may be an alias. Any other may be a secret's title, mistyped or since changed.
    name = next((name for name in names_heard(story, seat) if link_key(name) == key), None)
    name = name or _title_held_by_all(story, key, players)
    # They may have met someone deleted under an alias.
    gone = next((npc for npc in reversed(story.deleted.values()) if link_key(npc.name) == key), None)
    if gone and name is None:
        met = story.notebook.people.get(person_key(gone.id, gone.public_name))
        return met.name if met else None, "person"
    return name, story.deleted_kinds.get(key) or likely_kind(link)


def names_heard(story: Story[Any], seat: str) -> tuple[str, ...]:
    notebook = story.notebook
    return *(card.title for card in notebook.cards_of(seat).values()), *(met.name for met in notebook.people.values())


def names_in(story: Story[Any], text: str, seat: str, players: Sequence[Seat] = ()) -> tuple[str, ...]:
    """What that reader would be told each link as. Empty for one that would be vague."""
    links = IN_A_SENTENCE.finditer(COMMENT.sub("", text)) if "[[" in text else ()
    return tuple(subject_of(story, link, seat, players)[0] or "" for link in links)


def with_names(story: Story[Any], text: str, names: Sequence[str]) -> str:
    """As told, with each link in turn under one of those names."""
    given = iter(names)

    def follow(link: re.Match[str]) -> str:
        return worded(link, next(given, "") or None, subject_of(story, link, SCREEN, ())[1])

    return IN_A_SENTENCE.sub(follow, COMMENT.sub("", text)).strip()


def _name_for(story: Story[Any], card: Note, seat: str) -> str | None:
    """Two mysteries can each have a card for one person or place."""
    known, twins = story.notebook.cards_of(seat), _in_mysteries(story.notebook, story.notes).get(title_key(card), {})
    held = (twins[id] for id in known if id in twins) if twins else iter(())
    return known_name(story, next(held, card), known)


def _name_for_all(story: Story[Any], card: Note, players: Sequence[Seat]) -> str | None:
    """None if one has the alias and another the true name, since either would tell someone too much."""
    names = {_name_for(story, card, seat.id) for seat in players}
    return names.pop() if len(names) == 1 else None


def _title_held_by_all(story: Story[Any], key: str, players: Sequence[Seat]) -> str | None:
    held = (story.notebook.cards_of(seat.id).values() for seat in players)
    titles = [next((card.title for card in cards if link_key(card.title) == key), None) for cards in held]
    return titles[0] if titles and all(titles) else None


def as_learned(story: Story[Any], card: Note, seat: str, entry: int = 0, players: Sequence[Seat] = ()) -> Learned:
    """The card that a seat would be told."""
    npc, held = npc_of(story, card), story.notebook.cards_of(seat).get(card.id)
    # Filling in a mystery's clue could solve it.
    written = COMMENT.sub("", card.text) if "[[" in card.text and not card.part else ""
    learned = Learned(
        id=card.id,
        kind="person" if npc else card.kind,
        title=told_title(story, card),
        masked=bool(mask_of(story, card)),
        has_alias=bool(card.alias),
        text=as_told(story, card.text, seat, players),
        picture=card.picture if card.picture in story.pictures else None,
        closed=card.closed,
        entry=entry,
        told=entry,
        written=written,
        names=names_in(story, written, seat, players),
    )
    if held and would_unmask(story, card, held):
        return learned.but(kind=held.kind, title=held.title, masked=held.masked, has_alias=held.has_alias)
    return learned


def plainly(story: Story[Any], text: str, players: Sequence[Seat] = ()) -> str:
    """As told to everyone, for a place where no link can be followed."""
    return unlinked(as_told(story, text, SCREEN, players)) or "…"


def as_plain_text(text: str) -> str:
    """With every link's true name, and no comments."""
    return unlinked(COMMENT.sub("", text)).strip()


def emphasised(text: str) -> str:
    """For paper, where a title in mid-sentence has to stand out."""
    return LINK.sub(lambda link: f"*{link['words'] or link['name']}*", text)


def as_passed_on(story: Story[Any], text: str, teller: str, hearer: str) -> str:
    """What one player was told, for another who may know less."""
    theirs = story.notebook.cards_of(hearer)
    own = {link_key(card.title): card for card in story.notebook.cards_of(teller).values()}

    def follow(link: re.Match[str]) -> str:
        card = own.get(link_key(link["name"]))
        if card is None or any(met.name == card.title for met in story.notebook.people.values()):
            return link[0]
        return worded(link, theirs[card.id].title if card.id in theirs else None, card.kind)

    return IN_A_SENTENCE.sub(follow, text)


def vague_to_others(story: Story[Any], text: str, teller: str) -> list[str]:
    """The names that a player reads in a text, and that would be vague to someone who knows only what all do."""
    bare = (link for link in LINK.finditer(text) if not link["words"])
    return [*{link["name"]: None for link in bare if not linked(as_passed_on(story, link[0], teller, SCREEN))}]


def lead_in(link: re.Match[str]) -> str:
    return link[0][: link[0].index("[[")].removesuffix("!")


def worded(link: re.Match[str], name: str | None, kind: CardKind) -> str:
    before, words = lead_in(link), link["words"]
    if name is not None:
        return before + (f"[[{name}|{words}]]" if words else f"[[{name}]]")
    return before + words if words else vaguely(link, before, kind)
