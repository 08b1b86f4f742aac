"""Loading a pack. A table keeps its own copy of what it loads, and tells nobody any of it."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeVar

from homeroom.table.core import spelling
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import prep
from homeroom.table.core.model import without
from homeroom.table.core.prep import WRITTEN, Branch, Clock, Note, Picture, Question, Scene, Tie
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.spelling import loosely
from homeroom.table.files import toml
from homeroom.table.files.embedded import image_in
from homeroom.table.files.toml import PackText
from homeroom.table.story.case.case import case_with, mysteries, with_cases_named
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.people.faces import FaceKept
from homeroom.table.story.people.staging import try_foes
from homeroom.table.story.plot.card_events import NotesAdded
from homeroom.table.story.plot.cards import TOPICS, with_numbers_read
from homeroom.table.story.plot.clocks import ClockSet, check_clock
from homeroom.table.story.plot.pictures import PictureAdded, check_room_for_picture
from homeroom.table.story.plot.ties import end_name, set_tie
from homeroom.table.story.prep.mysteries import prepare_scenes, scenes_of
from homeroom.table.story.prep.packed_mysteries import fitted, unplayable, with_part_read
from homeroom.table.story.prep.packs import Card, Pack, PackedPicture, PackedScene, card_at, given
from homeroom.table.story.prep.scenes import ScenePrepared

T = TypeVar("T", Note, Scene, Clock)
Traits = tuple[Hashable, Mapping[str, object]]
"""What makes two things the same one, and the rest, which a copy at the table may have more of."""


class LoadPack(TableCommand):
    """Add a pack's prep and homebrew to this table. What is already here, word for word, isn't added twice."""

    role = "gm"
    type: Literal["load_pack"] = "load_pack"
    text: PackText

    def decide(self, act: AnyAct) -> None:
        toml.check_game(self.text, act.game.key)
        pack: Pack[Any] = act.game.read_pack(act.story, self.text)
        act.tell(prep(f"Pack loaded: {pack.title}"))
        act.game.take_homebrew(act, pack)
        problems: list[str] = []
        pictures = _Index("picture", pack.pictures, _add_pictures(act, pack.pictures), act.story.pictures, problems)
        ids = _add_cards(act, pack, pictures, problems)
        cards = _Index("card", pack.cards, ids, act.story.notes, problems)
        _add_scenes(act, pack.scenes, cards, pictures, problems)
        _add_clocks(act, pack, problems)
        _add_ties(act, pack, cards, problems)
        if problems:
            raise toml.refusal_for(problems, "That file")
        if not (pack.scenes or pack.draft or act.table.has_no_gm):
            _prepare_mysteries(act, pack, ids)


def _prepare_mysteries(act: AnyAct, pack: Pack[Any], ids: Iterable[str]) -> None:
    for head in mysteries(act.story.notes[card] for card in ids):
        case = case_with(head, act.story.notes.values())
        if not (scenes_of(act.story, case) or act.game.problems_with(act.story, case.cards)):
            prepare_scenes(act, head, with_clock=all(clock.title != case.mystery.clock for clock in pack.clocks))


class _Index:
    """Finds what a title means: in the pack by key, then by title, and then among what the table has."""

    def __init__(
        self,
        kind: str,
        packed: Sequence[Card | PackedScene[Any] | PackedPicture],
        ids: Sequence[str],
        at_table: Mapping[str, Note | Scene | Picture],
        problems: list[str],
    ) -> None:
        self._kind, self._problems = kind, problems
        pairs = list(zip(packed, ids, strict=True))
        self._places = [
            self._grouped((thing.key or thing.title, id) for thing, id in pairs),
            self._grouped((thing.title, id) for thing, id in pairs),
            self._grouped((thing.title, thing.id) for thing in at_table.values()),
        ]

    @staticmethod
    def _grouped(named: Iterable[tuple[str, str]]) -> dict[str, list[tuple[str, str]]]:
        groups = defaultdict(list)
        for name, id in named:
            if name:
                groups[loosely(name)].append((name, id))
        return groups

    def find(self, title: str | None, where: str) -> str | None:
        if not title:
            return None
        keys = loosely(title), loosely(title.removeprefix("[[").removesuffix("]]"))
        found = next((place[key] for place in self._places for key in keys if key in place), [])
        found = [(name, id) for name, id in found if name == title] or found
        if len(found) == 1:
            return found[0][1]
        if found:
            self._problems.append(
                f"{where}: {len(found)} {self._kind}s are called “{title}”. "
                'Rename one, or give the one that you mean a key, like key = "the other one", and use that here.'
            )
        elif len(self._problems) < toml.MOST_PROBLEMS:
            names = (group[0][0] for place in self._places for group in place.values())
            self._problems.append(f"{where}: the {self._kind} {spelling.not_known(title, names)}")
        return None

    def find_all(self, titles: Iterable[str], where: str) -> tuple[str, ...]:
        return tuple(filter(None, (self.find(title, where) for title in titles)))


def _copies(offered: Sequence[T], here: Iterable[T], traits: Callable[[T], Traits]) -> dict[str, str]:
    """The ids of those offered that the table has, and of its copies. Two identical things in a pack stay two."""
    spare: dict[Hashable, dict[str, Mapping[str, object]]] = defaultdict(dict)
    for thing in here:
        core, rest = traits(thing)
        spare[core][thing.id] = rest
    copies: dict[str, str] = {}
    for exactly in (True, False):
        for thing in (thing for thing in offered if thing.id not in copies):
            core, rest = traits(thing)
            wanted = {field: value for field, value in rest.items() if exactly or value}.items()
            if copy := next((id for id, held in spare[core].items() if wanted <= held.items()), None):
                copies[thing.id] = copy
                del spare[core][copy]
    return copies


def _add_pictures(act: AnyAct, pictures: Sequence[PackedPicture]) -> list[str]:
    ids: list[str] = []
    images = act.sources.images.cleaned([(picture.title, image_in(picture.image)) for picture in pictures])
    for packed, image in zip(pictures, images, strict=True):
        stored = act.sources.images.pictures_of(image, packed.scaled_from)
        copies = (act.story.pictures.get(id) for id in stored if id not in ids)
        picture = next((copy for copy in copies if copy and copy.title == packed.title), None)
        if picture is None:
            check_room_for_picture(act)
            picture = Picture(id=act.sources.new_id(), title=packed.title)
            act.sources.images.keep(picture.id, image)
            act.record(PictureAdded(picture=picture))
        ids.append(picture.id)
    return ids


def _topic(card: Card | Note) -> str:
    """A card with no topic that has what only a person has is a person's."""
    is_a_person = any((card.wants, card.knows, card.hides, card.voice, card.alias, card.foe))
    return card.topic or ("NPCs" if is_a_person else "")


