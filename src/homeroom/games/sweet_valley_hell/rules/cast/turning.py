"""Becoming a monster (S24, S28, S36)."""

from typing import Literal

from homeroom.games.sweet_valley_hell.model.character import (
    FACETS,
    SKILLS,
    TRACKS,
    Character,
    Facet,
    Skill,
    Track,
    Weakness,
)
from homeroom.games.sweet_valley_hell.model.sizes import Die, one_step_toward
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, find, find_own
from homeroom.games.sweet_valley_hell.rules.offers import Choice
from homeroom.games.sweet_valley_hell.rules.standing import check_up
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import a_or_an, listed
from homeroom.table.story.people.characters import openly, privately

CONTAGIOUS = ("turning", "infection")


class Turned(CharacterEvent):
    stored_as = "turned"

    kind: str
    nature: str
    powers: tuple[str, ...]
    weaknesses: tuple[Weakness, ...]
    bonus_skill: Skill
    body: int | None
    mind: int | None
    fight: Die | None
    sosh: Die | None
    revealed: tuple[Facet, ...]

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and self.kind in story.kinds

    def basis(self, state: State[ValleyState]) -> object:
        """The new numbers are a step from the old, and what stays revealed is what was."""
        victim = state.story.cast[self.character]
        bases = [track.base for name in TRACKS if (track := victim.track(name))]
        return bases, victim.fight, victim.sosh, set(self.revealed) & set(victim.revealed)

    def change(self, character: Character) -> Character:
        for name, base in zip(TRACKS, (self.body, self.mind), strict=True):
            if base and (track := character.track(name)):
                character = character.with_track(name, track.resized(base))
        return character.but(
            kind=self.kind,
            variant=None,
            nature=self.nature,
            powers=tuple(dict.fromkeys(character.powers + self.powers)),
            weaknesses=tuple(dict.fromkeys(character.weaknesses + self.weaknesses)),
            bonus_skill=self.bonus_skill,
            fight=self.fight or character.fight,
            sosh=self.sosh or character.sosh,
            revealed=self.revealed,
        )


def is_contagious(character: Character) -> bool:
    return any(power in character.powers for power in CONTAGIOUS)


def _not_a_monster(monster: Character) -> str | None:
    return None if monster.kind else f"{monster.name} isn’t a monster."


def _not_human(victim: Character) -> str | None:
    return f"{victim.name} is already a monster." if victim.kind else None


def turn(act: Play, victim: Character, monster: Character, *, secret: bool) -> None:
    """Each stat moves one step toward the monster's. One that either of them lacks is skipped."""
    if monster.members:
        monster = act.story.cast[monster.members[0]]
    if reason := _not_a_monster(monster):
        raise Refusal("not_a_monster", reason)
    if reason := _not_human(victim):
        act.forbid("not_human", reason, victim.id)
    assert monster.kind is not None

    def points(mine: Track | None, its: Track | None) -> int | None:
        return mine.base + (its.base > mine.base) - (its.base < mine.base) if mine and its else None

    def die(mine: int | None, its: int | None) -> int | None:
        return mine and its and one_step_toward(mine, its, act.story.rules.largest)

    kind = act.story.kinds[monster.kind]
    # What was shown of the human would show the monster, so a secret turning hides all but the name again.
    shown = {"name"} & set(victim.revealed) if secret else {*victim.revealed, "nature", "powers"}
    event = Turned(
        character=victim.id,
        kind=monster.kind,
        nature=kind.name,
        powers=kind.powers,
        weaknesses=(kind.weakness,),
        bonus_skill=monster.bonus_skill if "strong-body-strong-mind" in kind.powers else victim.bonus_skill,
        body=points(victim.body, monster.body),
        mind=points(victim.mind, monster.mind),
        fight=die(victim.fight, monster.fight),
        sosh=die(victim.sosh, monster.sosh),
        revealed=tuple(facet for facet in FACETS if facet in shown),
    )
    tell = privately if secret else openly
    line = tell(victim, f"is turned. {kind.name} now, and no going back.", rule="S36")
    sentence = say("{who} is turned into {kind}, for good.", who=victim, kind=a_or_an(kind.name))
    act.record(event, line.noted("revealed", sentence=sentence))
    if changes := _changes(victim, act.story.cast[victim.id]):
        act.tell(privately(victim, f"has new numbers: {listed(changes)}.", rule="S36"))


