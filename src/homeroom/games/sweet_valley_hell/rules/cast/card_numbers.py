"""An NPC takes the numbers that are saved on their card."""

from contextlib import suppress

from homeroom.games.sweet_valley_hell.model.character import TRACKS, Character, Skill, Track, Weakness
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play
from homeroom.games.sweet_valley_hell.rules.cast.npcs import SHOWS, Foe, bring_on
from homeroom.games.sweet_valley_hell.rules.standing import forms_of
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.state import State
from homeroom.table.story.people.card_numbers import check_may_change, confirm_losses


class Numbers(Model):
    kind: str | None
    variant: str | None
    nature: str
    powers: tuple[str, ...]
    weaknesses: tuple[Weakness, ...]
    unbeatable: bool
    bonus_skill: Skill
    fight: Die | None
    sosh: Die | None
    body: Track | None
    mind: Track | None


def _numbers_of(character: Character) -> Numbers:
    tracks = {name: Track(base=track.base) for name in TRACKS if (track := character.track(name))}
    return Numbers(**{field: getattr(character, field) for field in Numbers.model_fields} | tracks)


class NumbersReplaced(CharacterEvent):
    stored_as = "numbers_replaced"

    numbers: Numbers
    about: str | None = None

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and self.numbers.kind in (None, *story.kinds)

    def basis(self, state: State[ValleyState]) -> object:
        npc = state.story.cast[self.character]
        return npc.place == "mob", npc.finished, _is_engaged(state.story, npc)

    def change(self, character: Character) -> Character:
        """A truth that changes is hidden again, or the players would see the new one."""
        new = character.but(**{field: getattr(self.numbers, field) for field in Numbers.model_fields})
        new = new.under(character.omens).but(about=character.about if self.about is None else self.about)
        for facet, fields in SHOWS.items():
            if any(getattr(new, field) != getattr(character, field) for field in fields):
                new = new.showing(facet, False)
        return new if new.form in ("human", *forms_of(new)) else new.but(form="human", form_seen=False)

    @property
    def in_words(self) -> str:
        return "The NPC takes the card’s numbers."


def _is_engaged(story: ValleyState, npc: Character) -> bool:
    waits = any(one.involves(npc.id) for one in story.exchanges.values())
    return waits or any(offer.involves(npc.id) for offer in story.offers.values())


def _made(story: ValleyState, foe: Foe) -> Character:
    """As they would come on, with nobody there to clash with."""
    trial = rehearsal(story.but(cast={}))
    bring_on(trial, foe, backstage=True)
    return trial.story.cast[trial.created[0]]


def follow_numbers(act: Play, character: str, old: Foe, new: Foe) -> None:
    npc, fresh, was = act.story.cast[character], _made(act.story, new), None
    with suppress(Refusal):  # The old kind may have left the book.
        was = _made(act.story, old)
    numbers = _numbers_of(fresh)
    if numbers in (_numbers_of(npc), was and _numbers_of(was)):
        return
    check_may_change(npc, is_waiting=_is_engaged(act.story, npc))
    if npc.members:
        raise Refusal("in_a_mob", f"{npc.name} is a mob. Break the mob up first.")
    if npc.latched_on or any(other.possessed_by == npc.id for other in act.story.cast.values()):
        raise Refusal("has_hold", f"{npc.name} has hold of someone. End that before you change their numbers.")
    about = fresh.about if was and npc.about == was.about else None
    event = NumbersReplaced(character=npc.id, numbers=numbers, about=about)
    after = event.change(npc)
    confirm_losses(
        act,
        npc,
        wounds=npc.is_hurt,
        own_numbers=not was or _numbers_of(was) != _numbers_of(npc),
        truths=[facet for facet in npc.revealed if facet not in after.revealed],
        more=["They go back to human form."] if after.form != npc.form else [],
    )
    act.record(event)