def _card_traits(note: Note) -> Traits:
    topic = spelling.matching(_topic(note), TOPICS) or note.topic
    rest = (
        note.model_dump(include={*WRITTEN, "alias", "picture"})
        | {"part": json.dumps(note.part, sort_keys=True) if note.part else ""}
        | {"foe": given(without(note.foe, "name"))}
    )
    # The same person or place in two mysteries is two cards.
    return (topic, note.title, note.text, str(note.part.get("case"))), rest


def _card(act: AnyAct, at: int, card: Card, pictures: _Index, problems: list[str]) -> Note:
    where = f"In the card “{card.title}”"
    note = Note(
        id=act.sources.new_id(),
        topic=_topic(card),
        picture=pictures.find(card.picture, where),
        foe=toml.respelled(card.foe, act.game.foe, ("cards", at, "foe"), problems),
        **card.model_dump(exclude={"topic", "key", "face", "picture", "foe"}),
    )
    if note.part:
        note = with_part_read(act, note, at, problems)
    if not note.foe:
        return note
    # Whoever is in the cast today has no bearing on whether a card's numbers are right.
    uncast = replace(rehearsal(act.story.but(cast={})), game=act.game)
    try:
        return note.but(foe=with_numbers_read(uncast, note.but(title=note.title or "Someone")).foe)
    except Refusal as refusal:
        problems.append(f"{where}: {refusal.message}")
        return note


def _add_cards(act: AnyAct, pack: Pack[Any], pictures: _Index, problems: list[str]) -> list[str]:
    cards, desk = pack.cards, with_cases_named(act.story.notes.values())
    offered = [_card(act, at, card, pictures, problems) for at, card in enumerate(cards)]
    if not (problems or pack.draft):
        problems += unplayable(act.game, act.story, offered)
    offered = fitted(offered, desk, lambda own: not own or len(_copies(own, desk, _card_traits)) == len(own))
    copies = _copies(offered, desk, _card_traits)
    if notes := tuple(note for note in offered if note.id not in copies):
        check_room(act.story, notes)
        act.record(NotesAdded(notes=notes))
    for card, note in zip(cards, offered, strict=True):
        if card.face and note.id not in copies:
            act.record(FaceKept(subject=note.id, face=card.face))
    return [copies.get(note.id, note.id) for note in offered]


