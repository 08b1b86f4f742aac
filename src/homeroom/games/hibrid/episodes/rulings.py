"""The Director's word on an Aspect or a stroke of luck, as the Substitute gives it (V31). It reads no typed words."""

from functools import partial
from typing import Literal

from homeroom.games.hibrid.episodes.readings import ANY_MEMORY, Gift, gift_of, pin
from homeroom.games.hibrid.episodes.rolls import failed_entry
from homeroom.games.hibrid.episodes.setbacks import pay_in_a_fight
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Twist, Use
from homeroom.games.hibrid.rules.base import HibridCommand, Play
from homeroom.games.hibrid.rules.calling_off import call_off
from homeroom.games.hibrid.rules.effects import NegativeIteGained, UseClosed, pay
from homeroom.games.hibrid.rules.rolls.resolution import TaskDecided
from homeroom.games.hibrid.rules.standoff import StandoffMoved, move_standoff, strike_first
from homeroom.table.core.lines import Line, public
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Missing
from homeroom.table.core.wording import mid_sentence
from homeroom.table.episode.hooks import send
from homeroom.table.episode.progress import now
from homeroom.table.story.people.characters import openly, privately

LUCK = "luck"

_HOW_IT_HELPS: dict[Gift, str] = {
    "past": "sees the moment when it could still have gone differently, and describes it.",
    "future": "sees the next twenty seconds, and gets there first.",
    "force": "doesn’t move. Everything loose in the place does, about an inch.",
    "leap": "is suddenly between them and the way out.",
    "narrate": "does something that nobody there will be able to explain.",
}
# These answer "What does Odile find there?", so none of them has a "you" in it.
_WHEN_CORNERED = (
    "The shock of having been found out. It has left no room for anything else.",
    "The way out, measured over and over. It gets no nearer.",
    "An explanation, started five times. It never gets as far as the hard part.",
)
_A_CULPRITS_MEMORIES = (
    "The minute before it was done, when there was still time to go home. It has been gone over until it is worn.",
    "The walk back afterwards, and every lit window on the way.",
    "An ordinary morning, not long before all this, with nothing yet to hide.",
)
_A_STRANGERS_MIND = (
    "A strong wish to be somewhere else.",
    "Wet socks, and a growing doubt that this is worth it.",
    "A grievance: nobody said that there would be any resistance.",
)
_A_STRANGERS_MEMORIES = (
    ANY_MEMORY,
    "A kitchen, years ago, and somebody saying that no good would come of it.",
    "The last time that this went badly, which began just like this.",
)


def trick_of(person: Person) -> str:
    return f"aspect {person.id}"


def why_not(story: HibridState, use: Use) -> str | None:
    """Why the Substitute won't allow a use."""
    user, standoff = story.cast[use.character], story.standoff
    if use.objection:
        return use.objection
    if gift_of(story, user) == "rewind":
        latest = standoff.missed if standoff else failed_entry(story)
        if latest is None or use.entry != latest:
            return "With no GM, it can go back only to the latest roll that went against you."
    elif standoff is None or (use.target and use.target not in standoff.foes):
        return "With no GM, that can only be used on a foe."
    is_a_blow = use.target is not None and gift_of(story, user) == "force"
    return (
        "It has done all that it can in this fight."
        if standoff and trick_of(user) in standoff.tricks and not is_a_blow
        else None
    )


class RuleOn(HibridCommand):
    """Have the Substitute's rules settle a waiting use of an Aspect, or a request for luck."""

    role = "gm"
    type: Literal["rule_on"] = "rule_on"
    waiting: Id

    def decide(self, act: Play) -> None:
        if use := act.story.uses.get(self.waiting):
            _rule_on_use(act, use)
        elif opening := act.story.openings.get(self.waiting):
            _rule_on_luck(act, opening)
        else:
            raise Missing("no_such_use", "That is no longer waiting.")


def _rule_on_use(act: Play, use: Use) -> None:
    user = act.story.cast[use.character]
    gift = gift_of(act.story, user)
    if (reason := why_not(act.story, use)) or gift is None:
        call_off(act, use, privately(user, f"lets it go, and pays nothing. {reason or ''}", rule="V31"))
        return
    if gift == "rewind":
        _rewind(act, user, use)
    elif gift == "force" and use.target:
        send(act, "allow_aspect", use=use.id)
        strike_first(act)
    else:
        line, named = openly(user, _HOW_IT_HELPS.get(gift, f"uses {use.aspect}.")), openly(user, f"uses {use.aspect}.")
        act.record(UseClosed(use=use.id), line.noted("uncanny", named.in_full))
        if use.target:
            _read(act, user, gift, use)
        _gain(act, trick_of(user))
        pay(act, use, negative_ite=False)
        # It comes due at once, so only that is told.
        if points := act.story.genre.kind_of(use.aspect).negative_ite:
            act.record(NegativeIteGained(character=user.id, points=points))
    if act.story.standoff:
        pay_in_a_fight(act, user)


def _rewind(act: Play, user: Person, use: Use) -> None:
    decided = act.entry(use.entry or 0).events(TaskDecided)[-1]
    send(act, "approve_jaunt", use=use.id, outcome="failure" if decided.success else "success")
    if act.story.standoff:
        act.record(StandoffMoved(trick=trick_of(user)))


def _read(act: Play, user: Person, gift: Gift, use: Use) -> None:
    foe = act.story.cast[use.target or ""]
    if use.text:
        text = "The Substitute can’t read a typed question. This is what is uppermost."
        act.tell(Line(text=text, audience=user.players))
    known = now(act.story).case.people.get(foe.name) if act.story.casebook.episode else None
    # A stranger goes by a description, which can't take an ’s.
    title = f"{foe.public_name}’s {gift}" if known else f"The {gift} of {mid_sentence(foe.public_name)}"
    # What a stop's reading finds is about a lesser secret, which is beside the point in a fight.
    memories, mind = (_A_CULPRITS_MEMORIES, _WHEN_CORNERED) if known else (_A_STRANGERS_MEMORIES, _A_STRANGERS_MIND)
    answers = memories if gift == "memories" else mind
    # Each episode starts further down the list, or every ambush would have the same first answer.
    start = (now(act.story).episode.number - 1) % len(answers) if act.story.casebook.episode else 0
    in_turn = (*answers[start:], *answers[:start])
    found = f"What does {user.public_name} find there?", min(in_turn, key=partial(_times_read, act.story))
    pin(act, user, title, [found])


def _times_read(story: HibridState, words: str) -> int:
    """In this episode. Readings are told to everyone, so one reader's answer is no news from the next."""
    began = story.casebook.episode.began if story.casebook.episode else 0
    readings = (found for found in story.notebook.findings if found.is_reading and found.entry >= began)
    return sum(words in read(found.text, SCREEN) for found in readings)


def _gain(act: Play, trick: str) -> None:
    if act.story.standoff and act.story.standoff.can_talk:
        move_standoff(act, StandoffMoved(made=1, trick=trick), public("That gets through.", "reward", "V31"))
    else:
        act.record(StandoffMoved(more_rounds=1, trick=trick), public("That buys you another round.", "reward", "V31"))


def _rule_on_luck(act: Play, opening: Twist) -> None:
    standoff, asker = act.story.standoff, act.story.cast[opening.character]
    granted = standoff is not None and LUCK not in standoff.tricks and act.story.ite(asker) > 0
    send(act, "judge_opening", opening=opening.id, granted=granted)
    if granted:
        _gain(act, LUCK)
    else:
        act.tell(Line(text="With no GM, there is only one lucky opening a fight.", audience=asker.players))
