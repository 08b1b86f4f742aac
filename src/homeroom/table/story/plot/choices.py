"""Choices: posing one, voting, and the consequence that comes back."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import HAS_CONSEQUENCES, Line, aside
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Choice
from homeroom.table.core.model import Id, Model, Name, Prose, Text, without
from homeroom.table.core.phrases import read, say
from homeroom.table.core.prep import Branch, Question
from homeroom.table.core.readers import SCREEN, Audience, reaches
from homeroom.table.core.refusal import Forbidden, Missing, Refusal
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.clocks import Rewording, confirm_wording, narrated
from homeroom.table.story.plot.links import as_plain_text, as_you_wrote, plainly
from homeroom.table.story.plot.recaps.second_person import by_name
from homeroom.table.story.plot.spoken import confirm_if_vague

MOST_OPEN, MOST_CHOICES, MOST_OPTIONS = 20, 1_000, 10

Sentence = Annotated[Text, Field(max_length=2_000)]


class BranchGiven(Model):
    text: Annotated[Text, Field(max_length=300)]
    consequence: Annotated[Prose, Field(max_length=2_000)] = ""
    """Never shown to players. It comes back to the GM in `scene` or in `session`, or else in the next session."""
    scene: Name | None = None
    session: Annotated[int, Field(ge=1, le=9_999)] | None = None


def _branches(options: object) -> object:
    """They come as texts or as tables and, from a form, as numbered rows of which some are empty."""
    if isinstance(options, dict):
        options = [
            row for row in options.values() if not isinstance(row, dict) or row.get("text") or row.get("consequence")
        ]
    return [{"text": row} if isinstance(row, str) else row for row in options] if isinstance(options, list) else options


_A_FEW = Field(min_length=2, max_length=MOST_OPTIONS)
Branches = Annotated[
    tuple[BranchGiven, ...],
    _A_FEW,
    BeforeValidator(_branches, json_schema_input_type=Annotated[list[str | BranchGiven], _A_FEW]),
]


class QuestionGiven(Model):
    text: Sentence
    options: Branches
    secret: bool = False
    """Players don't see one another's votes."""

    def question(self) -> Question:
        return Question(text=self.text, options=tuple(Branch(**dict(row)) for row in self.options), secret=self.secret)


class ChoicePosed(StoryEvent):
    stored_as = "choice_posed"

    choice: Choice

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(choices=story.choices | {self.choice.id: self.choice})


class _ChoiceEvent(StoryEvent):
    choice: str

    def holds(self, story: Story[Any]) -> bool:
        return self.choice in story.choices and self.fits(story.choices[self.choice])

    def fits(self, choice: Choice) -> bool:
        return choice.chosen is None

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(choices=story.choices | {self.choice: self.change(story.choices[self.choice])})

    def change(self, choice: Choice) -> Choice:
        raise NotImplementedError


class Voted(_ChoiceEvent):
    stored_as = "voted"

    seat: str
    option: int

    def change(self, choice: Choice) -> Choice:
        return choice.but(votes=choice.votes | {self.seat: self.option})


class _Counted(_ChoiceEvent):
    def basis(self, state: State[Any]) -> object:
        return self.choice in state.story.choices and state.story.choices[self.choice].votes


class VotesTied(_Counted):
    stored_as = "votes_tied"

    options: tuple[int, ...]

    def change(self, choice: Choice) -> Choice:
        return choice.but(tied=self.options)


class ChoiceMade(_Counted):
    stored_as = "choice_made"

    option: int
    entry: int
    due: int
    announced_as: str = ""

    def fits(self, choice: Choice) -> bool:
        return super().fits(choice) and 0 <= self.option < len(choice.options)

    def change(self, choice: Choice) -> Choice:
        return choice.but(chosen=self.option, entry=self.entry, due=self.due, tied=(), announced_as=self.announced_as)


class ChoiceReopened(_ChoiceEvent):
    stored_as = "choice_reopened"

    def change(self, choice: Choice) -> Choice:
        return choice.but(votes={}, tied=())


class ChoiceDropped(_ChoiceEvent):
    stored_as = "choice_dropped"

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(choices=without(story.choices, self.choice))


class CameBack(_ChoiceEvent):
    stored_as = "came_back"

    told: str = ""
    reworded: str = ""

    def fits(self, choice: Choice) -> bool:
        return choice.chosen is not None and not choice.came_of_it

    def basis(self, state: State[Any]) -> object:
        return state.story.choices[self.choice].chosen if self.choice in state.story.choices else None

    def change(self, choice: Choice) -> Choice:
        options = tuple(
            branch.but(consequence=self.reworded) if self.reworded and number == choice.chosen else branch
            for number, branch in enumerate(choice.options)
        )
        return choice.but(came_back=True, came_of_it=self.told, options=options)


def audience_of(choice: Choice) -> Audience:
    return (choice.seat,) if choice.seat else None


def voters(table: Table, choice: Choice) -> list[Seat]:
    return [seat for seat in table.players if choice.seat in (None, seat.id)]


def awaited(table: Table, choice: Choice) -> list[Seat]:
    """A player who is away holds nobody up."""
    return [seat for seat in voters(table, choice) if seat.id not in choice.votes and not seat.away]


def consequence_due(story: Story[Any], choice: Choice) -> str | None:
    if choice.chosen is None or choice.came_back or not (branch := choice.options[choice.chosen]).consequence:
        return None
    if scene := story.scenes.get(branch.scene or ""):
        return branch.consequence if scene.played else None
    return branch.consequence if story.session >= choice.due else None


def left_untold(choice: Choice) -> str:
    """A consequence that the GM put away to work in."""
    is_left = choice.came_back and not choice.came_of_it
    return choice.options[choice.chosen].consequence if is_left and choice.chosen is not None else ""


def _open_choice(act: AnyAct, choice: str) -> Choice:
    found = act.story.choices.get(choice)
    if found is None or found.chosen is not None or not reaches(audience_of(found), act.seat.id):
        raise Missing("no_such_choice", "That choice is no longer open.")
    return found


def _check_option(choice: Choice, option: int) -> None:
    if option >= len(choice.options):
        raise Refusal("no_such_option", f"That choice has {len(choice.options)} options, numbered from 0.")


def _asked(choice: Choice) -> str:
    asked = clipped(choice.text)
    return f"“{asked}”" if asked.endswith((".", "?", "!", "…")) else f"“{asked}”."


def _make(act: AnyAct, choice: Choice, option: int) -> None:
    branch, audience = choice.options[option], audience_of(choice)
    made = ChoiceMade(
        choice=choice.id, option=option, entry=act.sources.number, due=branch.session or act.story.session + 1
    )
    line = Line(text=branch.text, label=clipped(choice.text), kind="reward", audience=audience)
    warning = [Line(text=HAS_CONSEQUENCES, audience=audience)] if branch.consequence else []
    whose = act.table.seats.get(choice.seat or "")
    # With no GM, a best friend has a seat and no vote.
    choosers = act.table.present if act.table.has_no_gm else act.table.players
    picker = whose or (choosers[0] if len(choosers) == 1 else None)
    picks = say("{who} picks", who=by_name(picker, act.story) if picker else "The group")
    if choice.tied and not act.table.has_no_gm:
        picks = f"The vote is tied, and the {act.gm_title} picks"
    sentence = say("A choice comes up: {asked} {picks} “{pick}”", asked=_asked(choice), picks=picks, pick=branch.text)
    # An episode goes on to tell everyone what one player chose. That is the line for a recap and, with no GM, for all.
    is_retold = choice.seat and (episode := act.story.casebook.episode) and episode.progress.choice == choice.id
    noted = line.noted("chose", f"{clipped(choice.text)} → {branch.text}", sentence=sentence)
    if is_retold and act.table.has_no_gm:
        own = act.story.own_character(choice.seat or "")
        act.record(made.but(announced_as=own.public_name if own else "One of you"), *warning)
    else:
        act.record(made, line if is_retold else noted, *warning)


def _count(act: AnyAct, choice: Choice) -> None:
    tally = Counter(option for seat, option in choice.votes.items() if seat in act.table.seats)
    ahead = tuple(option for option in range(len(choice.options)) if tally[option] == max(tally.values(), default=0))
    if ahead[1:]:
        line = Line(text=f"The vote is tied, so the {act.gm_title} decides.", audience=audience_of(choice))
        # The Substitute says who broke the tie.
        act.record(VotesTied(choice=choice.id, options=ahead), *([] if act.table.has_no_gm else [line]))
    else:
        _make(act, choice, ahead[0])


def put_to_the_vote(act: Act[S], question: Question, seat: str | None, hearers: Sequence[Seat]) -> str:
    """Its links are named as far as the `hearers` know them. Returns its id."""
    story, whose = act.story, act.player(seat) if seat else None
    if (
        sum(choice.chosen is None for choice in story.choices.values()) >= MOST_OPEN
        or len(story.choices) >= MOST_CHOICES
    ):
        raise Refusal("too_many_choices", f"A table holds {MOST_CHOICES:,} choices, and {MOST_OPEN} that are open.")
    choice = Choice(
        id=act.create(),
        seat=seat,
        text=plainly(story, question.text, hearers),
        options=tuple(branch.but(text=plainly(story, branch.text, hearers)) for branch in question.options),
        secret=question.secret,
    )
    label = f"A choice for {whose.name}" if whose else "A secret vote" if question.secret else "A choice"
    line = Line(text=choice.text, label=label, audience=audience_of(choice), is_quoted=True)
    texts = () if act.sources.is_automatic else question.texts
    act.record(ChoicePosed(choice=choice), line, *as_you_wrote(story, texts, hearers))
    return choice.id


def _check_told_apart(story: Story[Any], options: Sequence[Branch], hearers: Sequence[Seat]) -> None:
    written: dict[str, str] = {}
    for branch in options:
        told = plainly(story, branch.text, hearers)
        if written.setdefault(told, as_plain_text(branch.text)) != as_plain_text(branch.text):
            raise Refusal(
                "options_alike",
                f"Two options would both read “{clipped(told, 40)}”, since their links aren’t known to all who choose."
                " Take the [[ ]] off those names, or give other words, as in [[Name|the boy]].",
            )


class PoseChoice(TableCommand, QuestionGiven):
    """Put a choice to one `seat`, or to the group. The option with most votes is taken, and a tie goes to the GM."""

    role = "gm"
    type: Literal["pose_choice"] = "pose_choice"
    seat: Id | None = None

    def decide(self, act: AnyAct) -> None:
        story, question = act.story, self.question()
        hearers = [act.player(self.seat)] if self.seat else act.table.players
        for branch in question.options:
            if branch.scene and branch.scene not in story.scenes:
                raise Missing(
                    "no_such_scene", f"The scene in which “{clipped(branch.text, 40)}” comes back has been deleted."
                )
        _check_told_apart(story, question.options, hearers)
        confirm_if_vague(act, story, question.texts, hearers)
        put_to_the_vote(act, question, self.seat, hearers)


OptionNumber = Annotated[int, Field(ge=0, le=MOST_OPTIONS - 1)]


class Vote(TableCommand):
    """Pick an option of a choice, counting from 0. The GM names the `seat` that they vote for."""

    role = "seat"
    type: Literal["vote"] = "vote"
    choice: Id
    option: OptionNumber
    seat: Id | None = None

    def decide(self, act: AnyAct) -> None:
        choice = _open_choice(act, self.choice)
        if not act.seat.is_gm and self.seat not in (None, act.seat.id):
            raise Forbidden("not_yours", "You can only cast your own vote.")
        voter = act.player(self.seat or act.seat.id)
        if voter not in voters(act.table, choice) or choice.tied:
            raise Refusal("not_a_voter", f"That choice isn’t waiting for {voter.name}.")
        _check_option(choice, self.option)
        audience = (voter.id,) if choice.secret else audience_of(choice)
        line = Line(text=f"{voter.name} picks: {choice.options[self.option].text}", audience=audience)
        # The choice itself is told next, and would only repeat a lone vote.
        is_alone = act.table.has_no_gm and (choice.seat is not None or len(act.table.present) == 1)
        act.record(Voted(choice=choice.id, seat=voter.id, option=self.option), *([] if is_alone else [line]))
        if not awaited(act.table, choice := act.story.choices[choice.id]):
            _count(act, choice)


class CloseChoice(TableCommand):
    """Count the votes that are in or, with `option`, decide it. With `drop`, nothing is decided."""

    role = "gm"
    type: Literal["close_choice"] = "close_choice"
    choice: Id
    option: OptionNumber | None = None
    drop: bool = False

    def decide(self, act: AnyAct) -> None:
        choice = _open_choice(act, self.choice)
        if self.drop:
            act.record(
                ChoiceDropped(choice=choice.id),
                Line(text=choice.text, label="Called off", audience=audience_of(choice)),
            )
        elif self.option is not None:
            _check_option(choice, self.option)
            _make(act, choice, self.option)
        elif choice.tied:
            raise Refusal("votes_tied", "The vote is tied. Pick the option.")
        else:
            _count(act, choice)


class SettleConsequence(Rewording):
    """Put away a consequence that has come back, and perhaps `tell` it to everyone, then or later."""

    type: Literal["settle_consequence"] = "settle_consequence"
    choice: Id
    tell: bool = False
    privately: bool = False
    """It is told only to those who knew of the choice."""

    def decide(self, act: AnyAct) -> None:
        choice = act.story.choices.get(self.choice)
        words = (consequence_due(act.story, choice) or (left_untold(choice) if self.tell else "")) if choice else ""
        if choice is None or choice.chosen is None or not words:
            raise Missing("no_such_consequence", "That consequence isn’t waiting.")
        pick, written, words = choice.options[choice.chosen].text, words, self.words_for(words)
        back = CameBack(choice=choice.id, reworded=words if words != written else "")
        cause = f"{_asked(choice)} The answer was “{pick}”."
        if not self.tell:
            act.record(back, aside(f"A choice came back: {cause} {words}").noted("chose"))
            return
        hearer = act.player(choice.seat).id if self.privately and choice.seat else None
        # The notebook, where it was put away, doesn't show the players' words as the prompt does.
        if choice.came_back or back.reworded:
            confirm_wording(act, words, hearer)
        # To those who never knew of a private choice, what comes of it is only narration.
        is_apart = choice.seat and not hearer
        line = narrated(act.story, words, hearer, act.table.players).noted("narrated" if is_apart else "chose")
        told = read(line.text, SCREEN)
        # Only those who knew of the choice learn that this comes of it. Their recap sets a private one apart.
        what = f"“{clipped(unlinked(told), 60)}”" if is_apart else "That"
        tie = Line(text=cause, label="That comes of a choice", audience=audience_of(choice))
        tie = tie.noted(
            "chose", f"Came back: {clipped(choice.text)} → {pick}", sentence=f"{what} comes of a choice: {cause}"
        )
        act.record(back.but(told=told), line, tie)
