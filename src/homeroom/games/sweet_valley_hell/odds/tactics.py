"""How each side is assumed to play in a forecast."""

from typing import Literal

from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, SKILLS, Character, Skill
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.odds.duel import MOST_HIT_POINTS, Matchup, best_plan
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.rules.exchange.pools import pool_of, side_of
from homeroom.games.sweet_valley_hell.rules.standing import cannot_be_faced, cannot_start, is_down, lacks, no_contest
from homeroom.table.core.model import Model

_A_LITTLE, _PLANNED_FOR = Funds(pops=1, money=200), Funds(pops=4, money=800)


class Tactics(Model):
    players: Literal["wise", "thrifty", "steady", "all-in"] = "wise"
    principal: Literal["steady", "thrifty", "all-in"] = "steady"
    approach: Skill = "fight"

    def in_words(self) -> list[str]:
        spending = {
            "wise": "as the duel advice says against the foe in front of them",
            "thrifty": "nothing",
            "steady": f"{_A_LITTLE} on each roll while it lasts",
            "all-in": "all that can be used on the first roll",
        }
        return [
            f"Players spend {spending[self.players]}. The Principal spends {spending[self.principal]}.",
            f"Each round, every player takes on the first foe standing, by {self.approach.title()} if that works.",
            "Then each foe goes for a player at random, with the skill that gives it the best chance.",
            "A foe latches on whenever it can. Nobody retreats, and a command or a possession changes no roll.",
        ]

    def skill(self, story: ValleyState, actor: Character, target: Character) -> Skill | None:
        able = [skill for skill in SKILLS if can_roll(actor, target, skill)]
        if not actor.is_npc:
            return max(able, key=lambda skill: (_could_down(target, skill), skill == self.approach), default=None)

        def edge(skill: Skill) -> float:
            chances = odds(pool_of(story, actor, target, skill), pool_of(story, target, actor, skill), story.rules.ties)
            return float(chances.win - chances.lose)

        return max(able, key=edge, default=None)

    def spend(self, story: ValleyState, character: Character, rival: Character, skill: Skill) -> Funds:
        """What the pool can use of what this side would like to spend."""
        style, purse = self.principal if character.is_npc else self.players, story.spendable(character.purse)
        if style != "wise":
            wanted = {"thrifty": Funds(), "steady": _A_LITTLE, "all-in": purse}[style]
            return side_of(story, character, rival, skill, wanted).paid
        own, theirs = pool_of(story, character, rival, skill), pool_of(story, rival, character, skill)
        left = (
            min(track.current, MOST_HIT_POINTS) for side in (character, rival) if (track := side.track(AT_STAKE[skill]))
        )
        matchup = Matchup(own[0], theirs, own[1:], story.rules.largest, story.rules.ties)
        return best_plan(matchup, next(left), next(left), purse.within(_PLANNED_FOR)).spend


def can_roll(actor: Character, target: Character, skill: Skill) -> bool:
    reasons = lacks(actor, skill), lacks(target, skill), cannot_start(actor, skill), cannot_be_faced(target, skill)
    return not any(reasons) and not no_contest(skill, actor, target)


def _could_down(target: Character, skill: Skill) -> bool:
    track = target.track(AT_STAKE[skill])
    return track is not None and is_down(target.with_track(AT_STAKE[skill], track.at(0)))
