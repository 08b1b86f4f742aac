"""Building the case file. Until the epilogue, it reads of a card only what the party has been told."""

from typing import Any

from homeroom.table.core.casebook import Casebook, Past, Question
from homeroom.table.core.model import remembered
from homeroom.table.core.state import State, Table
from homeroom.table.core.story import Story
from homeroom.table.episode.beats.happenings import star_of
from homeroom.table.episode.beats.running import next_beat
from homeroom.table.episode.beats.solution import evidence_of, solution_of
from homeroom.table.episode.hooks import EpisodeRules, Hosted, rules_of
from homeroom.table.episode.known_words import as_asked, as_known
from homeroom.table.episode.leads import is_ruled_out, lead_to, open_leads, tick_of
from homeroom.table.episode.offers import kept_out, regrets
from homeroom.table.episode.party import awaited, party, voters
from homeroom.table.episode.players.plans import votes_in_words
from homeroom.table.episode.progress import now
from homeroom.table.story.case.case import Person
from homeroom.table.story.case.parts import QUESTIONS
from homeroom.table.story.plot import choices
from homeroom.table.views.episode import (
    Candidate,
    EarlierEpisode,
    EpisodeView,
    Lead,
    QuestionView,
    Stop,
    Witness,
)


def episode_view(game: Hosted, state: State[Any]) -> EpisodeView | None:
    book = state.story.casebook
    if game.episodes is None or not (state.table.has_no_gm or book.playing):
        return None
    lead = next((seat.id for seat in voters(state)), None) if book.playing else None
    view = _view(book, game, state.table, state.story.faces, lead)
    if _is_answering(game.episodes, state):
        view = view.but(answering=True)
    if book.phase == "opening" and (star := star_of(game.episodes, state)):
        view = view.but(star=star.name)
    if book.phase == "stop" and (warning := game.episodes.before_accusing(state)):
        view = view.but(before_accusing=warning)
    if book.phase == "stop":
        down = tuple(member.id for member in party(state) if not game.episodes.is_able(state.story, member.id))
        view = view.but(down=down) if down else view
    if names := _held_up_by(game.episodes, state):
        view = view.but(held_up_by=names)
    if votes := votes_in_words(game, state):
        waiting = tuple(seat.name for seat in awaited(state, book.plans))
        return view.but(votes=votes, accusations=_accusations(state), awaited=waiting)
    return view


def _accusations(state: State[Any]) -> dict[str, dict[Question, str]]:
    plans = ((seat.name, state.story.casebook.plans.get(seat.id)) for seat in voters(state))
    return {
        name: {key: getattr(plan, key) for key in QUESTIONS} for name, plan in plans if plan and plan.kind == "accuse"
    }


def _held_up_by(rules: EpisodeRules[Any], state: State[Any]) -> tuple[str, ...]:
    story = state.story
    if not story.casebook.playing:
        return ()
    progress = now(story).progress
    if progress.phase == "choice" and (choice := story.choices.get(progress.choice)):
        seats = choices.awaited(state.table, choice) if choice.seat else awaited(state, choice.votes)
        return tuple(seat.name for seat in seats)
    characters = [member for member, _ in regrets(rules, state)]
    if not characters and progress.move and progress.move.character in story.cast:
        characters = [story.cast[progress.move.character]]
    players = {seat for character in characters for seat in character.players}
    return tuple(seat.name for seat in state.table.present if seat.id in players)


def _is_answering(rules: EpisodeRules[Any], state: State[Any]) -> bool:
    episode = state.story.casebook.playing
    is_midway = episode is not None and (episode.progress.move is not None or episode.progress.phase == "travel")
    return is_midway and state.table.has_no_gm and not state.table.fault and next_beat(rules, state) is not None


@remembered
def _view(book: Casebook, game: Hosted, table: Table, faces: dict[str, str], lead: str | None) -> EpisodeView:
    story, rules = Story[Any](casebook=book, faces=faces), rules_of(game)
    understood = kept_out(rules, State(table, story))
    view = EpisodeView(
        status="gathering",
        past=tuple(map(_earlier, book.past)),
        topics={} if book.playing else {topic: topic in understood.values() for topic in rules.topics(book.stock)},
        not_understood=tuple(text for text, topic in understood.items() if topic is None),
    )
    if book.episode is None:
        return view
    episode, case, progress = now(story)
    leads = dict.fromkeys((lead_to(story, clue), case.place_of(clue), clue.part.source) for clue in open_leads(story))
    return view.but(
        status="playing" if book.playing else "won" if progress.won else "lost",
        title=case.title,
        number=episode.number,
        level=episode.level,
        phase=progress.phase,
        opening=as_known(story, case.card.text),
        place=progress.place,
        on_the_way=progress.phase == "choice" and progress.after_choice == "travel",
        aside=progress.event if progress.phase == "choice" and not case.is_only_scenes else "",
        clock=as_known(story, case.mystery.clock),
        time=progress.time,
        segments=0 if case.is_only_scenes else episode.segments,
        moves_left=max(0, progress.moves),
        free_trips=progress.free_trips,
        lead_player=lead,
        edges=progress.edges,
        prices=progress.prices,
        questions=() if case.is_only_scenes else tuple(_question(story, question) for question in QUESTIONS),
        leads=tuple(Lead(text=text, place=place, source=source) for text, place, source in leads),
        places=tuple(
            Stop(name=name, visited=name in progress.visited, lost=name in progress.lost) for name in case.places
        ),
        people=tuple(_witness(game, story, person) for person in case.people.values()),
        clues=tuple(evidence_of(story, case.clues[title]) for title in progress.found),
        shown=progress.shown,
        unsaid={"what": progress.unsaid.what, "where": progress.unsaid.where} if progress.unsaid else {},
        solution=None if book.playing or case.is_only_scenes else solution_of(story),
    )


@remembered
def _earlier(past: Past) -> EarlierEpisode:
    return EarlierEpisode(
        title=past.title, won=past.won, entries=past.entries, solution=past.solution, culprit=past.culprit
    )


def _question(story: Story[Any], key: Question) -> QuestionView:
    episode, case, _ = now(story)
    riddle = case.mystery.riddle(key)
    options = (
        Candidate(
            name=option.name,
            about=as_known(story, case.people[option.name].card.text if key == "who" else option.about),
            tick=tick_of(episode, f"{key} {option.name}"),
            ruled_out=is_ruled_out(episode, f"{key} {option.name}"),
        )
        for option in riddle.options
    )
    return QuestionView(key=key, text=as_asked(case, key), options=tuple(options))


def _witness(game: Hosted, story: Story[Any], person: Person) -> Witness:
    progress, part = now(story).progress, person.part
    is_heard, is_opened = person.title in progress.heard, person.title in progress.opened
    was_read = person.title in progress.minds_read
    secret = (person.card.hides or part.admits) if was_read else (part.admits or person.card.hides)
    return Witness(
        name=person.title,
        face=game.faces.of(person.title, story.faces.get(person.card.id, "")),
        place=part.at,
        about=as_known(story, person.card.text),
        account=as_known(story, part.account) if is_heard else "",
        caught_lying=is_heard and is_opened and part.lies,
        admits=as_known(story, secret) if is_opened else "",
        was_read=was_read,
        lost=person.title in progress.lost,
    )
