"""Dark secrets, and what the players are shown of a character (V7)."""

from typing import Literal

from homeroom.dice.sources import pick
from homeroom.games.hibrid.model.limits import MOST_SECRETS_EACH, check_limit
from homeroom.games.hibrid.model.person import Facet, Person, Secret
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, PersonEvent, Play, find
from homeroom.table.core.lines import TURNS_OUT, Line, aside, public
from homeroom.table.core.model import Id, Text
from homeroom.table.core.phrases import chained, mention, say
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.wording import clipped
from homeroom.table.story.people.characters import npc, openly
from homeroom.table.story.people.reveals import hide, reveal
from homeroom.table.story.plot.recaps.second_person import by_name
from homeroom.table.story.plot.titles import as_met


class SecretAdded(PersonEvent):
    stored_as = "secret_added"

    secret: Secret

    def change(self, person: Person) -> Person:
        return person.but(secrets=(*person.secrets, self.secret))


class _SecretEvent(PersonEvent):
    secret: str

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and any(secret.id == self.secret for secret in story.cast[self.character].secrets)


class SecretDropped(_SecretEvent):
    stored_as = "secret_dropped"

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and not _needs_its_secret(story.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(secrets=tuple(secret for secret in person.secrets if secret.id != self.secret))


class SecretRevealed(_SecretEvent):
    stored_as = "secret_revealed"

    seat: str | None

    def change(self, person: Person) -> Person:
        def told(secret: Secret) -> Secret:
            return secret.but(
                known_to=None if self.seat is None or secret.known_to is None else (*secret.known_to, self.seat)
            )

        return person.but(
            secrets=tuple(told(secret) if secret.id == self.secret else secret for secret in person.secrets)
        )


def _needs_its_secret(person: Person) -> bool:
    return person.role == "adult" and len(person.secrets) == 1


def _secret(person: Person, secret: str) -> Secret:
    if (found := next((held for held in person.secrets if held.id == secret), None)) is None:
        raise Missing("no_such_secret", f"{person.name} has no such secret.")
    return found


class AddSecret(HibridCommand):
    """Give an NPC one more dark secret. With no `text`, one is made up."""

    role = "gm"
    spoken = ("text",)
    type: Literal["add_secret"] = "add_secret"
    character: Id
    text: Text | None = None

    def decide(self, act: Play) -> None:
        person, known = npc(find(act, self.character)), act.story.genre.extras.secrets
        check_limit(len(person.secrets) + 1, MOST_SECRETS_EACH, "secrets for one person", "Drop some first.")
        fresh = [text for text in known if text not in (secret.text for secret in person.secrets)]
        secret = Secret(
            id=act.create(),
            text=self.text or pick(fresh or known, act.dice),
        )
        act.record(
            SecretAdded(character=person.id, secret=secret),
            aside(say("{who} has a secret: {text}", who=person, text=secret.text)),
        )


class DropSecret(HibridCommand):
    """Take a secret away. An adult keeps at least one."""

    role = "gm"
    type: Literal["drop_secret"] = "drop_secret"
    character: Id
    secret: Id

    def decide(self, act: Play) -> None:
        person = find(act, self.character)
        secret = _secret(person, self.secret)
        if _needs_its_secret(person):
            raise Refusal("last_secret", f"Every {act.story.genre.words.adult} has a secret. Add another first.")
        act.record(
            SecretDropped(character=person.id, secret=secret.id),
            aside(say("No longer true of {who}: {text}", who=person, text=secret.text)),
        )


class RevealSecret(HibridCommand):
    """Tell a dark secret, and whose it is, to one `seat` or to everyone."""

    role = "gm"
    type: Literal["reveal_secret"] = "reveal_secret"
    character: Id
    secret: Id
    seat: Id | None = None

    def decide(self, act: Play) -> None:
        person = find(act, self.character)
        secret, audience = _secret(person, self.secret), (act.player(self.seat).id,) if self.seat else None
        # Whose secret it is gets told with it, even if they are backstage.
        label = chained(["The truth about ", (mention(person.but(place="scene")),)])
        line = Line(text=secret.text, kind="talk", label=label, audience=audience)
        how = " is told in private: " if self.seat else " comes out: "
        line = line.noted("revealed", sentence=chained([label, how, secret.text]))
        whom = []
        if self.seat:
            told = f"Only {act.player(self.seat).name} was told"
            gist = say("{told} this of {who}: {text}", told=told, who=person, text=clipped(secret.text))
            hearer = by_name(act.player(self.seat), act.story)
            sentence = say("Only {by} learns this of {who}: {text}", by=hearer, who=person, text=clipped(secret.text))
            whom.append(aside(f"{told}.").noted("revealed", gist, sentence=sentence))
        act.record(SecretRevealed(character=person.id, secret=secret.id, seat=self.seat), line, *whom)


def unmasking(person: Person) -> Line:
    if person.public_name == person.name:
        raise Refusal("name_known", f"The players already know {person.name} by that name.")
    if person.place != "scene":
        return openly(person, "will come on under their own name.")
    return public(f"{person.alias} {TURNS_OUT} {person.name}.").but(unmasks=mention(person))


class Reveal(HibridCommand):
    """Show everyone a character's Aspect, angst, numbers or true name, or hide it again."""

    role = "gm"
    type: Literal["reveal"] = "reveal"
    character: Id
    facet: Facet
    shown: bool = True

    def decide(self, act: Play) -> None:
        person, angst = as_met(act.story, find(act, self.character)), act.story.genre.words.angst
        truths = {
            "aspect": f"has an Aspect: {person.aspect}." if person.aspect else "has no Aspect.",
            "angst": f"has this {angst}: {person.angst or 'none'}",
            "numbers": "has their numbers on the table.",
        }
        if self.shown and self.facet == "name":
            reveal(act, person, "name", unmasking(person))
        elif self.shown:
            reveal(act, person, self.facet, openly(person, truths[self.facet]))
        else:
            hide(act, find(act, self.character), self.facet)
