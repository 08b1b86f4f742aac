"""The Director's cast: students with an angst and an Aspect, and adults with dark secrets (V7)."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count, cycle
from typing import Literal, TypeVar

from homeroom.dice.sources import Dice, pick
from homeroom.games.hibrid.model.foe import CALIBRES, Foe
from homeroom.games.hibrid.model.genre import Genre
from homeroom.games.hibrid.model.limits import MOST_SECRETS_EACH, check_limit
from homeroom.games.hibrid.model.person import Person, Secret
from homeroom.games.hibrid.rules.base import HibridCommand, Play
from homeroom.games.hibrid.rules.cast.building import introduce
from homeroom.games.hibrid.rules.harm import read_damage
from homeroom.table.core import spelling
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import LONGEST_NAME
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.story.people.characters import entrance_line
from homeroom.table.story.plot.links import as_plainly_said, as_told
from homeroom.table.story.plot.returning import as_known, former_self
from homeroom.table.story.plot.spoken import confirm_if_vague
from homeroom.table.story.plot.titles import card_of

T = TypeVar("T")

_TRIES_AT_A_NAME = 10


def _shuffled(items: Sequence[T], dice: Dice) -> list[T]:
    left = list(items)
    return [left.pop(dice.roll(len(left)) - 1) for _ in items]


def rolled_up(person: Person, genre: Genre, dice: Dice) -> Person:
    """With the points and ranks of a player's character, placed at random."""
    attributes = Counter(pick(list(genre.attributes), dice) for _ in range(genre.attribute_points))
    return person.but(
        attributes=dict(attributes), ranks=dict(zip(genre.skills, _shuffled(genre.ranks, dice), strict=True))
    )


def with_numbers(act: Play, foe: Foe, person: Person) -> Person:
    genre = act.story.genre
    if foe.calibre is None and not foe.attributes:
        person = rolled_up(person, genre, act.dice)
    else:
        points = 0 if foe.attributes else round(genre.attribute_points * CALIBRES[foe.calibre or "able"])
        even = Counter(name for name, _ in zip(cycle(genre.attributes), range(points), strict=False))
        given = {spelling.named(name, genre.attributes): value for name, value in foe.attributes.items()}
        person = person.but(attributes={**even, **given}, ranks=dict(zip(genre.skills, genre.ranks, strict=True)))
    person = person.but(
        ranks=person.ranks | {spelling.named(name, genre.skills): rank for name, rank in foe.ranks.items()}
    )
    bonuses = {spelling.named(name, genre.stats): bonus for name, bonus in foe.bonuses.items()}
    if foe.stun:
        bonuses["STUN"] = foe.stun - act.story.stat(person, "STUN")
    if foe.armour:
        bonuses["ARMV"] = foe.armour
    return person.but(bonuses={name: bonus for name, bonus in bonuses.items() if bonus})


def with_troubles(act: Play, foe: Foe, person: Person, card: Note | None) -> Person:
    """What V7 needs and the Director hasn't written is made up, and marked so that it isn't taken for the plot."""
    genre, dice = act.story.genre, act.dice
    players = act.table.players
    secrets = [*filter(None, (as_plainly_said(act.story, text or "", players) for text in (foe.secret, *foe.secrets)))]
    check_limit(len(secrets), MOST_SECRETS_EACH, "secrets for one person", "Leave some out.")
    person = person.but(aspect=foe.aspect and spelling.named(foe.aspect, genre.aspects), angst=foe.angst)
    made_up = []

    def drawn(choices: Sequence[str], taken: Collection[str] = ()) -> str:
        # One that is taken gives way to the next, so that the same dice draw the same whoever else has come since.
        start = dice.roll(len(choices)) - 1
        free = (text for text in (*choices[start:], *choices) if text not in taken)
        made_up.append(text := next(free, choices[start]))
        return text

    if card:
        person = person.but(alias=foe.alias or card.alias)
        secrets = secrets or [*filter(None, [unlinked(as_told(act.story, card.hides, SCREEN, players))])]
    if foe.kind == "student":
        # Someone lined up for a fight gets no weapon of the mind unasked: the forecast has to hold.
        harmless = [name for name, aspect in genre.aspects.items() if not (foe.calibre and aspect.damage)]
        person = person.but(aspect=person.aspect or drawn(harmless or list(genre.aspects)))
        person = person.but(
            angst=foe.angst or drawn(genre.extras.angsts, {one.angst for one in act.story.cast.values()})
        )
    elif not (card and card.secret):
        taken = {secret.text for person in act.story.cast.values() for secret in person.secrets}
        secrets = secrets or [drawn(genre.extras.secrets, taken)]
        person = person.but(about=foe.about or ("" if card else drawn(genre.extras.jobs)))
    held = tuple(Secret(id=act.sources.new_id(), text=text) for text in secrets)
    return person.but(secrets=held, made_up=tuple(made_up))


