"""Setting the scene, and scenes that are prepared ahead and started in one tap."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from homeroom.dice.sources import RandomDice
from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, Preview, TableCommand
from homeroom.table.core.events import Mark, StoryEvent
from homeroom.table.core.lines import prep, public
from homeroom.table.core.link_text import LINK, title_in_place, unlinked
from homeroom.table.core.model import Id, Model, Name, Prose, without
from homeroom.table.core.phrases import read
from homeroom.table.core.prep import Scene
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Missing
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Story
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.people.cast import Moved, leave
from homeroom.table.story.people.staging import stage_all, try_foes
from homeroom.table.story.plot.cards import bring_card_on, find_card, find_picture
from homeroom.table.story.plot.choices import QuestionGiven
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.links import as_you_wrote, left_vague, plainly, told_title
from homeroom.table.story.plot.returning import confirm_returns
from homeroom.table.story.plot.spoken import confirm_if_vague
from homeroom.table.story.plot.titles import link_key, npc_of, title_key

MOST_GATHERED, MOST_CHOICES_A_SCENE = 50, 10
_PARTS = {
    "title": "title",
    "read_aloud": "words to read aloud",
    "text": "notes",
    "foes": "foes",
    "choices": "choices",
    "session": "session",
}

Gathered = Annotated[tuple[Id, ...], Field(max_length=MOST_GATHERED)]
SessionNumber = Annotated[int, Field(ge=0, le=9_999)]


class SceneSet(StoryEvent):
    stored_as = "scene_set"

    title: str
    text: str = ""

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(scene=self.title, scene_text=self.text, running=None, showings=(), previously={})


def set_scene(act: Act[S], title: str, text: str = "") -> None:
    players = act.table.players
    title, aloud = plainly(act.story, title, players), [narrated(act.story, text, None, players)] if text else []
    event = SceneSet(title=title, text=read(aloud[0].text, SCREEN) if aloud else "")
    act.record(event, public(title, "scene").noted("scene"), *aloud)


class SetScene(TableCommand):
    """Say where the story is now."""

    role = "gm"
    type: Literal["set_scene"] = "set_scene"
    title: Name

    def decide(self, act: AnyAct) -> None:
        confirm_if_vague(act, act.story, [self.title], act.table.players)
        set_scene(act, self.title)
        if lines := as_you_wrote(act.story, [self.title], act.table.players):
            act.tell(*lines)


class ScenePrepared(StoryEvent):
    stored_as = "scene_prepared"

    scene: Scene

    def basis(self, state: State[Any]) -> object:
        return all(map(state.story.can_cast, self.scene.foes))

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(scenes={**story.scenes, self.scene.id: self.scene})

    @property
    def in_words(self) -> str:
        return f"Scene prepared: {unlinked(self.scene.title)}"


class SceneEdited(StoryEvent):
    """Only what changed, so that undoing an earlier edit leaves this one, and the reverse."""

    stored_as = "scene_edited"

    scene: str
    changes: dict[str, JsonValue]

    def holds(self, story: Story[Any]) -> bool:
        return self.scene in story.scenes

    def basis(self, state: State[Any]) -> object:
        """A list is sent whole, with what earlier edits put in it, so it can't outlast their undoing."""
        if (old := state.story.scenes.get(self.scene)) is None:
            return None
        lists = [getattr(old, field) for field, value in self.changes.items() if isinstance(value, list)]
        return lists, "foes" not in self.changes or all(map(state.story.can_cast, self._changed(old).foes))

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(scenes={**story.scenes, self.scene: self._changed(story.scenes[self.scene])})

    def _changed(self, scene: Scene) -> Scene:
        return Scene.model_validate(vars(scene) | self.changes)


class SceneDropped(StoryEvent):
    stored_as = "scene_dropped"

    scene: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(scenes=without(story.scenes, self.scene))


class SceneStarted(StoryEvent):
    stored_as = "scene_started"

    scene: str
    text: str = ""
    """What was read out."""

    def holds(self, story: Story[Any]) -> bool:
        return self.scene in story.scenes

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(
            scenes={**story.scenes, self.scene: story.scenes[self.scene].but(played=True)},
            running=self.scene,
            scene_text=self.text,
        )


class SceneMoved(StoryEvent):
    stored_as = "scene_moved"

    scene: str
    before: str | None
    session: int | None

    def holds(self, story: Story[Any]) -> bool:
        return self.scene in story.scenes

    def apply(self, story: Story[Any]) -> Story[Any]:
        order = [scene for scene in story.scenes.values() if scene.id != self.scene]
        place = next((place for place, scene in enumerate(order) if scene.id == self.before), len(order))
        order.insert(place, story.scenes[self.scene].but(session=self.session))
        # Not `but`, to which the same scenes in another order are no change.
        return story.model_copy(update={"scenes": {scene.id: scene for scene in order}})


