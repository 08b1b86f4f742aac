"""Building the case file. Until the epilogue, it reads of a card only what the party has been told."""

import re
from collections.abc import Iterator
from typing import Any

from homeroom.table.core.casebook import Casebook
from homeroom.table.core.model import remembered
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import State, Table
from homeroom.table.core.story import Story
from homeroom.table.episode.beats.ending import consequences
from homeroom.table.episode.findings import lead_to, open_leads
from homeroom.table.episode.hooks import Hosted, rules_of
from homeroom.table.episode.offers import kept_out
from homeroom.table.episode.party import awaited, voters
from homeroom.table.episode.players.plans import votes_in_words
from homeroom.table.episode.progress import now
from homeroom.table.story.case.case import Clue, Person
from homeroom.table.story.case.logic import because_of, ruling_out, usable
from homeroom.table.story.case.parts import QUESTIONS, Question
from homeroom.table.story.plot.links import COMMENT, LINK, unlinked
from homeroom.table.views.episode import (
    Candidate,
    EarlierEpisode,
    EpisodeView,
    Evidence,
    Lead,
    Proof,
    QuestionView,
    Solution,
    Stop,
    Witness,
)


def episode_view(game: Hosted, state: State[Any]) -> EpisodeView | None:
    book = state.story.casebook
    if game.episodes is None or not (state.table.has_no_gm or book.playing):
        return None
    lead = next((seat.id for seat in voters(state)), None) if book.playing else None
    view = _view(book, game, state.table, state.story.faces, lead)
    if votes := votes_in_words(game, state):
        return view.but(votes=votes, awaited=tuple(seat.name for seat in awaited(state, book.plans)))
    return view


@remembered
def _view(book: Casebook, game: Hosted, table: Table, faces: dict[str, str], lead: str | None) -> EpisodeView:
    story, rules = Story[Any](casebook=book, faces=faces), rules_of(game)
    understood = kept_out(rules, State(table, story))
    view = EpisodeView(
        status="gathering",
        past=tuple(EarlierEpisode(title=past.title, won=past.won, entries=past.entries) for past in book.past),
        topics={} if book.playing else {topic: topic in understood.values() for topic in rules.topics(book.stock)},
        not_understood=tuple(text for text, topic in understood.items() if topic is None),
    )
    if book.episode is None:
        return view
    episode, case, progress = now(story)
    leads = dict.fromkeys((lead_to(case, clue), case.place_of(clue)) for clue in open_leads(story))
    return view.but(
        status="playing" if book.playing else "won" if progress.won else "lost",
        title=case.title,
        number=episode.number,
        level=episode.level,
        phase=progress.phase,
        opening=_plain(story, case.card.text),
        place=progress.place,
        clock=case.mystery.clock,
        time=progress.time,
        segments=0 if case.is_only_scenes else episode.segments,
        moves_left=max(0, progress.moves),
        lead_player=lead,
        edges=progress.edges,
        prices=progress.prices,
        questions=() if case.is_only_scenes else tuple(_question(story, question) for question in QUESTIONS),
        leads=tuple(Lead(text=text, place=place) for text, place in leads),
        places=tuple(
            Stop(name=name, visited=name in progress.visited, lost=name in progress.lost) for name in case.places
        ),
        people=tuple(_witness(game, story, person) for person in case.people.values()),
        clues=tuple(_evidence(story, case.clues[title]) for title in progress.found),
        solution=None if book.playing or case.is_only_scenes else _solution(story),
    )


def _plain(story: Story[Any], text: str) -> str:
    """People and places are known from the start. A link to any other card gives no title away."""
    if "[[" not in text and "%%" not in text:
        return text
    _, case, progress = now(story)
    unknown = {loosely(title) for title in (*case.clues, *case.events)} - set(map(loosely, progress.found))

    def shown(link: re.Match[str]) -> str:
        return link["words"] or ("something" if loosely(link["name"]) in unknown else link["name"])

    return LINK.sub(shown, COMMENT.sub("", text)).strip()


def _question(story: Story[Any], key: Question) -> QuestionView:
    episode, case, _ = now(story)
    riddle = case.mystery.riddle(key)
    options = (
        Candidate(
            name=option.name,
            about=_plain(story, case.people[option.name].card.text if key == "who" else option.about),
            tick=episode.grid.get(f"{key} {option.name}", ""),
        )
        for option in riddle.options
    )
    return QuestionView(key=key, text=riddle.text, options=tuple(options))


def _witness(game: Hosted, story: Story[Any], person: Person) -> Witness:
    progress, part = now(story).progress, person.part
    is_heard, is_opened = person.title in progress.heard, person.title in progress.opened
    return Witness(
        name=person.title,
        face=story.faces.get(person.card.id) or game.faces.of(person.title),
        place=part.at,
        about=_plain(story, person.card.text),
        account=_plain(story, part.account) if is_heard else "",
        caught_lying=is_heard and is_opened and part.lies,
        admits=_plain(story, part.admits or person.card.hides) if is_opened else "",
        lost=person.title in progress.lost,
    )


def _evidence(story: Story[Any], clue: Clue) -> Evidence:
    return Evidence(title=clue.title, text=_plain(story, clue.card.text), source=clue.part.source)


def _proofs(story: Story[Any]) -> Iterator[Proof]:
    _, case, progress = now(story)
    held = usable(case, progress.found)
    for question in QUESTIONS:
        for name in case.mystery.riddle(question).names:
            found = ruling_out(held, question, name)
            for clue in (found or ruling_out(case.clues.values(), question, name))[:1]:
                titles = (*clue.part.needs, clue.title)
                because = because_of(clue, name)
                yield Proof(question=question, option=name, clues=titles, because=because, found=bool(found))


def _solution(story: Story[Any]) -> Solution:
    _, case, progress = now(story)
    return Solution(
        answers={question: case.answer(question) for question in QUESTIONS},
        accusation={key: getattr(progress.accusation, key) for key in QUESTIONS} if progress.accusation else {},
        truth=unlinked(COMMENT.sub("", case.card.secret)),
        proofs=tuple(_proofs(story)),
        missed=tuple(_evidence(story, clue) for title, clue in case.clues.items() if title not in progress.found),
        consequences=consequences(story),
        afterwards=unlinked(COMMENT.sub("", case.mystery.afterwards)),
    )
