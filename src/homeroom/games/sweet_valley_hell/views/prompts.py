"""What waits for a seat, and the moves open to it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from homeroom.dice.notation import Pool, written
from homeroom.games.sweet_valley_hell.model.character import SKILLS, Character, Skill
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.state import PendingExchange, ValleyState
from homeroom.games.sweet_valley_hell.rules.choices import asked_by, offers_for
from homeroom.games.sweet_valley_hell.rules.exchange.answering import may_cancel, types_for
from homeroom.games.sweet_valley_hell.rules.exchange.pending import awaits_faces, hindrance, players_in
from homeroom.games.sweet_valley_hell.rules.exchange.pools import leading_side, pool_of
from homeroom.games.sweet_valley_hell.rules.lapses import attempt_in_words
from homeroom.games.sweet_valley_hell.rules.offers import CHOICES
from homeroom.games.sweet_valley_hell.rules.standing import (
    as_known_to,
    cannot_be_faced,
    cannot_start,
    lacks,
    no_contest,
)
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.state import Seat, Table
from homeroom.table.story.characters import called_for, falls_to, plays

SideName = Literal["leader", "answerer"]
_SIDES: tuple[SideName, ...] = ("leader", "answerer")


class Opening(Model):
    """An exchange that a character might start."""

    target: str
    skill: Skill
    against: str | None = None
    """The pool laid out. None against another player, who answers after you, and where there is no roll."""
    held: bool = False
    """The Principal is asked first, and may change the pool."""
    why_not: str | None = None


class FacesWanted(Model):
    side: SideName
    who: str
    pool: Pool
    bonuses: tuple[str, ...]
    """The powers that gave the last dice of the pool."""


class Waiting(Model):
    """An exchange that hasn't been rolled yet."""

    id: str
    skill: Skill
    leader: str
    answerer: str
    stage: Literal["laying_out", "answering", "typing", "hindered"]
    pool: str | None = None
    """The leader's."""
    hindrance: str | None = None
    purse: Funds | None = None
    """Given only to a seat that may answer."""
    mine: bool = False
    """This seat is the one that the exchange waits for, and isn't merely able to stand in."""
    faces_wanted: tuple[FacesWanted, ...] = ()
    can_cancel: bool


class Question(Model):
    id: str
    question: str
    yes: str
    no: str | None
    asks_for: str | None
    rule: str | None
    mine: bool


class Request(Model):
    """A question that this seat has put to the Principal."""

    id: str
    what: str


_opening = lru_cache(maxsize=2048)(Opening)


def moves(story: ValleyState, seat: Seat, actor: Character, targets: Iterable[Character]) -> tuple[Opening, ...]:
    others = [
        as_known_to(seat, one) if one.is_npc else one for one in targets if one.id != actor.id and not one.finished
    ]
    return tuple([_move(story, actor, target, *unable) for target in others for unable in _unable(actor)])


@remembered
def _unable(actor: Character) -> list[tuple[Skill, str | None]]:
    return [(skill, cannot_start(actor, skill) or lacks(actor, skill)) for skill in SKILLS]


@remembered
def _unfaceable(target: Character) -> dict[Skill, str | None]:
    return {skill: lacks(target, skill) or cannot_be_faced(target, skill) for skill in SKILLS}


def _move(story: ValleyState, actor: Character, target: Character, skill: Skill, why_not: str | None) -> Opening:
    if why_not or not target.is_npc or (why_not := _unfaceable(target)[skill]) or no_contest(skill, actor, target):
        return _opening(target=target.id, skill=skill, why_not=why_not)
    against = written(pool_of(story, target, actor, skill))
    return _opening(target=target.id, skill=skill, against=against, held=target.held)


def waiting(table: Table, story: ValleyState, seat: Seat) -> tuple[Waiting, ...]:
    mine = (bout for bout in story.bouts.values() if seat.is_gm or seat.id in players_in(story, bout))
    return tuple(_waiting(table, story, seat, bout) for bout in mine)


def _waiting(table: Table, story: ValleyState, seat: Seat, bout: PendingExchange) -> Waiting:
    answerer = story.cast[bout.answerer]
    shown = Waiting(
        id=bout.id,
        skill=bout.skill,
        leader=bout.obstacle.name if bout.obstacle else called_for(seat, story.cast[bout.leader or ""]),
        answerer=called_for(seat, answerer),
        stage="laying_out",
        can_cancel=may_cancel(seat, story, bout),
    )
    if reason := hindrance(story, bout, seat):
        return shown.but(stage="hindered", hindrance=reason, mine=seat.is_gm)
    if hindrance(story, bout) and (bout.locked or plays(seat, answerer)):
        # A secret is in the way, so this seat is told only that it waits for the Principal.
        leader = story.cast.get(bout.leader or "")
        return shown.but(pool=written(leading_side(story, bout).pool)) if leader and leader.is_npc else shown
    if bout.locked:
        lead = bout.locked[0]
        sides = zip(bout.locked, _SIDES, (shown.leader, shown.answerer), strict=True)
        open_sides = [
            (side, FacesWanted(side=name, who=who, pool=side.pool, bonuses=_names(story, side.bonuses)))
            for side, name, who in sides
            if awaits_faces(side) and types_for(seat, story, side.character)
        ]
        mine = any(falls_to(seat, table, story.cast.get(side.character or "")) for side, _ in open_sides)
        wanted = tuple(faces for _, faces in open_sides)
        return shown.but(stage="typing", pool=written(lead.pool), faces_wanted=wanted, mine=mine)
    shown = shown.but(pool=written(leading_side(story, bout).pool))
    if not bout.laid_out:
        return shown.but(mine=seat.is_gm)
    purse = story.spendable(answerer.purse) if plays(seat, answerer) else None
    return shown.but(stage="answering", purse=purse, mine=falls_to(seat, table, answerer))


def _names(story: ValleyState, powers: Iterable[str]) -> tuple[str, ...]:
    return tuple(story.powers[power].name for power in powers)


def requests(story: ValleyState, seat: Seat) -> tuple[Request, ...]:
    return tuple(Request(id=offer.id, what=attempt_in_words(story, offer)) for offer in asked_by(seat, story))


def questions(table: Table, story: ValleyState, seat: Seat) -> tuple[Question, ...]:
    found = []
    for offer in offers_for(seat, story):
        choice = CHOICES[offer.choice]
        source, target = (called_for(seat, story.cast[one]) for one in (offer.source, offer.target))
        question = Question(
            id=offer.id,
            question=choice.question(source, target, offer.text),
            yes=choice.yes,
            no=choice.no,
            asks_for=choice.asks_for,
            rule=choice.rule if seat.is_gm else None,
            mine=falls_to(seat, table, story.cast.get(offer.asked_of or "")),
        )
        found.append(question)
    return tuple(found)
