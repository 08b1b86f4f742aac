"""Monsters and people of the Principal's own, made in the app or loaded from a pack."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, field_serializer

from homeroom.games.sweet_valley_hell.model.catalog import NONE, Homebrew, Kind, Person, Variant
from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, TRACKS, HitPoints, Skill, TrackName, Weakness
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, ValleyEvent, find_npc
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe
from homeroom.table.core import spelling
from homeroom.table.core.lines import aside
from homeroom.table.core.model import LONGEST_NAME, Id, Label, Name, without
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import clipped, listed
from homeroom.table.files import toml
from homeroom.table.story.prep.packs import NO_IMAGES, Pack, desk_of

MOST_KINDS, MOST_PEOPLE = 100, 200


class HomebrewFile(Homebrew):
    """A file has room to spare, for the book of a table that is past the limits."""

    kinds: Annotated[dict[Name, Kind], Field(max_length=3 * MOST_KINDS)] = {}
    people: Annotated[dict[Name, Person], Field(max_length=3 * MOST_PEOPLE)] = {}


class ValleyPack(Pack[Foe], HomebrewFile):
    @field_serializer("people", mode="wrap")
    def _say_what_they_lack(self, people: dict[str, Person], usual: SerializerFunctionWrapHandler) -> object:
        return {
            key: fields | {track: NONE for track in TRACKS if getattr(people[key], track) is None}
            for key, fields in usual(people).items()
        }


class HomebrewAdded(ValleyEvent):
    stored_as = "homebrew_added"

    homebrew: Homebrew

    def holds(self, story: ValleyState) -> bool:
        return all(
            person.kind in (None, *story.kinds, *self.homebrew.kinds) for person in self.homebrew.people.values()
        )

    def apply(self, story: ValleyState) -> ValleyState:
        old, new = story.homebrew, self.homebrew
        return story.but(homebrew=Homebrew.model_construct(kinds=old.kinds | new.kinds, people=old.people | new.people))


class HomebrewRemoved(ValleyEvent):
    stored_as = "homebrew_removed"

    key: str

    def holds(self, story: ValleyState) -> bool:
        return self.key in {*story.homebrew.kinds, *story.homebrew.people} and not _of_that_kind(story, self.key)

    def basis(self, state: State[Any]) -> object:
        return bool(_prep_spoiled(state.story, self.apply(state.story)))

    def apply(self, story: ValleyState) -> ValleyState:
        kinds, people = without(story.homebrew.kinds, self.key), without(story.homebrew.people, self.key)
        return story.but(homebrew=Homebrew.model_construct(kinds=kinds, people=people))


def _of_that_kind(story: ValleyState, key: str) -> list[str]:
    in_cast = [f"{character.name}, in the cast" for character in story.cast.values() if character.kind == key]
    others = without(story.homebrew.people, key).values()
    return in_cast + [f"{person.name}, in your book" for person in others if person.kind == key]


def _prep_spoiled(before: ValleyState, after: ValleyState) -> list[str]:
    scenes = ((f"the scene “{scene.title}”", scene.foes) for scene in before.scenes.values())
    cards = ((f"the card “{card.heading}”", (card.foe,)) for card in before.notes.values() if "kind" in card.foe)
    return [
        user
        for user, foes in (*scenes, *cards)
        if any(before.can_cast(foe) and not after.can_cast(foe) for foe in foes)
    ]


def _check_room(held: Mapping[str, object], added: Mapping[str, object], most: int, what: str) -> None:
    """An empty book takes a pack whole, so that what a table past the limit has saved can be loaded."""
    if held and len(held.keys() | added.keys()) > max(most, len(held)):
        raise Refusal("book_full", f"Your book holds at most {most} {what}. Delete some that are done with.")


def _add(act: Play, homebrew: Homebrew) -> None:
    story, names = act.story, [*homebrew.kinds, *homebrew.people]
    for key in names:
        if "/" in key or spelling.matching(key, [*story.edition.kinds, *story.edition.people]):
            raise Refusal("name_taken", f"“{key}” can’t be used: it is in the rulebook already, or has a slash in it.")
    _check_room(story.homebrew.kinds, homebrew.kinds, MOST_KINDS, "kinds of monster")
    _check_room(story.homebrew.people, homebrew.people, MOST_PEOPLE, "people")
    if names:
        act.record(HomebrewAdded(homebrew=homebrew), aside(f"Added to your book: {', '.join(names)}."))
        if scenes := _prep_spoiled(story, act.story):
            raise Refusal("in_use", f"That would replace a monster that is needed as it is by {listed(scenes)}.")


def known_to(story: ValleyState, text: str) -> dict[str, Mapping[str, object]]:
    """The powers and kinds that a file may name, its own among them."""
    own = toml.parse(text)
    own_kinds = own.get(spelling.matching("kinds", own) or "")
    return {"powers": story.powers, "kinds": {**story.kinds, **(own_kinds if isinstance(own_kinds, dict) else {})}}


def read_pack(story: ValleyState, text: str) -> ValleyPack:
    return toml.read(text, ValleyPack, known=known_to(story, text))


def take_homebrew(act: Play, pack: ValleyPack) -> None:
    _add(act, pack.alone())


def pack_of(story: ValleyState, key: str, title: str, images: Mapping[str, bytes] = NO_IMAGES) -> ValleyPack:
    pack = ValleyPack.model_validate({"game": key, "title": title, **desk_of(story, images)})
    return pack.but(**dict(story.homebrew))


class MakeMonster(ValleyCommand):
    """Add a kind of monster to this table's book, or replace the one of that name."""

    role = "gm"
    type: Literal["make_monster"] = "make_monster"
    name: Name
    wants: Label = ""
    alias: Name | None = None
    """How it looks to players. Left out, it passes for human."""
    body: HitPoints | None = None
    mind: HitPoints | None = None
    fight: Die | None = None
    sosh: Die | None = None
    powers: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    bonus_skill: Skill = "fight"
    finisher: Name | None = None
    """Left out, it dies at 0 as anyone would."""
    finished_at: TrackName = "body"

    def decide(self, act: Play) -> None:
        for skill, track in AT_STAKE.items():
            if bool(getattr(self, skill)) != bool(getattr(self, track)):
                raise Refusal("half_a_skill", f"Give it both a {skill.title()} die and {track.title()}, or neither.")
        track_name = next((track for track in (self.finished_at, *TRACKS) if getattr(self, track)), None)
        weakness = Weakness(
            track=track_name,
            methods=(self.finisher,) if self.finisher else (),
            fate="destroyed",
            at_once=track_name is not None and not self.finisher,
        )
        kind = Kind(
            name=self.name,
            wants=self.wants,
            riddance=self.finisher or "",
            aliases=(self.alias,) if self.alias else (),
            powers=tuple(dict.fromkeys(spelling.named(power, act.story.powers) for power in self.powers)),
            weakness=weakness,
            variants={
                "usual": Variant(
                    label="Usual", **self.model_dump(include={"body", "mind", "fight", "sosh", "bonus_skill"})
                )
            },
        )
        _add(act, Homebrew(kinds={self.name: kind}))


