"""What the players have learned, said in private and decided: all that their notebooks are drawn from."""

from collections.abc import Collection
from typing import Self

from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.model import Model, remembered, stamp, without
from homeroom.table.core.phrases import Mention, Phrase, mentions
from homeroom.table.core.prep import CardKind, Question
from homeroom.table.core.readers import GM, SCREEN, Audience
from homeroom.table.core.wording import clipped

MOST_PEOPLE, MOST_FINDINGS = 500, 2_000
"""The notebook keeps the latest. The log keeps all."""


class Learned(Model):
    """A card in the words that it was told in."""

    id: str
    kind: CardKind
    title: str
    text: str
    picture: str | None = None
    closed: bool = False
    entry: int
    masked: bool = False
    """Its title is an alias."""
    has_alias: bool = False
    """The card had an alias of its own, so taking that off is the GM's way to give the name."""
    told: int
    """The entry in which the GM told these words, however they came to this reader."""
    earlier_names: tuple[str, ...] = ()
    """Of a person whose new name this reader was told in private."""
    written: str = ""
    """The GM's words as they stood when told, if they have links to fill in. Its reader never sees them."""
    names: tuple[str, ...] = ()
    """What `text` calls each of those links. Empty where it has vague words."""

    @property
    def heading(self) -> str:
        return self.title or clipped(self.text, 60)

    @property
    def stamp(self) -> str:
        return stamp(f"{self.title}\n{self.text}")


class Passing(Model):
    """A card that went between two players, as one of them saw it."""

    card: str
    other: str
    """The seat at the other end."""
    received: bool
    stamp: str
    """Of the copy that was passed."""
    told: int = 0
    """The entry in which the GM told it."""
    had_it: bool = False
    """This player was passed what they had already."""

    def covers(self, card: Learned) -> bool:
        """Whether the other has all that passing this copy would give. Their links follow what they know anyway."""
        return self.card == card.id and (self.told >= card.told or self.stamp == card.stamp)


class Met(Model):
    character: str
    name: str
    earlier: tuple[str, ...] = ()
    """The names that they were known by before an unmasking."""
    entry: int
    gone: bool = False
    """Everyone saw them leave the story, and they haven't turned up since."""
    since: dict[str, int] = {}
    """By name, the entry in which the players first had it."""
    scene: str = ""
    """The title of the one in which they were first met."""
    is_a_voice: bool = False
    """They spoke without coming on, as a person's card does."""


class Finding(Model):
    """A truth that was revealed, or the answer to a reading or a vision."""

    about: str | None
    """A key of `people`."""
    text: Phrase
    audience: Audience
    is_reading: bool
    entry: int


class Star(Model):
    entry: int
    text: Phrase
    audience: Audience


class Jotting(Model):
    """A player's own note."""

    id: str
    seat: str
    by: str
    text: str
    shared: bool
    entry: int


def person_key(character: str, name: str) -> str:
    """Someone met under two names is two people, until the players see them unmasked."""
    return f"{character} {name}"


def _key(name: Mention) -> str:
    return person_key(name.id, name.name_for(SCREEN))


def _renamed(text: Phrase, unmasked: Mention) -> Phrase:
    """What the players call them now may be their name, a new name or another alias."""

    def now(part: str | Mention) -> str | Mention:
        if isinstance(part, str) or _key(part) != _key(unmasked):
            return part
        is_a_name = part.alias is None or part.name == unmasked.name
        return Mention(id=part.id, name=unmasked.name) if is_a_name else part.but(alias=unmasked.name)

    return text if isinstance(text, str) else tuple(map(now, text))


