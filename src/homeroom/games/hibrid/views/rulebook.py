"""The rulebook. Its chapter on Aspects, and all that is particular to another genre, is written from the genre file."""

import tomllib
from pathlib import Path

from homeroom.games.hibrid.model.genre import FIRST_GENRE, VITALITY, Genre, Stat
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.aspects.using import cost_in_words
from homeroom.table.core.wording import listed
from homeroom.table.files.rulebook import Article, Chapter, Passage, Rulebook

_WRITTEN = Rulebook.model_validate(tomllib.loads((Path(__file__).parents[1] / "content/rules.toml").read_text("utf-8")))
_STUDENTS, *_ENGINE = _WRITTEN.chapters


def _article(title: str, text: str) -> Article:
    return Article(title=title, passages=(Passage(origin="written", text=text),))


def _aspects(genre: Genre) -> Chapter:
    articles = (
        _article(name, f"{genre.kind_of(name).name}. {aspect.summary} It costs {cost_in_words(genre, name)}.")
        for name, aspect in genre.aspects.items()
    )
    return Chapter(title="The Aspects", for_players=True, articles=tuple(articles))


def _formula(name: str, stat: Stat) -> str:
    terms = [str(stat.base), *(f"{times} × {attribute}" for attribute, times in stat.per.items())]
    return f"{name} = {' + '.join(terms)} {stat.unit}".strip()


def _characters(genre: Genre) -> Chapter:
    skills = "; ".join(f"{name} ({skill.attribute}): {skill.covers}" for name, skill in genre.skills.items())
    rolls = genre.rolls
    first_aid = f"{listed(rolls.first_aid, 'or')} against {rolls.first_aid_difficulty}"
    articles = (
        _article("The setting", f"{genre.about} Where the rules below name Vitality is Bizaare’s stats, use these."),
        _article(
            "Attributes",
            f"Spend {genre.attribute_points} points on {listed(genre.attributes)}. Ité starts at {genre.ite}.",
        ),
        _article("Skills", f"Rank them {listed(map(str, genre.ranks))}. {skills}."),
        _article("Derived stats", "; ".join(_formula(name, stat) for name, stat in genre.stats.items()) + "."),
        _article("Weapons", "; ".join(f"{name}: {damage}" for name, damage in genre.weapons.items()) + "."),
        _article(
            "Rolls",
            f"Turn order: {rolls.turn_order}. Fighting: {listed(genre.fighting, 'or')}. First aid: {first_aid}.",
        ),
    )
    return Chapter(title=genre.title, for_players=True, articles=articles)


RULEBOOK = _WRITTEN.but(chapters=(_STUDENTS, _aspects(VITALITY), *_ENGINE))


def _rules_of(genre: Genre) -> Genre:
    return genre.but(rolls=genre.rolls.but(fights_with=tuple(genre.fighting)), extras=None, premades=())


def own_rulebook(story: HibridState) -> Rulebook | None:
    # Once the shipped genre has been edited, the written chapter may describe it as it was or as it is.
    if _rules_of(story.genre) == _rules_of(VITALITY) == _rules_of(FIRST_GENRE):
        return None
    return _WRITTEN.but(chapters=(_characters(story.genre), _aspects(story.genre), *_ENGINE))
