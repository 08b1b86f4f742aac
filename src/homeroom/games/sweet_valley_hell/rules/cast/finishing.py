"""Finishers, deaths and returns (S17, S21, S34)."""

import re
from typing import Literal

from homeroom.games.sweet_valley_hell.model.character import SKILLS, TRACKS, Character, Weakness
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, find, find_own
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import weakness_in_words
from homeroom.games.sweet_valley_hell.rules.hit_points import FateSet, Healed
from homeroom.games.sweet_valley_hell.rules.offers import Choice
from homeroom.games.sweet_valley_hell.rules.standing import barred, check_up, in_public, lacks
from homeroom.table.core.cast_member import called
from homeroom.table.core.lines import public
from homeroom.table.core.model import Id, Name, remembered
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Refusal
from homeroom.table.episode.party import characters_of, party, voters
from homeroom.table.episode.progress import advance, now
from homeroom.table.story.people import fates
from homeroom.table.story.people.characters import called_for, openly, return_line
from homeroom.table.story.plot.recaps.excerpts import ended
from homeroom.table.story.plot.titles import npc_of

CAPTURED = "captured"
_VERBS = {"dead": "kills", "destroyed": "destroys", "slain": "slays", "exorcised": "exorcises", CAPTURED: "captures"}
STILL_JUDGING = "The Principal is still judging your last try."
BEING_DECIDED = "Whether to finish it is being decided."


@remembered
def looks_finishable(character: Character) -> bool:
    """Judged by what anyone can see, so that being offered a try gives no weakness away."""
    seen = in_public(character)
    beyond_dice = all(lacks(seen, skill) or barred(seen, skill) for skill in SKILLS)
    return not character.finished and (beyond_dice or any(map(character.at_zero, TRACKS)))


def open_weaknesses(character: Character) -> list[Weakness]:
    """Those through which it can be finished right now."""
    ready = (flaw for flaw in character.weaknesses if flaw.methods and character.exposed_to(flaw))
    return [] if character.fate else [*ready]


def known_finishers(character: Character) -> list[str]:
    """The methods that work without the Principal's say, since the players have been shown its weakness."""
    is_known = character.is_npc and "weakness" in character.revealed
    return [method for flaw in open_weaknesses(character) for method in flaw.methods] if is_known else []


def _is_a_host(story: ValleyState, monster: Character) -> bool:
    """An episode's culprit, in whom a demon only lodges."""
    if not story.casebook.playing or monster.kind != "demon":
        return False
    case = now(story).case
    culprit = None if case.is_only_scenes else npc_of(story, case.culprit.card)
    return culprit is not None and culprit.id == monster.id


def _finish(act: Play, monster: Character, method: str, by: Character | None) -> None:
    if reason := _not_exposed(monster):
        act.forbid("not_exposed", reason, monster.id)
    ready = open_weaknesses(monster)
    weakness = next((flaw for flaw in ready if method in flaw.methods), ready[0] if ready else None)
    fate = weakness.fate if weakness else "dead"
    finisher = say(" by {who}", who=by) if by else ""
    line = openly(monster, say("is {fate}{by}: {method}.", fate=fate, by=finisher, method=method))
    # Someone's own words may be in any person, so a recap quotes them.
    how = _by_means_of(method) if weakness and method in weakness.methods else ended(f": “{method}”")
    done = "killed" if fate == "dead" else fate
    is_a_host = _is_a_host(act.story, monster)
    who = say("the demon in {who}", who=monster) if is_a_host else monster
    subject = say("The demon in {who}", who=monster) if is_a_host else monster
    sentence = say("{who} is {done}{by}{how}", who=subject, done=done, by=finisher, how=how)
    if by and fate in _VERBS:
        sentence = say("{by} {does} {who}{how}", by=by, does=_VERBS[fate], who=who, how=how)
    event = FateSet(character=monster.id, fate=fate, needs_zero=weakness and weakness.track)
    fates.seal(act, event, line.noted_fall(for_good=True, sentence=sentence))


def _by_means_of(method: str) -> str:
    """
    >>> [_by_means_of(method) for method in ("a stake", "beheading", "say its name")]
    [' with a stake.', ' by beheading.', ': say its name.']
    """
    if method.startswith(("a ", "an ")):
        return f" with {method}."
    return f" by {method}." if re.match(r"(fire$|cremation$|beheading\b)", method) else f": {method}."


def _not_exposed(monster: Character) -> str | None:
    if open_weaknesses(monster):
        return None
    tracks = [f"it must be at 0 {flaw.track.title()}" for flaw in monster.weaknesses if flaw.methods and flaw.track]
    return f"{monster.name} isn’t open to a finisher: {tracks[0] if tracks else 'the rules give none for it'}."


class ConfirmFinisher(Choice):
    key = "finisher"
    question = "{source} tries to finish {target}: {text}."
    rule = "S21"
    yes = "It works"
    no = "It doesn’t"
    attempt = "try at finishing {target}"

    def stands(self, source: Character, target: Character) -> bool:
        return looks_finishable(target)

    def objection(self, source: Character, target: Character) -> str | None:
        return _not_exposed(target)

    def to_judge_by(self, target: Character) -> list[str]:
        return [f"Weakness: {weakness_in_words(weakness)}." for weakness in target.weaknesses]

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        _finish(act, target, text, source)

    def decline(self, act: Play, source: Character, target: Character, text: str) -> None:
        words = ended(f"“{text}”")
        tried = say(
            "{source} tries to finish {target}: {words} It doesn’t work.", source=source, target=target, words=words
        )
        act.tell(openly(target, "isn’t finished that easily.").noted("ended", tried, sentence=tried))


