"""A player's moves at a stop. Making one reads no secret: the GM's seat answers it in an entry of its own."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Aim, Move, Odds
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import Line, public
from homeroom.table.core.model import Id, Label, Name, Text
from homeroom.table.core.phrases import chained
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import S
from homeroom.table.episode import offers
from homeroom.table.episode.hooks import hooks
from homeroom.table.episode.leads import whom_and_what
from homeroom.table.episode.progress import advance, attempt_key, now
from homeroom.table.story.case.case import Case
from homeroom.table.tools.talk import TypedFaces


class Moving(TableCommand):
    role = "seat"
    character: Id

    def decide(self, act: AnyAct) -> None:
        rules, (_, case, progress) = hooks(act), now(act.story)
        offered = [*offers.stop_moves(rules, act.state, act.seat), *offers.second_chances(rules, act.state, act.seat)]
        offers.check_offered(offered, dict(self))
        act.check_may_roll()
        if busy := offers.why_busy(act.story):
            raise Refusal("not_now", busy)
        move, words = self.made(Move(kind=self.type, character=self.character), case, progress.place)
        if move.text and attempt_key(move) in progress.tried:
            # An option takes any words, so this is an answer and not a refusal.
            act.tell(Line(text="That has been tried. Change something first.", audience=(act.seat.id,)))
            return
        lines = [public(chained([act.story.cast[self.character], words]))] if words else []
        advance(act, *lines, move=move, stands=False, let_stand_by=())

    def made(self, move: Move, case: Case, place: str) -> tuple[Move, str]:
        """With this command's fields, and the words that follow its character's name in the log."""
        raise NotImplementedError


class Look(Moving):
    """Look around at one of the stop's spots. It takes a roll."""

    type: Literal["look"] = "look"
    spot: Name

    def made(self, move: Move, case: Case, place: str) -> tuple[Move, str]:
        return move.but(person=place, subject=self.spot), f" investigates: “{self.spot}”."


class AskAbout(Moving):
    """Ask someone about the `night`, which is free, or about `what`, `where`, a person or a clue."""

    type: Literal["ask_about"] = "ask_about"
    person: Name
    about: Name

    def made(self, move: Move, case: Case, place: str) -> tuple[Move, str]:
        words = f" asks {whom_and_what(case, self.person, self.about)}"
        return move.but(person=self.person, subject=self.about), words if words.endswith("?”") else f"{words}."


class Show(Moving):
    """Show someone a clue. If it contradicts them, their lie breaks."""

    type: Literal["show"] = "show"
    person: Name
    clue: Name

    def made(self, move: Move, case: Case, place: str) -> tuple[Move, str]:
        return move.but(person=self.person, subject=self.clue), f" puts “{self.clue}” to {self.person}."


class Lean(Moving):
    """Press someone for what they are hiding. It takes a roll against them."""

    type: Literal["lean"] = "lean"
    person: Name
    skill: Name

    def made(self, move: Move, case: Case, place: str) -> tuple[Move, str]:
        return move.but(person=self.person, skill=self.skill), f" leans on {self.person}."


class TrySomething(Moving):
    """Try anything else. A roll and the oracle answer."""

    type: Literal["try_something"] = "try_something"
    text: Annotated[Text, Field(max_length=300)]
    skill: Name
    odds: Odds = "even"
    aim: Aim = "find"

    def made(self, move: Move, case: Case, place: str) -> tuple[Move, str]:
        return move.but(text=self.text, skill=self.skill, odds=self.odds, aim=self.aim), f" tries this: {self.text}"


class UsePower(Moving):
    """Make one of the game's own moves in a mystery, as `moves` offers it."""

    type: Literal["use_power"] = "use_power"
    power: Name
    person: Label = ""
    subject: Label = ""
    cost_faces: TypedFaces | None = None
    """Real dice, where the power's cost is rolled."""

    def decide(self, act: AnyAct) -> None:
        super().decide(act)
        if self.cost_faces is not None:
            hooks(act).check_cost(act, self.character, self.cost_faces)

    def made(self, move: Move, case: Case, place: str) -> tuple[Move, str]:
        return move.but(power=self.power, person=self.person, subject=self.subject, cost_faces=self.cost_faces), ""


class LetStand(TableCommand):
    """Pass up your chance to take back a failed roll or the accusation. It stands once everyone with one has."""

    role = "seat"
    type: Literal["let_stand"] = "let_stand"

    def decide(self, act: AnyAct) -> None:
        awaited = [member for member, _ in offers.regrets(hooks(act), act.state)]
        if not (mine := [member.id for member in awaited if act.seat.id in member.players]):
            raise Refusal("not_now", "Nothing is waiting for you to let it stand.")
        advance(act, stands=len(mine) == len(awaited), let_stand_by=(*now(act.story).progress.let_stand_by, *mine))


def roll_settled(act: Act[S], character: str, *, won: bool, cause: Mark | None = None) -> None:
    """For a game to call at each roll of a player's character. `cause` is the roll, so that a reroll replaces this."""
    episode = act.story.casebook.playing
    if episode and (move := episode.progress.move) and move.rolling and move.character == character:
        advance(act, move=move.but(won=won), cause=cause)
