"""The notebook as one seat has it. The GM's and the screen's is the one that all share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from homeroom.table.core.memory import Choice, Jotting, Notebook
from homeroom.table.core.model import Assembled, Model, remembered, stamp
from homeroom.table.core.phrases import read
from homeroom.table.core.prep import Clock, Tie
from homeroom.table.core.readers import SCREEN, reaches
from homeroom.table.core.state import Seat, Table, may_read
from homeroom.table.core.story import Story
from homeroom.table.core.wording import unemphasised
from homeroom.table.story.plot.choices import audience_of, left_untold
from homeroom.table.story.plot.clocks import in_sight
from homeroom.table.story.plot.kinship import is_role, names_the_role
from homeroom.table.story.plot.ties import end_name
from homeroom.table.story.plot.titles import link_key, linked
from homeroom.table.views.naming import Naming, of_ties
from homeroom.table.views.pages import Kept, Page, pages_of, twin_cards


class TieView(Model):
    id: str
    source: str
    words: str
    target: str
    secret: bool
    mine: bool
    """This seat can change it."""
    entry: int = 0
    """The one in which it was news to this seat, or 0."""

    @property
    def is_role(self) -> bool:
        """Its words say what its target is to its source."""
        return is_role(self.words)

    @property
    def is_in_the_name(self) -> bool:
        """Its target is known only by the tie, as “Dex’s mom” is."""
        return names_the_role(self.target, self.source, self.words)


class ClockView(Model):
    id: str
    title: str
    segments: int
    filled: int
    entry: int = 0
    """The one in which it was last ticked, or shown."""


class ChoiceView(Model):
    id: str
    text: str
    options: tuple[str, ...]
    secret: bool
    votes: dict[str, int]
    """By seat. Of a secret vote, only one's own."""
    is_tied: bool
    """The votes are in, and wait for the tie to be broken."""
    chosen: int | None
    private: bool = False
    """It was put to one player."""
    whose: str = ""
    """Their character's name, if everyone was told what they picked."""
    has_consequences: bool
    came_of_it: str
    """Markdown. Its consequence, once that has been told."""
    to_work_in: str = ""
    """For the GM alone. Its consequence, if that has come back and was put away untold."""
    entry: int
    """The one in which it was decided, or 0."""


class JottingView(Jotting):
    stamp: str


class Student(Model):
    """A player's character that is still in the story."""

    id: str
    name: str
    seat: str


class NotebookView(Assembled):
    students: tuple[Student, ...]
    pages: tuple[Page, ...]
    findings: tuple[Kept, ...]
    """What came out that is about nobody in particular."""
    readings: tuple[Kept, ...]
    stars: tuple[Kept, ...]
    jottings: tuple[JottingView, ...]
    ties: tuple[TieView, ...]
    clocks: tuple[ClockView, ...]
    choices: tuple[ChoiceView, ...]

    def titled(self, title: str) -> Page | None:
        pages = (page for page in self.pages if link_key(title) in page.names)
        return min(pages, key=lambda page: link_key(page.true_name) == link_key(title), default=None)

    def backlinks(self, page: Page) -> list[Page]:
        linking = _linking(self)
        return list(
            {other.id: other for name in page.names for other in linking.get(name, ()) if other is not page}.values()
        )


@remembered
def ties_by_name(notebook: NotebookView) -> dict[str, list[TieView]]:
    ties: dict[str, list[TieView]] = {}
    for tie in notebook.ties:
        for name in {tie.source, tie.target}:
            ties.setdefault(name, []).append(tie)
    return ties


@remembered
def _linking(notebook: NotebookView) -> dict[str, list[Page]]:
    linking: dict[str, list[Page]] = {}
    for page in notebook.pages:
        for name in _links_from(page):
            linking.setdefault(name, []).append(page)
    return linking


@remembered
def _links_from(page: Page) -> set[str]:
    return set(linked(page.text))


def notebook_view(table: Table, story: Story[Any], seat: Seat) -> NotebookView:
    named, twins = _named(seat, of_ties(table, story)), twin_cards(story)
    return _notebook(seat, story.notebook, *named, in_sight(story), story.choices, twins)


