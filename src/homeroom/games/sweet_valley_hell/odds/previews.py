"""The previews of exchanges. Each subclass here takes the place of the command that it extends."""

from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.state import PendingExchange
from homeroom.games.sweet_valley_hell.odds.advice import advise, with_entrance
from homeroom.games.sweet_valley_hell.odds.chances import Chances, against_any_die, chances
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.exchange import answering, starting
from homeroom.games.sweet_valley_hell.rules.exchange.pools import both_sides, leading_side
from homeroom.games.sweet_valley_hell.rules.standing import (
    no_contest,
)
from homeroom.table.core.cast_member import called
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import mid_sentence
from homeroom.table.story.people.characters import called_for


class Advised(starting.Spending):
    advice: bool = False
    """In a preview: also list every affordable way to spend, and the best."""

    def shown(self, act: Play, exchange: PendingExchange, note: str = "") -> Chances:
        """The chances of the character who answers."""
        story = act.story
        theirs, mine = both_sides(story, exchange, self.funds)
        me, rival = story.cast[exchange.answerer], story.cast.get(exchange.leader or "")
        shown = chances(mine, theirs, story.rules.ties, note)
        shown = with_entrance(shown, act, exchange.skill, (me, mine), (rival, theirs))
        return shown.but(advice=advise(act.seat, story, exchange, theirs)) if self.advice else shown


class Exchange(starting.Exchange, Advised):
    __doc__ = starting.Exchange.__doc__

    def preview(self, act: Play) -> Chances:
        actor, target = self.opponents(act)
        objections = self.objections(act, actor, target)
        if objections and not act.seat.is_gm:
            raise Refusal("not_allowed", objections[0])
        if no_contest(self.skill, actor, target):
            return Chances(note=starting.unrolled(act.table))
        exchange, ties, note = self.pending(act, actor, target), act.story.rules.ties, " ".join(objections)
        if exchange.answerer == actor.id:
            asked = "The Principal lays out first. You spend and roll after that."
            return self.shown(act, exchange, note if exchange.laid_out else asked).but(
                rival=f"{self.skill.title()} {mid_sentence(called_for(act.seat, target))}"
            )
        if not act.seat.is_gm:
            # Another player's dice are theirs to show: a hidden turning may have changed them.
            note = f"You lay out first, then {called(target)} answers, and may spend too."
            return against_any_die(leading_side(act.story, exchange), ties, note)
        mine, theirs = both_sides(act.story, exchange, Funds())
        note = note or ("" if target.is_npc else f"Before {target.name} spends anything.")
        if actor.stake.funds:
            note = f"With the {actor.stake.funds} on its card. {note}".strip()
        return with_entrance(chances(mine, theirs, ties, note), act, self.skill, (actor, mine), (target, theirs))


class Answer(answering.Answer, Advised):
    __doc__ = answering.Answer.__doc__

    def preview(self, act: Play) -> Chances:
        return self.shown(act, self.pending(act))


class FaceObstacle(starting.FaceObstacle):
    __doc__ = starting.FaceObstacle.__doc__

    def preview(self, act: Play) -> Chances:
        character, exchange = self.pending(act)
        theirs, mine = both_sides(act.story, exchange, Funds())
        return chances(mine, theirs, act.story.rules.ties, f"{character.name}’s chances, before spending.")
