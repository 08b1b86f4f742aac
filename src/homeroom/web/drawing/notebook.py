"""The notebook as panels: one for each page and note, so that a new one is all that is sent."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Recap
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import CardKind
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.clocks import gms_title
from homeroom.table.story.plot.recaps.account import BETWEEN_SESSIONS, DECIDED_AGAIN, PLAY_GOES_ON, TAKEN_BACK
from homeroom.table.story.plot.recaps.excerpts import LONGEST_QUOTE, opening_of
from homeroom.table.views.episode import EarlierEpisode
from homeroom.table.views.notebook import NotebookView, TieView, ties_by_name
from homeroom.table.views.pages import Kept, Page
from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import PictureView, SeatView, View

LONGEST_UNFOLDED = 400
"""Of “Previously on”, in characters."""
UNNAMED = "Our table"
TOO_LITTLE = 60
"""Of where the story was left, in characters."""
MOST_EXPLAINED = 2
"""Older threads than these have only their titles."""
MOST_PRIVATE = 3
"""Paragraphs that not everyone knows, before the rest is unfolded."""

_NO_PLACE = BETWEEN_SESSIONS, TAKEN_BACK
_SECTIONS: dict[CardKind, str] = {
    "person": "people",
    "place": "places",
    "clue": "clues",
    "thread": "threads",
    "event": "clues",
    "note": "clues",
}


class Leaf(NamedTuple):
    """A page, with what the rest of the notebook has on it."""

    id: str
    page: Page
    picture: str | None
    ties: tuple[TieView, ...]
    backlinks: tuple[str, ...]
    hearers: Sequence[tuple[str, str]]
    """The seats that it can be passed on to, and their names."""
    passed_by: Sequence[str]
    passed_to: Sequence[str]
    episode: str = ""
    """The title of the earlier episode that all of it is from."""
    earlier_facts: tuple["Excerpt", ...] = ()
    culprit_in: tuple[str, ...] = ()
    """The titles of episodes."""


class Excerpt(NamedTuple):
    id: str
    kept: Kept
    episode: str = ""


def notebook_panel(view: View, eyes: str) -> Panel:
    """`eyes` ends the address of an image."""
    past = view.episode.past if view.episode else ()
    # The last one stays current through its epilogue.
    earlier = past if view.episode and view.episode.status == "playing" else past[:-1]
    people, places = (view.episode.people, view.episode.places) if view.episode else ((), ())
    in_the_case = {person.name for person in people} | {place.name for place in places}
    return _notebook_panel(view.notebook, view.me, view.seats, view.pictures, eyes, earlier, past, in_the_case)


def _episode_of(entry: int, earlier: Sequence[EarlierEpisode]) -> str:
    return next((one.title for one in earlier if one.entries[0] <= entry <= one.entries[1]), "")


def _dated(leaf: Leaf, earlier: Sequence[EarlierEpisode], current: Collection[str]) -> Leaf:
    """Someone who is met again, or is `current`, keeps their page, with what they said in other cases set apart."""
    is_current = leaf.page.kind in ("person", "place") and leaf.page.title in current
    if not is_current and (episode := _episode_of(leaf.page.entry, earlier)):
        return leaf._replace(episode=episode)
    if old := [one for one in _excerpts(leaf.page.facts, earlier) if one.episode]:
        facts = tuple(fact for fact in leaf.page.facts if not _episode_of(fact.entry, earlier))
        return leaf._replace(page=leaf.page.but(facts=facts), earlier_facts=tuple(old))
    return leaf


@remembered
def _notebook_panel(
    notebook: NotebookView,
    me: SeatView,
    seats: Sequence[SeatView],
    pictures: Sequence[PictureView],
    eyes: str,
    earlier: Sequence[EarlierEpisode],
    past: Sequence[EarlierEpisode],
    in_the_case: set[str],
) -> Panel:
    # A character's own people belong to no one case.
    students = {student.name for student in notebook.students}
    current = in_the_case | {tie.target for tie in notebook.ties if tie.source in students and tie.is_role}
    others = [(seat.id, player_name(notebook, seat)) for seat in seats if not seat.is_gm and seat.id != me.id]
    leaves: dict[str, list[Leaf]] = {section: [] for section in (*_SECTIONS.values(), "earlier")}
    same = _Pages(notebook, notebook.pages, notebook.ties)
    for leaf in _leaves(me, same, {picture.id for picture in pictures}, others):
        dated = _dated(leaf, earlier, current) if earlier else leaf
        if titles := tuple(one.title for one in past if leaf.page.kind == "person" and one.culprit == leaf.page.title):
            dated = dated._replace(culprit_in=titles)
        leaves["earlier" if dated.episode else _SECTIONS[leaf.page.kind]].append(dated)
    choices = [choice for choice in reversed(notebook.choices) if choice.chosen is not None]
    findings, readings = _excerpts(notebook.findings, earlier), _excerpts(loose_readings(notebook), earlier)
    ties = [tie for tie in notebook.ties if not tie.is_in_the_name]
    who = {"me": me.id, "is_gm": me.is_gm}
    inside = [
        *(
            Each(
                f"nb-{section}",
                "page",
                "notebook/page.html",
                some,
                {"eyes": eyes},
            )
            for section, some in leaves.items()
        ),
        Each("nb-clocks", "nb-clock", "notebook/clock.html", notebook.clocks),
        Each("nb-ties", "nb-tie", "notebook/tie.html", ties, who),
        Each("nb-choices", "nb-choice", "notebook/choice.html", choices),
        Each("nb-findings", "finding", "notebook/excerpt.html", findings, {"unstar": False}),
        Each("nb-readings", "reading", "notebook/excerpt.html", readings, {"unstar": False}),
        Each("nb-stars", "nb-star", "notebook/excerpt.html", _excerpts(notebook.stars), {"unstar": True}),
        Each("nb-jottings", "jotting", "notebook/jotting.html", notebook.jottings[::-1], who),
    ]
    return Panel("notebook", "notebook", "notebook/notebook.html", who, inside=inside)


def loose_readings(notebook: NotebookView) -> list[Kept]:
    """One that is about a person is on their page."""
    if not notebook.readings:
        return []
    on_a_page = {(fact.entry, fact.text) for page in notebook.pages for fact in page.facts}
    return [kept for kept in notebook.readings if (kept.entry, kept.text) not in on_a_page]


def player_name(notebook: NotebookView, seat: SeatView) -> str:
    """Their character's, with their own."""
    student = next((student for student in notebook.students if student.seat == seat.id), None)
    return f"{student.name} ({seat.name})" if student and student.name != seat.name else seat.name


