"""The log's latest entries as passages for the stage. Which of them are in sight is up to episode.js."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from homeroom.table.core.casebook import Solution
from homeroom.table.core.lines import TURNS_OUT
from homeroom.table.core.readers import SCREEN
from homeroom.table.episode.beats.ending import EPILOGUE
from homeroom.table.episode.leads import A_LEAD
from homeroom.table.episode.narrating import HOW_IT_WORKS
from homeroom.table.episode.party import OUTVOTED
from homeroom.table.episode.players.plans import VOTES
from homeroom.table.views.episode import EpisodeView
from homeroom.table.views.log import EntryView, LineView
from homeroom.table.views.panels import Panel
from homeroom.table.views.seat import View

_A_SCENE = '"kind":"scene"'
"""Looked for in an entry's JSON, which is far cheaper than decoding it."""
_A_CARD = '"kind":"note"'
_BEGINS = " begins."
_OF_SEATS = re.compile(r".+ (takes a seat|is lent to .+|is no longer on loan)\.")
"""Who plays whom is for the log, and no part of the story."""


class Passage(NamedTuple):
    title: LineView | None
    """The scene or heading that it opens with."""
    lines: list[tuple[str, LineView]]
    """Each with what it is to be drawn as."""
    is_a_move: bool = False
    is_a_break: bool = False
    """It starts the beat in which a fight is played."""
    solution: Solution | None = None

    @property
    def is_slight(self) -> bool:
        """Too little to stop at."""
        if self.solution:
            return False
        lines = (line for _, line in self.lines if line.label not in (OUTVOTED, HOW_IT_WORKS))
        return not any(line.throws or line.label or line.kind in ("talk", "note") for line in lines)


@dataclass(frozen=True)
class Passages:
    """Those of one entry. It is read only when it is drawn, which is once."""

    encoded: str
    people: tuple[str, ...]
    clock: str
    players: tuple[str, ...]
    starts_the_fight: bool
    """Then it is a beat of its own, since a fight's screen has little room for words."""
    solution: Solution | None = None
    """Of the episode that it ended, once the next has taken the epilogue off the page."""
    others: tuple[str, ...] = ()
    """People who are no part of the case, such as a relative. Their cards aren't clues."""

    def __iter__(self) -> Iterator[Passage]:
        entry = EntryView.model_validate_json(self.encoded)
        is_a_move = entry.by in self.players and (entry.lines[0].kind == "plain" or entry.has_dice)
        passages = [Passage(None, [], is_a_move)]
        # A choice that is one player's to make is told to everyone once it is made.
        is_own_choice = entry.lines[0].secret and entry.lines[0].text.startswith(f"{entry.by} picks: ")
        lines = (line for line in entry.lines if not (line.struck or (is_own_choice and line.secret)))
        for line in lines:
            if line.kind == "scene" and line.text == EPILOGUE:
                words = [("narration", one) for one in islice(lines, 1) if self.solution and one.kind == "talk"]
                passages.append(Passage(line, words, solution=self.solution))
                break
            # Or what comes before a new episode's first scene would be read as the end of the epilogue.
            if line.kind in ("scene", "heading") or (line.kind == "session" and line.text.endswith(_BEGINS)):
                passages.append(Passage(line, []))
            elif not self._is_shown_elsewhere(line, entry, passages[-1]):
                # Someone who plays alone has nobody to keep it from.
                shown = line.but(secret=False) if line.secret and not self.players[1:] else line
                passages[-1].lines.append((self._drawn_as(line), shown))
        yield from (passage for passage in passages if passage.title or passage.lines)
        if self.starts_the_fight:
            yield Passage(None, [], is_a_break=True)

    def _is_shown_elsewhere(self, line: LineView, entry: EntryView, passage: Passage) -> bool:
        """A vote and a choice have their prompts, and someone who arrives has their face and its card."""
        if line.kind == "plain" and line.label.startswith("A choice"):
            return True
        if line.kind == "note":
            return line.label in self.people
        by_an_alias = (" shows up.", *(f" {TURNS_OUT} {name}." for name in self.people))
        # What is said of a foe as a fight starts is advice, which is on no card.
        is_of_a_face = line.text.startswith(self.people) and not self.starts_the_fight
        is_arrival = passage.title is not None and (is_of_a_face or line.text.endswith(by_an_alias))
        is_bare = line.kind == "plain" and not line.label and not line.throws
        is_of_players = line.text.startswith(f"{entry.by}{VOTES}") or bool(_OF_SEATS.fullmatch(line.text))
        return bool(line.thread) or line.kind == "session" or (is_bare and (is_arrival or is_of_players))

    def _drawn_as(self, line: LineView) -> str:
        if line.kind == "note":
            return "relative" if line.label in self.others else "clue"
        if line.kind == "talk":
            return "speech" if line.speaker else "message" if line.label else "narration"
        if line.throws:
            return "roll"
        if line.kind == "reward" and line.label.rstrip("”’").endswith(("?", ".", "!", "…")):
            return "decision"
        if line.label:
            return {A_LEAD: "lead", HOW_IT_WORKS: "rules"}.get(line.label, "remark")
        return "tick" if self.clock and line.text.startswith(f"{self.clock}:") else "aside"


def outvoted_at_the_start(view: View) -> str:
    """For the title card, which is shown in place of the telling."""
    start = next((text for text in reversed(view.log.encoded) if '"kind":"session"' in text), None)
    lines = EntryView.model_validate_json(start).lines if start else ()
    return next((line.text for line in lines if line.label == OUTVOTED), "")


def _named_in(encoded: str, names: list[str]) -> tuple[str, ...]:
    """Only these, or each new acquaintance would have every entry drawn again."""
    return tuple(name for name in names if name.partition('"')[0] in encoded) if _A_CARD in encoded else ()


def telling_panel(view: View, episode: EpisodeView, mode: str, slot: str) -> Panel:
    known = tuple(person.name for person in episode.people), episode.clock, tuple(seat.name for seat in view.players)
    log = dict(zip(view.log.numbers, view.log.encoded, strict=True))
    fight = max((number for number, text in log.items() if _A_SCENE in text), default=0) if mode == "fight" else 0
    earlier = () if view.me.id == SCREEN else episode.past[:-1] if mode == "over" else episode.past
    solutions = {past.entries[1]: past.solution for past in earlier}
    others = [page.title for page in view.notebook.pages if page.kind == "person" and page.title not in known[0]]
    told = {
        number: Passages(text, *known, number == fight, solutions.get(number), _named_in(text, others))
        for number, text in log.items()
    }
    entries = [
        Panel("passages", f"told-{number}", "episode/passages.html", {"entry": number, "told": passages})
        for number, passages in told.items()
    ]
    is_awaited = any(prompt.kind in ("choice", "plan") and prompt.mine and prompt.details for prompt in view.prompts)
    is_up = mode == "fight" and any(prompt.mine for prompt in view.prompts)
    awaited = "Read to the end, and then it’s your turn." if is_up else ""
    if is_awaited:
        awaited = "The others are waiting for your vote. Read on."
    context = {"mode": mode, "awaited": awaited, "bound_for": episode.place if episode.on_the_way else ""}
    return Panel(slot, "telling", "episode/telling.html", context, inside=entries)
