"""Devour (S32)."""

from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play
from homeroom.games.sweet_valley_hell.rules.hit_points import FateSet
from homeroom.games.sweet_valley_hell.rules.lapses import close_offer, letting_go, who_sees_a_hold, with_the_session
from homeroom.games.sweet_valley_hell.rules.offers import Choice
from homeroom.games.sweet_valley_hell.rules.powers.power import Blow, Outcome, Power
from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import say
from homeroom.table.core.state import State
from homeroom.table.story.people.characters import openly, privately
from homeroom.table.story.people.fates import seal


class Latched(CharacterEvent):
    stored_as = "latched"

    victim: str | None
    """None when it lets go."""

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and (self.victim is None or self.victim in story.cast)

    def basis(self, state: State[ValleyState]) -> object:
        return None if self.victim else state.story.cast[self.character].latched_on

    def change(self, character: Character) -> Character:
        return character.but(latched_on=self.victim)


class LatchOn(Choice):
    key = "latch"
    question = "{source} may latch on to {target} and Devour."
    rule = "S32"
    yes = "Latch on"
    powers = ("devour",)

    def stands(self, source: Character, target: Character) -> bool:
        return target.mind is not None and source.latched_on != target.id and not source.at_zero("body")

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        """It holds one at a time."""
        freed = [letting_go(act.story, source, held)] if (held := act.story.cast.get(source.latched_on or "")) else []
        words = say("{void} has hold of {victim}.", void=source, victim=target)
        line = Line(text=words, audience=who_sees_a_hold(act.story, source, target))
        act.record(Latched(character=source.id, victim=target.id), *freed, line.noted("uncanny"))


class SoulAtStake(Choice):
    key = "soul"
    question = "{source} has drained the last of {target}’s Mind. Their soul is at stake."
    rule = "S32"
    yes = "The soul is eaten"
    no = "They survive"
    powers = ("devour",)

    def stands(self, source: Character, target: Character) -> bool:
        return target.at_zero("mind")

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        line = openly(target, "is gone, soul and all.").noted_fall(for_good=True)
        seal(act, FateSet(character=target.id, fate="dead"), line)

    def decline(self, act: Play, source: Character, target: Character, text: str) -> None:
        act.tell(privately(target, "keeps their soul, barely."))


class Devour(Power):
    key = "devour"

    def adds_die(self, owner: Character, rival: Character | None, skill: Skill) -> bool:
        return skill == "fight" and rival is not None and owner.latched_on == rival.id

    def shapes(self, blow: Blow, bonus_die: int) -> Blow:
        """A winning roll has a hit in it, so the bonus die is one too, counted once."""
        return Blow(track="mind", dice=blow.dice | {bonus_die})

    def after_hitting(self, act: Play, outcome: Outcome) -> None:
        void, victim = outcome.winner, act.story.cast[outcome.loser.id]
        drained = (outcome.skill, outcome.track) == ("fight", "mind")
        if drained and SoulAtStake().stands(void, victim) and not SoulAtStake().waiting(act.story, void, victim):
            SoulAtStake().offer(act, void, victim, to=None, cause=outcome.downed or outcome.hit)

    def after_winning(self, act: Play, outcome: Outcome) -> None:
        void, victim = outcome.winner, outcome.loser
        if (
            outcome.skill == "fight"
            and LatchOn().stands(void, victim)
            and not LatchOn().waiting(act.story, void, victim)
        ):
            LatchOn().offer(act, void, victim, to=void)

    def after_losing(self, act: Play, outcome: Outcome) -> None:
        void, victim = outcome.loser, outcome.winner
        for offer in LatchOn().waiting(act.story, void, victim):
            close_offer(act, offer)
        if void.latched_on == victim.id:
            act.record(Latched(character=void.id, victim=None), letting_go(act.story, void, victim))

    def when_fight_ends(self, act: Play, owner: Character, *, is_down: bool) -> None:
        for offer in act.story.offers.values():
            if (offer.choice, offer.source) == (LatchOn.key, owner.id):
                close_offer(act, offer)
        if owner.latched_on:
            line = letting_go(act.story, owner, act.story.cast[owner.latched_on])
            line = line if act.story.in_session else with_the_session(line)
            act.record(Latched(character=owner.id, victim=None), line)
