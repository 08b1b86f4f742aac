"""The notebook as one seat has it. The GM's and the screen's is the one that all share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from homeroom.table.core.memory import Choice, Finding, Jotting, Learned, Met, Notebook, Passing, person_key
from homeroom.table.core.model import Assembled, Model, remembered, stamp
from homeroom.table.core.phrases import mentions, read
from homeroom.table.core.prep import CardKind, Clock, Note, Tie
from homeroom.table.core.readers import SCREEN, reaches
from homeroom.table.core.state import Seat, Table, may_read
from homeroom.table.core.story import Story
from homeroom.table.core.wording import unemphasised
from homeroom.table.story.plot.choices import audience_of, left_untold
from homeroom.table.story.plot.clocks import in_sight
from homeroom.table.story.plot.kinship import is_role, names_the_role
from homeroom.table.story.plot.ties import end_name
from homeroom.table.story.plot.titles import by_title, link_key, linked, title_key
from homeroom.table.views.naming import Naming, of_ties

_TURNS_OUT = " turns out to be "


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
    true_name: str = ""
    """Of someone under an alias, if this reader remembers an unmasking that was taken back."""
    met_in: str = ""
    """The title of the scene in which a person was first met."""
    gone: bool = False
    """A person whom everyone saw leave the story."""
    facts: tuple[Kept, ...] = ()
    private: bool = False
    """It can be passed on."""
    passed_by: tuple[str, ...] = ()
    passed_to: tuple[str, ...] = ()
    """The seats that gave it to this one, and those that this one gave it to."""
    up_to_date: tuple[str, ...] = ()
    """Of both, those with whom that happened since its words last changed."""
    entry: int
    """The latest that added to it."""

    @property
    @remembered
    def names(self) -> list[str]:
        return sorted({link_key(name) for name in (self.title, *self.earlier_names, self.true_name) if name})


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
    named, twins = _named(seat, of_ties(table, story)), _twins(story)
    return _notebook(seat, story.notebook, *named, in_sight(story), story.choices, twins)


def _twins(story: Story[Any]) -> dict[str, str]:
    """By id, the title's key of each card that shares it with another. An alias alone could be two people's."""
    oldest = by_title(story)
    return {} if len(oldest) == len(story.notes) else _sharing_a_title(story.notebook, story.notes, oldest)


@remembered
def _sharing_a_title(notebook: Notebook, notes: Mapping[str, Note], oldest: Mapping[str, Note]) -> dict[str, str]:
    if not any(met.earlier for met in notebook.people.values()):
        return {}
    pairs = ((card, oldest.get(title_key(card), card)) for card in notes.values())
    return {one.id: title_key(one) for pair in pairs if pair[0].id != pair[1].id for one in pair}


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
    pages, findings, readings = _learned(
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
def _learned(
    _: Seat,
    reader: str,
    shared: dict[str, Learned],
    own: dict[str, Learned],
    passings: Sequence[Passing],
    everyone_met: Mapping[str, Met],
    findings: Sequence[Finding],
    played: set[str],
    twins: Mapping[str, str],
) -> tuple[tuple[Page, ...], tuple[Kept, ...], tuple[Kept, ...]]:
    """The pages, the findings that are on none, and the readings."""
    people = {key: met for key, met in everyone_met.items() if met.character not in played}
    facts: dict[str | None, list[Kept]] = {}
    readings: list[Kept] = []
    keys = {person_key(met.character, name): key for key, met in people.items() for name in (*met.earlier, met.name)}
    known = [(one, _kept(one, read(one.text, reader))) for one in findings if reaches(one.audience, reader)]
    out = _known_to_all(people.values(), (kept for found, kept in known if not found.is_reading))
    masks, true_names = {met.name.casefold(): key for key, met in people.items()}, dict[str, str]()
    for found, kept in known:
        if not found.is_reading:
            if kept.private and kept.text.casefold() in out:
                continue
            about = found.about if found.about in people else None
            # It goes by the alias, since a scene that is played again brings on a new NPC.
            alias, turns_out, name = kept.text.partition(_TURNS_OUT)
            if turns_out and kept.private and not about and (about := masks.get(alias.casefold())):
                true_names[about] = name.removesuffix(".")
            facts.setdefault(about, []).append(kept)
            continue
        readings.append(kept)
        whose = next(mentions(found.text), None)
        if whose and (about := keys.get(person_key(whose.id, whose.name_for(SCREEN)))):
            facts.setdefault(about, []).append(kept)
    passed: dict[str, list[Passing]] = {}
    for passing in passings:
        passed.setdefault(passing.card, []).append(passing)
    cards = {id: _page(card, id not in shared, passed.get(id, ())) for id, card in (shared | own).items()}
    return _with_people(cards, people, facts, true_names, twins), tuple(facts.get(None, ())), tuple(readings)


def _known_to_all(people: Iterable[Met], truths: Iterable[Kept]) -> set[str]:
    """In lower case. Whoever had one of these first no longer has it in private."""
    unmaskings = (f"{alias}{_TURNS_OUT}{met.name}." for met in people for alias in met.earlier)
    return {text.casefold() for text in (*unmaskings, *(kept.text for kept in truths if not kept.private))}


@remembered
def _kept(found: Finding, text: str) -> Kept:
    return Kept(entry=found.entry, text=unemphasised(text), private=found.audience is not None)


def _with_people(
    pages: dict[str, Page],
    people: Mapping[str, Met],
    facts: Mapping[str | None, list[Kept]],
    true_names: Mapping[str, str],
    twins: Mapping[str, str],
) -> tuple[Page, ...]:
    """A person's card and someone met are one page when the reader knows them by one name."""
    cards = [page for page in pages.values() if page.kind == "person"]
    by_name = {link_key(name): page.id for page in cards for name in page.earlier_names}
    by_name |= {link_key(page.title): page.id for page in cards}
    first_met: dict[str, tuple[int, str]] = {}
    for key, met in people.items():
        names = [link_key(name) for name in (met.name, *met.earlier)]
        card = next((pages[by_name[name]] for name in names if name in by_name), None)
        page = _person_page(met, card, facts.get(key, ()))
        if key in true_names:
            page = page.but(true_name=true_names[key])
        # A second card of theirs keeps a page, so that each can be passed on by itself.
        for twin in (one for one in cards if twins.get(one.id) == names[0]) if twins and met.earlier else ():
            if twin.id != page.id and link_key(twin.title) in names:
                pages[twin.id] = _person_page(met, twin, ())
        # Their card may have spoken for them too, under an id of its own.
        meeting = min(met.since.values(), default=met.entry), met.scene
        first_met[page.id] = min(meeting, first_met.get(page.id, meeting))
        by_name[names[0]], pages[page.id] = page.id, page.but(met_in=first_met[page.id][1])
    return tuple(pages.values())


@remembered
def _person_page(met: Met, card: Page | None, facts: Sequence[Kept]) -> Page:
    page = card or Page(id=stamp(person_key(met.character, met.name)), kind="person", title=met.name, entry=met.entry)
    known = (*page.facts, *facts)
    entry = max(page.entry, met.entry, *(fact.entry for fact in known))
    # This reader may have been told a newer name than the one that everyone knows.
    title = page.title if met.name in page.earlier_names and page.title not in met.earlier else met.name
    earlier = (*met.earlier, *(name for name in page.earlier_names if name not in (title, *met.earlier)))
    return page.but(
        met_in=met.scene,
        title=title,
        character=met.character,
        earlier_names=earlier,
        gone=page.gone if met.is_a_voice and page.character else met.gone,
        facts=known,
        entry=entry,
    )


@remembered
def _page(card: Learned, private: bool, passings: Sequence[Passing]) -> Page:
    return Page(
        **card.model_dump(include=set(Page.model_fields)),
        private=private,
        passed_by=tuple(passing.other for passing in passings if passing.received and not passing.had_it),
        passed_to=tuple(passing.other for passing in passings if not passing.received),
        up_to_date=tuple({passing.other: None for passing in passings if passing.covers(card)}),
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