@dataclass
class _Pages:
    """Stands for a notebook, and equals any other with the same pages and ties."""

    notebook: NotebookView = field(compare=False)
    pages: Sequence[Page]
    ties: Sequence[TieView]


@remembered
def _leaves(_: SeatView, of: _Pages, pictures: set[str], others: Sequence[tuple[str, str]]) -> list[Leaf]:
    """The latest first, and closed threads last."""
    notebook = of.notebook
    ties = ties_by_name(notebook)
    return [
        Leaf(
            page.id,
            page,
            page.picture if page.picture in pictures else None,
            _ties_on(page, ties.get(page.title, ())),
            tuple(other.title for other in notebook.backlinks(page) if other.title),
            [(seat, name) for seat, name in others if page.private and seat not in page.up_to_date],
            [name for seat, name in others if seat in page.passed_by],
            [name for seat, name in others if seat in page.passed_to],
        )
        for page in sorted(notebook.pages, key=lambda page: (page.closed, -page.entry))
    ]


def _ties_on(page: Page, ties: Sequence[TieView]) -> tuple[TieView, ...]:
    """Less any that only repeats a name."""
    if page.kind != "person":
        return ()
    return tuple(tie for tie in ties if not tie.is_in_the_name)


def _excerpts(kept: Sequence[Kept], earlier: Sequence[EarlierEpisode] = ()) -> list[Excerpt]:
    """The latest first. One entry can have several."""
    counts: dict[int, int] = {}
    excerpts = []
    for one in kept:
        counts[one.entry] = counts.get(one.entry, 0) + 1
        excerpts.append(Excerpt(f"{one.entry}-{counts[one.entry]}", one, _episode_of(one.entry, earlier)))
    return excerpts[::-1]


def people_known(notebook: NotebookView, *, gone_too: bool = True) -> list[tuple[str, str]]:
    """Each as a command names them, and as the reader does."""
    people = (page for page in notebook.pages if page.kind == "person" and page.title and (gone_too or not page.gone))
    return sorted(
        {page.character or page.id: page.title for page in people}.items(), key=lambda pair: pair[1].casefold()
    )


def notebook_dialog(view: View, id: str) -> Panel | None:
    if view.me.id == SCREEN:
        return None
    if id in ("jot", "suggest"):
        return Panel("dialogs", id, f"notebook/{id}.html", {"has_no_gm": view.has_no_gm})
    if id != "own-tie":
        return None
    students = view.notebook.students
    own = next((student for student in students if student.seat == view.me.id), None)
    people = [*((student.id, student.name) for student in students if student is not own), *people_known(view.notebook)]
    return Panel("dialogs", id, "notebook/new_tie.html", {"own": own, "people": people, "has_no_gm": view.has_no_gm})


def _open_threads(notebook: NotebookView) -> list[tuple[str, str]]:
    """From any session, the latest first: each one's title, and its words, which say what there is to do."""
    pages = (page for page in notebook.pages if page.kind == "thread" and not page.closed)
    return [
        (
            page.title or clipped(unlinked(page.text), 60),
            opening_of(page.text, LONGEST_QUOTE) if page.title and place < MOST_EXPLAINED else "",
        )
        for place, page in enumerate(sorted(pages, key=lambda page: -page.entry))
    ]