def _unplayable(act: AnyAct, foes: Iterable[Mapping[str, Any]], where: str) -> Iterator[str]:
    for foe in foes:
        try:
            # If one of them can come on, so can the rest.
            try_foes(act, [without(foe, "count")])
        except Refusal as refusal:
            yield f"{where}: {refusal.message}"


def _add_scenes(
    act: AnyAct, packed: Sequence[PackedScene[Any]], cards: _Index, pictures: _Index, problems: list[str]
) -> None:
    ids = [act.sources.new_id() for _ in packed]
    index = _Index("scene", packed, ids, act.story.scenes, problems)
    offered = [_scene(id, scene, cards, pictures, index) for id, scene in zip(ids, packed, strict=True)]
    titles = {scene.id: scene.title for scene in (*act.story.scenes.values(), *offered)}

    def traits(scene: Scene) -> Traits:
        """By titles, so that a card that was changed at the table doesn't bring its scenes in again."""
        foes = tuple(act.game.foe.model_validate(foe).model_dump_json() for foe in scene.foes)
        return (scene.title, scene.read_aloud, scene.text, foes), {
            "cards": [act.story.notes[card].title for card in scene.cards if card in act.story.notes],
            "pictures": [picture for picture in scene.pictures if picture in act.story.pictures],
            "choices": _returning_in(scene, titles.get).choices,
        }

    copies = _copies(offered, act.story.scenes.values(), traits)
    scenes = [_returning_in(scene, lambda id: copies.get(id, id)) for scene in offered if scene.id not in copies]
    check_room(act.story, scenes=scenes)
    for scene in scenes:
        problems += _unplayable(act, scene.foes, f"In the scene “{scene.title}”")
        act.record(ScenePrepared(scene=scene))


def _scene(id: str, scene: PackedScene[Any], cards: _Index, pictures: _Index, scenes: _Index) -> Scene:
    where = f"In the scene “{scene.title}”"
    unresolved = Scene(
        id=id,
        session=scene.session or None,
        cards=cards.find_all(scene.cards, where),
        pictures=pictures.find_all(scene.pictures, where),
        choices=tuple(Question.model_validate(choice.model_dump()) for choice in scene.choices),
        **scene.model_dump(mode="json", include={"title", "read_aloud", "text", "foes"}, exclude_defaults=True),
    )
    return _returning_in(unresolved, lambda title: scenes.find(title, where))


def _returning_in(scene: Scene, instead: Callable[[str], str | None]) -> Scene:
    """With each scene that a consequence comes back in replaced."""

    def moved(option: Branch) -> Branch:
        return option.but(scene=option.scene and instead(option.scene))

    return scene.but(choices=tuple(choice.but(options=tuple(map(moved, choice.options))) for choice in scene.choices))


def _add_clocks(act: AnyAct, pack: Pack[Any], problems: list[str]) -> None:
    offered = [Clock(id=act.sources.new_id(), **dict(clock)) for clock in pack.clocks]
    copies = _copies(offered, act.story.clocks.values(), lambda clock: ((clock.title, clock.segments, clock.words), {}))
    for clock in offered:
        if clock.id not in copies:
            try:
                check_clock(act.story, clock)
            except Refusal as refusal:
                problems += {refusal.message}.difference(problems)
            act.record(ClockSet(clock=clock))


def _add_ties(act: AnyAct, pack: Pack[Any], cards: _Index, problems: list[str]) -> None:
    story = act.story
    spare = Counter((card_at(story, tie.source), tie.words, card_at(story, tie.target)) for tie in story.ties.values())
    readers = {seat: story.notebook.cards_of(seat) for seat in (SCREEN, *(seat.id for seat in act.table.players))}
    for number, tie in enumerate(pack.ties, start=1):
        where = f"In ties, entry {number}"
        source, target = cards.find(tie.source, where), cards.find(tie.target, where)
        if source is None or target is None:
            continue
        if source == target:
            problems.append(f"{where}: a tie joins two different people.")
        spare[source, tie.words, target] -= 1
        if spare[source, tie.words, target] < 0:
            # An open tie would appear at once in the notebook of anyone who knows of both.
            would_tell = any(
                all(end_name(story, end, seat, known) is not None for end in (source, target))
                for seat, known in readers.items()
            )
            known_to = (GM,) if tie.secret or would_tell else None
            set_tie(act, Tie(id=act.sources.new_id(), source=source, words=tie.words, target=target, known_to=known_to))