class Notebook(Model):
    cards: dict[str, dict[str, Learned]] = {}
    """By seat. The screen's are everyone's."""
    passings: dict[str, tuple[Passing, ...]] = {}
    """By seat."""
    people: dict[str, Met] = {}
    findings: tuple[Finding, ...] = ()
    stars: dict[int, Star] = {}
    jottings: dict[str, Jotting] = {}

    @remembered
    def cards_of(self, seat: str) -> dict[str, Learned]:
        return self.cards.get(SCREEN, {}) | self.cards.get(seat, {})

    def are_one_person(self, old: str, new: str) -> bool:
        """Whether the players have seen the first name give way to the second."""
        return any(met.name == new and old in met.earlier for met in self.people.values())

    def with_passing(self, seat: str, card: Learned, other: str, *, received: bool, had_it: bool = False) -> Self:
        new = Passing(card=card.id, other=other, received=received, stamp=card.stamp, told=card.told, had_it=had_it)
        others = (old for old in self.passings.get(seat, ()) if old.but(stamp=new.stamp, told=new.told) != new)
        return self.but(passings=self.passings | {seat: (*others, new)})

    def revealing(self, line: Line) -> Line:
        """The line of a truth. Someone who is unmasked after they have gone stays gone."""
        met = self.people.get(_key(line.unmasks)) if line.unmasks else None
        gist = line.gist or Gist(topic="revealed", text=line.in_full)
        return line.but(gist=gist.but(for_good=bool(met and met.gone)))

    def after(self, line: Line, entry: int, scene: str) -> Self:
        """It fills itself from lines, and so holds nothing that its reader couldn't read in the log."""
        if line.gist is None or line.picture:
            return self
        topic, name = line.gist.topic, next(mentions(line.gist.who, line.gist.text), None)
        if line.unmasks:
            return self._unmasked(line.unmasks, entry, gone=line.gist.for_good)
        if topic in ("met", "spoke") and name and line.audience is None:
            return self._having_met(name, entry, scene, is_a_voice=topic == "spoke")
        if line.gist.for_good and name and line.audience is None:
            return self._with_gone(name, gone=True)
        if topic not in ("revealed", "seen"):
            return self
        about = _key(name) if name and topic == "revealed" else None
        found = Finding(
            about=about, text=line.gist.text, audience=line.audience, is_reading=topic == "seen", entry=entry
        )
        return self.but(findings=(*self.findings, found)[-MOST_FINDINGS:])

    def _having_met(self, name: Mention, entry: int, scene: str, *, is_a_voice: bool) -> Self:
        if _key(name) in self.people:
            return self._with_gone(name, gone=False)
        called = name.name_for(SCREEN)
        met = Met(
            character=name.id, name=called, entry=entry, since={called: entry}, scene=scene, is_a_voice=is_a_voice
        )
        return self.but(people=dict([*self.people.items(), (_key(name), met)][-MOST_PEOPLE:]))

    def _with_gone(self, name: Mention, *, gone: bool) -> Self:
        met = self.people.get(_key(name))
        return self.but(people=self.people | {_key(name): met.but(gone=gone)}) if met and met.gone != gone else self

    def _unmasked(self, name: Mention, entry: int, *, gone: bool) -> Self:
        old, new = _key(name), person_key(name.id, name.name)
        findings = tuple(
            found.but(about=new, text=_renamed(found.text, name)) if found.about == old else found
            for found in self.findings
        )
        earlier = (*(self.people[old].earlier if old in self.people else ()), name.name_for(SCREEN))
        known = (self.people[key].since for key in (old, new) if key in self.people)
        since = {name.name: entry} | {called: first for names in known for called, first in names.items()}
        scene = next((met.scene for key, met in self.people.items() if key in (old, new)), "")
        met = Met(character=name.id, name=name.name, earlier=earlier, entry=entry, gone=gone, since=since, scene=scene)
        return self.but(people=without(self.people, old) | {new: met}, findings=findings)


class Party(Model):
    """One end of a private thread."""

    id: str
    """A seat, an NPC, a person's card, or `unknown:…`."""
    name: Phrase
    is_former: bool = False
    """What players read is no mask, but a name that has since been changed."""


class Message(Model):
    entry: int
    sender: str
    text: str
    picture: str | None = None
    signed: str = ""
    """The name that the log has, for one from a seat's earlier character, or from a second seat since joined to it."""


