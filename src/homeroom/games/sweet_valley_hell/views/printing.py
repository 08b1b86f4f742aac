"""Characters to and from files, and on paper."""

from collections.abc import Iterator
from typing import Annotated, Literal

from homeroom.games.sweet_valley_hell.model.character import HUMAN_HIT_POINTS, Character, HitPoints, Skill, Track
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import BuildPoints, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import introduce, weakness_in_words
from homeroom.games.sweet_valley_hell.rules.cast.building import cost, over_budget
from homeroom.games.sweet_valley_hell.rules.editions import new_game
from homeroom.games.sweet_valley_hell.views.characters import Sheet, sheets
from homeroom.games.sweet_valley_hell.views.seat import PlayerView, PrincipalView
from homeroom.table.core.cast_member import TextField
from homeroom.table.core.model import Model, Name, Prose
from homeroom.table.core.state import GM, Seat
from homeroom.table.files import toml
from homeroom.table.files.papers import Filed, Paper
from homeroom.table.files.toml import one_of
from homeroom.table.story.building import LoadingCharacter
from homeroom.table.story.characters import openly
from homeroom.table.story.packs import as_toml
from homeroom.table.views.seat import View

KEY = "sweet-valley-hell"


class Granted(Model):
    """What the Principal has given beyond the build. At a table, only the Principal can load a file that has it."""

    body: HitPoints = HUMAN_HIT_POINTS
    mind: HitPoints = HUMAN_HIT_POINTS
    kind: Annotated[Name, one_of("kinds")] | None = None
    powers: tuple[Annotated[Name, one_of("powers")], ...] = ()
    bonus_skill: Skill = "fight"


class CharacterFile(Model):
    game: Name
    name: Name
    points: BuildPoints = 6
    fight: Die
    sosh: Die
    looks: Prose = ""
    home: Prose = ""
    notes: Prose = ""
    granted: Granted | None = None

    @property
    def spent(self) -> int:
        return cost(self.fight) + cost(self.sosh)

    def problems(self) -> Iterator[str]:
        if self.granted is None and self.spent > self.points:
            yield over_budget(self.fight, self.sosh, self.points)

    def character(self, story: ValleyState, id: str, seat: str) -> Character:
        granted = self.granted or Granted()
        one = Character(
            id=id,
            name=self.name,
            seat=seat,
            fight=self.fight,
            sosh=self.sosh,
            body=Track(base=granted.body),
            mind=Track(base=granted.mind),
            powers=granted.powers,
            bonus_skill=granted.bonus_skill,
            texts={"looks": self.looks, "home": self.home, "notes": self.notes},
        )
        kind = story.kinds.get(granted.kind or "")
        return one.but(kind=granted.kind, nature=kind.name, weaknesses=(kind.weakness,)) if kind else one


def _read(story: ValleyState, text: str) -> CharacterFile:
    toml.check_game(text, KEY)
    return toml.read(text, CharacterFile, CharacterFile.problems, known={"kinds": story.kinds, "powers": story.powers})


class LoadCharacter(LoadingCharacter[ValleyState]):
    """Make your character from its file. The Principal names a `seat`."""

    type: Literal["load_character"] = "load_character"

    def decide(self, act: Play) -> None:
        file, points = _read(act.story, self.text), act.story.rules.build_points
        seat = self.owner(act, file.name)
        if file.granted:
            self.check_granted(act, file.name)
        elif file.spent > points:
            act.forbid("over_budget", f"{file.name} costs {file.spent} points, and this table gives {points}.")
        character = file.character(act.story, act.create(), seat.id)
        introduce(act, character, openly(character, "rolls up to West Valley High."))


def paper(one: Sheet) -> Paper:
    tracks = {name: meter.maximum for name, meter in (("Body", one.body), ("Mind", one.mind)) if meter}
    sections = {power.name: power.summary for power in one.powers} | {"Finished by": "; ".join(one.weaknesses)}
    texts: dict[str, TextField] = {"Looks": "looks", "Home and family": "home", "Notes": "notes"}
    return Paper(
        name=one.name,
        subtitle="" if one.nature == "Human" else one.nature or "",
        skills={name: f"d{die}" for name, die in (("Fight", one.fight), ("Sosh", one.sosh)) if die},
        stats=dict(tracks),
        boxes=tracks,
        sections={label: text for label, text in sections.items() if text}
        | {label: one.texts[field].text for label, field in texts.items()},
    )


def _file(one: Sheet) -> str:
    fight, sosh = one.fight or 4, one.sosh or 4
    spent = cost(fight) + cost(sosh)
    granted = Granted(
        **one.bases,
        kind=one.kind,
        powers=one.power_keys,
        bonus_skill=one.bonus_skill,
    )
    texts = {str(field): writing.text for field, writing in one.texts.items()}
    needed = granted if granted != Granted() or spent > 8 else None
    return as_toml(
        CharacterFile(
            game=KEY, name=one.name, points=min(8, max(6, spent)), fight=fight, sosh=sosh, granted=needed, **texts
        )
    )


def papers(view: View) -> dict[str, Filed]:
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    return {
        one.id: Filed(paper=paper(one), toml=_file(one))
        for one in (play.characters if isinstance(play, PlayerView) else play.cast)
    }


def blank(story: ValleyState) -> Paper:
    return Paper(
        skills={"Fight": "", "Sosh": ""},
        stats={"Pops": "", "Daddy’s Money": ""},
        boxes={"Body": HUMAN_HIT_POINTS, "Mind": HUMAN_HIT_POINTS},
        sections=dict.fromkeys(("Looks", "Home and family", "Notes"), ""),
    )


def read_character(text: str) -> Paper:
    story = new_game()
    character = _read(story, text).character(story, "-", "-")
    return paper(*sheets(story, [character], Seat(id=GM, name="Principal", holder=GM)))


def monster_cards(story: ValleyState) -> list[Paper]:
    def numbers(*values: int | None, prefix: str = "") -> str:
        return "/".join(f"{prefix}{value}" if value else "–" for value in values)

    return [
        Paper(
            name=kind.name,
            subtitle=kind.wants,
            stats={"Each is Fight/Sosh · Body/Mind.": ""},
            skills={
                one.label: f"{numbers(one.fight, one.sosh, prefix='d')} · {numbers(one.body, one.mind)}"
                for one in kind.variants.values()
            },
            sections={
                "Powers": ", ".join(story.powers[power].name for power in kind.powers) or "None",
                "Finished": weakness_in_words(kind.weakness),
            },
        )
        for kind in story.kinds.values()
    ]
