"""Readings and visions: questions that one character asks in private (V14, V15)."""

from typing import Literal

from homeroom.games.hibrid.model.state import Answer, Cove, Insight
from homeroom.games.hibrid.rules.base import CoveCommand, CoveEvent, Play, find_own
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id, Prose, Text, without
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Seat
from homeroom.table.story.characters import plays

DECLINED = "That mind stays shut."


class InsightOpened(CoveEvent):
    stored_as = "insight_opened"

    insight: Insight

    def holds(self, game: Cove) -> bool:
        return self.insight.character in game.cast

    def apply(self, game: Cove) -> Cove:
        return game.but(insights={**game.insights, self.insight.id: self.insight})


class _InsightEvent(CoveEvent):
    insight: str

    def holds(self, game: Cove) -> bool:
        return self.insight in game.insights

    def changed(self, game: Cove, **changes: object) -> Cove:
        return game.but(insights={**game.insights, self.insight: game.insights[self.insight].but(**changes)})


class QuestionAsked(_InsightEvent):
    stored_as = "question_asked"

    question: str

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and game.insights[self.insight].questions_left > 0

    def apply(self, game: Cove) -> Cove:
        return self.changed(game, asking=self.question)


class QuestionAnswered(_InsightEvent):
    stored_as = "question_answered"

    answer: str | None
    """None when it is handed back, uncounted."""

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and game.insights[self.insight].asking is not None

    def apply(self, game: Cove) -> Cove:
        one = game.insights[self.insight]
        more = () if self.answer is None else (Answer(question=one.asking or "", answer=self.answer),)
        return self.changed(game, asking=None, answers=one.answers + more)


class InsightUnpinned(_InsightEvent):
    stored_as = "insight_unpinned"

    def apply(self, game: Cove) -> Cove:
        return game.but(insights=without(game.insights, self.insight))


def tell_owner(game: Cove, insight: Insight, label: str, text: str) -> Line:
    return Line(text=text, kind="talk", label=label, audience=game.cast[insight.character].players)


def answer(act: Play, insight: Insight, text: str) -> None:
    act.record(
        QuestionAnswered(insight=insight.id, answer=text),
        tell_owner(act.game, insight, insight.title, text).noted(
            "revealed", f"{insight.title}. “{insight.asking}” {text}"
        ),
    )


def answers_for(seat: Seat, game: Cove, insight: Insight) -> bool:
    target = game.cast.get(insight.target or "")
    return seat.is_gm or (target is not None and plays(seat, target))


def _own_insight(act: Play, insight: str) -> Insight:
    found = act.game.insights.get(insight)
    if found is None or not plays(act.seat, act.game.cast[found.character]):
        raise Missing("no_such_insight", "You have no such reading or vision.")
    find_own(act, found.character)
    return found


class Ask(CoveCommand):
    """Ask the next question of a vision or reading."""

    role = "seat"
    type: Literal["ask"] = "ask"
    insight: Id
    text: Text

    def decide(self, act: Play) -> None:
        insight = _own_insight(act, self.insight)
        if insight.asking is not None:
            raise Refusal("already_asking", "One at a time: your last question hasn’t been answered yet.")
        if not insight.questions_left:
            raise Refusal("no_questions_left", "That was all the questions it allows.")
        line = tell_owner(act.game, insight, f"{act.game.cast[insight.character].name} asks", self.text)
        act.record(QuestionAsked(insight=insight.id, question=self.text), line)


class AnswerQuestion(CoveCommand):
    """Answer a waiting question. The Director may hand it back uncounted, and a player whose mind it is may decline."""

    role = "seat"
    type: Literal["answer"] = "answer"
    insight: Id
    text: Prose = ""
    instead: Literal["hand_back", "decline"] | None = None

    def decide(self, act: Play) -> None:
        insight = act.game.insights.get(self.insight)
        if insight is None or insight.asking is None or not answers_for(act.seat, act.game, insight):
            raise Missing("no_such_question", "That question is no longer waiting.")
        if self.instead == "hand_back":
            line = tell_owner(act.game, insight, "Handed back, uncounted", self.text or "Ask something else.")
            act.record(QuestionAnswered(insight=insight.id, answer=None), line)
        elif self.instead or self.text:
            answer(act, insight, DECLINED if self.instead else self.text)
        else:
            raise Refusal("text_needed", "Write the answer first.")


class Unpin(CoveCommand):
    """Put a reading or vision away. Its answers stay in the log."""

    role = "seat"
    type: Literal["unpin"] = "unpin"
    insight: Id

    def decide(self, act: Play) -> None:
        insight = _own_insight(act, self.insight)
        if insight.questions_left:
            act.confirm("questions_left", "It still has a question to give. Put it away all the same?")
        act.record(InsightUnpinned(insight=insight.id), tell_owner(act.game, insight, "Put away", insight.title))
