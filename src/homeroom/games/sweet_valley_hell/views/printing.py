"""Characters on paper, and written out as files."""

from homeroom.games.sweet_valley_hell.model.catalog import GAME_KEY
from homeroom.games.sweet_valley_hell.model.character import HUMAN_HIT_POINTS
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import weakness_in_words
from homeroom.games.sweet_valley_hell.rules.cast.building import cost
from homeroom.games.sweet_valley_hell.rules.cast.character_files import CharacterFile, Granted, read_file
from homeroom.games.sweet_valley_hell.rules.editions import new_game
from homeroom.games.sweet_valley_hell.views.characters import Sheet, sheets
from homeroom.games.sweet_valley_hell.views.seat import PlayerView, PrincipalView
from homeroom.table.core.cast_member import TextField
from homeroom.table.core.readers import GM
from homeroom.table.core.state import Seat
from homeroom.table.files.papers import Filed, Paper
from homeroom.table.views.seat import View

_TEXTS: dict[str, TextField] = {
    "Looks": "looks",
    "Home and family": "home",
    "Belongings": "belongings",
    "Notes": "notes",
}
_PURSE = ("Pops", "Daddy’s Money")


def paper(sheet: Sheet) -> Paper:
    tracks = {name: meter.maximum for name, meter in (("Body", sheet.body), ("Mind", sheet.mind)) if meter}
    sections = {power.name: power.summary for power in sheet.powers} | {"Finished by": "; ".join(sheet.weaknesses)}
    return Paper(
        name=sheet.name,
        subtitle="" if sheet.nature == "Human" else sheet.nature or "",
        skills={name: f"d{die}" for name, die in (("Fight", sheet.fight), ("Sosh", sheet.sosh)) if die},
        stats=dict(tracks),
        boxes=tracks,
        spaces=_PURSE,
        sections={label: text for label, text in sections.items() if text}
        | {label: sheet.texts[field].text for label, field in _TEXTS.items()},
    )


def _file(sheet: Sheet) -> CharacterFile:
    fight, sosh = sheet.fight or 4, sheet.sosh or 4
    spent = cost(fight) + cost(sosh)
    granted = Granted(
        **sheet.bases,
        kind=sheet.kind,
        powers=sheet.power_keys,
        bonus_skill=sheet.bonus_skill,
    )
    texts = {str(field): writing.text for field, writing in sheet.texts.items()}
    needed = granted if granted != Granted() or spent > 8 else None
    return CharacterFile(
        game=GAME_KEY,
        name=sheet.name,
        points=min(8, max(6, spent)),
        fight=fight,
        sosh=sosh,
        granted=needed,
        **texts,
    )


def papers(view: View) -> dict[str, Filed]:
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    return {
        sheet.id: Filed(paper=paper(sheet), file=_file(sheet))
        for sheet in (play.characters if isinstance(play, PlayerView) else play.cast)
    }


def blank(story: ValleyState) -> Paper:
    return Paper(
        skills={"Fight": "", "Sosh": ""},
        spaces=_PURSE,
        boxes={"Body": HUMAN_HIT_POINTS, "Mind": HUMAN_HIT_POINTS},
        sections=dict.fromkeys(_TEXTS, ""),
    )


def read_character(text: str) -> Paper:
    story = new_game()
    character = read_file(story, text).character(story, "-", "-")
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
                variant.label: " · ".join(
                    [numbers(variant.fight, variant.sosh, prefix="d"), numbers(variant.body, variant.mind)]
                )
                for variant in kind.variants.values()
            },
            sections={
                "Powers": ", ".join(story.powers[power].name for power in kind.powers) or "None",
                "Finished": weakness_in_words(kind.weakness),
            },
        )
        for kind in story.kinds.values()
    ]
