"""Characters as each seat may see them. A field that isn't listed here reaches nobody."""

from collections.abc import Iterable
from typing import TypeVar

from homeroom.games.hibrid.model.genre import Aspect, Genre
from homeroom.games.hibrid.model.person import Facet, Person, Role, Secret
from homeroom.games.hibrid.model.ruleset import Ruleset
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.aspects.using import cost_in_words
from homeroom.games.hibrid.rules.rolls.ite import unspent_negative_ite
from homeroom.games.hibrid.rules.rounds import why_no_action
from homeroom.games.hibrid.rules.second_chances import can_reroll
from homeroom.table.core.cast_member import TextField
from homeroom.table.core.columns import column
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.state import Table
from homeroom.table.core.story import in_scene
from homeroom.table.views import characters
from homeroom.table.views.characters import Meter
from homeroom.table.views.writing import Writing


class Figure(characters.Figure):
    """Someone in the scene, as anyone sees them. The fields with defaults stay so until revealed."""

    role: Role
    out: bool
    bleeding: bool
    finished: bool
    surprised: bool
    seen_rolling: dict[str, int]
    aspect: str | None = None
    angst: str | None = None
    modifiers: dict[str, int] | None = None


class Gift(Aspect):
    cost: str
    rolled_cost: bool


class SecondChance(Model):
    """A failed roll that Ité can buy again."""

    typed: bool
    """It was made with a real die."""
    total: int
    needs: int | None
    using: str | None = None
    """The skill or attribute."""


class Sheet(Figure):
    """A character as its player and the Director see it."""

    seat: str | None
    lent_to: str | None
    gift: Gift | None
    """The Aspect's particulars."""
    field_of_knowledge: str
    height: int | None
    mass: int | None
    attributes: dict[str, int]
    ranks: dict[str, int]
    bonuses: dict[str, int]
    stats: dict[str, int]
    stun: Meter
    phys: Meter
    ite: int
    negative_ite: int
    reroll: SecondChance | None
    actions: int | None
    """Declared for this round, once the first has been taken."""
    actions_left: int
    """Before the first, all that have been declared."""
    why_no_action: str | None
    revealed: tuple[Facet, ...]
    texts: dict[TextField, Writing]


class Dossier(Sheet):
    """A character as only the Director sees it."""

    alias: str
    """What the players call them, or called them before "name" was `revealed`."""
    about: str
    place: str
    weapon: str
    secrets: tuple[Secret, ...]
    made_up: tuple[str, ...]
    stable: bool
    unspent_negative_ite: int


AnySheet = TypeVar("AnySheet", bound=Sheet)


class Rumour(Model):
    """A dark secret that this seat has been told."""

    who: str
    secret: str


def is_present(table: Table, person: Person) -> bool:
    """Whether players see them. A player's character goes with their seat, or with their fate."""
    if person.place != "scene":
        return False
    return person.is_npc or (not person.fate and any(seat in table.seats for seat in person.players))


@remembered
def present(story: HibridState, table: Table) -> list[Person]:
    return [person for person in in_scene(story) if is_present(table, person)]


@remembered
def figures(story: HibridState, table: Table) -> tuple[Figure, ...]:
    """Every player sees the same ones."""
    ruleset = story.ruleset
    return tuple([figure(person, ruleset) for person in present(story, table)])


@remembered
def figure(person: Person, ruleset: Ruleset) -> Figure:
    return _steady_figure(person.steady, ruleset).but(seen_rolling=person.seen_rolling)


@remembered
def _steady_figure(person: Person, ruleset: Ruleset) -> Figure:
    return _figure(person, ruleset, person.revealed)


def _figure(person: Person, ruleset: Ruleset, known: tuple[Facet, ...]) -> Figure:
    numbers = not person.is_npc or "numbers" in known
    return Figure(
        id=person.id,
        name=person.name if "name" in known else person.public_name,
        is_npc=person.is_npc,
        role=person.role,
        looks=person.texts.get("looks", ""),
        condition=ruleset.condition(person),
        out=ruleset.is_out(person),
        bleeding=ruleset.is_bleeding(person),
        finished=bool(person.fate),
        surprised=person.surprised,
        seen_rolling=person.seen_rolling,
        aspect=person.aspect if "aspect" in known else None,
        angst=person.angst if "angst" in known else None,
        modifiers={name: ruleset.modifier(person, name) for name in ruleset.genre.modifiers} if numbers else None,
    )


@remembered
def _gifts(genre: Genre) -> dict[str, Gift]:
    def gift(name: str, aspect: Aspect) -> Gift:
        stun = genre.kind_of(name).stun
        return Gift(**vars(aspect), cost=cost_in_words(genre, name), rolled_cost=bool(stun and stun.dice))

    return {name: gift(name, aspect) for name, aspect in genre.aspects.items()}