@remembered
def _named(seat: Seat, naming: Naming) -> tuple[list[tuple[str, str, str, str | None]], tuple[TieView, ...]]:
    story = naming.story
    students = [(one.id, one.public_name, one.seat, one.finished) for one in story.cast.values() if one.seat]
    return students, _ties(story, seat) if story.ties else ()


@remembered
def _notebook(
    seat: Seat,
    notebook: Notebook,
    students: Sequence[tuple[str, str, str, str | None]],
    ties: tuple[TieView, ...],
    clocks: Mapping[str, Clock],
    choices: Mapping[str, Choice],
    twins: Mapping[str, str],
) -> NotebookView:
    reader = SCREEN if seat.is_gm else seat.id
    cards = notebook.cards.get(SCREEN, {}), notebook.cards.get(reader, {})
    played = {id for id, *_ in students}
    passings = notebook.passings.get(reader, ())
    pages, findings, readings = pages_of(
        seat, reader, *cards, passings, notebook.people, notebook.findings, played, twins
    )
    return NotebookView(
        students=tuple(Student(id=id, name=name, seat=player) for id, name, player, gone in students if not gone),
        pages=pages,
        findings=findings,
        readings=readings,
        stars=tuple(
            Kept(entry=star.entry, text=unemphasised(read(star.text, seat.id)), private=star.audience is not None)
            for star in notebook.stars.values()
            if reaches(star.audience, seat.id)
        ),
        jottings=tuple(_jotting(jotting) for jotting in notebook.jottings.values() if may_read(seat, jotting)),
        ties=ties,
        clocks=tuple(_clock(clock) for clock in clocks.values() if clock.shown),
        choices=tuple(_choices(choices.values(), reader, is_gm=seat.is_gm)),
    )


@remembered
def _jotting(jotting: Jotting) -> JottingView:
    return JottingView(**vars(jotting), stamp=stamp(jotting.text))


@remembered
def _clock(clock: Clock) -> ClockView:
    title = clock.public_title
    return ClockView(id=clock.id, title=title, segments=clock.segments, filled=clock.filled, entry=clock.entry)


def _choices(choices: Iterable[Choice], reader: str, *, is_gm: bool) -> Iterator[ChoiceView]:
    for choice in choices:
        if reaches(audience_of(choice), reader) or (is_gm and left_untold(choice)):
            yield _choice(choice, reader, is_gm=is_gm)
        elif choice.announced_as and choice.chosen is not None:
            # The others were told the answer, and not what else was on offer.
            picked = choice.options[choice.chosen].but(consequence="")
            yield _choice(choice.but(options=(picked,), chosen=0, votes={}, came_of_it=""), reader, is_gm=False)


def _choice(choice: Choice, reader: str, *, is_gm: bool) -> ChoiceView:
    return ChoiceView(
        id=choice.id,
        text=choice.text,
        options=tuple(branch.text for branch in choice.options),
        secret=choice.secret,
        votes={seat: option for seat, option in choice.votes.items() if seat == reader or not choice.secret},
        is_tied=bool(choice.tied) and choice.chosen is None,
        chosen=choice.chosen,
        private=choice.seat is not None,
        whose=choice.announced_as,
        has_consequences=choice.chosen is not None and bool(choice.options[choice.chosen].consequence),
        came_of_it=choice.came_of_it,
        to_work_in=left_untold(choice) if is_gm else "",
        entry=choice.entry,
    )


def _ties(story: Story[Any], seat: Seat) -> tuple[TieView, ...]:
    reader = SCREEN if seat.is_gm else seat.id
    known = story.notebook.cards_of(reader)

    def named(tie: Tie) -> TieView | None:
        source, target = (end_name(story, end, reader, known) for end in (tie.source, tie.target))
        mine = tie.source in story.cast and seat.id in story.cast[tie.source].players
        if not (source and target):
            return None
        secret, entry = tie.known_to is not None, tie.entry if seat.id in tie.news_to else 0
        return TieView(id=tie.id, source=source, words=tie.words, target=target, secret=secret, mine=mine, entry=entry)

    return tuple(filter(None, (named(tie) for tie in story.ties.values() if reaches(tie.known_to, reader))))