def in_order(scenes: Iterable[Scene]) -> list[Scene]:
    """By session, and those that have none last."""
    return sorted(scenes, key=lambda scene: (scene.session is None, scene.session))


def prepare(act: Act[S], scene: Scene, cause: Mark | None = None) -> None:
    check_room(act.story, scenes=[scene])
    if (old := act.story.scenes.get(scene.id)) is None:
        act.record(ScenePrepared(scene=scene), prep(f"Scene prepared: {unlinked(scene.title)}"))
        return
    fields = {field for field, value in vars(scene).items() if value != getattr(old, field)}
    changes = scene.model_dump(mode="json", include=fields)
    what = ", ".join(_changes_in_words(act.story, old, scene))
    line = prep(f"Scene changed: {unlinked(scene.title)}" + (f" ({what})" if what else ""))
    act.record(SceneEdited(scene=scene.id, changes=changes), line, cause=cause)


def _changes_in_words(story: Story[Any], old: Scene, new: Scene) -> Iterator[str]:
    yield from (words for field, words in _PARTS.items() if getattr(old, field) != getattr(new, field))
    had, has = (*old.cards, *old.pictures), (*new.cards, *new.pictures)
    for id in (id for id in (*had, *has) if (id in had) != (id in has)):
        if name := story.notes[id].heading if id in story.notes else id in story.pictures and story.pictures[id].title:
            yield f"{'added' if id in has else 'took out'} {name}"


def prepare_with(act: Act[S], title: str, foes: Iterable[Model]) -> None:
    scene = Scene(
        id=act.create(), title=title, foes=tuple(foe.model_dump(mode="json", exclude_defaults=True) for foe in foes)
    )
    try_foes(act, scene.foes)
    prepare(act, scene)


def find_scene(act: AnyAct, scene: str) -> Scene:
    if scene not in act.story.scenes:
        raise Missing("no_such_scene", "That scene has been deleted.")
    return act.story.scenes[scene]


class _EditingScene(TableCommand):
    role = "gm"
    title: Name | None = None
    read_aloud: Prose | None = None
    """Everyone is told it when the scene starts."""
    text: Prose | None = None
    """Markdown, for the GM."""
    seen: Id | None = None

    def edited(self, act: AnyAct, scene: Scene) -> Scene:
        if self.text is not None or self.read_aloud is not None:
            act.check_unchanged(scene.writing, self.seen)
        return scene.but(**self.model_dump(include={"title", "read_aloud", "text", "foes"}, exclude_none=True))


class AsReadOut(Preview):
    """A scene as everyone would be told it, if it were started now."""

    template = "desk/read_out.html"

    title: str
    text: str
    vague: tuple[str, ...] = ()
    """The names that it links to and leaves out."""


class PrepareScene(_EditingScene):
    """Prepare a scene or, naming one, change the fields given."""

    type: Literal["prepare_scene"] = "prepare_scene"
    scene: Id | None = None
    foes: Annotated[tuple[dict[str, JsonValue], ...], Field(max_length=MOST_A_SIDE)] | None = None
    """Each as the game's `line_up` takes it."""
    session: SessionNumber | None = None
    """The one that it is planned for, or 0 for none."""
    cards: Gathered | None = None
    """Its place, people and clues. The people come on when it starts."""
    pictures: Gathered | None = None
    choices: Annotated[tuple[QuestionGiven, ...], Field(max_length=MOST_CHOICES_A_SCENE)] | None = None

    def decide(self, act: AnyAct) -> None:
        scene = self.edited(act, find_scene(act, self.scene) if self.scene else Scene(id=act.create(), title="A scene"))
        if self.foes:
            try_foes(act, self.foes)
        for card in set(self.cards or ()) - set(scene.cards):
            find_card(act, card)
        for picture in set(self.pictures or ()) - set(scene.pictures):
            find_picture(act, picture)
        scene = scene.but(**self.model_dump(include={"cards", "pictures"}, exclude_none=True))
        if self.session is not None:
            scene = scene.but(session=self.session or None)
        if self.choices is not None:
            scene = scene.but(choices=tuple(choice.question() for choice in self.choices))
        prepare(act, scene)

    def preview(self, act: AnyAct) -> AsReadOut:
        scene = find_scene(act, self.scene) if self.scene else Scene(id="", title="A scene")
        scene = scene.but(**self.model_dump(include={"title", "read_aloud"}, exclude_none=True))
        story, players = act.story, act.table.players
        title = plainly(story, scene.title, players)
        if "[[" in scene.read_aloud:
            # Nobody really comes on, so nothing is asked and the table's dice are left alone.
            story = _staged(replace(act, sources=replace(act.sources, dice=RandomDice(0)), agrees=True), scene).story
        text = _with_its_place_named(story, scene, title)
        told = read(narrated(story, text, None, players).text, SCREEN)
        return AsReadOut(title=title, text=told, vague=left_vague(story, text, players))


