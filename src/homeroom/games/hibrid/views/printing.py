"""Characters to and from files, and on paper."""

from collections.abc import Iterator
from typing import Literal

from homeroom.games.hibrid.model.foe import Points
from homeroom.games.hibrid.model.genre import VITALITY, Genre, point_problems
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.cast.building import Draft, introduce
from homeroom.games.hibrid.views.characters import Sheet, sheet
from homeroom.games.hibrid.views.seat import DirectorView, StudentView
from homeroom.games.hibrid.views.setting import Setting
from homeroom.table.core import spelling
from homeroom.table.core.model import Model, Name
from homeroom.table.files import toml
from homeroom.table.files.papers import Filed, Paper
from homeroom.table.story.building import LoadingCharacter
from homeroom.table.story.characters import openly
from homeroom.table.story.packs import as_toml
from homeroom.table.views.seat import View

KEY = "vitality-is-bizaare"
_TEXTS = {"Looks": "looks", "Home": "home", "Family": "family", "Notes": "notes"}


class Granted(Model):
    """The Director has changed it beyond the rules. At a table, only the Director can load a file that has this."""

    bonuses: Points = {}


class _Header(Model):
    game: Name


class CharacterFile(Draft, _Header):
    granted: Granted | None = None

    def faults(self, genre: Genre) -> Iterator[str]:
        person = self.person(genre)
        excused = set(point_problems(genre, person.attributes, person.ranks)) if self.granted else set()
        yield from (problem for problem in self.problems(genre) if problem not in excused)
        for name in self.granted.bonuses if self.granted else ():
            if not spelling.matching(name, genre.stats):
                yield f"In granted, bonuses: {spelling.not_known(name, genre.stats)}"

    def whole(self, genre: Genre) -> Person:
        bonuses = self.granted.bonuses if self.granted else {}
        return self.person(genre).but(
            bonuses={spelling.named(name, genre.stats): bonus for name, bonus in bonuses.items()}
        )


def _read(genre: Genre, text: str) -> CharacterFile:
    toml.check_game(text, KEY)
    return toml.read(text, CharacterFile, lambda file: file.faults(genre))


class LoadCharacter(LoadingCharacter[HibridState]):
    """Make your character from its file. The Director names a `seat`."""

    type: Literal["load_character"] = "load_character"

    def decide(self, act: Play) -> None:
        file = _read(act.story.genre, self.text)
        seat = self.owner(act, file.name)
        name = file.name or seat.name
        if file.granted:
            self.check_granted(act, name)
        person = file.whole(act.story.genre).but(id=act.create(), name=name, seat=seat.id)
        introduce(act, person, openly(person, "joins the story."))


def paper(one: Sheet, setting: Setting | Genre) -> Paper:
    modifiers, texts = one.modifiers or {}, {str(field): writing.text for field, writing in one.texts.items()}
    sections = {
        "Attributes": " · ".join(f"{name} {modifiers[name]:+}" for name in setting.attributes),
        one.aspect or "": f"{one.gift.summary} It costs {one.gift.cost}." if one.gift else "",
        setting.words.angst.capitalize(): one.angst or "",
        "Field of Knowledge": one.field_of_knowledge,
    }
    return Paper(
        name=one.name,
        subtitle=f"{one.height} cm, {one.mass} kg" if one.height else "",
        skills={name: modifiers[name] for name in setting.skills},
        stats=dict(one.stats),
        boxes={name: one.stats[name] for name in ("STUN", "PHYS")},
        sections={label: text for label, text in sections.items() if text}
        | {label: texts[field] for label, field in _TEXTS.items()},
    )


def _file(one: Sheet, setting: Setting) -> str:
    lawful = sum(one.attributes.values()) == setting.attribute_points and sorted(one.ranks.values()) == sorted(
        setting.ranks
    )
    file = CharacterFile(
        game=KEY,
        **one.model_dump(
            include={"name", "height", "mass", "attributes", "ranks", "aspect", "angst", "field_of_knowledge"}
        ),
        **{str(field): writing.text for field, writing in one.texts.items()},
        granted=None
        if lawful and min([0, *one.attributes.values()]) == 0 and not one.bonuses
        else Granted(bonuses=one.bonuses),
    )
    return as_toml(file)


def papers(view: View) -> dict[str, Filed]:
    play = view.play
    assert isinstance(play, StudentView | DirectorView)
    sheets = play.characters if isinstance(play, StudentView) else play.cast
    return {one.id: Filed(paper=paper(one, play.setting), toml=_file(one, play.setting)) for one in sheets}


def blank(story: HibridState) -> Paper:
    genre = story.genre
    return Paper(
        skills={f"{name} ({skill.attribute})": "" for name, skill in genre.skills.items()},
        stats=dict.fromkeys((*genre.attributes, *genre.stats), ""),
        boxes={"Ité": genre.ite},
        sections=dict.fromkeys((f"{genre.words.angst.capitalize()} and Aspect", *_TEXTS), ""),
    )


def read_character(text: str) -> Paper:
    person = _read(VITALITY, text).whole(VITALITY)
    return paper(sheet(HibridState(genre=VITALITY).with_character(person), person), VITALITY)


def npc_cards(story: HibridState) -> list[Paper]:
    def card(one: Person) -> Paper:
        whole = paper(sheet(story, one), story.genre)
        truths = {
            "Aspect": f"{one.aspect}. {one.angst}" if one.aspect else "",
            "Secrets": " ".join(f"{it.text}." for it in one.secrets),
        }
        sections = {"Attributes": whole.sections["Attributes"]} | {
            label: text for label, text in truths.items() if text
        }
        return whole.but(
            subtitle=one.about,
            stats={name: whole.stats[name] for name in ("STUN", "PHYS", "ARMV")},
            boxes={},
            sections=sections,
        )

    return [card(one) for one in story.cast.values() if one.is_npc and not one.finished]
