"""Retreats, and the end of a fight (S18, S21)."""

from itertools import takewhile
from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.character import NO_STAKE, TRACKS, Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, ValleyEvent, find_npc
from homeroom.games.sweet_valley_hell.rules.lapses import called_off, close_offer
from homeroom.games.sweet_valley_hell.rules.offers import question_in, stands
from homeroom.games.sweet_valley_hell.rules.powers.lookup import powers_of
from homeroom.games.sweet_valley_hell.rules.purse import award
from homeroom.games.sweet_valley_hell.rules.standing import condition, is_down
from homeroom.table.core.lines import public
from homeroom.table.core.model import Id, remembered
from homeroom.table.core.phrases import read, say
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import in_scene
from homeroom.table.story.building import LARGEST_CAST
from homeroom.table.story.people.cast import Moved, leave
from homeroom.table.story.people.characters import openly


class FightEnded(ValleyEvent):
    stored_as = "fight_ended"

    def apply(self, story: ValleyState) -> ValleyState:
        story = story.with_each(
            lambda character: character.but(
                in_fight=False, drawn_in=False, went=False, due=False, speed_used=False, stake=NO_STAKE
            )
        )
        return story.but(exchanges={})


class ClearedAway(CharacterEvent):
    stored_as = "cleared_away"

    def holds(self, story: ValleyState) -> bool:
        return (
            super().holds(story)
            and bool(story.cast[self.character].finished)
            and story.cast[self.character].place == "scene"
        )

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_character(story.cast[self.character].but(place="backstage")).last_seeing(self.character)


@remembered
def _fighters(story: ValleyState) -> list[Character]:
    return [character for character in story.cast.values() if character.in_fight]


def fight_is_on(story: ValleyState) -> bool:
    return bool(_fighters(story))


def baddies_are_down(story: ValleyState) -> bool:
    """An NPC has been in this fight, and no foe in the scene is still standing."""
    return any(fighter.is_npc for fighter in _fighters(story)) and not standing_foes(story)


def standing_foes(story: ValleyState) -> list[Character]:
    return [character for character in in_scene(story) if character.is_foe and not is_down(character)]


def confirm_loose_ends(act: Play, *, session_ends: bool = False) -> None:
    """List who is down and unfinished, while there is still time for a finisher."""
    loose = [character for character in act.story.cast.values() if _is_loose_end(character)]
    items = [f"{character.name}: {condition(character)}{_if_it_heals(character)}" for character in loose]
    items += [
        f"{act.story.cast[exchange.answerer].name}’s {exchange.skill.title()} exchange will be called off"
        for exchange in act.story.exchanges.values()
    ]
    if session_ends:
        story = act.story
        items += [
            f"{foe.name} is {'still in the fight' if foe.has_fought else 'here, but hasn’t fought yet'}"
            + _if_it_heals(foe)
            for foe in standing_foes(story)
            if fight_is_on(story) and foe not in loose
        ]
        holds = ((void, story.cast[void.latched_on]) for void in story.cast.values() if void.latched_on)
        items += [f"{void.name} will let go of {victim.name}" for void, victim in holds]
        for offer in (offer for offer in story.offers.values() if stands(story, offer)):
            items.append(f"This will be dropped: {read(question_in(story, offer), GM)}")
    if items:
        act.confirm("unfinished", "Not everything is finished. End it anyway?", items)


def _if_it_heals(character: Character) -> str:
    return ", and will regenerate" if character.is_hurt and "regeneration" in character.powers else ""


def _is_loose_end(character: Character) -> bool:
    matters = "regeneration" in character.powers or (character.is_npc and character.in_fight)
    return matters and not character.finished and any(map(character.at_zero, TRACKS))


def is_only_words(act: Play) -> bool:
    """All that the players have seen of this fight is Sosh."""
    if any(exchange.skill == "fight" and not exchange.secret for exchange in act.story.exchanges.values()):
        return False
    entries = act.sources.history.entries(act.sources.number, backwards=True)
    facts = (fact for entry in entries for fact in reversed([*entry.standing()]))
    in_this_fight = takewhile(lambda fact: not isinstance(fact.event, FightEnded), facts)
    deeds = {line.gist.deed for fact in in_this_fight for line in fact.lines if line.gist and line.audience is None}
    return "argues" in deeds and "fights" not in deeds


def end_fight(act: Play, text: str | None) -> None:
    lines = [public(text, "heading", "S18").noted("fight_over")] if text else []
    act.record(
        FightEnded(),
        *lines,
        *(line for exchange in act.story.exchanges.values() for line in called_off(act.story, exchange)),
    )
    for character in act.story.cast.values():
        for power in powers_of(character):
            power.when_fight_ends(act, character, is_down=is_down(character))
    for character in act.story.cast.values():
        if character.is_npc and character.finished and character.place == "scene":
            act.record(ClearedAway(character=character.id))
    for offer in act.story.offers.values():
        if not stands(act.story, offer):
            close_offer(act, offer)


def end_any_fight(act: Play) -> None:
    if fight_is_on(act.story):
        confirm_loose_ends(act)
        end_fight(act, None)


class EndFight(ValleyCommand):
    """End the fight. Whatever regenerates and wasn't finished gets all its hit points back."""

    role = "gm"
    type: Literal["end_fight"] = "end_fight"
    players_retreat: bool = False

    def decide(self, act: Play) -> None:
        confirm_loose_ends(act)
        over = "The war of words is over." if is_only_words(act) else "The fight is over."
        end_fight(act, f"The players bail. {over}" if self.players_retreat else over)


class Retreat(ValleyCommand):
    """Baddies get away, and each player in the fight gets one Pop for it."""

    role = "gm"
    type: Literal["retreat"] = "retreat"
    characters: Annotated[tuple[Id, ...], Field(min_length=1, max_length=LARGEST_CAST)]

    def decide(self, act: Play) -> None:
        for character in dict.fromkeys(self.characters):
            self._get_away(act, find_npc(act, character))
        fighters = dict.fromkeys(other.seat for other in act.story.cast.values() if other.in_fight)
        for seat in (seat for seat in act.table.players if seat.id in fighters):
            award(act, seat, 1, "when a baddie retreats, each player in the fight gets one.", "S18")

    def _get_away(self, act: Play, baddie: Character) -> None:
        if baddie.place != "scene":
            raise Refusal("not_in_scene", f"{baddie.name} isn’t in the scene.")
        if is_down(baddie):
            act.forbid("not_allowed", f"{baddie.name} is {condition(baddie)}, and can’t get away.")
        line = openly(baddie, "retreats, and gets away.", rule="S18")
        sentence = say("{who} gets away.", who=baddie)
        leave(
            act,
            Moved(character=baddie.id, place="backstage"),
            line.noted("fled", say("{who}", who=baddie), sentence=sentence),
        )