def sheet_of(story: HibridState, person: Person) -> Sheet:
    return _sheet(person, story.ruleset, story.in_turns, can_reroll(story, person))


@remembered
def _sheet(person: Person, ruleset: Ruleset, in_turns: bool, may_reroll: bool) -> Sheet:
    return _just_now(_steady_sheet(person.steady, ruleset, in_turns), person, may_reroll)


def _just_now(steady: AnySheet, person: Person, may_reroll: bool) -> AnySheet:
    """With what a steady person leaves out."""
    failed = person.last_roll if may_reroll else None
    return steady.but(
        reroll=failed and SecondChance(total=failed.total, needs=failed.needs, typed=failed.typed, using=failed.using),
        seen_rolling=person.seen_rolling,
    )


@remembered
def _steady_sheet(person: Person, ruleset: Ruleset, in_turns: bool) -> Sheet:
    stats = {name: ruleset.stat(person, name) for name in ruleset.genre.stats}
    return Sheet(
        **vars(_figure(person, ruleset, ("aspect", "angst", "numbers", "name"))),
        seat=person.seat,
        lent_to=person.lent_to,
        gift=_gifts(ruleset.genre)[person.aspect] if person.aspect else None,
        field_of_knowledge=person.field_of_knowledge,
        height=person.height,
        mass=person.mass,
        attributes=person.attributes,
        ranks=person.ranks,
        bonuses=person.bonuses,
        stats=stats,
        stun=Meter(current=ruleset.stun(person), maximum=stats["STUN"]),
        phys=Meter(current=ruleset.phys(person), maximum=stats["PHYS"]),
        ite=ruleset.ite(person),
        negative_ite=person.negative_ite,
        reroll=None,
        actions=person.actions if person.acted else None,
        actions_left=max(0, person.actions - person.acted),
        why_no_action=why_no_action(ruleset, person, in_turns=in_turns),
        revealed=person.revealed,
        texts={field: Writing.of(person.texts.get(field, "")) for field in person.TEXTS},
    )


@remembered
def lasting(sheet: AnySheet) -> AnySheet:
    """Without what changes at every roll, for the panels that don't show it."""
    return sheet.but(reroll=None, seen_rolling={})


def dossier_of(story: HibridState, person: Person) -> Dossier:
    unspent = person.negative_ite and unspent_negative_ite(story, person)
    return _dossier(person, story.ruleset, story.in_turns, can_reroll(story, person), unspent)


def dossiers(story: HibridState, people: Iterable[Person]) -> tuple[Dossier, ...]:
    return tuple([dossier_of(story, person) for person in people])


def all_dossiers(story: HibridState) -> tuple[Dossier, ...]:
    cast = story.cast.values()
    settled = _each_settled(story.notebook, cast, story.ruleset, story.in_turns)
    return tuple([dossier or dossier_of(story, person) for dossier, person in zip(settled, cast, strict=True)])


def _settled(person: Person, ruleset: Ruleset, in_turns: bool) -> Dossier | None:
    """The dossier of someone with no Ité of either kind, which nothing else in the story can change."""
    return None if ruleset.ite(person) > 0 or person.negative_ite else _dossier(person, ruleset, in_turns, False, 0)


_each_settled = column(_settled)


@remembered
def _dossier(person: Person, ruleset: Ruleset, in_turns: bool, may_reroll: bool, unspent: int) -> Dossier:
    return _just_now(_steady_dossier(person.steady, ruleset, in_turns, unspent), person, may_reroll)


@remembered
def _steady_dossier(person: Person, ruleset: Ruleset, in_turns: bool, unspent: int) -> Dossier:
    return Dossier(
        **vars(_steady_sheet(person, ruleset, in_turns)),
        alias=person.alias,
        about=person.about,
        place=person.place,
        weapon=person.weapon,
        secrets=person.secrets,
        made_up=person.made_up,
        stable=person.stable,
        unspent_negative_ite=unspent,
    )


@remembered
def _rumour(secret: Secret, who: str) -> Rumour:
    return Rumour(who=who, secret=secret.text)


@remembered
def _with_secrets(story: HibridState) -> list[Person]:
    return [person for person in story.cast.values() if person.secrets]


def rumours(story: HibridState, seat: str) -> tuple[Rumour, ...]:
    return tuple(
        _rumour(secret, person.public_name)
        for person in _with_secrets(story)
        for secret in person.secrets
        if secret.known_to is None or seat in secret.known_to
    )
