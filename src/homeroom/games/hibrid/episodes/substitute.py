"""This game's Substitute."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from random import Random

from homeroom.games.hibrid.episodes import directing, fights, powers, recovery, rolls, setbacks
from homeroom.games.hibrid.episodes.fitting import MOST_EDGES
from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.calling_off import call_off
from homeroom.games.hibrid.rules.harm import check_faces
from homeroom.games.hibrid.rules.standoff import talking_skills
from homeroom.substitute.bot import Substitute
from homeroom.table.core.casebook import Move
from homeroom.table.core.prep import Note
from homeroom.table.core.spelling import matching
from homeroom.table.core.state import State
from homeroom.table.episode.effects import lose_a_move
from homeroom.table.episode.hooks import Attempt, Fight, Regret
from homeroom.table.episode.party import party
from homeroom.table.episode.progress import now
from homeroom.table.story.case.case import Case
from homeroom.table.views.prompts import Option, Prompt
from homeroom.table.views.seat import View


class HibridSubstitute(Substitute[HibridState]):
    folder = Path(__file__).parent
    only_in_fights = frozenset({"attempt", "first_aid", "use_aspect", "reroll", "ask_opening", "declare_actions"})
    an_edge = "the culprit gets −1 to every skill"
    a_price = "the culprit gets +1 to every skill"
    stakes_note = (
        f"Edges and prices cancel out, and at most {MOST_EDGES} count."
        " The edge for knowing why isn’t counted here: it is spent at once, to get through with no roll."
        " As the showdown starts, “How this fight works” says what became of each."
    )
    terms = (
        ("Your Aspect", "is your one strange power. Its button says what it costs."),
        ("STUN", "is what a blow costs you. At 0 or below you pass out, and may bleed until you get first aid."),
        ("Ité", "is luck: spend a point to roll again."),
        (
            "Negative Ité",
            "is bad luck that you owe. Each point brings one mishap, which wastes time or makes the showdown harder."
            " A point that you run up in a fight is paid at once, as STUN.",
        ),
    )

    def skills(self, story: HibridState) -> Sequence[str]:
        return talking_skills(story)

    def skill_for(self, story: HibridState, written: str) -> str | None:
        """Another genre's skills stand in for the Cove's, in order."""
        own, coves = self.skills(story), matching(written, VITALITY.skills)
        return matching(written, own) or (coves and own[list(VITALITY.skills).index(coves) % len(own)])

    def skill_level(self, story: HibridState, character: str, skill: str) -> int:
        return story.modifier(story.cast[character], skill)

    def skill_label(self, story: HibridState, character: str, skill: str) -> str:
        return f"{skill} {self.skill_level(story, character, skill):+}"

    def problems(self, story: HibridState, case: Case) -> Iterable[str]:
        return fights.problems(story, case)

    def angst_of(self, story: HibridState, character: str) -> str:
        angst = story.cast[character].angst
        return matching(angst, self.stock(story.casebook.stock).angsts) or angst

    def chance(self, story: HibridState, attempt: Attempt) -> Fraction:
        return rolls.chance(story, attempt)

    def is_able(self, story: HibridState, character: str) -> bool:
        return not story.is_out(story.cast[character])

    def roll(self, act: Play, attempt: Attempt) -> None:
        rolls.call_for(act, attempt)

    def is_rolling(self, story: HibridState, character: str) -> bool:
        return any(task.actor == character and task.called for task in story.tasks.values())

    def call_off(self, act: Play, character: str) -> None:
        for task in act.story.tasks.values():
            if task.actor == character:
                call_off(act, task)

    def second_chances(self, state: State[HibridState], character: str, regret: Regret) -> Sequence[Option]:
        return rolls.second_chances(state, state.story.cast[character], regret)

    def powers(self, state: State[HibridState], character: str) -> Iterable[Option]:
        return powers.offered(state, state.story.cast[character])

    def check_cost(self, act: Play, character: str, faces: tuple[int, ...]) -> None:
        check_faces(act, act.story.genre.kind_of(act.story.cast[character].aspect or "").stun, faces)

    def use_power(self, act: Play, move: Move) -> None:
        powers.use(act, move)

    def rest(self, act: Play) -> None:
        recovery.rest(act)

    def bring_round(self, act: Play) -> bool:
        if all(self.is_able(act.story, student.id) for student in party(act.state)):
            return False
        return bool(recovery.get_up(act))

    def on_arriving(self, act: Play) -> None:
        _, case, progress = now(act.story)
        if progress.stops <= 1 and not progress.accused:
            recovery.rest(act)
        if progress.phase == "stop":
            setbacks.pay_on_arriving(act)
        woken = recovery.get_up(act)
        if progress.phase == "stop" and not case.is_only_scenes and any(s.id in woken for s in party(act.state)):
            lose_a_move(act)

    def before_accusing(self, state: State[HibridState]) -> str:
        return recovery.warning(state)

    def start_fight(self, act: Play, fight: Fight) -> None:
        fights.start(act, fight)

    def fight_result(self, state: State[HibridState]) -> bool | None:
        return fights.result(state)

    def fate_of(self, story: HibridState, culprit: Note) -> str:
        return fights.fate(story, culprit)

    def end_fight(self, act: Play, won: bool, culprit: Note | None) -> bool:
        fights.end(act, won=won, is_showdown=culprit is not None)
        return not won

    def play_foes(self, view: View, rng: Random) -> Option | None:
        return directing.next_tap(view, rng)

    def answer(self, view: View, prompt: Prompt, rng: Random) -> Option | None:
        return directing.answer(view, prompt) if prompt.kind in directing.KINDS else super().answer(view, prompt, rng)