class MoveScene(TableCommand):
    """Put a prepared scene `before` another, in that one's session, or else last in `session`."""

    role = "gm"
    type: Literal["move_scene"] = "move_scene"
    scene: Id
    before: Id | None = None
    session: SessionNumber | None = None
    """Left out, it stays in its own. 0 is none."""

    def decide(self, act: AnyAct) -> None:
        scene = find_scene(act, self.scene)
        session = (
            find_scene(act, self.before).session
            if self.before
            else scene.session
            if self.session is None
            else self.session
        )
        act.record(
            SceneMoved(scene=scene.id, before=self.before, session=session or None),
            prep(f"Scene moved: {unlinked(scene.title)}"),
        )


class StartScene(_EditingScene):
    """Start a prepared scene: the last one's NPCs go backstage, its text is read out, and its own come on.

    A `title`, `read_aloud` or `text` given is saved with it.
    """

    type: Literal["start_scene"] = "start_scene"
    scene: Id

    def decide(self, act: AnyAct) -> None:
        old = find_scene(act, self.scene)
        scene = self.edited(act, old)
        confirm_if_vague(act, act.story, [scene.title], act.table.players)
        # The heading comes first: pages know a new scene by its entry's first line.
        set_scene(act, scene.title)
        if scene != old:
            # As its own cause, the edit stays when a Jaunt takes back the start.
            prepare(act, scene, cause=(act.sources.number, len(act.facts)))
        ahead = _staged(act, scene)
        text = _with_its_place_named(ahead.story, scene, act.story.scene)
        aloud = narrated(ahead.story, text, None, act.table.players)
        if not act.sources.is_automatic and left_vague(ahead.story, text, act.table.players):
            question = "Not everyone knows what its text links to, so players would read this. Start it anyway?"
            act.confirm("reworded", question, [unlinked(read(aloud.text, SCREEN))])
        act.record(SceneStarted(scene=scene.id, text=read(aloud.text, SCREEN)), *([aloud] if aloud.text else []))
        for fact in ahead.facts[len(act.facts) :]:
            act.record(fact.event, *fact.lines, cause=fact.cause)


def _names(heading: str, place: str) -> bool:
    """
    >>> _names("Ambush in a library", "The Library"), _names("Cryptic notes", "Crypt")
    (True, False)
    """
    words, name = (" ".join(re.findall(r"\w+", text.casefold())) for text in (heading, place))
    return bool(name) and f" {name.removeprefix('the ')} " in f" {words} "


def _with_its_place_named(story: Story[Any], scene: Scene, heading: str) -> str:
    """A name that the players read in the `heading` is no secret, though they may not have its card yet."""
    known, cards = story.notebook.cards_of(SCREEN), filter(None, map(story.notes.get, scene.cards))
    untold = (card for card in cards if card.kind == "place" and card.id not in known)
    places = {title_key(card): card for card in untold if _names(heading, told_title(story, card))}

    def named(link: re.Match[str]) -> str:
        place = places.get(link_key(link["name"]))
        return link["words"] or title_in_place(link, told_title(story, place)) if place else link[0]

    return LINK.sub(named, scene.read_aloud)


def _staged(act: AnyAct, scene: Scene) -> AnyAct:
    """A copy of the act, in which the scene has started and its people have come on.

    Its text is read before they do, yet calls them what the players are about to, and an alias may have to be drawn.
    """
    ahead = replace(act, facts=list(act.facts))
    if scene.id in act.story.scenes:
        ahead.record(SceneStarted(scene=scene.id))
    _stage(ahead, scene)
    return ahead


def _stage(act: AnyAct, scene: Scene) -> None:
    act.game.clear_stage(act)
    cards = filter(None, map(act.story.notes.get, scene.cards))
    people = [card for card in cards if card.kind == "person" and card.title]
    staying = {npc.id for card in people if (npc := npc_of(act.story, card))}
    for character in act.story.cast.values():
        if character.is_npc and character.place == "scene" and character.id not in staying:
            leave(act, Moved(character=character.id, place="backstage"))
    confirm_returns(act, people)
    for card in people:
        bring_card_on(act, card)
    stage_all(act, scene.foes)