class Thread(Model):
    id: str
    parties: tuple[Party, ...]
    messages: tuple[Message, ...] = ()
    behind: dict[int, str] = {}
    """For the GM, by entry: who wrote as an unknown sender. Several can hide behind one name."""

    def reaches(self, seat: str) -> bool:
        return seat == GM or any(end.id == seat for end in self.parties)


class Choice(Question):
    id: str
    seat: str | None
    """Whose it is, or None for the group's."""
    votes: dict[str, int] = {}
    tied: tuple[int, ...] = ()
    """The options that the GM has to pick among."""
    chosen: int | None = None
    entry: int = 0
    """The one in which it was decided."""
    announced_as: str = ""
    """Whose it was, if it was one player's and everyone was told what they picked."""
    due: int = 0
    """The session in which its consequence comes back, if no scene brings it sooner."""
    came_back: bool = False
    came_of_it: str = ""
    """Its consequence, in the words that were told."""


class Cue(Model):
    """Words that have come up for the GM."""

    id: str
    title: str
    text: str
    clock: str = ""


class Suggestion(Model):
    """A card that a player would like the world to have."""

    id: str
    seat: str
    topic: str
    title: str
    text: str


class ToldCard(Model):
    title: str
    text: str
    """Markdown."""


class Chapter(Model):
    """One scene of a recap."""

    title: str
    """Empty for what came before the first scene."""
    text: str
    """With an empty line between its paragraphs."""
    private_from: int | None = None
    """The first paragraph, counting from 0, of those that not everyone knows."""
    last_narrated: int | None = None
    """The last paragraph that is in the GM's own words."""
    hooks: tuple[int, ...] = ()
    """The paragraphs with an NPC's last words, who fell or got away, what was left hanging, and private messages."""
    unmaskings: tuple[str, ...] = ()
    """Its sentences that tell everyone who someone is."""
    fates: tuple[str, ...] = ()
    """Of a scene that was taken back, its sentences that tell of a fall that stays."""
    choices: tuple[str, ...] = ()
    """Its passages that tell everyone of a choice."""
    new_threads: tuple[str, ...] = ()
    """Its passages that open a thread or add to one, whoever knows of it."""

    def without(self, passages: Collection[str]) -> Self:
        """A paragraph that is left empty keeps its number."""
        paragraphs = self._paragraphs
        for passage in passages:
            paragraphs = [" ".join(words.replace(passage, "").split()) for words in paragraphs]
        return self.but(text="\n\n".join(paragraphs))

    @property
    def ending(self) -> list[str]:
        """The GM's last words and the hooks set up what comes next, so they stay whatever followed them."""
        shared = self._paragraphs[: self.private_from]
        last = len(shared) - 1
        kept = {last - 1 if self.last_narrated is None else self.last_narrated, *self.hooks, last}
        return [words for place, words in enumerate(shared) if words and place in kept]

    @property
    def shared(self) -> list[str]:
        return [*filter(None, self._paragraphs[: self.private_from])]

    @property
    def private(self) -> list[str]:
        return [] if self.private_from is None else [*filter(None, self._paragraphs[self.private_from :])]

    @property
    def private_hooks(self) -> list[str]:
        return [words for place, words in enumerate(self._paragraphs) if place in self.hooks and words in self.private]

    @property
    def _paragraphs(self) -> list[str]:
        return self.text.split("\n\n") if self.text else []


class Recap(Model):
    title: str
    text: str = ""
    """The GM's own telling, in Markdown. It stands in place of all that everyone knows."""
    account: tuple[Chapter, ...] = ()
    """In short, scene by scene."""
    sections: dict[str, tuple[str, ...]]
    """In full, by topic."""
    cards: tuple[ToldCard, ...] = ()

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        """Where there is no account, as in one that was stored without, the lists stand in."""
        lists = (Chapter(title=heading, text=" · ".join(items)) for heading, items in self.sections.items())
        titles = [chapter.title for chapter in self.account]
        account = (
            chapter.but(title=f"{chapter.title} (continued)")
            if chapter.title and chapter.title in titles[:place]
            else chapter
            for place, chapter in enumerate(self.account)
        )
        return tuple(account) or tuple(lists)
