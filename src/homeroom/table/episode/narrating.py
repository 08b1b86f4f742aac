"""Telling the party something, in the narrator's voice or in someone's own."""

from homeroom.table.core.act import Act
from homeroom.table.core.lines import EVERYONE, Line
from homeroom.table.core.model import stamp
from homeroom.table.core.phrases import chained, say
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.story import S
from homeroom.table.core.wording import unemphasised
from homeroom.table.episode.progress import note, now
from homeroom.table.story.case.case import Person
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.links import as_told
from homeroom.table.story.plot.titles import npc_of

HOW_IT_WORKS = "How this fight works"
"""The label of a line of rules, which the stage folds away."""


def narrate(act: Act[S], *texts: str) -> None:
    if lines := [narrated(act.story, text) for text in texts if text]:
        act.tell(*lines)


def dead_end(act: Act[S], text: str) -> None:
    """Narrate a move that came to nothing, which a recap leaves out."""
    act.tell(narrated(act.story, text).noted("dead_end"))


def speak(act: Act[S], person: Person, words: str, *, noted: bool = False) -> None:
    """With `noted`, it goes under their name in the notebook."""
    if not words:
        return
    npc, text = npc_of(act.story, person.card), as_told(act.story, words, SCREEN, ())
    name = chained([npc]) if npc and npc.place == "scene" else person.title
    line = Line(text=text, kind="talk", label=name, speaker=npc.id if npc else None, audience=EVERYONE)
    act.tell(line.noted("revealed", say("{name}: “{words}”", name=name, words=unemphasised(text))) if noted else line)


def note_if_new(act: Act[S], words: str, *, ever: bool = False) -> bool:
    """Whether these words are new to this episode or, with `ever`, to recent ones. They then count as said."""
    earlier = (line for past in act.story.casebook.past if ever for line in past.said)
    if not words or stamp(words) in (*now(act.story).progress.said, *earlier):
        return False
    note(act, "said", stamp(words))
    return True


def speak_once(act: Act[S], person: Person, words: str, *, ever: bool = False) -> bool:
    """For a stock line. Returns whether it was new to this episode or, with `ever`, to the recent ones too."""
    if not note_if_new(act, words, ever=ever):
        return False
    speak(act, person, words)
    return True