class LastBlow(Choice):
    key = "last-blow"
    question = "{target} is down, but won’t stay down. You have just the thing: {text}."
    rule = "S43"
    yes = "Finish it"
    no = "Let it go"

    def stands(self, source: Character, target: Character) -> bool:
        return bool(known_finishers(target))

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        self._vote(act, source, target, text)

    def decline(self, act: Play, source: Character, target: Character, text: str) -> None:
        self._vote(act, source, target, None)

    def put_to_the_party(self, act: Play, striker: Character, foe: Character, method: str) -> None:
        """Each player is asked once, through the striker if that is one of theirs."""
        advance(act, finishing={})
        others = (characters_of(act.story, seat.id) for seat in voters(act.state) if seat.id not in striker.players)
        for teen in {one.id: one for one in (striker, *(theirs[0] for theirs in others if theirs))}.values():
            self.offer(act, teen, foe, to=teen, text=method)

    def is_open(self, story: ValleyState, foe: Character) -> bool:
        return any((offer.choice, offer.target) == (self.key, foe.id) for offer in story.offers.values())

    def _vote(self, act: Play, teen: Character, foe: Character, method: str | None) -> None:
        """The last vote settles it. Those of players who have gone count only if there are no others."""
        votes = now(act.story).progress.finishing | {teen.id: method is not None}
        if self.is_open(act.story, foe):
            line = openly(teen, say("votes to finish {foe}." if method else "votes to let {foe} go.", foe=foe))
            advance(act, line, finishing=votes)
            return
        here = {member.id for member in party(act.state)} & set(votes) or {teen.id}
        votes = {voter: is_for for voter, is_for in votes.items() if voter in here}
        advance(act, finishing=votes)
        ayes = [act.story.cast[voter] for voter, is_for in votes.items() if is_for]
        if ayes and len(ayes) < len(votes):
            tie = " A tie spares it." if 2 * len(ayes) == len(votes) else ""
            act.tell(public(f"Votes to finish it: {len(ayes)} of {len(votes)}.{tie}", rule=self.rule))
        if 2 * len(ayes) > len(votes):
            _finish(act, foe, method or known_finishers(foe)[0], ayes[0])
        else:
            act.tell(public(say("You let {foe} go.", foe=foe)))


class Finish(ValleyCommand):
    """Be rid of a monster, with no roll. A player's try waits for the Principal unless it uses a revealed weakness."""

    role = "seat"
    type: Literal["finish"] = "finish"
    target: Id
    method: Name
    character: Id | None = None
    """Who does it. The Principal may leave this out."""

    def decide(self, act: Play) -> None:
        monster, method = find(act, self.target), self.method.rstrip(".!") or self.method
        by = find_own(act, self.character) if self.character else None
        if monster.fate:
            raise Refusal("already_finished", f"{called_for(act.seat, monster)} is already {monster.fate}.")
        if act.seat.is_gm:
            _finish(act, monster, method, by)
        elif by is None:
            raise Refusal("no_character", "Say which character does it.")
        else:
            self._attempt(act, monster, method, by)

    def _attempt(self, act: Play, monster: Character, method: str, by: Character) -> None:
        act.check_may_roll()
        check_up(act, by)
        if by.id == monster.id or not looks_finishable(monster):
            raise Refusal("not_down", f"{called(monster)} isn’t down and waiting for a finisher.")
        if LastBlow().is_open(act.story, monster):
            raise Refusal("already_waiting", BEING_DECIDED)
        if self.method in known_finishers(monster) or method in known_finishers(monster):
            _finish(act, monster, method, by)
            return
        if ConfirmFinisher().waiting(act.story, by, monster):
            raise Refusal("already_waiting", STILL_JUDGING)
        line = public(say(ConfirmFinisher.question, source=by, target=monster, text=method))
        ConfirmFinisher().offer(act, by, monster, to=None, text=method, attempt=line)


class SetFate(fates.SetFate[ValleyState]):
    """Take a character out of the story. `banished` is for a captured soul that goes into the Hellhole."""

    fate: Literal["dead", "retired", "banished"]  # type: ignore[assignment]

    def decide(self, act: Play) -> None:
        character = find(act, self.character)
        if self.fate == "banished" and character.fate != CAPTURED:
            act.forbid("not_captured", f"{character.name}’s soul hasn’t been captured.")
        text = "goes into the Hellhole." if self.fate == "banished" else f"is {self.fate}."
        fates.seal(
            act, FateSet(character=character.id, fate=self.fate), openly(character, text).noted_fall(for_good=True)
        )


class BringBack(ValleyCommand):
    """Return a finished character to the story, whole."""

    role = "gm"
    type: Literal["bring_back"] = "bring_back"
    character: Id

    def decide(self, act: Play) -> None:
        character = find(act, self.character)
        if not character.finished:
            raise Refusal("not_finished", f"{character.name} hasn’t gone anywhere.")
        act.record(FateSet(character=character.id, fate=None), return_line(character))
        act.record(Healed(character=character.id))
