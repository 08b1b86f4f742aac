"""The GM's side of the table."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

from homeroom.table.core.columns import column
from homeroom.table.core.memory import Learned, Notebook
from homeroom.table.core.model import Assembled, remembered, stamp
from homeroom.table.core.prep import CardKind, Clock, Note, Picture, Scene, Tie
from homeroom.table.core.readers import SCREEN, Audience
from homeroom.table.core.state import State, Table
from homeroom.table.core.story import Story
from homeroom.table.story.plot.clocks import in_sight
from homeroom.table.story.plot.titles import link_key, title_key
from homeroom.table.story.prep.scenes import in_order
from homeroom.table.views.characters import Named
from homeroom.table.views.naming import Naming, of_links
from homeroom.table.views.readings import aliases, outdated
from homeroom.table.views.steady import common
from homeroom.table.views.writing import Writing


class NoteView(Note):
    stamp: str
    """Sent back as `seen` with an edit."""


class SceneView(Scene):
    stamp: str


class PlayersCharacter(Named):
    seat: str


class Desk(Assembled):
    invite: str | None
    """None while it is closed."""
    online: tuple[str, ...]
    players_characters: tuple[PlayersCharacter, ...]
    """Those still in the story. The `seat` of one may have been removed."""
    notes: tuple[NoteView, ...]
    known_to: dict[str, Audience]
    """For each card that has been told: the seats that have it, or None for everyone."""
    outdated: dict[str, tuple[str, ...]]
    """For each card that would read differently if told again: to which seats, with `screen` for everyone."""
    aliases: dict[str, str]
    """What the players call each masked character, and each such person's card."""
    naming: Annotated[SkipJsonSchema[InstanceOf[Naming]], Field(exclude=True, repr=False)]
    """Never sent. How every card would read is worked out from it, only while that is asked for."""
    scenes: tuple[SceneView, ...]
    """In the order in which they are to be played."""
    running: str | None
    pictures: tuple[Picture, ...]
    clocks: tuple[Clock, ...]
    ties: tuple[Tie, ...]
    retellings: dict[int, Writing]
    """The GM's own recaps, by session."""
    screen: str
    """The read-only screen's key."""

    def titled(self, title: str, kind: CardKind | None = None) -> NoteView | None:
        """The card that a link leads to or, with the kind `person`, an NPC's."""
        key = link_key(title)
        return next((note for note in self.notes if key and title_key(note) == key and kind in (None, note.kind)), None)


@remembered
def people_cards(desk: Desk) -> dict[str, NoteView]:
    """By the key of their titles. Of two with one title, the first."""
    return {title_key(note): note for note in reversed(desk.notes) if note.kind == "person" and note.title}


@remembered
def with_peoples_cards(desk: Desk, npcs: Sequence[Named]) -> tuple[Named, ...]:
    """Those NPCs, and after them the people who have only a card."""
    in_cast = {link_key(npc.name) for npc in npcs}
    cards = (card for key, card in sorted(people_cards(desk).items()) if key not in in_cast)
    return (*npcs, *map(_named, cards))


@remembered
def _named(card: NoteView) -> Named:
    return Named(id=card.id, name=card.title)


def desk(state: State[Any], invite: str | None, screen: str, listening: Collection[str]) -> Desk:
    story = state.story
    # As a mapping, the scenes would equal themselves in any other order.
    scenes = tuple(story.scenes.values())
    prep = (story.notes, scenes, story.running, story.pictures, in_sight(story), story.ties, story.retellings)
    steady = common(story, state.table)
    links, characters = of_links(state.table, steady), _players_characters(steady)
    return _desk(state.table, invite, screen, listening, characters, story.notebook, links, *prep)


@remembered
def _players_characters(story: Story[Any]) -> tuple[PlayersCharacter, ...]:
    living = (character for character in story.cast.values() if not character.finished)
    return tuple(PlayersCharacter(id=one.id, name=one.name, seat=one.seat) for one in living if one.seat)


@remembered
def _desk(
    table: Table,
    invite: str | None,
    screen: str,
    listening: Collection[str],
    characters: tuple[PlayersCharacter, ...],
    notebook: Notebook,
    links: Naming,
    notes: Mapping[str, Note],
    scenes: tuple[Scene, ...],
    running: str | None,
    pictures: Mapping[str, Picture],
    clocks: Mapping[str, Clock],
    ties: Mapping[str, Tie],
    retellings: Mapping[int, str],
) -> Desk:
    return Desk(
        invite=invite,
        screen=screen,
        online=tuple(seat.id for seat in table.players if seat.holder in listening),
        players_characters=characters,
        notes=_note_views(table, notes.values()),
        known_to=_known_to(table, notebook.cards),
        outdated=outdated(table, links),
        aliases=aliases(table, links),
        naming=Naming(links.story, (notes, links.basis)),
        scenes=tuple(map(scene_view, in_order(scenes))),
        running=running,
        pictures=tuple(pictures.values()),
        clocks=tuple(clocks.values()),
        ties=tuple(ties.values()),
        retellings={session: Writing.of(text) for session, text in retellings.items()},
    )


@remembered
def _known_to(_: Table, cards: Mapping[str, Mapping[str, Learned]]) -> dict[str, Audience]:
    holders: dict[str, tuple[str, ...]] = {}
    for seat, held in cards.items():
        holders |= {card: (*holders.get(card, ()), seat) for card in held}
    return {card: None if SCREEN in seats else seats for card, seats in holders.items()}


@remembered
def note_view(note: Note) -> NoteView:
    return NoteView(**vars(note), stamp=stamp(note.writing))


@remembered
def scene_view(scene: Scene) -> SceneView:
    return SceneView(**vars(scene), stamp=stamp(scene.writing))


_note_views = column(note_view)
