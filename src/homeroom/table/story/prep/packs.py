"""Packs: a GM's prep and a game's own homebrew in one TOML file, and saving a table's as one.

Things in a pack refer to one another by title. One whose title is empty or taken has a `key` to be called by.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import Annotated, Any, Generic, TypeVar

import tomli_w
from pydantic import BeforeValidator, Field, JsonValue

from homeroom.table.core.model import LONGEST_NAME, Label, Model, Name, Prose
from homeroom.table.core.prep import Clock, Note, Picture, Scene
from homeroom.table.core.spelling import loosely
from homeroom.table.core.story import Story
from homeroom.table.files.embedded import Embedded, embedded
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.story.case.case import with_cases_named
from homeroom.table.story.people.faces import FaceCode
from homeroom.table.story.plot.choices import MOST_OPTIONS, BranchGiven, Sentence
from homeroom.table.story.plot.clocks import MOST_CLOCKS, Segments, SegmentWords
from homeroom.table.story.plot.pictures import MOST_PICTURES
from homeroom.table.story.plot.ties import MOST_TIES
from homeroom.table.story.plot.titles import card_of
from homeroom.table.story.prep.scenes import MOST_CHOICES_A_SCENE, MOST_GATHERED, SessionNumber

F = TypeVar("F", bound=Model)

NO_IMAGES: Mapping[str, bytes] = {}


def _one_or_more(titles: object) -> object:
    return [titles] if isinstance(titles, str) else titles


def _as_tables(options: object) -> object:
    return [{"text": row} if isinstance(row, str) else row for row in options] if isinstance(options, list) else options


Titles = Annotated[tuple[Name, ...], Field(max_length=MOST_GATHERED), BeforeValidator(_one_or_more)]


class Card(Model):
    topic: Label = ""
    title: Label = ""
    key: Label = ""
    alias: Label = ""
    text: Prose = ""
    secret: Prose = ""
    wants: Prose = ""
    knows: Prose = ""
    hides: Prose = ""
    voice: Prose = ""
    face: FaceCode = ""
    picture: Label = ""
    foe: Annotated[dict[str, JsonValue], Field(max_length=30)] = {}
    part: Annotated[dict[str, JsonValue], Field(max_length=40)] = {}

    def as_note(self, id: str) -> Note:
        """Without its picture and its face, which a table keeps apart."""
        return Note(id=id, **{field: value for field, value in self if field not in ("key", "face", "picture")})


class PackedChoice(Model):
    text: Sentence
    secret: bool = False
    options: Annotated[
        tuple[BranchGiven, ...], Field(min_length=2, max_length=MOST_OPTIONS), BeforeValidator(_as_tables)
    ]


class PackedScene(Model, Generic[F]):
    title: Name
    key: Label = ""
    session: SessionNumber | None = None
    read_aloud: Prose = ""
    text: Prose = ""
    cards: Titles = ()
    pictures: Titles = ()
    foes: Annotated[tuple[F, ...], Field(max_length=MOST_A_SIDE)] = ()
    choices: Annotated[tuple[PackedChoice, ...], Field(max_length=MOST_CHOICES_A_SCENE)] = ()


class PackedClock(Model):
    title: Name
    segments: Segments
    words: SegmentWords = ()


class PackedTie(Model):
    source: Name
    words: Name
    target: Name
    secret: bool = False


class PackedPicture(Model):
    title: Name
    key: Label = ""
    scaled_from: Label = ""
    """If the image was made smaller to fit: the digest of the whole one, by which its own table knows it."""
    image: Embedded


class Pack(Model, Generic[F]):
    """Each game adds its own kinds of content. The limits are a table's, so any table can be saved as one."""

    game: Name
    title: Name = "A pack"
    draft: bool = False
    """Its mysteries are loaded even if they can't be solved yet. None is offered for play until it can be."""
    cards: tuple[Card, ...] = ()
    scenes: tuple[PackedScene[F], ...] = ()
    clocks: Annotated[tuple[PackedClock, ...], Field(max_length=MOST_CLOCKS)] = ()
    ties: Annotated[tuple[PackedTie, ...], Field(max_length=MOST_TIES)] = ()
    pictures: Annotated[tuple[PackedPicture, ...], Field(max_length=MOST_PICTURES)] = ()


def as_toml(model: Model) -> str:
    # A string written over several lines would lose its carriage returns.
    multiline = r"\r\n" not in model.model_dump_json()
    data = model.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    if "pictures" in data:
        data["pictures"] = data.pop("pictures")  # Last, out of the way of whoever edits the file.
    text = tomli_w.dumps(data, multiline_strings=multiline)
    # tomllib reads text in single quotes many times faster.
    return re.sub(r'^(image|portrait) = "([\w+/=]++)"$', r"\1 = '\2'", text, flags=re.M)


