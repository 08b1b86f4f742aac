"""What is told of each try at talking someone down. Lines are taken in turn, so that no fight has one twice.

A culprit has owned up by now, so the talk is about giving up, and no line has them deny it or blame another.
"""

from typing import NamedTuple

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.standoff_subjects import subjects
from homeroom.table.core.phrases import Phrase, say
from homeroom.table.episode.progress import now

_FROM_THE_FACTS = (
    "You talk, one fact at a time, about {subject}.",
    "You have thought this through, and you come to {subject}.",
    "You get it in the right order, and end with {subject}.",
)
_CULPRIT_HEARS = (
    "{foe} starts to say something, and doesn’t.",
    "{foe} looks at you properly for the first time.",
    "{foe} lets out a breath that has been in there for days.",
    "{foe} says that it is too late to stop now, but more quietly.",
    "{foe} looks down, and is some time about it.",
    "{foe} starts to say that it was worth it, and hears how that sounds.",
    "{foe} asks who else knows.",
    "{foe} had a parting speech ready, and seems to have left it in another coat.",
    "{foe} feels about for something to sit on.",
    "{foe} says, “It was never meant to go this far.”",
    "{foe} nods, as you might at a bill that was about what you expected.",
    "{foe} asks whether people are very angry.",
    "{foe} gets something in one eye, and blames the weather.",
    "{foe} says, “I did wonder if anybody would notice.”",
    "{foe} begins a sentence with “Anyone would have”, and can’t find the end.",
    "{foe} has stopped glancing at the way out.",
    "{foe} suddenly looks as if there has been no sleep since it happened.",
)
_CULPRIT_HARDENS = (
    "{foe} was waiting for somebody to say exactly that.",
    "{foe} laughs, not well, and checks the way out.",
    "{foe} has heard that from better people, and says so.",
    "It sounded better in your head. {foe} takes a step back.",
    "You get one date wrong, and {foe} makes a meal of it.",
    "{foe} asks how old you are, and lets the answer hang there.",
    "You say that you understand. “Do you,” says {foe}.",
    "Your voice goes up at the end, and {foe} notices.",
    "{foe} was about to say something true, and you talk over it.",
    "{foe} thanks you for your concern.",
    "You reach for the right word and get its cousin. {foe} stands a little straighter.",
)
_ATTACKER_HEARS = (
    "{foe} slows down, not having expected that.",
    "{foe} stops, with the look of having come into a room for something.",
    "{foe} gives a little ground.",
    "{foe} seems to wonder, for the first time, whose idea this was.",
    "Something in that goes home. {foe} winces.",
    "{foe} looks over your head, at the way home.",
    "{foe} is still in your way, but with less conviction.",
    "{foe} hesitates, and the rain gets a word in.",
    "{foe} had been expecting you to run, and has nothing planned for this.",
)
_ATTACKER_HARDENS = (
    "{foe} didn’t come here to be reasoned with.",
    "The wind takes the best part of that. {foe} keeps coming.",
    "{foe} lets you finish, and then carries on as before.",
    "That was the wrong thing to say to {foe}.",
    "You have to duck halfway through, and {foe} misses the point.",
    "{foe} takes it personally.",
    "It comes out as a squeak, and {foe} is encouraged.",
)


class _Way(NamedTuple):
    pleads: tuple[str, ...]
    lands: tuple[str, ...]
    misses: tuple[str, ...]


_WAYS = {
    "Cute Cool Popular": _Way(
        (
            "You talk, as if to a friend, about {subject}.",
            "You drop the smile, and bring up {subject}.",
            "You know how to make a person listen, and you use it to talk about {subject}.",
        ),
        ("You describe tomorrow’s lunch line, and what it will be talking about.", "You name who would be let down."),
        (
            "You say that everyone will talk. {foe} has been talked about before.",
            "You drop a name, and {foe} lets it lie there.",
            "It comes out as a threat, and {foe} takes it as one.",
            "You try your best smile. {foe} is not from your lunch table.",
        ),
    ),
    "Jock": _Way(
        (
            "You stand your ground, and talk plainly about {subject}.",
            "You fold your arms, and won’t be moved off {subject}.",
            "You are no good at speeches, so you go straight to {subject}.",
        ),
        ("You plant your feet, and stay planted.", "You take one step forward, and keep your hands at your sides."),
        (
            "You stand your ground, and {foe} simply uses some other ground.",
            "You blink first. {foe} sees it.",
            "You square your shoulders, and {foe} takes that for a dare.",
            "Your heel slides an inch, and {foe} takes the inch.",
        ),
    ),
    "Stoner": _Way(
        (
            "There’s no hurry, you say, and you get round to {subject}.",
            "You sit down, and think aloud about {subject}.",
            "You let things settle, and then mention {subject}.",
        ),
        ("You suggest that everybody just breathe for a second.", "You take so long that the hurry goes out of it."),
        (
            "You say to relax, which has never relaxed anyone. {foe} is no exception.",
            "You slow down, and {foe} doesn’t.",
            "You lose the thread, and {foe} won’t wait while you look for it.",
            "You are so calm that {foe} feels laughed at.",
        ),
    ),
    "Pretentious Artist": _Way(
        (
            "Your speech builds and builds, and comes down on {subject}.",
            "You find words that ring, and spend them on {subject}.",
            "You start out performing, and find that you mean it when you get to {subject}.",
        ),
        ("You make a speech, and somewhere in it you start to mean it.", "You find the words, and they ring."),
        (
            "Your speech has three parts. {foe} is lost to you in the first.",
            "You pause for effect, and {foe} uses the pause.",
            "You reach for the right word and get its cousin. {foe} stands a little straighter.",
            "You quote somebody French. {foe} is not moved.",
        ),
    ),
    "Shy": _Way(
        (
            "You only listen, and the talk comes round to {subject}.",
            "You say a few words, very quietly, about {subject}.",
            "You leave a silence, and you are both thinking of {subject}.",
        ),
        ("You keep quiet, and leave room.", "You wait, and go on waiting, and don’t look away."),
        (
            "You leave a silence, and {foe} takes it for fright.",
            "You listen, but {foe} has nothing to say to you.",
            "You look at your shoes at just the wrong moment, and {foe} closes up.",
            "The quiet goes on too long, and {foe} has time to think better of it.",
        ),
    ),
}
"""Any other skill argues from the facts."""
_STEP = 4
"""How much further down its lists each episode starts."""


def words_for(story: HibridState, foe: Person, skill: str, *, success: bool) -> Phrase:
    assert story.standoff is not None
    (episode, _, progress), so_far = now(story), story.standoff.made if success else story.standoff.slips
    is_culprit, place = progress.phase == "showdown", _STEP * episode.number + so_far
    if is_culprit:
        lines: tuple[str, ...] = _CULPRIT_HEARS if success else _CULPRIT_HARDENS
    else:
        lines = _ATTACKER_HEARS if success else _ATTACKER_HARDENS
    words = lines[place % len(lines)]
    way = _WAYS.get(skill)
    if way and not success:
        return say(way.misses[place % len(way.misses)], foe=foe)
    if is_culprit and success and (subject := subjects(story).get(so_far)):
        pleads = way.pleads if way else _FROM_THE_FACTS
        return say(f"{pleads[place % len(pleads)]} {words}", foe=foe, subject=subject)
    return say(f"{way.lands[place % len(way.lands)]} {words}" if way else words, foe=foe)