def _name(act: Play, foe: Foe) -> str:
    """One that nobody in the cast has. Several of a name are numbered."""
    story, extras = act.story, act.story.genre.extras
    if foe.name and foe.count == 1 and not story.is_name_taken(foe.name):
        return foe.name
    used = {name.casefold() for name in (*story.deleted_names, *(person.name for person in story.cast.values()))}
    name = foe.name or ""
    for _ in range(0 if foe.name else _TRIES_AT_A_NAME):
        name = f"{pick(extras.first_names, act.dice)} {pick(extras.last_names, act.dice)}"[:LONGEST_NAME].strip()
        if name.casefold() not in used:
            return name
    first = 2 if name.casefold() in used else 1
    numbered = (f"{name[: LONGEST_NAME - 5]} {number}" for number in count(first))
    return next(free for free in numbered if free.casefold() not in used)


def _as_remembered(act: Play, foe: Foe, new: Person) -> Person:
    """What the players have learned stays known, and isn't made up afresh."""
    old = former_self(act.story, new.name)
    known = old and as_known(act, old, new, has_new_alias=foe.alias not in ("", None, old.alias))
    if not (old and known):
        return new
    if "aspect" in old.revealed and old.role == new.role and foe.aspect in ("", None, old.aspect):
        known = known.but(aspect=old.aspect).showing("aspect", True)
    if "angst" in old.revealed and old.role == new.role and foe.angst in ("", None, old.angst):
        known = known.but(angst=old.angst).showing("angst", True)
    if "numbers" in old.revealed and (old.attributes, old.ranks) == (new.attributes, new.ranks):
        known = known.showing("numbers", True)
    told = {secret.text: secret for secret in old.secrets if secret.known_to != ()}
    written = {secret.text: secret for secret in new.secrets if not (told and secret.text in new.made_up)}
    secrets = tuple((written | told).values())[:MOST_SECRETS_EACH]
    has = (known.aspect, known.angst, known.about, *(secret.text for secret in secrets))
    made_up = tuple(text for text in dict.fromkeys((*new.made_up, *old.made_up)) if text in has)
    return known.but(secrets=secrets, made_up=made_up)


def bring_on(act: Play, foe: Foe, *, backstage: bool = False) -> None:
    if foe.weapon:
        read_damage(foe.weapon, act.story, any_at_all=True)
    confirm_if_vague(act, act.story, [foe.looks], act.table.players)
    for _ in range(foe.count):
        person = Person(
            id=act.create(),
            name=_name(act, foe),
            alias=foe.alias,
            role=foe.kind,
            about=foe.about,
            texts={field: getattr(foe, field) for field in Person.TEXTS}
            | {"looks": as_plainly_said(act.story, foe.looks, act.table.players)},
            field_of_knowledge=foe.field_of_knowledge,
            weapon=foe.weapon,
            place="backstage" if backstage else "scene",
        )
        card = card_of(act.story, person) or card_of(act.story, person.but(name=foe.name or person.name))
        person = _as_remembered(act, foe, with_troubles(act, foe, with_numbers(act, foe, person), card))
        introduce(act, person, entrance_line(person))


class AddNpc(HibridCommand, Foe):
    """Add a student or an adult. Whatever isn't given is made up."""

    role = "gm"
    type: Literal["add_npc"] = "add_npc"
    backstage: bool = False

    def decide(self, act: Play) -> None:
        bring_on(act, self, backstage=self.backstage)
