"""What a roll counts for in a mystery: a move at a stop, or a step in talking someone down (V27, V30, V31)."""

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Standoff, Task
from homeroom.games.hibrid.rules.base import HibridEvent, PersonEvent, Play
from homeroom.games.hibrid.rules.second_chances import can_reroll
from homeroom.games.hibrid.rules.standoff_talk import words_for
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import Line, public
from homeroom.table.core.phrases import say
from homeroom.table.episode.players.moves import roll_settled

ROUNDS_OF_BLOWS = 3
HEARD_BEFORE = 2
"""What the foes add against a skill, each time that it has got through to them."""


class StandoffSet(HibridEvent):
    stored_as = "standoff_set"

    standoff: Standoff

    def apply(self, story: HibridState) -> HibridState:
        return story.but(standoff=self.standoff)


class StandoffMoved(HibridEvent):
    """It holds differences, so that one roll can be taken back from under later ones."""

    stored_as = "standoff_moved"

    made: int = 0
    slips: int = 0
    blows: tuple[int, int] | None = None
    more_rounds: int = 0
    missed: int | None = None
    trick: str | None = None
    ranks: dict[str, int] = {}
    """Added to each foe's."""

    def holds(self, story: HibridState) -> bool:
        return story.standoff is not None

    def apply(self, story: HibridState) -> HibridState:
        assert story.standoff is not None
        old, blows = story.standoff, story.standoff.blows or self.blows
        for foe in filter(None, map(story.cast.get, old.foes)):
            raised = {skill: foe.ranks.get(skill, 0) + more for skill, more in self.ranks.items()}
            story = story.with_character(foe.but(ranks=foe.ranks | raised))
        new = old.but(
            made=old.made + self.made,
            slips=old.slips + self.slips,
            blows=blows and (blows[0], blows[1] + self.more_rounds),
            missed=self.missed or old.missed,
            tricks=(*old.tricks, self.trick) if self.trick else old.tricks,
        )
        return story.but(standoff=new)


class FoeFitted(PersonEvent):
    """Their numbers are in the open, so that the players see their chances."""

    stored_as = "foe_fitted"

    attributes: dict[str, int]
    ranks: dict[str, int]
    bonuses: dict[str, int]
    weapon: str

    def change(self, person: Person) -> Person:
        numbers = self.model_dump(exclude={"character"})
        return person.but(**numbers, stun_lost=0, stable=False, bruised=False).showing("numbers", shown=True)


def talking_skills(story: HibridState) -> list[str]:
    return list(story.genre.skills or story.genre.attributes)


def leader(story: HibridState) -> Person | None:
    return story.cast.get(story.standoff.foes[0]) if story.standoff else None


def tally(standoff: Standoff) -> str:
    return f"Getting through: {standoff.made} of {standoff.needed}. Slips: {standoff.slips} of {standoff.allowed}."


def count_roll(act: Play, task: Task, roll: Mark, *, success: bool) -> None:
    """All of it follows from `roll`, so Ité and a Temporal Jaunt take it back with the roll."""
    story, standoff = act.story, act.story.standoff
    actor, missed = story.cast[task.actor], act.sources.number
    if standoff is None:
        if task.called:
            roll_settled(act, actor.id, won=success, cause=roll)
    elif actor.is_npc:
        if success and task.damage:
            act.record(StandoffMoved(missed=missed), cause=roll)
    elif task.target in standoff.foes and not task.use:
        if not success:
            act.record(StandoffMoved(missed=missed), cause=roll)
        if task.damage:
            strike_first(act, roll)
        elif standoff.can_talk and task.using in talking_skills(story):
            _count_talk(act, task, roll, success=success)


def _count_talk(act: Play, task: Task, roll: Mark, *, success: bool) -> None:
    foe = act.story.cast[task.target or ""]
    words = words_for(act.story, foe, task.using or "", success=success)
    if not success and can_reroll(act.story, act.story.cast[task.actor]):
        _slip_for_now(act, foe, roll, public(words, "talk"))
        return
    moved = StandoffMoved(made=1, ranks={task.using or "": HEARD_BEFORE}) if success else StandoffMoved(slips=1)
    # A recap has the words that settle it, and only the rolls before them.
    line, so_far = public(words, "talk"), act.story.standoff
    wins = success and so_far is not None and so_far.made + 1 >= so_far.needed
    move_standoff(act, moved, line.noted("narrated") if wins else line, cause=roll)
    if success and (standoff := act.story.standoff) and standoff.made < standoff.needed:
        total = act.story.modifier(act.story.cast[foe.id], task.using or "")
        text = say(
            "{skill} will be harder next time, since {foe} now resists it with {after} instead of {before}.",
            foe=foe,
            skill=task.using or "",
            after=f"{total:+}",
            before=f"{total - HEARD_BEFORE:+}",
        )
        act.record(StandoffMoved(), public(text, rule="V30"), cause=roll)
    if act.story.standoff and not act.story.standoff.can_talk:
        act.record(StandoffMoved(), public("Nobody is listening any more.", "harm", "V30"), cause=roll)
        come_to_blows(act, act.story.round + 1, roll)


def _slip_for_now(act: Play, foe: Person, roll: Mark, words: Line) -> None:
    """Its player is about to be asked whether to spend Ité, so nothing is told as settled."""
    standoff = act.story.standoff
    assert standoff is not None
    moved, text = StandoffMoved(slips=1), "If that roll stands, it is slip {slip} of {allowed}."
    blows = standoff.blows or rounds_from(act.story.round + 1)
    if standoff.slips + 1 >= standoff.allowed:
        moved = moved.but(blows=blows)
        text += " Then nobody will listen, and {foe} has to be stopped by force by the end of round {last}."
    warning = say(text, slip=standoff.slips + 1, allowed=standoff.allowed, foe=foe, last=act.story.as_counted(blows[1]))
    act.record(moved, words, public(warning, "harm", "V30"), cause=roll)


def move_standoff(act: Play, moved: StandoffMoved, *lines: Line, cause: Mark | None = None) -> None:
    """With the count as it then stands."""
    after = moved.apply(act.story).standoff
    assert after is not None
    act.record(moved, *lines, public(tally(after), "harm" if moved.slips else "reward", "V30"), cause=cause)


def strike_first(act: Play, cause: Mark | None = None) -> None:
    """The party has attacked. If they were only talking, that is a slip too."""
    if (standoff := act.story.standoff) and standoff.blows is None:
        come_to_blows(act, act.story.round, cause)
        move_standoff(act, StandoffMoved(slips=1), cause=cause)


def rounds_from(first: int) -> tuple[int, int]:
    return first, first + ROUNDS_OF_BLOWS - 1


def come_to_blows(act: Play, first_round: int, cause: Mark | None = None) -> None:
    if (standoff := act.story.standoff) and standoff.blows is None and (foe := leader(act.story)):
        blows = rounds_from(first_round)
        last = act.story.as_counted(blows[1])
        text = say("It comes to blows. {foe} has to be stopped by the end of round {last}.", last=last, foe=foe)
        act.record(StandoffMoved(blows=blows), public(text, "harm", "V31"), cause=cause)
