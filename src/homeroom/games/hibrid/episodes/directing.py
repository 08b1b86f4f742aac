"""The Director's taps, picked from the Director's view: the foes' turns, the rounds, and the game's prompts."""

from random import Random

from homeroom.games.hibrid.views.characters import Dossier
from homeroom.games.hibrid.views.seat import DirectorView
from homeroom.table.views.prompts import Option, Prompt, option
from homeroom.table.views.seat import View

_HOLD_THE_TURN = ("oppose", "objection", "judge", "roll", "aspect", "luck", "second_thoughts")


def _play(view: View) -> DirectorView:
    assert isinstance(view.play, DirectorView)
    return view.play


def _is_played(view: View, person: Dossier) -> bool:
    here = {seat.id for seat in view.players if seat.has_phone and not seat.away}
    return not person.finished and not here.isdisjoint((person.seat, person.lent_to))


def _ordinary_difficulty(play: DirectorView) -> int:
    numbers = sorted(play.setting.difficulties.values())
    return play.difficulty if play.difficulty is not None else numbers[(len(numbers) - 1) // 3]


def next_tap(view: View, rng: Random) -> Option | None:
    """With a human GM, it takes the NPCs' turns and nothing else."""
    play, runs_rounds = _play(view), view.substitute == "all"
    if play.round is None or view.rolls_held or any(prompt.kind in _HOLD_THE_TURN for prompt in view.prompts):
        return None
    if runs_rounds and not (view.episode and view.episode.phase in ("ambush", "showdown")):
        # Turns that a GM left running, or those of an episode that was given up.
        return option("End turns", "set_order")
    cast = {person.id: person for person in play.cast}
    party = [person for person in play.cast if _is_played(view, person)]
    now = next((cast[turn.id] for turn in play.order if not turn.done and cast[turn.id].place == "scene"), None)
    if runs_rounds and all(person.out for person in party):
        return None
    order = [turn.id for turn in play.order]
    if runs_rounds and (late := [person.id for person in party if person.id not in order]):
        return option("Give them a turn", "set_order", characters=[*order, *late])
    if now is None:
        return option("Next round", "next_round") if runs_rounds else None
    end_turn = option("Next turn", "end_turn", character=now.id)
    if runs_rounds and play.standoff and play.standoff.blows_next_round:
        return option("Next round", "next_round")
    if now.is_npc:
        students = party if runs_rounds else [person for person in play.cast if _is_in_the_fight(view, person, order)]
        targets = [person for person in students if not person.out]
        is_talking = play.standoff is not None and play.standoff.rounds_left is None
        return end_turn if is_talking or now.why_no_action or not targets else _attack(play, now, rng.choice(targets))
    return end_turn if runs_rounds and (now.why_no_action or now not in party) else None


def _is_in_the_fight(view: View, person: Dossier, order: list[str]) -> bool:
    return (
        person.id in order
        and not person.is_npc
        and any(seat.id == person.seat and not seat.away for seat in view.players)
    )


def _attack(play: DirectorView, foe: Dossier, target: Dossier) -> Option:
    """With an Aspect that hits harder than their weapon, while its cost leaves them standing."""
    setting, modifiers = play.setting, foe.modifiers or {}
    weapon = foe.weapon or next(iter(setting.weapons), "1")
    if foe.gift and foe.gift.effect == "force" and foe.gift.damage and not play.standoff:
        held, cost = setting.weapons.get(weapon), setting.kinds[foe.gift.kind].stun
        hits_harder = held is not None and foe.gift.damage.average > held.average + held.added_by(foe.attributes)
        if hits_harder and (cost is None or cost.average < foe.stun.current):
            return option("Use an Aspect", "use_aspect", character=foe.id, target=target.id)
    usual = [setting.rolls.attack] if setting.rolls.attack and play.standoff else setting.rolls.fights_with or modifiers
    using, unopposed = max(usual, key=modifiers.__getitem__), _ordinary_difficulty(play)
    return option(
        "Attack", "attempt", character=foe.id, target=target.id, using=using, damage=weapon, difficulty=unopposed
    )


def answer(view: View, prompt: Prompt) -> Option | None:
    """For each kind of prompt that this game puts to its Director. None leaves it to a player."""
    first = prompt.options[0]
    match prompt.kind:
        case "objection" | "oppose":
            return first
        case "judge":
            difficulty = _ordinary_difficulty(_play(view))
            return option("Set", "judge", task=first.command["task"], difficulty=difficulty)
        case "roll":
            return prompt.option("cancel_task")
        case "aspect" | "luck":
            return option("Rule on it", "rule_on", waiting=first.command.get("use") or first.command["opening"])
        case "question":
            text = "The Substitute can’t read a typed question, and won’t make an answer up."
            return first.but(command={**first.command, "text": text})
        case "dying":
            dying = next(person for person in _play(view).cast if person.id == first.command["character"])
            return None if _is_played(view, dying) else prompt.option("pull_through")
    return None


KINDS = ("objection", "oppose", "judge", "roll", "aspect", "luck", "question", "dying", "vision")
