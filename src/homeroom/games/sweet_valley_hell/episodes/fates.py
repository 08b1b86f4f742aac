"""What becomes of a beaten culprit, in the words of an epilogue."""

from collections.abc import Sequence

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.cast.finishing import known_finishers
from homeroom.games.sweet_valley_hell.rules.standing import knocked_out
from homeroom.table.core.prep import Note
from homeroom.table.episode.progress import now
from homeroom.table.story.plot.titles import npc_of

FREED = {
    "demon": (
        "blinks, and is the only one in there. The jar goes into the Hellhole, knocking all the way down.",
        "sits down hard, with a whole head to spare. The demon is in the jar for good, and asking for a lawyer.",
        "asks what day it is. The demon is under the lid for good, and the jar is soon at the bottom of the Hellhole.",
    ),
    "void": (
        "coughs, sits up, and has an ordinary shadow again. The thing that lived in it stays dead.",
        "gets up slowly, and for once isn’t hungry. The thing in the shadow is dead, and stays that way.",
        "waves an arm, and the shadow only waves too. Whatever lived in it is gone for good.",
    ),
}
"""The kinds that only lodge in a person."""
_TALKED_OUT = {
    "demon": ("is the only one in there again. The demon has heard enough, and gives up for good.",),
    "void": (
        "has an ordinary shadow again. The thing in it has heard enough, and goes down the Hellhole for good.",
        "feels something let go. The thing in the shadow has lost its appetite, and drains away for good.",
        "is left with a plain gray shadow. Its lodger can’t take another word, and moves out for good.",
    ),
    "dead-walker": (
        (
            "sways, and blinks. The killer inside has heard enough, and goes back to being dead for good. That leaves"
            " the body to its owner, who is cold, stiff and very sorry."
        ),
        (
            "sags at the knees. The killer inside decides that the grave was quieter, and goes back to it for good."
            " The body’s owner comes to, with pins and needles everywhere."
        ),
    ),
    "vamp": (
        "has heard enough, and gives up for good. The fangs stay, but will have to make do with steak.",
        "can’t face an eternity of being talked to like that, and swears off necks for good.",
        "has no comeback, and gives up for good. The butcher is about to get a very regular customer.",
    ),
    "were-beast": (
        "has heard enough, and gives up for good, shrinking back into a person who needs a blanket.",
        "lies down, mortified, and gives up for good. Soon there is only a person there, asking about pants.",
        "gives up for good, turns back by inches, and promises to buy a stronger basement door.",
    ),
}
"""What becomes of the thing, and of the person, when it is Sosh that wins."""
_GIVES_UP = (
    "has heard enough, and gives up for good.",
    "has no fight left, and gives up for good.",
    "looks for a way to go on, finds none, and gives up for good.",
)
_DESTROYED = (
    (
        "has time to look surprised, and then the monster is gone for good. This being the Valley, that leaves a"
        " sheepish ghost, who can do no more harm and stays to see how it all comes out."
    ),
    (
        "goes still, and looks for a moment like somebody you used to know. Then the monster is gone for good. A"
        " small, pale ghost is left over, and hangs about to see how things come out."
    ),
    (
        "gets halfway through a last word, and the monster is gone for good. The ghost that is left has forgotten the"
        " other half, and trails after you, quite harmless."
    ),
)
_LET_GO = (
    "You let {name} go, beaten but not finished, to slip away before morning. This isn’t over.",
    "You let {name} go. There are no thanks, and by morning there is no sign. You will meet again.",
    "You stand aside, and {name} limps off into the dark, beaten but not finished. It won’t be the last of it.",
)
"""Episodes take these in turn."""


def gives_up(culprit: Character) -> bool:
    """Someone who is only human does. A monster does for those who knew what they were talking to."""
    return not culprit.is_monstrous or (culprit.at_zero("mind") and not knocked_out(culprit) and listens(culprit))


def listens(monster: Character) -> bool:
    needs_finishing = any(flaw.methods and flaw.track == "mind" for flaw in monster.weaknesses)
    return "weakness" in monster.revealed and not needs_finishing


def fate(story: ValleyState, card: Note) -> str:
    culprit = npc_of(story, card)
    return fate_of(story, culprit) if culprit else ""


def was_let_go(story: ValleyState, culprit: Character) -> bool:
    return bool(known_finishers(culprit) and now(story).progress.finishing)


def fate_of(story: ValleyState, culprit: Character) -> str:
    """Whoever is destroyed leaves a ghost, since an ending may have them look on."""
    turn, kind = now(story).episode.number - 1, culprit.kind or ""

    def in_turn(fates: Sequence[str]) -> str:
        """One that a recent epilogue has told comes last."""
        told = " ".join(past.solution.ending for past in story.casebook.past if past.solution)
        first = turn % len(fates)
        return min((*fates[first:], *fates[:first]), key=lambda fate: told.rfind(fate.rpartition("}")[2]))

    if culprit.finished and culprit.unbeatable:
        return f"{culprit.name} is convinced that the world deserves to go on, and gives up for good."
    if culprit.finished:
        return f"{culprit.name} {in_turn(FREED.get(kind, _DESTROYED))}"
    if gives_up(culprit):
        return f"{culprit.name} {in_turn(_TALKED_OUT.get(kind, _GIVES_UP))}"
    if was_let_go(story, culprit):
        votes = [*now(story).progress.finishing.values()]
        tally = f"The vote to finish it is {sum(votes)} for and {len(votes) - sum(votes)} against. " * any(votes)
        tie = "A tie spares. " * (2 * sum(votes) == len(votes))
        return f"{tally}{tie}{in_turn(_LET_GO).format(name=culprit.name)}"
    why = "It takes more than a beating to stop such a thing for good."
    if "weakness" not in culprit.revealed:
        why = "You named the wrong kind of thing, so you had neither the words nor the weapon to make it last."
    return f"{culprit.name} is beaten, but not finished, and will slip away before morning. {why} This isn’t over."