class KeepNpc(ValleyCommand):
    """Put an NPC, as it is now, among this table's people, and so in its pack."""

    role = "gm"
    type: Literal["keep_npc"] = "keep_npc"
    character: Id

    def decide(self, act: Play) -> None:
        npc = find_npc(act, self.character)
        if npc.members:
            raise Refusal("is_a_mob", "A mob isn’t one NPC. Break it up and keep one of them, or save it in a scene.")
        body, mind = (track.base if track else None for track in (npc.body, npc.mind))
        person = Person(
            name=npc.name[:LONGEST_NAME],
            about=npc.about,
            alias=npc.alias[:LONGEST_NAME],
            kind=npc.kind,
            variant=npc.variant,
            body=body,
            mind=mind,
            fight=npc.fight,
            sosh=npc.sosh,
            texts={field: text for field, text in npc.texts.items() if text},
            named=npc.named,
            hides_name=npc.kind is None and "name" not in npc.revealed,
            bonus_skill=npc.bonus_skill,
            powers=npc.powers,
            weaknesses=npc.weaknesses,
            unbeatable=npc.unbeatable,
        )
        _add(act, Homebrew(people={_key_for(act.story, person.name): person}))


def _key_for(story: ValleyState, name: str) -> str:
    """A monster is often called after its kind, and a foe's `kind` has to tell the two apart."""
    key, suffix = name.replace("/", "-"), " (kept)"
    taken = spelling.matching(key, [*story.kinds, *story.edition.people])
    return key[: LONGEST_NAME - len(suffix)] + suffix if taken else key


class DropHomebrew(ValleyCommand):
    """Delete an invented monster or a kept person from this table's book."""

    role = "gm"
    type: Literal["drop_homebrew"] = "drop_homebrew"
    name: Name
    """Its key in your view's `homebrew`."""

    def decide(self, act: Play) -> None:
        story = act.story
        if (key := spelling.matching(self.name, [*story.homebrew.kinds, *story.homebrew.people])) is None:
            raise Missing("no_such_homebrew", f"“{self.name}” isn’t among the monsters and people that you added.")
        event = HomebrewRemoved(key=key)
        if users := _of_that_kind(story, key) + _prep_spoiled(story, event.apply(story)):
            raise Refusal("in_use", f"{key} is still needed by {clipped('; '.join(users))}. Delete those first.")
        act.record(event, aside(f"Deleted from your book: {key}."))
