"""The Director's cast: students with an angst and an Aspect, and adults with dark secrets (V7)."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeVar

from homeroom.dice.sources import Dice, pick
from homeroom.games.hibrid.base import CoveCommand, PersonEvent, Play, find
from homeroom.games.hibrid.building import introduce
from homeroom.games.hibrid.genre import Genre
from homeroom.games.hibrid.person import Facet, Person, Role, Secret
from homeroom.games.hibrid.state import Cove
from homeroom.table import files
from homeroom.table.characters import entrance_line, npc, openly, privately
from homeroom.table.lines import Line, aside
from homeroom.table.model import Id, Label, Name, Prose, Text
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


class AddNpc(CoveCommand):
    """Add a student or an adult. Whatever isn't given is made up."""

    role = "gm"
    type: Literal["add_npc"] = "add_npc"
    kind: Role
    name: Name | None = None
    about: Label = ""
    angst: Label = ""
    aspect: Name | None = None
    secret: Prose = ""
    backstage: bool = False

    def decide(self, act: Play) -> None:
        genre, dice = act.game.genre, act.dice
        extras, cast = genre.extras, act.game.cast.values()
        name = self.name or f"{pick(extras.first_names, dice)} {pick(extras.last_names, dice)}"
        place = "backstage" if self.backstage else "scene"
        person = rolled_up(
            Person(id=act.create(), name=name, role=self.kind, about=self.about, place=place), genre, dice
        )
        secret = self.secret
        if self.kind == "student":
            aspect = files.named(self.aspect, genre.aspects) if self.aspect else pick(list(genre.aspects), dice)
            person = person.but(aspect=aspect, angst=self.angst or pick(extras.angsts, dice))
        else:
            taken = {secret.text for one in cast for secret in one.secrets}
            secret = secret or pick([one for one in extras.secrets if one not in taken] or extras.secrets, dice)
            person = person.but(about=self.about or pick(extras.jobs, dice))
        if secret:
            person = person.but(secrets=(Secret(id=act.sources.new_id(), text=secret),))
        introduce(act, person, entrance_line(person))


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
        line = Line(text=secret.text, kind="talk", label=f"The truth about {one.name}", audience=audience)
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
            openly(one, truths[self.facet]) if self.shown else privately(one, f"has their {self.facet} hidden again.")
        )
        act.record(FacetShown(character=one.id, facet=self.facet, shown=self.shown), line)
