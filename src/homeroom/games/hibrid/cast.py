"""The Director's cast: students with an angst and an Aspect, and adults with dark secrets (V7)."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import Literal, TypeVar

from homeroom.dice.sources import Dice, pick
from homeroom.games.hibrid.base import CoveCommand, PersonEvent, Play, find
from homeroom.games.hibrid.building import introduce
from homeroom.games.hibrid.foe import CALIBRES, Foe
from homeroom.games.hibrid.genre import Genre
from homeroom.games.hibrid.harm import read_damage
from homeroom.games.hibrid.person import Facet, Person, Secret
from homeroom.games.hibrid.state import Cove
from homeroom.table import files
from homeroom.table.characters import entrance_line, npc, openly, privately
from homeroom.table.lines import Line, aside
from homeroom.table.model import Id, Text
from homeroom.table.refusal import Missing, Refusal

T = TypeVar("T")


def _shuffled(items: Sequence[T], dice: Dice) -> list[T]:
    left = list(items)
    return [left.pop(dice.roll(len(left)) - 1) for _ in items]


def rolled_up(person: Person, genre: Genre, dice: Dice) -> Person:
    """With the points and ranks of a player's character, placed at random."""
    attributes = Counter(pick(list(genre.attributes), dice) for _ in range(genre.attribute_points))
    return person.but(
        attributes=dict(attributes), ranks=dict(zip(genre.skills, _shuffled(genre.ranks, dice), strict=True))
    )


def _numbers(act: Play, foe: Foe, person: Person) -> Person:
    genre = act.game.genre
    if foe.calibre is None and not foe.attributes:
        person = rolled_up(person, genre, act.dice)
    else:
        points = 0 if foe.attributes else round(genre.attribute_points * CALIBRES[foe.calibre or "able"])
        even = Counter(name for name, _ in zip(cycle(genre.attributes), range(points), strict=False))
        given = {files.named(name, genre.attributes): value for name, value in foe.attributes.items()}
        person = person.but(attributes={**even, **given}, ranks=dict(zip(genre.skills, genre.ranks, strict=True)))
    person = person.but(
        ranks=person.ranks | {files.named(name, genre.skills): rank for name, rank in foe.ranks.items()}
    )
    more_stun = foe.stun - act.game.stat(person, "STUN") if foe.stun else 0
    return person.but(bonuses={name: bonus for name, bonus in (("STUN", more_stun), ("ARMV", foe.armour)) if bonus})


def _troubles(act: Play, foe: Foe, person: Person) -> Person:
    genre, dice, secrets = act.game.genre, act.dice, [*filter(None, (foe.secret, *foe.secrets))]
    if foe.kind == "student":
        # Someone lined up for a fight gets no weapon of the mind unasked: the forecast has to hold.
        harmless = [name for name, one in genre.aspects.items() if not (foe.calibre and one.damage)]
        aspect = files.named(foe.aspect, genre.aspects) if foe.aspect else pick(harmless or list(genre.aspects), dice)
        person = person.but(aspect=aspect, angst=foe.angst or pick(genre.extras.angsts, dice))
    else:
        taken = {secret.text for one in act.game.cast.values() for secret in one.secrets}
        secrets = secrets or [
            pick([one for one in genre.extras.secrets if one not in taken] or genre.extras.secrets, dice)
        ]
        person = person.but(about=foe.about or pick(genre.extras.jobs, dice))
    return person.but(secrets=tuple(Secret(id=act.sources.new_id(), text=text) for text in secrets))


def bring_on(act: Play, foe: Foe, *, backstage: bool = False) -> None:
    extras = act.game.genre.extras
    if foe.weapon:
        read_damage(foe.weapon, act.game, any_at_all=True)
    for number in range(1, foe.count + 1):
        name = f"{foe.name} {number}" if foe.name and foe.count > 1 else foe.name
        person = Person(
            id=act.create(),
            name=name or f"{pick(extras.first_names, act.dice)} {pick(extras.last_names, act.dice)}",
            role=foe.kind,
            about=foe.about,
            texts={"looks": foe.looks},
            weapon=foe.weapon,
            place="backstage" if backstage else "scene",
        )
        person = _troubles(act, foe, _numbers(act, foe, person))
        introduce(act, person, entrance_line(person))


