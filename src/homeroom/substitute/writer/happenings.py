"""The villain's moves and the scenes of an episode, as cards."""

from collections.abc import Iterator
from random import Random

from homeroom.substitute.writer.blanks import fill, pronouns_of
from homeroom.substitute.writer.casting import Casting, allowed, shuffled
from homeroom.substitute.writer.namesakes import has_a_namesake
from homeroom.substitute.writer.stock import Happening, Scene, Stock
from homeroom.table.episode.hooks import Order
from homeroom.table.story.plot.kinship import is_one_of
from homeroom.table.story.prep.packs import Card

SEGMENTS = 7
SPOTLIGHT, THREAT, HARD_CHOICE, AMBUSH, SILENCING, SECOND_VICTIM = 1, 2, 3, 4, 5, 6
"""The segments at which they come."""
INTERLUDES = (3, 6)
HANGOUTS = 2


def _event(title: str, text: str, **part: object) -> Card:
    return Card.model_validate({"topic": "Events", "title": title, "text": text, "part": part})


def _happening(casting: Casting, happening: Happening, at: int) -> Card:
    text, omen = (fill(words, someone=casting.plot.someone) for words in (happening.text, happening.omen))
    part = happening.model_dump(mode="json", include={"sender", "foes", "topics"})
    return _event(happening.title, text, at=at, omen=omen, **part)


def _scene(scene: Scene, at: int | None) -> Card:
    part = scene.model_dump(mode="json", exclude={"title", "text", "interludes", "plot"}, exclude_defaults=True)
    return _event(scene.title, scene.text, **part, **({"at": at} if at else {}))


def _unplayed(scenes: tuple[Scene, ...], order: Order, rng: Random) -> list[Scene]:
    played = {title for past in order.past for title in past.happened}
    # An angst has only the one scene, and can't do without it.
    clear = (one for one in shuffled(allowed(scenes, order), rng) if one.angsts or not has_a_namesake(one, order.names))
    return sorted(clear, key=lambda scene: scene.title in played)


def _returning(stock: Stock, order: Order, casting: Casting, rng: Random) -> Card | None:
    """A culprit who was left at large comes back once."""
    played = {title for past in casting.season for title in past.happened}
    at_large = (past for past in casting.season if past.at_large and order.kept_out.isdisjoint(past.topics))
    for past in (past for past in at_large if f"{past.culprit} is back" not in played):
        if stock.returning and (person := next((one for one in stock.people if one.name == past.culprit), None)):
            text = fill(rng.choice(stock.returning), name=person.name, **pronouns_of(person.pronouns))
            foe = {**(past.true_form or person.foe), "name": person.name}
            omen = f"{person.name} is waiting for you, somewhere along the way."
            return _event(f"{person.name} is back", text, at=AMBUSH, omen=omen, foes=[foe])
    return None


def villains_moves(stock: Stock, order: Order, casting: Casting, rng: Random) -> Iterator[Card]:
    plot, witness = casting.plot, casting.witnesses[-1]  # The first may be a child or a ghost.
    yield from (_happening(casting, threat, THREAT) for threat in allowed([plot.threat], order))
    choices = [choice for choice in _unplayed(stock.choices, order, rng) if choice.title not in plot.without]
    yield from (_scene(choice, HARD_CHOICE) for choice in choices[:1])
    if returning := _returning(stock, order, casting, rng):
        yield returning
    elif plot.ambush and allowed([plot.ambush], order):
        yield _happening(casting, plot.ambush, AMBUSH)
    text = fill(plot.silencing.text, name=witness.name, someone=plot.someone, **pronouns_of(witness.pronouns))
    omen = fill(plot.silencing.omen, someone=plot.someone)
    yield _event(plot.silencing.title, text, at=SILENCING, omen=omen, removes=[witness.name])
    victims = tuple(scene for scene in stock.second_victims if scene.plot == plot.key)
    yield from (_scene(scene, SECOND_VICTIM) for scene in _unplayed(victims, order, rng)[:1])
    yield from (_happening(casting, last, SEGMENTS) for last in allowed([plot.last], order))


def _interludes(scene: Scene) -> Iterator[Card]:
    part = scene.model_dump(mode="json", include={"angsts", "relations", "friend", "topics"}, exclude_defaults=True)
    for at, interlude in zip(INTERLUDES, scene.interludes, strict=False):
        yield _event(interlude.title, interlude.text, at=at, **part)


def _suits_a_relative(scene: Scene, order: Order) -> bool:
    return any(is_one_of(tie, scene.relations) for tie in order.ties)


def hangouts(stock: Stock, order: Order, rng: Random) -> Iterator[Card]:
    """Each angst in the party has its scene, and one that hasn't had its episode has this one.

    Then its scene doesn't wait to be asked for, and its interludes follow, even if that scene has been played before.
    """
    scenes, played = _unplayed(stock.hangouts, order, rng), {title for past in order.past for title in past.happened}
    theirs = [scene for scene in scenes if set(order.angsts) & set(scene.angsts)]
    star = next((scene for scene in theirs if (scene.interludes or [scene])[0].title not in played), None)
    yield from (_scene(one, SPOTLIGHT if one is star else None) for one in theirs if one.title not in played)
    yield from _interludes(star) if star else ()
    anyones = [scene for scene in scenes if not scene.angsts]
    # The people whom the players brought come before any whom a scene would make up.
    anyones.sort(key=lambda scene: (scene.title in played, not _suits_a_relative(scene, order)))
    yield from (_scene(scene, None) for scene in anyones[:HANGOUTS])
