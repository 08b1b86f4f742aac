"""Telling players that what they were waiting on is off."""

from homeroom.games.sweet_valley_hell.model.state import Offer, PendingExchange, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.offers import CHOICES, OfferClosed, stands
from homeroom.table.core.cast_member import called
from homeroom.table.core.lines import Line
from homeroom.table.story.characters import between


def attempt_in_words(story: ValleyState, offer: Offer) -> str:
    attempt = CHOICES[offer.choice].attempt or ""
    return f"{story.cast[offer.source].name}’s {attempt.format(target=called(story.cast[offer.target]))}"


def called_off(story: ValleyState, bout: PendingExchange) -> list[Line]:
    sides = [story.cast[side] for side in (bout.leader, bout.answerer) if side]
    leader = bout.obstacle.name if bout.obstacle else called(sides[0])
    text = f"The {bout.skill.title()} exchange between {leader} and {called(sides[-1])} is off. Nothing is spent."
    return [Line(text=text, audience=players)] if (players := between(*sides)) else []


def _lapsed(story: ValleyState, offer: Offer) -> list[Line]:
    choice, source, target = CHOICES[offer.choice], story.cast[offer.source], story.cast[offer.target]
    if choice.attempt:
        players, text = source.players, f"{attempt_in_words(story, offer)} is off, with no ruling."
    elif offer.asked_of and stands(story, offer):
        players = story.cast[offer.asked_of].players
        text = f"The moment has passed: {choice.question(called(source), called(target), offer.text)}"
    else:
        return []
    return [Line(text=text, audience=players)] if players else []


def close_offer(act: Play, offer: Offer) -> None:
    act.record(OfferClosed(offer=offer.id), *_lapsed(act.story, offer))


def left_waiting(act: Play, character: str, for_good: bool) -> list[Line]:
    """For the players whose exchanges and questions end because that character is about to leave."""
    story = act.story
    after = story.after_fate(character) if for_good else story.after_exit(character)
    exchanges = [called_off(story, bout) for bout in story.bouts.values() if bout.id not in after.bouts]
    questions = [_lapsed(story, offer) for offer in story.offers.values() if offer.id not in after.offers]
    return [line for lines in exchanges + questions for line in lines]