def prepared_cards(story: Story[Any]) -> list[Note]:
    return [note for note in story.notes.values() if not note.from_play]


def prepared_pictures(story: Story[Any]) -> list[Picture]:
    """Those that cards and scenes use, apart from any that a player took or that shows a player's character."""
    used = {note.picture for note in prepared_cards(story)}.union(*(scene.pictures for scene in story.scenes.values()))

    def is_a_players(picture: Picture) -> bool:
        if picture.character in story.cast:
            return not story.cast[picture.character].is_npc
        # Whose a deleted character's portrait was isn't known, but a player's is always shown to everyone.
        return picture.taken_by is not None or (picture.character is not None and picture.shown_to is None)

    return [picture for picture in story.pictures.values() if picture.id in used and not is_a_players(picture)]


def _names(things: Iterable[Note | Scene | Picture], called_for: Iterable[str | None]) -> dict[str, str]:
    """By id, what the pack calls each. Those of one title are numbered if anything refers to one of them."""
    titles = {thing.id: thing.title for thing in things}
    wanted = {loosely(titles[thing]) for thing in called_for if thing in titles}
    taken, seen, names = set(map(loosely, titles.values())), {""}, {}
    numbers = count(2)
    for thing, title in titles.items():
        names[thing] = title
        if loosely(title) in wanted and loosely(title) in seen:
            numbered = (f"{title[: LONGEST_NAME - 8] or 'Untitled'} ({number})" for number in numbers)
            names[thing] = next(name for name in numbered if loosely(name) not in taken)
        seen.add(loosely(title))
    return names


def _keyed(thing: Note | Scene | Picture, names: Mapping[str, str]) -> dict[str, str]:
    return {"title": thing.title, "key": "" if names[thing.id] == thing.title else names[thing.id]}


def _still_there(things: Iterable[str], names: Mapping[str, str]) -> list[str]:
    return [names[thing] for thing in things if thing in names]


def given(foe: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """TOML has no null."""
    return {field: value for field, value in foe.items() if value is not None}


def card_at(story: Story[Any], end: str) -> str:
    """The card for one end of a tie. An NPC may have been tied before they had one."""
    card = card_of(story, story.cast[end]) if end in story.cast else None
    return card.id if card else end


def desk_of(story: Story[Any], images: Mapping[str, bytes] = NO_IMAGES) -> dict[str, object]:
    """A table's prep as a pack has it, with nothing of what happened in play. A picture needs its image."""
    notes, scenes = with_cases_named(prepared_cards(story)), story.scenes.values()
    pictures = [picture for picture in prepared_pictures(story) if picture.id in images]
    ties = [(card_at(story, tie.source), tie, card_at(story, tie.target)) for tie in story.ties.values()]
    gathered = chain(*(scene.cards for scene in scenes), *((source, target) for source, _, target in ties))
    options = (option for scene in scenes for choice in scene.choices for option in choice.options)
    card_names, picture_names = _names(notes, gathered), _names(pictures, images)
    scene_names = _names(scenes, (option.scene for option in options))
    return {
        "cards": [
            note.model_dump(include=set(Card.model_fields))
            | _keyed(note, card_names)
            | {"picture": picture_names.get(note.picture or "", ""), "foe": given(note.foe)}
            | {"face": story.faces.get(note.id, "")}
            for note in notes
        ],
        "scenes": [
            scene.model_dump(include=set(PackedScene.model_fields))
            | _keyed(scene, scene_names)
            | {
                "cards": _still_there(scene.cards, card_names),
                "pictures": _still_there(scene.pictures, picture_names),
                "choices": [
                    dict(choice)
                    | {"options": [dict(row, scene=scene_names.get(row.scene or "")) for row in choice.options]}
                    for choice in scene.choices
                ],
            }
            for scene in scenes
        ],
        "clocks": [clock.model_dump(include=set(PackedClock.model_fields)) for clock in _prepared_clocks(story)],
        "ties": [
            PackedTie(
                source=card_names[source], words=tie.words, target=card_names[target], secret=tie.known_to is not None
            )
            for source, tie, target in ties
            if source in card_names and target in card_names and source != target
        ],
        "pictures": [_keyed(picture, picture_names) | {"image": embedded(images[picture.id])} for picture in pictures],
    }


def _prepared_clocks(story: Story[Any]) -> list[Clock]:
    """An episode makes its own each time that it is played."""
    episode = story.casebook.playing
    return [clock for clock in story.clocks.values() if not (episode and clock.id == episode.progress.clock)]
