"""Readings and visions: questions that one character asks in private (V14, V15)."""

from typing import Literal

from homeroom.games.hibrid.model.state import Answer, HibridState, Insight
from homeroom.games.hibrid.rules.base import HibridCommand, HibridEvent, Play, find_own
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id, Prose, Text, without
from homeroom.table.core.phrases import Phrase, say
from homeroom.table.core.readers import Audience
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Seat
from homeroom.table.story.people.characters import plays
from homeroom.table.story.plot.recaps.excerpts import ended

DECLINED = "That mind stays shut."


class InsightOpened(HibridEvent):
    stored_as = "insight_opened"

    insight: Insight

    def holds(self, story: HibridState) -> bool:
        return self.insight.character in story.cast

    def apply(self, story: HibridState) -> HibridState:
        return story.but(insights={**story.insights, self.insight.id: self.insight})


class _InsightEvent(HibridEvent):
    insight: str

    def holds(self, story: HibridState) -> bool:
        return self.insight in story.insights

    def changed(self, story: HibridState, **changes: object) -> HibridState:
        return story.but(insights={**story.insights, self.insight: story.insights[self.insight].but(**changes)})


class QuestionAsked(_InsightEvent):
    stored_as = "question_asked"

    question: str

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and story.insights[self.insight].questions_left > 0

    def apply(self, story: HibridState) -> HibridState:
        return self.changed(story, asking=self.question)


class QuestionAnswered(_InsightEvent):
    stored_as = "question_answered"

    answer: str | None
    """None when it is handed back, uncounted."""

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and story.insights[self.insight].asking is not None

    def apply(self, story: HibridState) -> HibridState:
        insight = story.insights[self.insight]
        more = () if self.answer is None else (Answer(question=insight.asking or "", answer=self.answer),)
        return self.changed(story, asking=None, answers=insight.answers + more)


class InsightUnpinned(_InsightEvent):
    stored_as = "insight_unpinned"

    def apply(self, story: HibridState) -> HibridState:
        return story.but(insights=without(story.insights, self.insight))


def tell_owner(story: HibridState, insight: Insight, label: Phrase, text: Phrase) -> Line:
    return Line(text=text, kind="talk", label=label, audience=story.cast[insight.character].players)


def answer(act: Play, insight: Insight, text: str) -> None:
    gist = say("{title}. “{question}” {answer}", title=insight.title, question=insight.asking or "", answer=text)
    asked = "{who} reads {title}, asking {question}" if insight.target else "{who} asks of a vision, {question}"
    sentence = say(
        asked + " The answer: {answer}",
        who=act.story.cast[insight.character],
        title=insight.title,
        question=ended(f"“{insight.asking or ''}”"),
        answer=text,
    )
    line = tell_owner(act.story, insight, insight.title, text).noted("seen", gist, sentence=sentence)
    act.record(QuestionAnswered(insight=insight.id, answer=text), line, *_for_whoever_answers(act, insight, text))


def _for_whoever_answers(act: Play, insight: Insight, text: str) -> list[Line]:
    """A player keeps what they were asked and what they gave away, but isn't told who asked."""
    if act.seat.is_gm or not insight.target or plays(act.seat, act.story.cast[insight.character]):
        return []
    words = f"{ended(f'“{insight.asking}”')} The answer: {text}"
    label = say("Someone reads {title}", title=insight.title)
    line = Line(text=words, kind="talk", label=label, audience=(act.seat.id,))
    return [line.noted("uncanny", say("Someone reads {title}, asking {words}", title=insight.title, words=words))]


def answers_for(seat: Seat, story: HibridState, insight: Insight) -> bool:
    target = story.cast.get(insight.target or "")
    return seat.is_gm or (target is not None and plays(seat, target))


def _own_insight(act: Play, insight: str) -> Insight:
    found = act.story.insights.get(insight)
    if found is None or not plays(act.seat, act.story.cast[found.character]):
        raise Missing("no_such_insight", "You have no such reading or vision.")
    find_own(act, found.character)
    return found


class Ask(HibridCommand):
    """Ask the next question of a vision or reading."""

    role = "seat"
    spoken = ("text",)
    type: Literal["ask"] = "ask"
    insight: Id
    text: Text

    def decide(self, act: Play) -> None:
        insight = _own_insight(act, self.insight)
        if insight.asking is not None:
            raise Refusal("already_asking", "One at a time: your last question hasn’t been answered yet.")
        if not insight.questions_left:
            raise Refusal("no_questions_left", "That was all the questions it allows.")
        line = tell_owner(act.story, insight, say("{who} asks", who=act.story.cast[insight.character]), self.text)
        act.record(QuestionAsked(insight=insight.id, question=self.text), line)


class AnswerQuestion(HibridCommand):
    """Answer a waiting question. The Director may hand it back uncounted, and a player whose mind it is may decline."""

    role = "seat"
    spoken = ("text",)
    type: Literal["answer"] = "answer"
    insight: Id
    text: Prose = ""
    instead: Literal["hand_back", "decline"] | None = None

    def heard_by(self, story: HibridState) -> Audience:
        insight = story.insights.get(self.insight)
        return story.cast[insight.character].players if insight else None

    def decide(self, act: Play) -> None:
        insight = act.story.insights.get(self.insight)
        if insight is None or insight.asking is None or not answers_for(act.seat, act.story, insight):
            raise Missing("no_such_question", "That question is no longer waiting.")
        if self.instead == "hand_back":
            line = tell_owner(
                act.story,
                insight,
                "Handed back, uncounted",
                self.text or "Ask something else.",
            )
            act.record(QuestionAnswered(insight=insight.id, answer=None), line)
        elif self.instead or self.text:
            answer(act, insight, DECLINED if self.instead else self.text)
        else:
            raise Refusal("text_needed", "Write the answer first.")


class Unpin(HibridCommand):
    """Put a reading or vision away. Its answers stay in the log."""

    role = "seat"
    type: Literal["unpin"] = "unpin"
    insight: Id

    def decide(self, act: Play) -> None:
        insight = _own_insight(act, self.insight)
        if insight.questions_left:
            act.confirm("questions_left", "It still has a question to give. Put it away all the same?")
        act.record(InsightUnpinned(insight=insight.id), tell_owner(act.story, insight, "Put away", insight.title))
