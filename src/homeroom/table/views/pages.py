"""A notebook's pages: the cards that a reader holds, joined with the people met and what came out about them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from homeroom.table.core.lines import TURNS_OUT
from homeroom.table.core.memory import Finding, Learned, Met, Notebook, Passing, person_key
from homeroom.table.core.model import Model, remembered, stamp
from homeroom.table.core.phrases import mentions, read
from homeroom.table.core.prep import CardKind, Note
from homeroom.table.core.readers import SCREEN, reaches
from homeroom.table.core.state import Seat
from homeroom.table.core.story import Story
from homeroom.table.core.wording import unemphasised
from homeroom.table.story.plot.titles import by_title, link_key, title_key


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


def twin_cards(story: Story[Any]) -> dict[str, str]:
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
def pages_of(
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
            alias, turns_out, name = kept.text.partition(f" {TURNS_OUT} ")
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
    unmaskings = (f"{alias} {TURNS_OUT} {met.name}." for met in people for alias in met.earlier)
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
