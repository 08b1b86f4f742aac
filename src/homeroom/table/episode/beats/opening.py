"""Dealing an episode, and its cold open."""

from collections.abc import Sequence
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Dealt, Episode, Level, Plan
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import aside, prep, public
from homeroom.table.core.model import stamp
from homeroom.table.core.prep import Note
from homeroom.table.core.spelling import not_known
from homeroom.table.core.story import S, Story
from homeroom.table.episode import offers
from homeroom.table.episode.beats.stops import clear_stage
from homeroom.table.episode.clues import recall
from homeroom.table.episode.hooks import EpisodeRules, Order, game_of, hooks, send
from homeroom.table.episode.known_words import as_asked, without_outside_secrets
from homeroom.table.episode.leads import point_to
from homeroom.table.episode.narrating import narrate
from homeroom.table.episode.party import party
from homeroom.table.episode.progress import advance, now
from homeroom.table.story.case.case import Case, cards_of, case_headed, mysteries
from homeroom.table.story.case.checks import problems_of
from homeroom.table.story.case.parts import QUESTIONS
from homeroom.table.story.case.reading import read_part
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.people.faces import FaceKept
from homeroom.table.story.plot.card_events import NoteDeleted, NotesAdded
from homeroom.table.story.prep.packs import Card
from homeroom.table.story.prep.scenes import set_scene

MORE_TIME: dict[Level, int] = {"easy": 2, "normal": 0, "hard": -1}
LARGEST_SEED = 2**63 - 1
"""Too many to try against what a player is shown."""


class EpisodeDealt(StoryEvent):
    stored_as = "episode_dealt"

    episode: Episode

    def holds(self, story: Story[Any]) -> bool:
        return story.casebook.playing is None

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(casebook=story.casebook.but(episode=self.episode, plans={}))


def _own_names(story: Story[Any]) -> frozenset[str]:
    """Someone of a mystery's stays in the season, though a player has a tie to them."""
    own = {member.id: member.name for member in story.cast.values() if not member.is_npc}
    ties = (tie for tie in story.ties.values() if tie.source in own or tie.target in own)
    cards = (story.notes.get(end) for tie in ties for end in (tie.source, tie.target))
    return frozenset({*own.values(), *(card.title for card in cards if card and not card.part)})


def order_for(act: Act[S], seed: int | None, level: Level) -> Order:
    """A seed that someone chose gives the same mystery at any table, whatever its characters are called."""
    rules, book = hooks(act), act.story.casebook
    ticked = frozenset(filter(None, offers.kept_out(rules, act.state).values()))
    angsts = tuple(filter(None, (rules.angst_of(act.story, member.id) for member in party(act.state))))
    if seed is not None:
        return Order(seed, level, ticked, angsts, book.past, book.stock)
    members = {member.id for member in party(act.state)}
    ties = frozenset(tie.words for tie in act.story.ties.values() if tie.source in members and tie.known_to is None)
    names = _own_names(act.story)
    return Order(act.dice.roll(LARGEST_SEED), level, ticked, angsts, book.past, book.stock, names, ties)


def add_cards(act: Act[S], cards: Sequence[Card], ids: Sequence[str]) -> tuple[Note, ...]:
    notes = tuple(card.as_note(id) for id, card in zip(ids, cards, strict=True))
    notes = tuple(note.but(part=read_part(note)) for note in notes)
    check_room(act.story, notes)
    act.record(NotesAdded(notes=notes), prep(f"Mystery written: {notes[0].title}"))
    for card, note in zip(cards, notes, strict=True):
        if card.face and act.story.faces.get(note.id) != card.face:
            act.record(FaceKept(subject=note.id, face=card.face))
    return notes


def _written(act: Act[S], number: int, level: Level) -> tuple[Note, ...]:
    """It takes the place of the last written one on the desk. Ids follow from titles, so that they count nothing."""
    for card in act.story.notes:
        if card.startswith("e-"):
            act.record(NoteDeleted(note=card))
    cards = hooks(act).write(order_for(act, act.table.seed, level))
    return add_cards(act, cards, [written_id(card.title, None if card.topic == "NPCs" else number) for card in cards])


def written_id(title: str, episode: int | None = None) -> str:
    """A person's has no episode, so that they keep one card in the notebook through a season."""
    return "e-" + stamp(f"{title} {'' if episode is None else episode}")


def _chosen(act: Act[S], plan: Plan, number: int) -> tuple[Note, ...]:
    game = game_of(act)
    title = offers.adventures(game, act.state).get(plan.adventure)
    if title is None or plan.adventure == offers.NEW:
        return _written(act, number, plan.level)
    if plan.adventure == offers.SCENES:
        return (Note(id=offers.SCENES, topic="Threads", title=title, text=""),)
    if game.starter and plan.adventure == offers.STARTER:
        send(act, "load_pack", text=game.starter.read_text("utf-8"))
    head = next(card for card in mysteries(act.story.notes.values()) if card.title == title)
    return cards_of(head, act.story.notes.values())


def all_problems(rules: EpisodeRules[Any] | None, story: Story[Any], cards: Sequence[Note]) -> list[str]:
    if (found := problems_of(cards)) or rules is None:
        return found
    case, skills = case_headed(cards[0], tuple(cards[1:])), rules.skills(story)
    spots = ((place, spot) for place in case.places.values() for spot in place.part.spots)
    found = [
        f"In “{place.title}”: the skill {not_known(spot.skill, skills)}"
        for place, spot in spots
        if not rules.skill_for(story, spot.skill)
    ]
    return [*found, *rules.problems(story, case)]


def begin(act: Act[S], plan: Plan) -> None:
    last = act.story.casebook.episode
    number = last.number + 1 if last else 1
    if act.story.in_session:
        send(act, "end_session")
    send(act, "start_session")
    cards = _chosen(act, plan, number)
    case = Case(cards)
    if plan.adventure not in (offers.NEW, offers.SCENES) and (problems := all_problems(hooks(act), act.story, cards)):
        # Only a desk that was changed after its pack was loaded gets here. The reasons would spoil it.
        act.tell(
            public(f"“{case.title}” can’t be solved as it is written, so here is a new one."), *map(aside, problems)
        )
        case = Case(cards := _written(act, number, plan.level))
    segments = case.mystery.segments + MORE_TIME[plan.level]
    episode = Episode(
        number=number,
        level=plan.level,
        dealt=Dealt(cards=without_outside_secrets(act.story, cards, act.table.players)),
        segments=segments,
        cast_before=tuple(act.story.cast),
        began=act.sources.number,
    )
    act.record(EpisodeDealt(episode=episode))


def cold_open(act: Act[S]) -> None:
    episode, case, _ = now(act.story)
    if case.is_only_scenes:
        advance(act, phase="stop")
        return
    # The time between episodes mends people, and the cold open needs no word of that.
    with act.secretly():
        hooks(act).on_arriving(act)
    set_scene(act, case.title, case.card.text)
    clear_stage(act)
    (clock,) = send(act, "set_clock", title=case.mystery.clock or "Time", segments=episode.segments, shown=True)
    advance(act, phase="opening", clock=clock)
    narrate(act, "\n".join(f"- {as_asked(case, question)}" for question in QUESTIONS))
    recall(act)
    point_to(act, case.mystery.leads)