def _without_openings(recap: Recap, titles: Sequence[str]) -> Recap:
    """A thread that is listed as still open needn't be told again."""
    passages = (words for chapter in recap.account for words in chapter.new_threads)
    listed = [words for words in passages if any(f"“{title}”" in words for title in titles)]
    return recap.but(account=tuple(chapter.without(listed) for chapter in recap.account))


def _without_bare_scenes(recap: Recap) -> Recap:
    """With nothing else to tell, those that name a place stay."""
    told = tuple(one for one in recap.account if one.shared or one.private)
    places = tuple(one.but(title="") if one.title == TAKEN_BACK else one for one in recap.account)
    return recap.but(account=told or places)


class Ending(NamedTuple):
    """How a scene ended."""

    place: str
    paragraphs: Sequence[str]


def _endings(recap: Recap, scene: str) -> list[Ending]:
    """The last scene's, and the one before if little happened in it. `scene` stands in if the session set none."""
    endings: list[Ending] = []
    for chapter in reversed(recap.account):
        if chapter.title not in _NO_PLACE and (chapter.shared or not endings):
            place = "" if chapter.title == PLAY_GOES_ON else chapter.title
            endings.append(Ending(place or ("" if endings else scene), chapter.ending))
        if endings[1:] or (endings and sum(map(len, endings[0].paragraphs)) >= TOO_LITTLE):
            break
    return [ending for ending in endings if any(ending)]


class Brief(NamedTuple):
    """What someone who comes back needs first."""

    endings: Sequence[Ending]
    unmaskings: Sequence[str]
    """Without them, the endings and the stage would seem to have different people."""
    choice: Sequence[str]
    """The last one, whose consequence may be the first thing to happen, after any fall that outlasted its scene."""
    private: Sequence[str]
    """The latest few, and the latest messages, in order."""


def _brief(recap: Recap, scene: str) -> Brief | None:
    """A short recap needs none, and nor does the GM's own telling."""
    if recap.text or sum(len(chapter.text) for chapter in recap.account) <= LONGEST_UNFOLDED:
        return None
    private = [words for chapter in recap.account for words in chapter.private]
    hooks = [words for chapter in recap.account for words in chapter.private_hooks]
    kept = {*hooks[-MOST_PRIVATE:], *private[-MOST_PRIVATE:]}
    endings = _endings(recap, scene)
    told = " ".join(words for ending in endings for words in ending.paragraphs)
    unmaskings = [words for chapter in recap.account for words in chapter.unmaskings if words not in told]
    choices = [words for chapter in recap.account if chapter.title != TAKEN_BACK for words in chapter.choices]
    fates = [words for chapter in recap.account for words in chapter.fates]
    choice = [words for words in (*fates, *choices[-1:]) if words not in told]
    choice = [f"Time runs backward. {words}" if words.startswith(DECIDED_AGAIN) else words for words in choice]
    return Brief(endings, unmaskings, choice, [words for words in private if words in kept])


def series_name(view: View) -> str:
    """An imported table's “(copy)” tells it from its original, and is no part of the story's title.

    A table that nobody named has none.
    """
    name = re.sub(r"( \(copy( \d+)?\))+$", "", view.name)
    return "" if name == UNNAMED else name


def previously_panel(view: View) -> list[Panel]:
    recap, last = view.previously, view.play.session - 1
    if recap is None and last > 0 and view.play.in_session and not view.desk:
        return [Panel("prompts", "previously", "panels/catch_up.html", {"session": last})]
    if recap is None:
        return []
    threads = _open_threads(view.notebook)
    if not (recap.text or recap.chapters or recap.cards or threads):
        return []
    recap = _without_openings(recap, [title for title, _ in threads])
    told = _without_bare_scenes(recap)
    context = {"recap": told, "threads": threads, "session": last, "is_gm": view.me.is_gm}
    context["name"] = series_name(view)
    titles = {clock.id: gms_title(clock) for clock in view.desk.clocks} if view.desk else {}
    running = (clock for clock in view.notebook.clocks if clock.filled < clock.segments)
    clocks = (clock.but(title=titles.get(clock.id, clock.title)) for clock in running)
    brief = _brief(recap, view.scene)
    just_told = " ".join(brief.endings[0].paragraphs) if brief and brief.endings else ""
    context["clocks"] = [
        one for one in clocks if f"“{one.title}” stands at {one.filled} of {one.segments}." not in just_told
    ]
    is_placed = recap.text or any(chapter.title not in ("", *_NO_PLACE) for chapter in recap.account)
    context["place"] = "" if is_placed else view.scene
    context["brief"] = brief
    if recap.account and (bare := recap.account[-1]) not in told.account and bare.title not in _NO_PLACE:
        context["place"] = bare.title
    return [Panel("prompts", "previously", "panels/previously.html", context)]
