"""Characters as each seat may see them. A field that isn't listed here reaches nobody."""

from homeroom.games.hibrid.model.genre import Aspect
from homeroom.games.hibrid.model.person import Facet, Person, Role, Secret
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.aspects.using import cost_in_words
from homeroom.games.hibrid.rules.rolls.ite import can_reroll, unspent_negative_ite
from homeroom.games.hibrid.rules.rounds import why_no_action
from homeroom.table.core.cast_member import TextField
from homeroom.table.core.model import Model
from homeroom.table.views import characters
from homeroom.table.views.characters import Meter
from homeroom.table.views.seat import Writing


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

    total: int
    needs: int | None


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

    about: str
    place: str
    weapon: str
    secrets: tuple[Secret, ...]
    stable: bool
    dying: bool
    unspent_negative_ite: int


class Rumour(Model):
    """A dark secret that this seat has been told."""

    who: str
    secret: str


def figure(story: HibridState, person: Person, known: tuple[Facet, ...] | None = None) -> Figure:
    known = person.revealed if known is None else known
    numbers = not person.is_npc or "numbers" in known
    return Figure(
        id=person.id,
        name=person.name,
        is_npc=person.is_npc,
        role=person.role,
        looks=person.texts.get("looks", ""),
        condition=story.condition(person),
        out=story.is_out(person),
        bleeding=story.is_bleeding(person),
        finished=bool(person.fate),
        surprised=person.surprised,
        seen_rolling=person.seen_rolling,
        aspect=person.aspect if "aspect" in known else None,
        angst=person.angst if "angst" in known else None,
        modifiers={name: story.modifier(person, name) for name in story.genre.modifiers} if numbers else None,
    )


def _gift(story: HibridState, aspect: str) -> Gift:
    stun = story.genre.kind_of(aspect).stun
    return Gift(
        **dict(story.genre.aspects[aspect]), cost=cost_in_words(story, aspect), rolled_cost=bool(stun and stun.dice)
    )


def sheet(story: HibridState, person: Person) -> Sheet:
    stats = {name: story.stat(person, name) for name in story.genre.stats}
    failed = person.last_roll if can_reroll(story, person) else None
    return Sheet(
        **dict(figure(story, person, ("aspect", "angst", "numbers"))),
        seat=person.seat,
        lent_to=person.lent_to,
        gift=_gift(story, person.aspect) if person.aspect else None,
        field_of_knowledge=person.field_of_knowledge,
        height=person.height,
        mass=person.mass,
        attributes=person.attributes,
        ranks=person.ranks,
        bonuses=person.bonuses,
        stats=stats,
        stun=Meter(current=story.stun(person), maximum=stats["STUN"]),
        phys=Meter(current=story.phys(person), maximum=stats["PHYS"]),
        ite=story.ite(person),
        negative_ite=person.negative_ite,
        reroll=failed and SecondChance(total=failed.total, needs=failed.needs),
        actions=person.actions if person.acted else None,
        actions_left=max(0, person.actions - person.acted),
        why_no_action=why_no_action(story, person),
        revealed=person.revealed,
        texts={field: Writing.of(person.texts.get(field, "")) for field in person.TEXTS},
    )


def dossier(story: HibridState, person: Person) -> Dossier:
    return Dossier(
        **dict(sheet(story, person)),
        about=person.about,
        place=person.place,
        weapon=person.weapon,
        secrets=person.secrets,
        stable=person.stable,
        dying=story.is_dying(person),
        unspent_negative_ite=unspent_negative_ite(story, person),
    )


def rumours(story: HibridState, seat: str) -> tuple[Rumour, ...]:
    secrets = ((one, secret) for one in story.cast.values() for secret in one.secrets)
    return tuple(
        Rumour(who=one.name, secret=it.text) for one, it in secrets if it.known_to is None or seat in it.known_to
    )
