"""Characters as files, and on paper."""

from homeroom.games.hibrid.model.genre import VITALITY, Genre
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import KEY
from homeroom.games.hibrid.rules.cast.character_files import CharacterFile, Granted, read_file
from homeroom.games.hibrid.views.characters import Sheet, sheet_of
from homeroom.games.hibrid.views.seat import DirectorView, StudentView
from homeroom.games.hibrid.views.setting import Setting
from homeroom.table.files.papers import Filed, Paper
from homeroom.table.views.seat import View

_TEXTS = {"Looks": "looks", "Home": "home", "Family": "family", "Belongings": "belongings", "Notes": "notes"}


def _gift(sheet: Sheet, cost: str | None) -> str:
    if sheet.gift is None:
        return ""
    flat = " The number in brackets is the cost if it isn’t rolled." if sheet.gift.rolled_cost and not cost else ""
    return f"{sheet.gift.summary} It costs {cost or sheet.gift.cost}.{flat}"


def paper(sheet: Sheet, setting: Setting | Genre, cost: str | None = None) -> Paper:
    """`cost` is of their Aspect, at a table where it is always rolled."""
    modifiers, texts = sheet.modifiers or {}, {str(field): writing.text for field, writing in sheet.texts.items()}
    sections = {
        "Attributes": " · ".join(f"{name} {modifiers[name]:+}" for name in setting.attributes),
        sheet.aspect or "": _gift(sheet, cost),
        setting.words.angst.capitalize(): sheet.angst or "",
        "Field of Knowledge": sheet.field_of_knowledge,
    }
    return Paper(
        name=sheet.name,
        subtitle=f"{sheet.height} cm, {sheet.mass} kg" if sheet.height else "",
        skills={name: modifiers[name] for name in setting.skills},
        stats=dict(sheet.stats),
        boxes={name: sheet.stats[name] for name in ("STUN", "PHYS")},
        spaces=("Ité", "Negative Ité"),
        sections={label: text for label, text in sections.items() if text}
        | {label: texts[field] for label, field in _TEXTS.items()},
    )


def _file(sheet: Sheet, setting: Setting) -> CharacterFile:
    lawful = sum(sheet.attributes.values()) == setting.attribute_points and sorted(sheet.ranks.values()) == sorted(
        setting.ranks
    )
    return CharacterFile(
        game=KEY,
        **sheet.model_dump(
            include={"name", "height", "mass", "attributes", "ranks", "aspect", "angst", "field_of_knowledge"}
        ),
        **{str(field): writing.text for field, writing in sheet.texts.items()},
        granted=None
        if lawful and min([0, *sheet.attributes.values()]) == 0 and not sheet.bonuses
        else Granted(bonuses=sheet.bonuses),
    )


def papers(view: View) -> dict[str, Filed]:
    play = view.play
    assert isinstance(play, StudentView | DirectorView)
    sheets = play.characters if isinstance(play, StudentView) else play.cast
    setting, costs = play.setting, play.setting.rolled_costs if view.has_no_gm else {}
    return {
        sheet.id: Filed(paper=paper(sheet, setting, costs.get(sheet.aspect or "")), file=_file(sheet, setting))
        for sheet in sheets
    }


def blank(story: HibridState) -> Paper:
    genre = story.genre
    return Paper(
        skills={f"{name} ({skill.attribute})": "" for name, skill in genre.skills.items()},
        stats=dict.fromkeys((*genre.attributes, *genre.stats), ""),
        boxes={"Ité": genre.ite},
        sections=dict.fromkeys((f"{genre.words.angst.capitalize()} and Aspect", *_TEXTS), ""),
    )


def read_character(text: str) -> Paper:
    person = read_file(VITALITY, text).whole(VITALITY)
    return paper(sheet_of(HibridState(genre=VITALITY).with_character(person), person), VITALITY)


def npc_cards(story: HibridState) -> list[Paper]:
    def card(person: Person) -> Paper:
        whole = paper(sheet_of(story, person), story.genre)
        truths = {
            "Aspect": f"{person.aspect}. {person.angst}" if person.aspect else "",
            "Secrets": " ".join(f"{secret.text}." for secret in person.secrets),
        }
        sections = {"Attributes": whole.sections["Attributes"]} | {
            label: text for label, text in truths.items() if text
        }
        return whole.but(
            subtitle=person.about,
            stats={name: whole.stats[name] for name in ("STUN", "PHYS", "ARMV")},
            boxes={},
            spaces=(),
            sections=sections,
        )

    return [card(person) for person in story.cast.values() if person.is_npc and not person.finished]
