"""The notebook as one seat has it. The GM's and the screen's is the one that all share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from homeroom.table.core.memory import Choice, Jotting, Learned, Met, Notebook, person_key
from homeroom.table.core.model import Model, remembered, stamp
from homeroom.table.core.phrases import read
from homeroom.table.core.prep import CardKind, Clock, Tie
from homeroom.table.core.readers import SCREEN, reaches
from homeroom.table.core.state import Seat, may_read
from homeroom.table.core.story import Story
from homeroom.table.story.plot.choices import audience_of
from homeroom.table.story.plot.links import link_key, linked
from homeroom.table.story.plot.ties import end_name


class Kept(Model):
    """Some words, and the entry of the log that they are from."""

    entry: int
    text: str
    private: bool
    """Not everyone has it."""


class Page(Model):
    """A card as it was told, or someone who was met."""

    id: str
    kind: CardKind
    title: str
    text: str = ""
    """Markdown. A `[[link]]` in it is the title of another page."""
    picture: str | None = None
    closed: bool = False
    character: str | None = None
    """Who it is, for a person who has been met."""
    earlier_names: tuple[str, ...] = ()
    facts: tuple[Kept, ...] = ()
    private: bool = False
    """It can be passed on."""
    entry: int
    """The latest that added to it."""

    @property
    def names(self) -> set[str]:
        return {link_key(name) for name in (self.title, *self.earlier_names) if name}


class TieView(Model):
    id: str
    source: str
    words: str
    target: str
    secret: bool
    mine: bool
    """This seat can change it."""


class ClockView(Model):
    id: str
    title: str
    segments: int
    filled: int


class ChoiceView(Model):
    id: str
    text: str
    options: tuple[str, ...]
    secret: bool
    votes: dict[str, int]
    """By seat. Of a secret vote, only one's own."""
    chosen: int | None
    has_consequences: bool
    entry: int
    """The one in which it was decided, or 0."""


class JottingView(Jotting):
    stamp: str


class Student(Model):
    """A player's character that is still in the story."""

    id: str
    name: str
    seat: str


class NotebookView(Model):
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
        return next((page for page in self.pages if link_key(title) in page.names), None)

    def backlinks(self, page: Page) -> list[Page]:
        linking = _linking(self)
        return list(
            {
                other.id: other for name in sorted(page.names) for other in linking.get(name, ()) if other is not page
            }.values()
        )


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


def notebook_view(story: Story[Any], seat: Seat) -> NotebookView:
    students = [(one.id, one.public_name, one.seat, one.finished) for one in story.cast.values() if one.seat]
    ties = _named_ties(seat, _Naming(story)) if story.ties else ()
    return _notebook(seat, story.notebook, students, ties, story.clocks, story.choices)


@remembered
def _notebook(
    seat: Seat,
    notebook: Notebook,
    students: Sequence[tuple[str, str, str, str | None]],
    ties: tuple[TieView, ...],
    clocks: Mapping[str, Clock],
    choices: Mapping[str, Choice],
) -> NotebookView:
    reader = SCREEN if seat.is_gm else seat.id
    played = {id for id, *_ in students}
    people = {key: met for key, met in notebook.people.items() if met.character not in played}
    facts: dict[str | None, list[Kept]] = {}
    readings: list[Kept] = []
    for found in notebook.findings:
        if reaches(found.audience, reader):
            kept = Kept(entry=found.entry, text=read(found.text, reader), private=found.audience is not None)
            about = found.about if found.about in people else None
            (readings if found.is_reading else facts.setdefault(about, [])).append(kept)
    return NotebookView(
        students=tuple(Student(id=id, name=name, seat=player) for id, name, player, gone in students if not gone),
        pages=tuple(_pages(notebook, reader, people, facts)),
        findings=tuple(facts.get(None, ())),
        readings=tuple(readings),
        stars=tuple(
            Kept(entry=star.entry, text=read(star.text, seat.id), private=star.audience is not None)
            for star in notebook.stars.values()
            if reaches(star.audience, seat.id)
        ),
        jottings=tuple(_jotting(jotting) for jotting in notebook.jottings.values() if may_read(seat, jotting)),
        ties=ties,
        clocks=tuple(_clock(clock) for clock in clocks.values() if clock.shown),
        choices=tuple(_choice(choice, reader) for choice in choices.values() if reaches(audience_of(choice), reader)),
    )


def _pages(
    notebook: Notebook, reader: str, people: Mapping[str, Met], facts: Mapping[str | None, list[Kept]]
) -> Iterator[Page]:
    """A person's card and someone met are one page when the reader knows them by one name."""
    shared = notebook.cards.get(SCREEN, {})
    pages = {card.id: _page(card, card.id not in shared) for card in notebook.cards_of(reader).values()}
    by_name = {link_key(page.title): page.id for page in pages.values() if page.kind == "person"}
    for key, met in people.items():
        names = [link_key(name) for name in (met.name, *met.earlier)]
        id = next((by_name[name] for name in names if name in by_name), stamp(person_key(met.character, met.name)))
        page = pages.get(id) or Page(id=id, kind="person", title=met.name, entry=met.entry)
        known = (*page.facts, *facts.get(key, ()))
        by_name[names[0]] = id
        pages[id] = page.but(
            title=met.name,
            character=met.character,
            earlier_names=met.earlier,
            facts=known,
            entry=max(page.entry, met.entry, *(fact.entry for fact in known)),
        )
    return iter(pages.values())


@remembered
def _page(card: Learned, private: bool) -> Page:
    return Page(**card.model_dump(include=set(Page.model_fields)), private=private)


@remembered
def _jotting(jotting: Jotting) -> JottingView:
    return JottingView(**vars(jotting), stamp=stamp(jotting.text))


@remembered
def _clock(clock: Clock) -> ClockView:
    return ClockView(id=clock.id, title=clock.title, segments=clock.segments, filled=clock.filled)


def _choice(choice: Choice, reader: str) -> ChoiceView:
    return ChoiceView(
        id=choice.id,
        text=choice.text,
        options=tuple(branch.text for branch in choice.options),
        secret=choice.secret,
        votes={seat: option for seat, option in choice.votes.items() if seat == reader or not choice.secret},
        chosen=choice.chosen,
        has_consequences=choice.chosen is not None and bool(choice.options[choice.chosen].consequence),
        entry=choice.entry,
    )


class _Naming:
    """Stands for a story, and equals any other in which the ends of ties have the same names."""

    def __init__(self, story: Story[Any]) -> None:
        self.story = story
        cast = [(member.id, member.name, member.public_name, member.place) for member in story.cast.values()]
        self._basis = (story.ties, story.notes, story.notebook, cast)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Naming) and self._basis == other._basis


@remembered
def _named_ties(seat: Seat, naming: _Naming) -> tuple[TieView, ...]:
    story, reader = naming.story, SCREEN if seat.is_gm else seat.id
    known = story.notebook.cards_of(reader)

    def named(tie: Tie) -> TieView | None:
        source, target = (end_name(story, end, reader, known) for end in (tie.source, tie.target))
        mine = tie.source in story.cast and seat.id in story.cast[tie.source].players
        if not (source and target):
            return None
        secret = tie.known_to is not None
        return TieView(id=tie.id, source=source, words=tie.words, target=target, secret=secret, mine=mine)

    return tuple(filter(None, (named(tie) for tie in story.ties.values() if reaches(tie.known_to, reader))))
