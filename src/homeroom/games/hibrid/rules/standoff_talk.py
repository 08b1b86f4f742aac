"""What is told of each try at talking someone down. Lines are taken in turn, so that no fight has one twice.

A culprit has owned up by now, so the talk is about giving up, and no line has them deny it or blame another.
The party may never have met someone whom it has cleared.
No line names a clue, since a title can be any part of speech.
"""

from typing import NamedTuple

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.table.core.phrases import Phrase, say
from homeroom.table.episode.progress import now
from homeroom.table.story.case.case import Case
from homeroom.table.story.case.logic import ruling_out, usable

_EVIDENCE = (
    "You lay out that night, an hour at a time, with the lie left in.",
    "You ask about the part of the story that never fitted, and wait.",
    "You say where the story first came apart.",
    "You had been saving your best proof, and now you use it.",
    "You say how little it would have taken for you to miss the lie.",
    "You point out, quite gently, that the story was never going to hold.",
    "You tell how you found out, and make no boast of it.",
)
_CLEARING = (
    "You say that {other} might easily have had the blame.",
    "You say what it was like to have {other} on a list of suspects.",
    "You point out that {other} did none of this, and still had to be cleared of it.",
    "You admit that {other} was on your list. That wasn’t fair on anyone.",
    "You ask what would have become of {other} if you had got it wrong.",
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
    with_proof: tuple[str, ...]
    lands: tuple[str, ...]
    misses: tuple[str, ...]
    clearing: tuple[str, ...] = _CLEARING


_WAYS = {
    "Cute Cool Popular": _Way(
        (
            "You wonder aloud what people will say when they hear how you were lied to.",
            "You mention how fast a broken alibi gets round a town this size.",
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
        ("You call a lie a lie, and don’t budge.", "You fold your arms. You have the proof, and you aren’t leaving."),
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
            "There’s no hurry, you say, and get round to the proof in your own time.",
            "You sit down, and muse on how tiring it must be to keep a story straight.",
        ),
        ("You suggest that everybody just breathe for a second.", "You take so long that the hurry goes out of it."),
        (
            "You say to relax, which has never relaxed anyone. {foe} is no exception.",
            "You slow down, and {foe} doesn’t.",
            "You lose the thread, and {foe} won’t wait while you look for it.",
            "You are so calm that {foe} feels laughed at.",
        ),
        (
            "You take your time, and wonder aloud what sort of day {other} has had, being a suspect.",
            "You say that it could have been pinned on {other}, and you let that sit.",
        ),
    ),
    "Pretentious Artist": _Way(
        ("Your speech builds and builds, and comes down on the lie.", "You tell that night as a tragedy in one act."),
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
            "You say nothing but “I checked,” and leave the silence to do the rest.",
            "You only listen, and this time the story comes out with no lie in it.",
        ),
        ("You keep quiet, and leave room.", "You wait, and go on waiting, and don’t look away."),
        (
            "You leave a silence, and {foe} takes it for fright.",
            "You listen, but {foe} has nothing to say to you.",
            "You look at your shoes at just the wrong moment, and {foe} closes up.",
            "The quiet goes on too long, and {foe} has time to think better of it.",
        ),
        (
            "You say nothing when you are asked whether {other} was given a hard time.",
            "You only listen, and the talk comes round to {other}, who might have had the blame.",
        ),
    ),
}
"""Any other skill argues from the facts."""
_STEP = 4
"""How much further down its lists each episode starts."""


def _points(case: Case, found: tuple[str, ...]) -> list[str]:
    """Whom each proof clears. One that breaks the culprit's story has no name."""
    held = usable(case, found)
    against = ["" for clue in held if clue.title in case.culprit.part.broken_by]
    return against + [name for name in case.mystery.who.names if ruling_out(held, "who", name)]


def words_for(story: HibridState, foe: Person, skill: str, *, success: bool) -> Phrase:
    """A culprit hears first of their broken story, and then of the others who have been cleared."""
    assert story.standoff is not None
    (episode, case, progress), so_far = now(story), story.standoff.made if success else story.standoff.slips
    is_culprit, place = progress.phase == "showdown", _STEP * episode.number + so_far
    if is_culprit:
        lines: tuple[str, ...] = _CULPRIT_HEARS if success else _CULPRIT_HARDENS
    else:
        lines = _ATTACKER_HEARS if success else _ATTACKER_HARDENS
    words = lines[place % len(lines)]
    way = _WAYS.get(skill)
    if way and not success:
        return say(way.misses[place % len(way.misses)], foe=foe)
    if is_culprit and success and so_far < len(points := _points(case, progress.found)):
        other = points[so_far]
        with_proof, clearing = (way.with_proof, way.clearing) if way else (_EVIDENCE, _CLEARING)
        ways = clearing if other else with_proof
        return say(f"{ways[place % len(ways)]} {words}", foe=foe, other=other)
    return say(f"{way.lands[place % len(way.lands)]} {words}" if way else words, foe=foe)