class AddNpc(CoveCommand, Foe):
    """Add a student or an adult. Whatever isn't given is made up."""

    role = "gm"
    type: Literal["add_npc"] = "add_npc"
    backstage: bool = False

    def decide(self, act: Play) -> None:
        bring_on(act, self, backstage=self.backstage)


class SecretAdded(PersonEvent):
    stored_as = "secret_added"

    secret: Secret

    def change(self, person: Person) -> Person:
        return person.but(secrets=(*person.secrets, self.secret))


class _SecretEvent(PersonEvent):
    secret: str

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and any(one.id == self.secret for one in game.cast[self.character].secrets)


class SecretDropped(_SecretEvent):
    stored_as = "secret_dropped"

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and not _needs_its_secret(game.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(secrets=tuple(one for one in person.secrets if one.id != self.secret))


class SecretRevealed(_SecretEvent):
    stored_as = "secret_revealed"

    seat: str | None

    def change(self, person: Person) -> Person:
        def told(one: Secret) -> Secret:
            return one.but(known_to=None if self.seat is None or one.known_to is None else (*one.known_to, self.seat))

        return person.but(secrets=tuple(told(one) if one.id == self.secret else one for one in person.secrets))


class FacetShown(PersonEvent):
    stored_as = "facet_shown"

    facet: Facet
    shown: bool

    def change(self, person: Person) -> Person:
        return person.but(
            revealed=tuple(one for one in person.revealed if one != self.facet) + (self.facet,) * self.shown
        )


def _needs_its_secret(person: Person) -> bool:
    return person.role == "adult" and len(person.secrets) == 1


def _secret(person: Person, secret: str) -> Secret:
    if (found := next((one for one in person.secrets if one.id == secret), None)) is None:
        raise Missing("no_such_secret", f"{person.name} has no such secret.")
    return found


class AddSecret(CoveCommand):
    """Give an NPC one more dark secret. With no `text`, one is made up."""

    role = "gm"
    type: Literal["add_secret"] = "add_secret"
    character: Id
    text: Text | None = None

    def decide(self, act: Play) -> None:
        one, known = npc(find(act, self.character)), act.game.genre.extras.secrets
        fresh = [text for text in known if text not in (secret.text for secret in one.secrets)]
        secret = Secret(id=act.create(), text=self.text or pick(fresh or known, act.dice))
        act.record(SecretAdded(character=one.id, secret=secret), aside(f"{one.name} has a secret: {secret.text}"))


class DropSecret(CoveCommand):
    """Take a secret away. An adult keeps at least one."""

    role = "gm"
    type: Literal["drop_secret"] = "drop_secret"
    character: Id
    secret: Id

    def decide(self, act: Play) -> None:
        one = find(act, self.character)
        secret = _secret(one, self.secret)
        if _needs_its_secret(one):
            raise Refusal("last_secret", f"Every {act.game.genre.words.adult} has a secret. Add another first.")
        act.record(
            SecretDropped(character=one.id, secret=secret.id), aside(f"No longer true of {one.name}: {secret.text}")
        )


class RevealSecret(CoveCommand):
    """Tell a dark secret, and whose it is, to one `seat` or to everyone."""

    role = "gm"
    type: Literal["reveal_secret"] = "reveal_secret"
    character: Id
    secret: Id
    seat: Id | None = None

    def decide(self, act: Play) -> None:
        one = find(act, self.character)
        secret, audience = _secret(one, self.secret), (act.player(self.seat).id,) if self.seat else None
        line = Line(text=secret.text, kind="talk", label=f"The truth about {one.name}", audience=audience).noted(
            "revealed"
        )
        act.record(SecretRevealed(character=one.id, secret=secret.id, seat=self.seat), line)


class Reveal(CoveCommand):
    """Show everyone a character's Aspect, angst or numbers, or hide it again."""

    role = "gm"
    type: Literal["reveal"] = "reveal"
    character: Id
    facet: Facet
    shown: bool = True

    def decide(self, act: Play) -> None:
        one, angst = find(act, self.character), act.game.genre.words.angst
        truths = {
            "aspect": f"has an Aspect: {one.aspect}." if one.aspect else "has no Aspect.",
            "angst": f"has this {angst}: {one.angst or 'none'}",
            "numbers": "has their numbers on the table.",
        }
        line = (
            openly(one, truths[self.facet]).noted("revealed")
            if self.shown
            else privately(one, f"has their {self.facet} hidden again.")
        )
        act.record(FacetShown(character=one.id, facet=self.facet, shown=self.shown), line)
