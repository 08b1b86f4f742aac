"""Ité, which buys another chance or a lucky opening (V26), and negative Ité, which buys trouble (V17)."""

from typing import Literal

from homeroom.games.hibrid.model.limits import MOST_COMPLICATIONS, check_limit
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Twist
from homeroom.games.hibrid.rules.base import HibridCommand, HibridEvent, PersonEvent, Play, find, find_own
from homeroom.games.hibrid.rules.insights import InsightUnpinned
from homeroom.games.hibrid.rules.rolls.attempts import D20Face
from homeroom.games.hibrid.rules.rolls.resolution import TaskDecided, is_success, roll_d20, settle
from homeroom.games.hibrid.rules.second_chances import can_reroll
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Face, Line, Throw, aside
from homeroom.table.core.model import Id, Prose, Text, without
from homeroom.table.core.phrases import chained, say
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.story.people.characters import openly, plays, privately
from homeroom.table.story.plot.links import as_plainly_said
from homeroom.table.story.plot.spoken import confirm_if_vague, hearers_of


class IteSpent(PersonEvent):
    stored_as = "ite_spent"

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and story.cast[self.character].ite_spent < story.genre.ite

    def change(self, person: Person) -> Person:
        return person.but(ite_spent=person.ite_spent + 1)


class RollBettered(PersonEvent):
    """Ité has bought a higher die, which still fails."""

    stored_as = "roll_bettered"

    task: str
    total: int

    def change(self, person: Person) -> Person:
        last = person.last_roll
        return person.but(last_roll=last.but(total=self.total)) if last and last.task == self.task else person


class OpeningAsked(HibridEvent):
    stored_as = "opening_asked"

    opening: Twist

    def holds(self, story: HibridState) -> bool:
        return self.opening.character in story.cast

    def apply(self, story: HibridState) -> HibridState:
        return story.but(openings={**story.openings, self.opening.id: self.opening})


class OpeningJudged(HibridEvent):
    stored_as = "opening_judged"

    opening: str

    def holds(self, story: HibridState) -> bool:
        return self.opening in story.openings

    def apply(self, story: HibridState) -> HibridState:
        return story.but(openings=without(story.openings, self.opening))


class Complicated(HibridEvent):
    stored_as = "complicated"

    complication: Twist

    def holds(self, story: HibridState) -> bool:
        person = story.cast.get(self.complication.character)
        return person is not None and unspent_negative_ite(story, person) > 0

    def apply(self, story: HibridState) -> HibridState:
        return story.but(complications={**story.complications, self.complication.id: self.complication})


class ComplicationTold(HibridEvent):
    stored_as = "complication_told"

    complication: str

    def holds(self, story: HibridState) -> bool:
        return self.complication in story.complications

    def apply(self, story: HibridState) -> HibridState:
        person = story.cast[story.complications[self.complication].character]
        story = story.with_character(person.but(negative_ite=max(0, person.negative_ite - 1)))
        return story.but(complications=without(story.complications, self.complication))


def unspent_negative_ite(story: HibridState, person: Person) -> int:
    """A point stays on the sheet until its owner has been told what it bought."""
    return person.negative_ite - sum(twist.character == person.id for twist in story.complications.values())


def check_has_ite(story: HibridState, person: Person) -> None:
    if story.ite(person) <= 0:
        raise Refusal(
            "no_ite", f"{person.name} has no Ité left." if story.rules.ite == "on" else "This table plays without Ité."
        )


class Reroll(HibridCommand):
    """Spend Ité to roll your last d20 of this round again, if it failed, and keep the better."""

    role = "seat"
    type: Literal["reroll"] = "reroll"
    character: Id
    face: D20Face | None = None

    def decide(self, act: Play) -> None:
        act.check_may_roll()
        person = find_own(act, self.character)
        check_has_ite(act.story, person)
        entry, place, old = self._failed_roll(act, person)
        # Asked before the die is rolled, or the question itself would say how it fell.
        act.confirm_strike(*act.foresee(entry, [place]))
        mine = old.score if old.task.actor == person.id else old.opposed
        assert old.score is not None
        assert mine is not None
        new = roll_d20(act, person.id, mine.modifier, self.face)
        score, opposed = (new, old.opposed) if mine is old.score else (old.score, new)
        line = (privately if old.task.use else openly)(
            person, f"spends a point of Ité, and the die shows {new.face}.", rule="V26"
        )
        if is_success(old.task, score, opposed) == old.success:
            throw = Throw(
                who=say("{who}", who=person), faces=(Face(sides=20, face=new.face),), caption="Ité", typed=new.typed
            )
            best = max(new.total, person.last_roll.total if person.last_roll else mine.total)
            line = line.but(
                text=chained([line.text, f" The better die stands, for {best}. It isn’t enough."]), throws=(throw,)
            )
            act.record(IteSpent(character=person.id), line, cause=(entry.number, 0))
            act.record(RollBettered(character=person.id, task=old.task.id, total=best))
            return
        act.strike(entry, [place])
        # The line is the point's own, so that it is struck if the point is given back.
        act.record(IteSpent(character=person.id), line, cause=(entry.number, 0))
        settle(
            act, old.task.but(use=old.task.use and old.task.use.but(paid=True)), score, opposed, cause=(entry.number, 0)
        )
        reading = act.story.insights.get(old.task.use.id) if old.task.use and old.success else None
        if reading and not reading.answers:
            act.record(InsightUnpinned(insight=reading.id))

    def _failed_roll(self, act: Play, person: Person) -> tuple[Entry, int, TaskDecided]:
        if (
            can_reroll(act.story, person)
            and person.last_roll
            and (entry := act.sources.history.entry(person.last_roll.entry))
        ):
            for (_, place), fact in entry.marked():
                if isinstance(fact.event, TaskDecided):
                    return entry, place, fact.event
        raise Refusal("nothing_to_reroll", f"{person.name} has no failed roll from this round that a d20 could save.")


