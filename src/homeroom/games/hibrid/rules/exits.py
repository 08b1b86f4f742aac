"""What becomes of all that waits when someone leaves the scene or the story, or the session ends."""

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task, Use
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.calling_off import actor_of, call_off, has_action_to_return
from homeroom.games.hibrid.rules.harm import Stabilised
from homeroom.games.hibrid.rules.rolls.calls import summary
from homeroom.games.hibrid.rules.rolls.ite import OpeningJudged
from homeroom.games.hibrid.rules.rolls.tasks import asked_to_oppose
from homeroom.table.core.lines import Line, aside
from homeroom.table.core.phrases import Phrase, say
from homeroom.table.story.people.characters import privately


class StabilisedBackstage(Stabilised):
    stored_as = "stabilised_backstage"
    outcome = False


def all_waiting(story: HibridState) -> list[Task | Use]:
    return [*story.tasks.values(), *story.uses.values()]


def _called_off_line(story: HibridState, waiting: Task | Use, why: Phrase) -> Line:
    use = waiting.use if isinstance(waiting, Task) else waiting
    actor = story.cast[actor_of(waiting)]
    back = " The action is given back." if has_action_to_return(story, waiting) else ""
    what = use.aspect if use else "roll"
    text = say("{actor}’s {what} is called off: {why}.{back}", actor=actor, what=what, why=why, back=back)
    opposers = asked_to_oppose(story, waiting) if isinstance(waiting, Task) else ()
    return Line(text=text, audience=(*actor.players, *opposers))


def release(act: Play, person: Person) -> list[Line]:
    """Call off all that waits by or against someone who is about to go. The lines are for the event of their going."""
    lines = []
    for waiting in all_waiting(act.story):
        if person.id in (actor_of(waiting), waiting.target):
            line = _called_off_line(act.story, waiting, say("{who} is gone", who=person))
            if waiting.target == person.id or line.audience != person.players:
                lines.append(line)
            act.open_entry()
            call_off(act, waiting)
            if isinstance(waiting, Task) and (all_told := summary(act.story, waiting)):
                lines.append(all_told)
    for opening in act.story.openings.values():
        if opening.character == person.id:
            act.open_entry()
            act.record(OpeningJudged(opening=opening.id))
    return lines


def before_exit(act: Play, character: str, for_good: bool) -> list[Line]:
    person, lines = act.story.cast[character], []
    if act.story.is_bleeding(person) and not for_good:
        # A scene that sends several off asks once.
        if not any(isinstance(fact.event, StabilisedBackstage) for fact in act.facts):
            question = "Whoever goes backstage stops bleeding. Go ahead? If they should die, kill them off first."
            act.confirm("bleeding", f"{person.name} is bleeding. {question}")
        act.open_entry()
        event = StabilisedBackstage(character=character)
        line = aside(say("{who} stops bleeding, backstage.", who=person), "V22")
        if any(told.kind == "scene" for fact in act.facts for told in fact.lines):
            # As its own cause, it can stay when a Jaunt takes back the scene, or a rest since would fall too.
            act.record(event, line, cause=(act.sources.number, len(act.facts)))
        else:
            act.record(event)
            lines.append(line)
    return [*lines, *release(act, person)]


def close_session(act: Play) -> None:
    for waiting in all_waiting(act.story):
        call_off(act, waiting, _called_off_line(act.story, waiting, "the session is over"))
    for opening in act.story.openings.values():
        line = privately(act.story.cast[opening.character], "had no answer about that luck, and keeps the point.")
        act.record(OpeningJudged(opening=opening.id), line)
