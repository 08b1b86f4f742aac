"""Telling players that what they were waiting on is off."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import Offer, PendingExchange, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.offers import OfferClosed, choice_of, ending_of, question_in, stands
from homeroom.table.core.lines import EVERYONE, Line
from homeroom.table.core.phrases import Phrase, parts_of, say
from homeroom.table.core.readers import Audience
from homeroom.table.story.people.characters import between


def attempt_in_words(story: ValleyState, offer: Offer) -> Phrase:
    attempt = say(choice_of(offer).attempt or "", target=story.cast[offer.target])
    return say("{source}’s {attempt}", source=story.cast[offer.source], attempt=attempt)


def called_off(story: ValleyState, exchange: PendingExchange) -> list[Line]:
    sides = [story.cast[side] for side in (exchange.leader, exchange.answerer) if side]
    text = say(
        "The {skill} exchange between {leader} and {answerer} is off. Nothing is spent.",
        skill=exchange.skill.title(),
        leader=exchange.obstacle.name if exchange.obstacle else sides[0],
        answerer=sides[-1],
    )
    return [Line(text=text, audience=players)] if (players := between(*sides)) else []


def _lapsed(story: ValleyState, offer: Offer) -> list[Line]:
    if choice_of(offer).ending:
        return [ending_of(choice_of(offer), story.cast[offer.source], story.cast[offer.target])]
    if choice_of(offer).attempt:
        players = story.cast[offer.source].players
        text = say("{attempt} is off, with no ruling.", attempt=attempt_in_words(story, offer))
    elif offer.asked_of and stands(story, offer):
        players = story.cast[offer.asked_of].players
        text = say("The moment has passed: {question}", question=question_in(story, offer))
    else:
        return []
    return [Line(text=text, audience=players)] if players else []


def close_offer(act: Play, offer: Offer, *, session_ends: bool = False) -> None:
    lines = (with_the_session(line) if session_ends and line.gist else line for line in _lapsed(act.story, offer))
    act.record(OfferClosed(offer=offer.id), *lines)


def with_the_session(ending: Line) -> Line:
    """That play stopped is nothing that happened in the story, so what ends with it says why."""
    *start, last = parts_of(ending.text)
    return ending.but(text=(*start, f"{str(last).removesuffix('.')}, since the session is over.")).noted("ended")


def who_sees_a_hold(story: ValleyState, void: Character, victim: Character) -> Audience:
    """In an episode's fight there is no Principal to describe it to the others."""
    return EVERYONE if void.is_npc and story.casebook.in_a_fight else between(void, victim)


def letting_go(story: ValleyState, void: Character, victim: Character) -> Line:
    text = say("{void} lets go of {victim}.", void=void, victim=victim)
    return Line(text=text, audience=who_sees_a_hold(story, void, victim)).noted("ended")


def body_back(guest: Character, host: Character) -> Line:
    return Line(text=say("{host} has their own body back.", host=host), audience=between(guest, host)).noted("ended")


def left_waiting(act: Play, character: str, for_good: bool) -> list[Line]:
    """For the players whose exchanges, questions, holds and possessions end as that character leaves."""
    story = act.story
    after = story.after_fate(character) if for_good else story.after_exit(character)
    exchanges = [
        called_off(story, exchange) for exchange in story.exchanges.values() if exchange.id not in after.exchanges
    ]
    questions = [_lapsed(story, offer) for offer in story.offers.values() if offer.id not in after.offers]
    hosts = (host for host in story.cast.values() if for_good and host.possessed_by == character)
    freed = [body_back(story.cast[character], host) for host in hosts]
    voids = (void for void in story.cast.values() if void.latched_on and character in (void.id, void.latched_on))
    freed += [letting_go(story, void, story.cast[void.latched_on or ""]) for void in voids]
    return freed + [line for lines in exchanges + questions for line in lines]
