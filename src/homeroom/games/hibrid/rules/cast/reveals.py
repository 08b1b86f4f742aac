"""Dark secrets, and what the players are shown of a character (V7)."""

from typing import Literal

from homeroom.dice.sources import pick
from homeroom.games.hibrid.model.limits import MOST_SECRETS_EACH, check_limit
from homeroom.games.hibrid.model.person import Facet, Person, Secret
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, PersonEvent, Play, find
from homeroom.table.core.lines import Line, aside
from homeroom.table.core.model import Id, Text
from homeroom.table.core.phrases import Mention, chained, say
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.wording import clipped
from homeroom.table.story.characters import npc, openly
from homeroom.table.story.reveals import hide, reveal


class SecretAdded(PersonEvent):
    stored_as = "secret_added"

    secret: Secret

    def change(self, person: Person) -> Person:
        return person.but(secrets=(*person.secrets, self.secret))


class _SecretEvent(PersonEvent):
    secret: str

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and any(one.id == self.secret for one in story.cast[self.character].secrets)


class SecretDropped(_SecretEvent):
    stored_as = "secret_dropped"

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and not _needs_its_secret(story.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(secrets=tuple(one for one in person.secrets if one.id != self.secret))


class SecretRevealed(_SecretEvent):
    stored_as = "secret_revealed"

    seat: str | None

    def change(self, person: Person) -> Person:
        def told(one: Secret) -> Secret:
            return one.but(known_to=None if self.seat is None or one.known_to is None else (*one.known_to, self.seat))

        return person.but(secrets=tuple(told(one) if one.id == self.secret else one for one in person.secrets))


def _needs_its_secret(person: Person) -> bool:
    return person.role == "adult" and len(person.secrets) == 1


def _secret(person: Person, secret: str) -> Secret:
    if (found := next((one for one in person.secrets if one.id == secret), None)) is None:
        raise Missing("no_such_secret", f"{person.name} has no such secret.")
    return found


class AddSecret(HibridCommand):
    """Give an NPC one more dark secret. With no `text`, one is made up."""

    role = "gm"
    type: Literal["add_secret"] = "add_secret"
    character: Id
    text: Text | None = None

    def decide(self, act: Play) -> None:
        one, known = npc(find(act, self.character)), act.story.genre.extras.secrets
        check_limit(len(one.secrets) + 1, MOST_SECRETS_EACH, "secrets for one person", "Drop some first.")
        fresh = [text for text in known if text not in (secret.text for secret in one.secrets)]
        secret = Secret(id=act.create(), text=self.text or pick(fresh or known, act.dice))
        act.record(
            SecretAdded(character=one.id, secret=secret),
            aside(say("{who} has a secret: {text}", who=one, text=secret.text)),
        )


class DropSecret(HibridCommand):
    """Take a secret away. An adult keeps at least one."""

    role = "gm"
    type: Literal["drop_secret"] = "drop_secret"
    character: Id
    secret: Id

    def decide(self, act: Play) -> None:
        one = find(act, self.character)
        secret = _secret(one, self.secret)
        if _needs_its_secret(one):
            raise Refusal("last_secret", f"Every {act.story.genre.words.adult} has a secret. Add another first.")
        act.record(
            SecretDropped(character=one.id, secret=secret.id),
            aside(say("No longer true of {who}: {text}", who=one, text=secret.text)),
        )


class RevealSecret(HibridCommand):
    """Tell a dark secret, and whose it is, to one `seat` or to everyone."""

    role = "gm"
    type: Literal["reveal_secret"] = "reveal_secret"
    character: Id
    secret: Id
    seat: Id | None = None

    def decide(self, act: Play) -> None:
        one = find(act, self.character)
        secret, audience = _secret(one, self.secret), (act.player(self.seat).id,) if self.seat else None
        # Whose secret it is gets told with it, even if they are backstage.
        label = chained(["The truth about ", (Mention(id=one.id, name=one.name),)])
        line = Line(text=secret.text, kind="talk", label=label, audience=audience).noted("revealed")
        whom = []
        if self.seat:
            told = f"Only {act.player(self.seat).name} was told"
            gist = say("{told} this of {who}: {text}", told=told, who=one, text=clipped(secret.text))
            whom.append(aside(f"{told}.").noted("revealed", gist))
        act.record(SecretRevealed(character=one.id, secret=secret.id, seat=self.seat), line, *whom)


class Reveal(HibridCommand):
    """Show everyone a character's Aspect, angst or numbers, or hide it again."""

    role = "gm"
    type: Literal["reveal"] = "reveal"
    character: Id
    facet: Facet
    shown: bool = True

    def decide(self, act: Play) -> None:
        one, angst = find(act, self.character), act.story.genre.words.angst
        truths = {
            "aspect": f"has an Aspect: {one.aspect}." if one.aspect else "has no Aspect.",
            "angst": f"has this {angst}: {one.angst or 'none'}",
            "numbers": "has their numbers on the table.",
        }
        if self.shown:
            reveal(act, one, self.facet, openly(one, truths[self.facet]))
        else:
            hide(act, one, self.facet)