def check_may_ask_for_luck(story: HibridState, person: Person) -> None:
    check_has_ite(story, person)
    if any(opening.character == person.id for opening in story.openings.values()):
        raise Refusal("already_waiting", "The Director is still weighing the last one.")


class AskOpening(HibridCommand):
    """Ask the Director for a stroke of luck. It costs a point of Ité only if it is granted."""

    role = "seat"
    spoken = ("text",)
    type: Literal["ask_opening"] = "ask_opening"
    character: Id
    text: Text

    def decide(self, act: Play) -> None:
        person = find_own(act, self.character)
        check_may_ask_for_luck(act.story, person)
        line = Line(
            text=self.text, kind="talk", label=say("{who} hopes for some luck", who=person), audience=person.players
        )
        act.record(OpeningAsked(opening=Twist(id=act.create(), character=person.id, text=self.text)), line)


class JudgeOpening(HibridCommand):
    """Grant or refuse a lucky opening. `text` replaces the player's words."""

    role = "gm"
    spoken = ("text",)
    type: Literal["judge_opening"] = "judge_opening"
    opening: Id
    granted: bool
    text: Prose = ""

    def decide(self, act: Play) -> None:
        if (opening := act.story.openings.get(self.opening)) is None:
            raise Missing("no_such_opening", "That is no longer waiting.")
        person = act.story.cast[opening.character]
        if not self.granted:
            act.record(OpeningJudged(opening=opening.id), privately(person, "has no such luck, and keeps the point."))
            return
        check_has_ite(act.story, person)
        words = self.text or opening.text
        line = openly(person, f"spends a point of Ité: {words}", "reward", "V26").noted("uncanny")
        act.record(OpeningJudged(opening=opening.id))
        act.record(IteSpent(character=person.id), line)
        act.players.extend(person.players)


class WithdrawOpening(HibridCommand):
    """Take back a request for luck that the Director hasn't answered."""

    role = "seat"
    type: Literal["withdraw_opening"] = "withdraw_opening"
    opening: Id

    def decide(self, act: Play) -> None:
        opening = act.story.openings.get(self.opening)
        if opening is None or not plays(act.seat, person := act.story.cast[opening.character]):
            raise Missing("no_such_opening", "That is no longer waiting.")
        act.record(OpeningJudged(opening=opening.id), privately(person, "no longer asks for that luck."))


def check_may_complicate(story: HibridState, person: Person, *, tell_now: bool) -> None:
    if unspent_negative_ite(story, person) <= 0:
        raise Refusal("no_negative_ite", f"{person.name} has no negative Ité left to spend.")
    if not tell_now:
        check_limit(len(story.complications) + 1, MOST_COMPLICATIONS, "untold complications", "Tell some first.")


class Complicate(HibridCommand):
    """Spend a point of a character's negative Ité on trouble. Its player is told now, or by `tell_complication`."""

    role = "gm"
    type: Literal["complicate"] = "complicate"
    character: Id
    text: Text
    tell_now: bool = False

    def decide(self, act: Play) -> None:
        person = find(act, self.character)
        check_may_complicate(act.story, person, tell_now=self.tell_now)
        complication = Twist(id=act.create(), character=person.id, text=self.text)
        act.record(
            Complicated(complication=complication),
            aside(say("Trouble for {who}: {text}", who=person, text=self.text), "V17"),
        )
        if self.tell_now:
            _tell(act, complication)


def _tell(act: Play, complication: Twist) -> None:
    person = act.story.cast[complication.character]
    label, hearers = say("{who}’s negative Ité came due", who=person), hearers_of(act.table, person.players)
    confirm_if_vague(act, act.story, [complication.text], hearers)
    line = Line(
        text=as_plainly_said(act.story, complication.text, hearers),
        kind="talk",
        label=label,
        rule="V17",
        audience=person.players,
    )
    sentence = say("{who}’s negative Ité comes due: {text}", who=person, text=line.text)
    act.record(ComplicationTold(complication=complication.id), line.noted("uncanny", sentence=sentence))


class TellComplication(HibridCommand):
    """Tell a player what their negative Ité bought, which erases the point."""

    role = "gm"
    type: Literal["tell_complication"] = "tell_complication"
    complication: Id

    def decide(self, act: Play) -> None:
        if (complication := act.story.complications.get(self.complication)) is None:
            raise Missing("no_such_complication", "They have already been told.")
        _tell(act, complication)
