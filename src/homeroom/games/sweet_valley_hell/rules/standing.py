"""What shape a character is in, and which exchanges that allows (S17). Reasons say what anyone could see, not why."""

from homeroom.games.sweet_valley_hell.model.character import (
    AT_STAKE,
    HUMAN_HIT_POINTS,
    SKILLS,
    TRACKS,
    Character,
    Form,
    Skill,
    Track,
)
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.powers.lookup import powers_of
from homeroom.table.core.cast_member import by_true_name, called
from homeroom.table.core.lines import Line
from homeroom.table.core.model import remembered
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rules import Health
from homeroom.table.core.state import Seat
from homeroom.table.story.people.characters import plays, up_again_line


def knocked_out(character: Character) -> bool:
    return character.at_zero("body") and not any(power.stays_up_without_body for power in powers_of(character))


@remembered
def is_down(character: Character) -> bool:
    return bool(character.finished) or knocked_out(character) or character.at_zero("mind")


def untouchable(character: Character) -> bool:
    return any(power.untouchable for power in powers_of(character))


def forms_of(character: Character) -> tuple[Form, ...]:
    return tuple(dict.fromkeys(form for power in powers_of(character) for form in power.forms))


@remembered
def condition(character: Character) -> str:
    """How it looks to anyone. There is one word for any hurt, so that it gives no maximum away."""
    if character.finished:
        return character.finished
    if knocked_out(character):
        return "knocked out"
    if character.at_zero("mind"):
        return "socially beaten"
    if character.at_zero("body"):
        return "battered but talking"
    hurts = [word for word, track in (("hurt", character.body), ("rattled", character.mind)) if track and track.hurt]
    return " and ".join(hurts) or "fine"


@remembered
def in_public(character: Character) -> Character:
    """As the other players take it to be: without any secret that would keep it out of an exchange."""
    seen = character.but(possessed_by=None)
    if "powers" not in character.revealed:
        secret = [power.key for power in powers_of(character) if power.untouchable]
        powers = tuple(power for power in character.powers if power not in secret)
        seen = seen.but(powers=powers, form=character.form if character.form_seen else "human")
    if not character.is_npc:
        # An NPC's pools are laid out in the open, but a player's numbers are their own.
        whole, die = Track(base=HUMAN_HIT_POINTS), SIZES[0]
        seen = seen.but(
            fight=seen.fight or die, sosh=seen.sosh or die, body=seen.body or whole, mind=seen.mind or whole
        )
    return seen


def as_known_to(seat: Seat, character: Character) -> Character:
    return character if plays(seat, character) else in_public(character)


def no_contest(skill: Skill, *sides: Character) -> bool:
    """A Fight with an Archon isn't rolled (S30)."""
    return skill == "fight" and any(side.unbeatable for side in sides)


def lacks(character: Character, skill: Skill) -> str | None:
    """Why there is nothing to roll. Not even the Principal can overrule this, short of giving it the numbers."""
    if no_contest(skill, character) or (character.die(skill) and character.track(AT_STAKE[skill])):
        return None
    return _cannot_be(character, skill)


def barred(character: Character, skill: Skill) -> str | None:
    """Why the rules keep it out of such an exchange, on either side."""
    return _bars(character).get(skill)


@remembered
def _bars(character: Character) -> dict[Skill, str]:
    if character.finished:
        return dict.fromkeys(SKILLS, f"{called(character)} is {character.finished}.")
    skills = (skill for skill in SKILLS if any(power.bars(character, skill) for power in powers_of(character)))
    return {skill: _cannot_be(character, skill) for skill in skills}


def cannot_start(character: Character, skill: Skill) -> str | None:
    if is_down(character):
        return f"{called(character)} is {condition(character)}, and can’t start anything."
    if skill == "fight" and character.possessed_by:
        return f"{called(character)} can’t start a Fight with someone else steering."
    return barred(character, skill)


def cannot_be_faced(character: Character, skill: Skill) -> str | None:
    """A player's character can be faced when down. Against an NPC there must be something left to win."""
    if reason := barred(character, skill):
        return reason
    if character.is_npc and (knocked_out(character) or character.at_zero(AT_STAKE[skill])):
        return f"{called(character)} is already {condition(character)}."
    return None


def getting_up(before: Character, after: Character) -> list[Line]:
    return [up_again_line(after)] if is_down(before) and not is_down(after) else []


def as_told_to(seat: Seat, character: Character, reason: str | None) -> str | None:
    """One of this module's reasons. The Principal reads the true name, and the cause."""
    if not (reason and seat.is_gm):
        return reason
    cause = next((_cause(character, skill) for skill in SKILLS if reason == _cannot_be(character, skill)), "")
    return f"{by_true_name(reason, character).removesuffix('.')}{cause}."


def _cause(character: Character, skill: Skill) -> str:
    if skill == "fight" and untouchable(character):
        return ", since nothing can touch it"
    if lacks(character, skill):
        return f", having no {AT_STAKE[skill].title() if character.die(skill) else f'{skill.title()} die'}"
    return f" in {character.form} form" if character.form != "human" else ""


def health(story: ValleyState) -> dict[str, Health]:
    return {character.id: _health(character) for character in story.cast.values()}


def _health(character: Character) -> Health:
    standing = character.finished or ("down" if is_down(character) else "up")
    tracks = ((name.title(), character.track(name)) for name in TRACKS)
    numbers = " and ".join(f"{track.current} of {track.maximum} {name}" for name, track in tracks if track)
    return Health(character.name, standing, numbers)


def too_hurt(character: Character) -> str | None:
    """Why its player can't have it do anything. The Principal still can."""
    return f"{character.name} is {condition(character)}, and can’t do that." if is_down(character) else None


def check_up(act: Play, character: Character) -> None:
    if not act.seat.is_gm and (reason := too_hurt(character)):
        raise Refusal("not_allowed", reason)


def _cannot_be(character: Character, skill: Skill) -> str:
    return f"{called(character)} can’t {'fight or be fought' if skill == 'fight' else 'use Sosh or be moved by it'}."
