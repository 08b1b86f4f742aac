"""Mysteries at the desk: their drawer, and a card's part with the form that edits it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import JsonValue

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.prep import Note
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.episode.hooks import rules_of
from homeroom.table.episode.offers import kept_out
from homeroom.table.game import Game
from homeroom.table.story.case.case import Case, case_with, mysteries, mystery_of
from homeroom.table.story.case.in_words import EFFECTS, HOURS, how_found, part_in_words
from homeroom.table.story.case.parts import MOST_OPTIONS, NIGHT, PARTS, QUESTIONS, SECRET, CluePart, Part
from homeroom.table.story.prep.mysteries import scenes_of
from homeroom.table.views.foe_form import FoeForm
from homeroom.table.views.panels import Panel

_MOST_FOES = 6


class _Row(NamedTuple):
    id: str
    title: str
    cards: int
    problems: int


def drawer(game: Game[Any], state: State[Any], slot: str) -> Panel:
    story, rules = state.story, rules_of(game)
    cases = (case_with(head, story.notes.values()) for head in mysteries(story.notes.values()))
    boundaries = kept_out(rules, state)
    context = {
        "mysteries": [
            _Row(case.card.id, case.title, len(case.cards), len(game.problems_with(story, case.cards)))
            for case in cases
        ],
        "kept_out": [*dict.fromkeys(filter(None, boundaries.values()))],
        "not_understood": [text for text, topic in boundaries.items() if topic is None],
        "topics": rules.topics(story.casebook.stock),
        "files": rules.stock_files(story.casebook.stock),
    }
    return Panel(slot, "desk-mysteries", "desk/mysteries.html", context)


def part_panels(game: Game[Any], story: Story[Any], card: Note) -> Iterator[Panel]:
    cards = story.notes.values()
    heads = [head.title for head in mysteries(cards)]
    if not (game.episodes and card.kind in PARTS):
        return
    if not card.part:
        if heads or card.kind == "thread":
            context = {"id": card.id, "kind": card.kind, "heads": heads}
            yield Panel("desk-part", f"desk-no-part-{card.id}", "desk/no_part.html", context)
        return
    case, head = case_with(card, cards), mystery_of(card, cards)
    part = next(piece.part for piece in case.pieces if piece.card.id == card.id)
    if head is card:
        yield _checks(game, story, case)
    shown = {"id": card.id, "head": head and (head.id, head.title), "details": part_in_words(case, card)}
    yield Panel("desk-part", f"desk-part-{card.id}", "desk/part.html", shown)
    form = {
        "id": card.id,
        "title": card.title,
        "kind": card.kind,
        "part": case.mystery if head is card else part,
        "heads": heads,
        "skills": game.episodes.skills(story),
        "topics": game.episodes.topics(story.casebook.stock),
        **_names(case, card, part),
        **_foes(game, story, part),
    }
    yield Panel("desk-part", f"desk-part-form-{card.id}", "desk/part_form.html", form)


def _checks(game: Game[Any], story: Story[Any], case: Case) -> Panel:
    problems = game.problems_with(story, case.cards)
    kinds = ("person", "place", "clue", "event")
    context = {
        "id": case.card.id,
        "title": case.title,
        "problems": problems,
        "advice": [] if problems or not game.episodes else [*game.episodes.advice(story, case)],
        "has_scenes": bool(scenes_of(story, case)),
        "cards": {kind: [(card.id, card.title) for card in case.cards if card.kind == kind] for kind in kinds},
    }
    return Panel("desk-part", f"desk-checks-{case.card.id}", "desk/checks.html", context)


def _names(case: Case, card: Note, part: Part) -> dict[str, object]:
    """What its lists offer."""
    clues = sorted(title for title in case.clues if title != card.title)
    return {
        "people": sorted(case.people),
        "places": sorted(case.places),
        "clues": clues,
        "answers": {question: case.mystery.riddle(question).names for question in QUESTIONS},
        "hours": [
            hour.capitalize() or usual for hour, usual in zip((*case.mystery.hours, "", "", ""), HOURS, strict=False)
        ],
        "effects": {effect: words.capitalize() for effect, words in EFFECTS.items()},
        "most_options": MOST_OPTIONS,
        "finding": _finding(case, clues) if isinstance(part, CluePart) else None,
    }


def _finding(case: Case, clues: Sequence[str]) -> dict[str, object]:
    topics = (NIGHT, SECRET, "what", "where", *sorted(case.people), *clues)
    return {
        "spots": {title: [spot.label for spot in place.part.spots] for title, place in case.places.items()},
        "topics": [(topic, unlinked(how_found(case, CluePart(about=topic)))) for topic in topics],
    }


def _foes(game: Game[Any], story: Story[Any], part: Part) -> dict[str, list[FoeForm | None]]:
    """Each list ends with None, for a new one, while there is room."""

    def forms(foes: Sequence[dict[str, JsonValue]], most: int) -> list[FoeForm | None]:
        return [*(game.foe_form(story, foe) for foe in foes), None][:most]

    given = vars(part)
    true_form = [given["true_form"]] if given.get("true_form") else []
    return {
        "true_form": forms(true_form, 1),
        "foes": forms(given.get("muscle") or given.get("foes") or (), _MOST_FOES),
        "blank_foe": [game.foe_form(story, {})],
    }