def _changes(before: Character, after: Character) -> list[str]:
    def numbers(one: Character) -> dict[str, str]:
        points: dict[str, str] = {name: str(track.base) for name in TRACKS if (track := one.track(name))}
        return points | {skill: f"d{die}" for skill in SKILLS if (die := one.die(skill))}

    old, new = numbers(before), numbers(after)
    return [f"{name.title()} {new[name]} (was {was})" for name, was in old.items() if new[name] != was]


class ConfirmTurning(Choice):
    key = "turning"
    question = "{source} bites {target}, to turn them. Does it take? Their new dice will show when they roll."
    rule = "S36"
    yes = "Turn them, in secret"
    outlasts_exit = True
    powers = CONTAGIOUS
    attempt = "bite on {target}"

    def objection(self, source: Character, target: Character) -> str | None:
        return _not_a_monster(source) or _not_human(target)

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        turn(act, target, source, secret=True)
        if not source.is_npc:
            act.tell(privately(source, say("has bitten {victim}, and it takes.", victim=target)))

    def decline(self, act: Play, source: Character, target: Character, text: str) -> None:
        act.tell(privately(source, say("has bitten {victim}, and it doesn’t take.", victim=target)))


class AcceptBite(Choice):
    """With nobody to judge a bite, it is for the bitten player to say."""

    key = "bitten"
    question = (
        "{source} has bitten {target}. It takes only if you want it to, and then for good. You’d get their powers and "
        "their weakness, and your Body, Mind and dice would each move one step toward theirs, up or down."
    )
    rule = "S42"
    yes = "Let it take"
    no = "Stay human"
    outlasts_exit = True
    powers = CONTAGIOUS

    def stands(self, source: Character, target: Character) -> bool:
        return not (_not_a_monster(source) or _not_human(target))

    def ask(self, act: Play, biter: Character, victim: Character) -> None:
        if not self.waiting(act.story, biter, victim):
            act.tell(openly(biter, say("takes a bite out of {victim}.", victim=victim), "harm").noted("uncanny"))
            self.offer(act, biter, victim, to=victim)

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        turn(act, target, source, secret=False)

    def decline(self, act: Play, source: Character, target: Character, text: str) -> None:
        act.tell(openly(target, "is going to need a bandage, and that’s all."))


class Bite(ValleyCommand):
    """Try to pass your nature on. The Principal is asked whether it takes."""

    role = "seat"
    type: Literal["bite"] = "bite"
    character: Id
    target: Id

    def decide(self, act: Play) -> None:
        biter, victim = find_own(act, self.character), find(act, self.target)
        if not is_contagious(biter) or biter.finished:
            raise Refusal("no_such_power", f"{biter.name} has nothing to pass on.")
        act.check_may_roll()
        check_up(act, biter)
        if biter.id == victim.id:
            raise Refusal("same_character", "Pick someone else to bite.")
        if ConfirmTurning().waiting(act.story, biter, victim):
            raise Refusal("already_waiting", "The Principal is already being asked about that.")
        if act.table.has_no_gm and not victim.is_npc and AcceptBite().stands(biter, victim):
            if AcceptBite().waiting(act.story, biter, victim):
                act.tell(privately(biter, "has bitten already, and has to wait and see."))
            AcceptBite().ask(act, biter, victim)
            return
        line = privately(biter, say("bites {victim}. The Principal says whether it takes.", victim=victim))
        ConfirmTurning().offer(act, biter, victim, to=None, attempt=line)


class Turn(ValleyCommand):
    """Turn a character into the same kind of monster as `by`."""

    role = "gm"
    type: Literal["turn"] = "turn"
    character: Id
    by: Id
    secret: bool = True
    """Kept from the other players."""

    def decide(self, act: Play) -> None:
        turn(act, find(act, self.character), find(act, self.by), secret=self.secret)
