"""Going back to a choice, for a game with a power that does. The GM picks what since then unhappens."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Literal

from homeroom.table.core.act import Act
from homeroom.table.core.events import Entry, Fact, Mark, Told
from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import Model
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rewind import Rewind
from homeroom.table.core.story import S
from homeroom.table.core.wording import clipped, labelled
from homeroom.table.story.plot.card_events import CharacterRenamed, LinksFollowed, NoteEdited
from homeroom.table.story.plot.choices import ChoiceMade, ChoiceReopened, audience_of
from homeroom.table.story.plot.clocks import ClockTicked, CueAnswered, restate_clocks
from homeroom.table.story.plot.masking_again import resting_on_unmasking
from homeroom.table.story.plot.messages import MessageSent
from homeroom.table.story.plot.recaps.account import OPEN_AGAIN, is_narration
from homeroom.table.story.plot.recaps.excerpts import ended
from homeroom.table.story.plot.recaps.previously import Recapped
from homeroom.table.story.plot.telling import NoteTold

MOST_LISTED = 1_000

Kind = Literal["narration", "card", "clock", "cue", "scene"]
_LEADS = {"narration": "Said", "card": "Told", "clock": "Clock", "cue": "A clock’s words", "scene": "Scene"}


class Since(Model):
    """Narration, a message, the start of a scene, a card told, or a clock's tick or words that came after a choice."""

    entry: int
    kind: Kind
    text: str

    @property
    def label(self) -> str:
        return f"{_LEADS[self.kind]}: {self.text}"


def choice_in(entry: Entry) -> int | None:
    """The place at which a choice was made, if that still stands."""
    made = (place for place, fact in enumerate(entry.facts) if isinstance(fact.event, ChoiceMade))
    return next((place for place in made if place not in entry.struck), None)


def _stays(mark: Mark, fact: Fact) -> bool:
    """What was saved along with a telling or a scene's start is prep. What is its own cause doesn't rest on either."""
    is_an_edit = isinstance(fact.event, NoteEdited | LinksFollowed | CharacterRenamed | Recapped)
    is_apart = mark[1] > 0 and fact.cause == mark
    return is_an_edit or is_apart or fact.event.lasting or {line.kind for line in fact.lines} == {"prep"}


def _kind(entry: Entry) -> Kind | None:
    """An entry that did more, such as making a character who has family, can't unhappen this way."""
    facts = [fact for mark, fact in entry.marked() if mark[1] not in entry.struck and not _stays(mark, fact)]
    if facts and any(line.kind == "scene" for line in facts[0].lines):
        return "scene"
    match [fact.event for fact in facts]:
        case [ClockTicked(), *_]:
            return "clock"
        case [NoteTold(), *_]:
            return "card"
        case [Told() | CueAnswered() | MessageSent() as event] if entry.seat == GM:
            kind: Kind = "cue" if isinstance(event, CueAnswered) else "narration"
            return kind if any(line.kind == "talk" for line in entry.lines) else None
        case [MessageSent(parties=ends, seats=seats)] if len(seats) < len(ends):
            # A player's side of a talk with one of the GM's people.
            return "narration"
    return None


def _since_choice(act: Act[S], choice: Entry) -> Iterator[Since]:
    for entry in act.sources.history.entries(choice.number, backwards=False):
        if kind := _kind(entry):
            line = next(line for line in entry.lines if line.kind != "prep")
            words = read(line.in_full if line.text else line.label, GM)
            if kind == "scene" and (aloud := next(filter(is_narration, entry.lines), None)):
                words = labelled(words, read(aloud.text, GM))
            yield Since(entry=entry.number, kind=kind, text=clipped(unlinked(words)) or "A picture")


def since_choice(act: Act[S], choice: Entry) -> tuple[Since, ...]:
    return tuple(islice(_since_choice(act, choice), MOST_LISTED))


def _picked(act: Act[S], choice: Entry, unhappen: Collection[int]) -> list[Entry]:
    # One that has been undone meanwhile has unhappened already.
    picked = [entry for entry in map(act.entry, set(unhappen)) if 0 not in entry.struck]
    if any(entry.number < choice.number or not _kind(entry) for entry in picked):
        raise Refusal("not_since", "Only narration, scenes, told cards and clock ticks since that choice can unhappen.")
    return picked


def _marks(picked: Collection[Entry]) -> list[Mark]:
    return [mark for entry in picked for mark, fact in entry.marked() if not _stays(mark, fact)]


def foresee_going_back(
    act: Act[S], choice: Entry, unhappen: Collection[int], besides: Collection[Mark] = ()
) -> tuple[Rewind[S], Refusal]:
    """What it would do, and the question that lists what else would fall, such as a consequence that has been told."""
    place = choice_in(choice)
    assert place is not None
    marks = [*_marks(_picked(act, choice, unhappen)), *besides]
    naming, listed = resting_on_unmasking(act, choice, [place], marks)
    return act.foresee(choice, [place], besides=[*marks, *naming], listed=listed)


def go_back(act: Act[S], choice: Entry, unhappen: Collection[int], line: Line, besides: Collection[Mark] = ()) -> None:
    """Open the choice again, and strike the entries picked, with whatever the game adds `besides`."""
    place, picked = choice_in(choice), _picked(act, choice, unhappen)
    assert place is not None
    before, marks = act.story, [*_marks(picked), *besides]
    naming, listed = resting_on_unmasking(act, choice, [place], marks)
    act.strike(choice, [place], line, besides=[*marks, *naming], listed=listed)
    made = choice.events(ChoiceMade)[0]
    reopened = act.story.choices[made.choice]
    asked, answer = ended(f"“{clipped(reopened.text)}”"), reopened.options[made.option].text
    again = Line(text=reopened.text, label=OPEN_AGAIN, audience=audience_of(reopened))
    sentence = f"A choice is open again: {asked} The answer had been “{answer}”"
    again = again.but(gist=Gist(topic="chose", text=again.in_full, sentence=sentence, old_answer=answer))
    act.record(ChoiceReopened(choice=reopened.id), again)
    restate_clocks(act, before)


def sparing_past_scenes(act: Act[S], choice: Entry, unhappen: Collection[int]) -> tuple[S, list[Entry]]:
    """The story if the scenes picked that came before one which stays were left alone, and those scenes."""
    place, picked = choice_in(choice), _picked(act, choice, unhappen)
    assert place is not None
    since = act.sources.history.entries(choice.number, backwards=False)
    scenes = [entry.number for entry in since if _kind(entry) == "scene"]
    present = max(set(scenes).difference(unhappen), default=0)
    past = [entry for entry in picked if entry.number in scenes and entry.number < present]
    others = _marks([entry for entry in picked if entry not in past])
    return act.foresee(choice, [place], besides=others)[0].state.story if past else act.story, past
