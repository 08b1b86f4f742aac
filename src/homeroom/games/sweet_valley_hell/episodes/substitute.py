"""This game's Substitute."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from random import Random

from homeroom.games.sweet_valley_hell.episodes import checks, fates, fights, powers, rolls
from homeroom.games.sweet_valley_hell.episodes.foes import LINES, Foes, with_fields
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast.finishing import LastBlow
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe, bring_on, foe_for
from homeroom.games.sweet_valley_hell.rules.exchange.rulings import get_up
from homeroom.games.sweet_valley_hell.rules.exchange.starting import NoContest
from homeroom.games.sweet_valley_hell.rules.standing import untouchable
from homeroom.substitute.bot import Substitute
from homeroom.table.core.casebook import Move
from homeroom.table.core.lines import public
from homeroom.table.core.prep import Note
from homeroom.table.core.state import State
from homeroom.table.episode.hooks import Attempt, Fight, send
from homeroom.table.episode.party import party
from homeroom.table.story.case.case import Case
from homeroom.table.story.people.reveals import FacetShown
from homeroom.table.story.plot.titles import npc_of
from homeroom.table.views.prompts import Option, Prompt
from homeroom.table.views.seat import View

ON_ARRIVING = 3
"""The least Body and Mind that anyone comes to a stop with."""


class ValleySubstitute(Substitute[ValleyState]):
    folder = Path(__file__).parent
    only_in_fights = frozenset({"exchange", "finish", "bite", "apocalypse"})
    an_edge = "you get 1 more Pop to spend, and the baddies get a little weaker"
    a_price = f"the baddies get {fights.A_PRICE} more to spend, and are a little tougher"
    stakes_note = (
        "Having any edge is also a free d6 on your first roll. More prices than edges can mean one more baddie."
    )
    terms = (("Pops", "make your dice bigger for one roll, and each $100 buys another die."),)

    def skills(self, story: ValleyState) -> Sequence[str]:
        return tuple(rolls.SKILLS)

    def lean_skills(self, story: ValleyState) -> Sequence[str]:
        return ("Sosh",)

    def skill_level(self, story: ValleyState, character: str, skill: str) -> int:
        return story.cast[character].die(rolls.SKILLS[skill]) or 0

    def skill_label(self, story: ValleyState, character: str, skill: str) -> str:
        return rolls.skill_label(story.cast[character], skill)

    def chance(self, story: ValleyState, attempt: Attempt) -> Fraction:
        return rolls.chance(story, attempt)

    def is_able(self, story: ValleyState, character: str) -> bool:
        return rolls.is_able(story.cast[character])

    def roll(self, act: Play, attempt: Attempt) -> None:
        rolls.roll(act, attempt)

    def is_rolling(self, story: ValleyState, character: str) -> bool:
        return bool(rolls.waiting_rolls(story, character))

    def call_off(self, act: Play, character: str) -> None:
        rolls.call_off(act, character)

    def powers(self, state: State[ValleyState], character: str) -> Iterable[Option]:
        return powers.on_offer(state, state.story.cast[character])

    def use_power(self, act: Play, move: Move) -> None:
        powers.use(act, move)

    def rest(self, act: Play) -> None:
        send(act, "rest")

    def bring_round(self, act: Play) -> bool:
        for teen in party(act.state):
            if not rolls.is_able(teen):
                get_up(act, teen, ON_ARRIVING)
        return False

    def on_arriving(self, act: Play) -> None:
        if act.story.casebook.phase == "showdown" and any(teen.is_hurt for teen in party(act.state)):
            # Its foes are sized for a party that is whole.
            act.tell(public("You patch up on the way. Body and Mind are back to full.", "reward", "S10"))
            with act.secretly():
                self.rest(act)
        for teen in act.story.cast.values():
            if not teen.is_npc and not teen.finished:
                get_up(act, teen, ON_ARRIVING)

    def meet(self, act: Play, person: Note) -> None:
        numbers = foe_for(act.story, person)
        if npc_of(act.story, person) or "name" in fights.as_npc(act.story, numbers).revealed:
            super().meet(act, person)
        else:
            # A monster would come on under an alias, which the log and the notebook would keep.
            bring_on(act, Foe.model_validate(numbers | {"alias": person.title}))
        npc = npc_of(act.story, person)
        if npc is None or npc.place != "scene" or "name" in npc.revealed:
            return
        fights.show_name(act, npc)
        if untouchable(npc):
            # They go on the card. A line would be in the recap, though the stage never showed it.
            act.record(FacetShown(character=npc.id, facet="powers", shown=True))

    def start_fight(self, act: Play, fight: Fight) -> None:
        fights.start(act, fight)

    def fight_result(self, state: State[ValleyState]) -> bool | None:
        return fights.result(state)

    def fate_of(self, story: ValleyState, culprit: Note) -> str:
        return fates.fate(story, culprit)

    def end_fight(self, act: Play, won: bool, culprit: Note | None) -> bool:
        return fights.end(act, won, culprit)

    def problems(self, story: ValleyState, case: Case) -> Iterable[str]:
        return checks.problems(story, case)

    def play_foes(self, view: View, rng: Random) -> Option | None:
        return Foes(view, rng).next_move()

    def answer(self, view: View, prompt: Prompt, rng: Random) -> Option | None:
        """Whoever is away is let off, and no to a question means that nobody dies or is turned."""
        if words := prompt.option(NoContest.key):
            return with_fields(words, text=rng.choice(LINES.no_contest))
        match prompt.kind:
            case "fight_over" if view.episode and view.episode.phase in ("ambush", "showdown"):
                return None
            case "answer" | "hindered":
                return prompt.option("cancel_exchange")
            case "offer":
                return prompt.option(LastBlow.key) or prompt.options[0]
            case "faces":
                return prompt.option("table_rolls")
        return super().answer(view, prompt, rng)
