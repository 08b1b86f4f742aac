"""What the Valley's rules have against a mystery."""

from collections.abc import Iterator, Mapping

from pydantic import JsonValue, ValidationError

from homeroom.games.sweet_valley_hell.episodes.fights import as_npc, can_be_fought
from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe, foe_for
from homeroom.table.core.refusal import Refusal, malformed
from homeroom.table.story.case.case import Case


def _read(story: ValleyState, numbers: Mapping[str, JsonValue]) -> Character | str:
    """The foe, or what is wrong with it."""
    try:
        Foe.model_validate(numbers)
        return as_npc(story, numbers)
    except ValidationError as error:
        return malformed(error).message
    except Refusal as refusal:
        return refusal.message


def problems(story: ValleyState, case: Case) -> Iterator[str]:
    covers = {name: _read(story, foe_for(story, person.card)) for name, person in case.people.items()}
    monsters = {name: npc for name, npc in covers.items() if isinstance(npc, Character) and npc.is_monstrous}
    for name, npc in monsters.items():
        if "washingtons-curse" in npc.powers and case.people[name].part.lies:
            yield f"In “{name}”: a ghost can’t lie, so its account can’t be a lie, and no clue can break it."
    culprit, mystery = case.answer("who"), case.mystery
    if monsters.keys() & mystery.who.names == {culprit}:
        yield (
            f"In “{culprit}”: the only suspect who is a monster would stand out. Give this card a human’s numbers, "
            "and put the monster in the mystery’s `true_form`."
        )
    fought = [
        (case.title, numbers) for numbers in (mystery.true_form or foe_for(story, case.culprit.card), *mystery.muscle)
    ]
    fought += [(title, numbers) for title, event in case.events.items() for numbers in event.part.foes]
    for title, numbers in fought:
        if isinstance(foe := _read(story, numbers), str):
            yield f"In “{title}”: {foe}"
        elif not can_be_fought(foe):
            yield f"In “{title}”: a foe of the kind “{foe.nature}” can’t be rolled against, so there would be no fight."
