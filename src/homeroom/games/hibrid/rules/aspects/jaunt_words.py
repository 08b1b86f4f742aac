"""What the log and the recaps say of the action that a Jaunt goes back to."""

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task, Use
from homeroom.games.hibrid.rules.aspects.jaunt_moments import line_known_to, outcome_of
from homeroom.games.hibrid.rules.effects import AspectShowed
from homeroom.games.hibrid.rules.harm import Harmed, KnockedOut
from homeroom.games.hibrid.rules.rolls.resolution import TaskDecided
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import Phrase, chained, say
from homeroom.table.core.readers import SCREEN
from homeroom.table.story.people.characters import openly, privately
from homeroom.table.story.plot.titles import as_met


def going_back_line(user: Person, use: Use, entry: Entry | None, *, is_told: bool) -> Line:
    """A recap names the roll, unless it `is_told` to everyone, and leaves out its sum.

    What is private comes at a scene's end, so its sentence says which moment it belongs to.
    """
    line = privately(user, say("goes back to: {action}", action=use.in_full))
    old = line_known_to(user, entry) if entry else None
    uses = chained([user, f" uses {use.aspect}"])
    rest: list[Phrase] = []
    if old and old.kind == "plain" and old.gist and old.gist.topic == "fought":
        rest = [" to go back to an attack: ", old.gist.text]
    elif old and old.kind == "roll":
        why = [" to go back to a roll: ", old.label] if old.label and not is_told else []
        rest = [*why, f". {use.text}".rstrip()]
    if not rest:
        sentence = say("{who} turns time back to this: {action}", who=user, action=use.in_full)
        return line.noted("uncanny", line.text, sentence=sentence)
    sentence = chained([user, f" is the one who turns time back, using {use.aspect}", *rest])
    return line.noted("uncanny", chained([uses, *rest]), sentence=sentence)


def was_a_knockout(entry: Entry | None) -> bool:
    """Everyone saw whoever was struck go down."""
    facts = outcome_of(entry).values() if entry else ()
    seen = [fact.event for fact in facts if any(line.audience is None for line in fact.lines)]
    struck = {event.character for event in seen if isinstance(event, Harmed) and event.shows}
    return any(isinstance(event, KnockedOut) and event.character in struck for event in seen)


def up_again(before: HibridState, after: HibridState) -> list[Line]:
    """Of those in plain sight who were down until time ran backward."""
    down = (one.id for one in before.cast.values() if one.place == "scene" and before.stun(one) <= 0)
    people = (one for id in down if (one := after.cast.get(id)) and one.place == "scene" and not one.fate)
    return [openly(one, "is up again.").noted("ended") for one in people if after.stun(one) > 0]


def was_in_the_open(entry: Entry | None) -> bool:
    facts = outcome_of(entry).values() if entry else ()
    return any(line.audience is None and line.kind == "roll" for fact in facts for line in fact.lines)


def with_who_was_seen(story: HibridState, entry: Entry | None) -> HibridState:
    """For wording. Whoever everyone saw in that action is named as they were then, though they have left since."""
    lines = (line for fact in (entry.facts if entry else ()) for line in fact.lines if line.audience is None)
    names = {name.id: name.name_for(SCREEN) for line in lines for name in line.mentions}
    people = (one for id in names if (one := story.cast.get(id)))
    seen = (as_met(story, one) for one in people if names[one.id] == one.public_name)
    return story.but(cast=story.cast | {one.id: one for one in seen})


def as_all_saw_it(story: HibridState, entry: Entry | None) -> Phrase:
    """Empty for a roll that not everyone saw, and for an Aspect, since not everyone knows who is behind one."""
    events = (fact.event for fact in outcome_of(entry).values()) if entry and was_in_the_open(entry) else ()
    old = next((event for event in events if isinstance(event, TaskDecided)), None)
    if old is None or old.task.secret or old.task.use:
        return ""
    people = [story.cast.get(id) for id in (old.task.actor, old.task.target) if id]
    are_here = all(one and one.place == "scene" for one in people)
    return how_it_goes(story, old.task, success=old.success) if are_here else ""


def blow_all_saw(story: HibridState, entry: Entry | None) -> Phrase:
    """One that came with no open roll. It says nothing of who was behind it."""
    facts = outcome_of(entry).values() if entry else ()
    seen = [fact.event for fact in facts if any(line.audience is None for line in fact.lines)]
    victim = next((story.cast.get(event.character) for event in seen if isinstance(event, Harmed)), None)
    how = "struck" if any(isinstance(event, AspectShowed) for event in seen) else "hurt"
    return say("{victim} is {how}", victim=victim, how=how) if victim and victim.place == "scene" else ""


def how_it_goes(story: HibridState, task: Task, *, success: bool) -> Phrase:
    """For a recap."""
    actor, target = story.cast[task.actor], story.cast.get(task.target or "")
    fares = "succeeds" if success else "fails"
    if task.use or task.first_aid:
        how = f"{fares} with {task.use.aspect if task.use else 'first aid'}"
    elif target:
        verb = ("hits" if success else "misses") if task.damage else f"{fares} against"
        return say("{actor} {verb} {target}", actor=actor, verb=verb, target=target)
    else:
        how = f"{fares} at “{task.what}”" if task.what else fares
    return say("{actor} {how}", actor=actor, how=how)
