"""What a seat may start with the characters that it plays."""

from collections.abc import Iterable, Iterator, Sequence

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.apocalypse import EFFECTS
from homeroom.games.sweet_valley_hell.rules.cast.finishing import (
    STILL_JUDGING,
    ConfirmFinisher,
    LastBlow,
    known_finishers,
    looks_finishable,
)
from homeroom.games.sweet_valley_hell.rules.cast.turning import ConfirmTurning
from homeroom.games.sweet_valley_hell.rules.exchange.pending import too_many_exchanges
from homeroom.games.sweet_valley_hell.rules.exchange.starting import between_sessions
from homeroom.games.sweet_valley_hell.rules.offers import too_many_offers
from homeroom.games.sweet_valley_hell.rules.standing import no_contest, too_hurt
from homeroom.games.sweet_valley_hell.views.characters import Sheet, dossiers, sheets
from homeroom.games.sweet_valley_hell.views.exchanges import exchanges
from homeroom.games.sweet_valley_hell.views.running import foe_moves, running_moves
from homeroom.games.sweet_valley_hell.views.seat import in_sight, played_by
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.wording import mid_sentence
from homeroom.table.story.people.characters import called_for, falls_to
from homeroom.table.views.prompts import Blocked, ChoiceInput, FlagInput, Option, TextInput, choices, option
from homeroom.table.views.steady import steady


def moves(state: State[ValleyState], seat: Seat) -> list[Option]:
    return _listed(seat, state.table, steady(state.story, state.table))


@remembered
def _listed(seat: Seat, table: Table, story: ValleyState) -> list[Option]:
    return [*_moves(seat, table, story)]


def _moves(seat: Seat, table: Table, story: ValleyState) -> Iterator[Option]:
    """The Principal plays the NPCs in the scene, and the characters of those who aren't on a phone."""
    seen = in_sight(story, table)
    targets = [character for character in seen if not character.finished]
    actors = [actor for actor in targets if falls_to(seat, table, actor)] if seat.is_gm else played_by(story, seat)
    held_up = None if seat.is_gm else why_no_rolling(table)
    no_asking = held_up or too_many_offers(story)
    no_rolling = held_up or between_sessions(story) or no_asking or too_many_exchanges(story)
    for actor, sheet in zip(actors, sheets(story, actors, seat), strict=True):
        prefix = f"{actor.name}: " if seat.is_gm or actors[1:] else ""
        hurt = None if seat.is_gm else too_hurt(actor)
        offered = exchanges(story, seat, actor, targets, prefix, no_rolling)
        yield from _without_hopeless(story, offered) if table.has_no_gm and not seat.is_gm else offered
        if not seat.is_gm:
            yield from _finishers(story, actor, _worth_a_try(table, targets), prefix, hurt or no_asking)
        victims = _victims(story, seat, actor, targets) if "bite" in sheet.can_use else []
        yield from power_moves(sheet, victims, prefix, hurt, no_asking)
    if seat.is_gm:
        npcs = [character for character in seen if character.is_npc]
        for npc, dossier in zip(npcs, dossiers(story, npcs, seat), strict=True):
            yield from foe_moves(npc, dossier, story.rules.largest)
        yield from running_moves(table, story, targets)


def _without_hopeless(story: ValleyState, offered: Iterable[Option]) -> Iterator[Option]:
    """Only a Principal could make anything come of a Fight with an Archon (S30)."""
    for move in offered:
        target = story.cast.get(str(move.command.get("target")))
        is_hopeless = target is not None and move.command["skill"] == "fight" and no_contest("fight", target)
        why_not = "Fight can’t hurt it. Only Sosh will do." if is_hopeless else None
        yield move if isinstance(move, Blocked) else move.unless(why_not)


def _worth_a_try(table: Table, targets: Sequence[Character]) -> Sequence[Character]:
    """With no Principal to allow more, only a weakness finishes anyone, and an ordinary person has none."""
    if not table.has_no_gm:
        return targets
    return [foe for foe in targets if known_finishers(foe) or (foe.is_monstrous and "weakness" not in foe.revealed)]


def _finishers(
    story: ValleyState, actor: Character, targets: Sequence[Character], prefix: str, why_not: str | None
) -> Iterator[Option]:
    for foe in targets:
        if foe.is_npc and looks_finishable(foe) and not LastBlow().is_open(story, foe):
            label, methods = f"{prefix}Finish {mid_sentence(foe.public_name)}", known_finishers(foe)
            for method in methods:
                yield option(f"{label}: {method}", "finish", character=actor.id, target=foe.id, method=method).unless(
                    why_not
                )
            if not methods:
                how = TextInput(name="method", label="How? There’s no roll: it works if it’s the right way.")
                waiting = STILL_JUDGING if ConfirmFinisher().waiting(story, actor, foe) else None
                yield option(label, "finish", how, character=actor.id, target=foe.id).unless(why_not or waiting)


def _victims(story: ValleyState, seat: Seat, biter: Character, targets: Sequence[Character]) -> list[tuple[str, str]]:
    passed_over = {biter.id, *ConfirmTurning().targets_of(story, biter.id)}
    return [(target.id, called_for(seat, target)) for target in targets if target.id not in passed_over]


@remembered
def power_moves(
    sheet: Sheet,
    victims: Sequence[tuple[str, str]],
    prefix: str = "",
    hurt: str | None = None,
    held_up: str | None = None,
) -> list[Option]:
    """What its powers let it do outside an exchange. `victims` are the ids and names of those that it could bite."""
    witnesses = [] if "powers" in sheet.revealed else [FlagInput(name="in_sight", label="In everyone’s sight")]
    found = [
        option(f"{prefix}{form.title()} form", "shift", *witnesses, character=sheet.id, form=form).unless(hurt)
        for form in sheet.forms
    ]
    found += [
        option(f"{prefix}Leave {mid_sentence(host.name)}’s body", "leave_host", host=host.id) for host in sheet.hosts
    ]
    if "bite" in sheet.can_use and victims:
        whom = ChoiceInput(name="target", label="Pass it on to", choices=choices(victims))
        found.append(option(f"{prefix}Bite", "bite", whom, character=sheet.id).unless(hurt or held_up))
    if "apocalypse" in sheet.can_use:
        when = FlagInput(name="at_session_end", label="The session is ending, so it covers the next")
        found += [
            option(f"{prefix}{omen.title()}: {effect}", "apocalypse", when, character=sheet.id, omen=omen).unless(
                held_up
            )
            for omen, effect in EFFECTS.items()
        ]
    return found
