"""The villain's moves, and scenes for hanging out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import ValidationError

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.lines import Gist, Line, public
from homeroom.table.core.prep import Tie
from homeroom.table.core.readers import GM, reaches
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Story, in_scene
from homeroom.table.episode.beats.choosing import pose, worded
from homeroom.table.episode.beats.opening import written_id
from homeroom.table.episode.beats.stops import clear_stage
from homeroom.table.episode.effects import bring_about, come_round, tick
from homeroom.table.episode.hooks import EpisodeRules, Fight, FightEnd, hooks
from homeroom.table.episode.leads import open_leads
from homeroom.table.episode.narrating import narrate
from homeroom.table.episode.offers import people_here
from homeroom.table.episode.party import party
from homeroom.table.episode.progress import advance, note, now, to_come
from homeroom.table.story.case.case import Happening
from homeroom.table.story.people.cast import Moved, leave
from homeroom.table.story.people.faces import FaceChosen
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.kinship import is_one_of, is_role, names_the_role
from homeroom.table.story.plot.ties import Relative, bring_relatives, end_name
from homeroom.table.story.plot.titles import npc_of
from homeroom.table.story.prep.scenes import set_scene

_USED_AS_NAMES = ("mom", "mum", "mother", "dad", "father", "grandma", "grandpa", "grandmother", "grandfather", "nana")
_GONE = re.compile(r"\b(late|dead|deceased|missing)\b", re.IGNORECASE)
_HOW_LOST: dict[FightEnd, str] = {
    "out_of_rounds": "You ran out of rounds in the fight.",
    "beaten": "You were beaten in the fight.",
}


def due(story: Story[Any]) -> Happening | None:
    return next((event for at, event in to_come(story) if at <= now(story).progress.time), None)


def _ties_for(story: Story[Any], character: CastMember, event: Happening) -> list[Tie]:
    """Those that the scene could be about, of the ties that the character's own player knows of."""
    theirs = (tie for tie in story.ties.values() if tie.source == character.id and tie.target not in story.cast)
    known = (tie for tie in theirs if any(reaches(tie.known_to, seat) for seat in character.players))
    return [tie for tie in known if is_one_of(tie.words, event.part.relations)]


def _friend_of(state: State[Any], character: CastMember, event: Happening) -> str | None:
    """The scene is told to all, so someone is in it only if every player knows of both them and the tie."""
    ties = [tie for tie in _ties_for(state.story, character, event) if not _GONE.search(tie.words)]
    # Someone who lives far off can only be in a scene that was written for that.
    ties = [tie for tie in ties if not is_one_of(tie.words, ["faraway"]) or tie.words in event.part.relations]
    players = [seat.id for seat in state.table.seats.values() if not seat.is_gm]
    for tie in ties:
        if all(reaches(tie.known_to, seat) and tie.target in state.story.notebook.cards_of(seat) for seat in players):
            name = end_name(state.story, tie.target, GM, {})
            return name and _as_called_by(character.name, name)
    return None


def _as_called_by(you: str, friend: str) -> str:
    """
    >>> _as_called_by("Zoë", "Zoë’s mom"), _as_called_by("Zoë", "Zoë's coach"), _as_called_by("Zoë", "Al’s mom")
    ('Mom', "Zoë's coach", 'Al’s mom')
    """
    whose, _, relation = friend.replace("'", "’").rpartition("’s ")
    is_theirs = whose in (you, *you.split()[:1])
    return relation.capitalize() if is_theirs and relation.casefold() in _USED_AS_NAMES else friend


def _introduction(event: Happening, you: str, friend: str) -> str:
    """For a scene's own friend, whom the player has never heard of. A name such as Aunt Ro needs none."""
    relations, words = event.part.relations, friend.casefold().split()
    is_plain = friend != event.part.friend or not relations or any(word.casefold() in words for word in relations)
    return "" if is_plain else f"{friend} is {you}’s {relations[0]}."


def _reminder(story: Story[Any], star: CastMember, event: Happening, friend: str) -> str:
    """For one of a character's own people. A ready-made character's player didn't write them, and may not know them."""
    ties = (tie for tie in _ties_for(story, star, event) if end_name(story, tie.target, GM, {}) == friend)
    role = next((tie.words for tie in ties if tie.known_to is None and is_role(tie.words)), "")
    return f"{friend} is {star.name}’s {role}." if role and not names_the_role(friend, star.name, role) else ""


def _bring_in(act: Act[S], star: CastMember, event: Happening, friend: str) -> None:
    """A scene's own friend comes back in the epilogue, so they join that character's people, if there is room."""
    words, relations = _introduction(event, star.name, friend), event.part.relations
    # Anyone can have a Grandma.
    name = f"{star.name}’s {friend.casefold()}" if friend.casefold() in _USED_AS_NAMES else friend
    is_a_name = friend == event.part.friend and not friend[:1].islower()
    is_new = all(loosely(card.title) != loosely(name) for card in act.story.notes.values())
    if is_a_name and is_new and relations and not _friend_of(act.state, star, event):
        tie = next((word for word in relations if word in friend.casefold().split()), relations[0])
        with suppress(Refusal, ValidationError):
            bring_relatives(act, star, [Relative(name=name, tie=tie, text=words, secret=False)])
            return
    narrate(act, words or _reminder(act.story, star, event, friend))


def _suits(rules: EpisodeRules[Any], story: Story[Any], character: CastMember, event: Happening) -> bool:
    return loosely(rules.angst_of(story, character.id)) in map(loosely, event.part.angsts)


def _introduce_angst(act: Act[S], star: CastMember, scene: Happening) -> None:
    """Before the first scene that is about it. The angst itself is its player's secret."""
    _, case, progress = now(act.story)
    earlier = (case.events[title] for title, (you, _) in progress.names.items() if you == star.name)
    is_about_it = partial(_suits, hooks(act), act.story, star)
    if is_about_it(scene) and not any(map(is_about_it, earlier)):
        angst = Line(
            text=hooks(act).angst_of(act.story, star.id), label=f"On {star.name}’s mind", audience=star.players
        )
        words = f"This scene isn’t about the case, but what {star.name} has been carrying around."
        if len(act.table.present) > 1:
            words += f" Everyone reads the scene, but the note of what is on {star.name}’s mind is private."
        act.tell(public(words), angst)


def _suited(rules: EpisodeRules[Any], state: State[Any], event: Happening) -> CastMember | None:
    return next((member for member in party(state) if _suits(rules, state.story, member, event)), None)


def star_of(rules: EpisodeRules[Any], state: State[Any]) -> CastMember | None:
    """The character whose own story is still to be told in this episode."""
    theirs = (_suited(rules, state, event) for _, event in to_come(state.story) if event.part.is_an_interlude)
    return next(filter(None, theirs), None)


def hang_out(act: Act[S], character: str) -> None:
    _, case, progress = now(act.story)
    star = act.story.cast.get(character) or party(act.state)[0]
    scenes = [event for event in case.events.values() if event.part.at is None and event.title not in progress.happened]

    def fit(event: Happening) -> tuple[bool, ...]:
        return (
            _suits(hooks(act), act.story, star, event),
            not event.part.angsts,
            bool(_friend_of(act.state, star, event)),
            # The scene's own friend would take the place of someone who is gone, or a secret.
            not _ties_for(act.story, star, event),
        )

    tick(act)
    hooks(act).rest(act)
    happen(act, max(scenes, key=fit), star)


def happen(act: Act[S], event: Happening, star: CastMember | None = None) -> None:
    part, members = event.part, party(act.state)
    star = star or _suited(hooks(act), act.state, event)
    note(act, "happened", event.title)
    if part.is_an_interlude and star is None:
        return
    come_round(act)
    _slip_away(act, part.removes)
    if part.foes:
        set_scene(act, event.title, event.card.text)
    else:
        # Between two stops, there is no place for a recap to go back to.
        gist = Gist(topic="scene", text=event.title, is_an_inset=now(act.story).progress.phase != "travel")
        act.tell(public(event.title, "heading").but(gist=gist))
    if not part.is_an_interlude:
        advance(act, event=event.title)
    if members and (part.friend or part.angsts or part.at is None):
        star = star or members[0]
        # The scene is told to everyone, in the third person.
        its_own = part.friend.replace("your", f"{star.name}’s", 1) if part.friend.startswith("your ") else part.friend
        names = star.name, _friend_of(act.state, star, event) or its_own or "an old friend"
        met = now(act.story).progress.names
        _introduce_angst(act, star, event)
        advance(act, names=met | {event.title: names})
        if names not in met.values():
            _bring_in(act, star, event, names[1])
    _set_up(act, event)
    if part.removes:
        _lose(act, part.removes)
    if part.foes:
        clear_stage(act)
        progress = now(act.story).progress
        advance(act, phase="ambush", resuming=progress.resuming or progress.phase == "stop")
        hooks(act).start_fight(act, Fight(now(act.story).episode.level, part.foes))
        _keep_faces(act)
    elif part.options:
        pose(act, event, next((seat.id for seat in act.table.present if star and seat.id in star.players), None))


def _set_up(act: Act[S], event: Happening) -> None:
    part, text = event.part, worded(act.story, event.title, event.card.text)
    if part.sender:
        act.tell(narrated(act.story, text).but(label=part.sender).noted("messages"))
    elif text and not part.foes:
        _, friend = now(act.story).progress.names.get(event.title, ("", ""))
        is_named = friend[:1].isupper() and "{friend}" in event.card.text.casefold()
        act.tell(narrated(act.story, text).noted("narrated", who=friend if is_named else ""))


def _slip_away(act: Act[S], titles: Sequence[str]) -> None:
    """What befalls a witness happens out of sight, and the clock can tick while the party is with them."""
    if now(act.story).progress.phase == "stop":
        here = (person.title for person in people_here(act.story) if person.title in titles)
        narrate(act, *(f"While you are busy, {name} steps out." for name in here))


def _keep_faces(act: Act[S]) -> None:
    """A culprit who comes back has no card any more to take their face from."""
    culprits = {past.culprit for past in act.story.casebook.past}
    for npc in in_scene(act.story):
        if npc.is_npc and npc.name in culprits and (face := act.story.faces.get(written_id(npc.name))):
            act.record(FaceChosen(character=npc.id, face=face))


def _lose(act: Act[S], titles: Sequence[str]) -> None:
    _, case, progress = here = now(act.story)
    sought = {clue.part.source for clue in open_leads(act.story) if case.place_of(clue) == progress.place}
    note(act, "lost", *titles)
    for title in titles:
        is_unheard = title in case.people and title not in progress.heard
        words = f"It is too late now to hear {title}’s story." if is_unheard else f"{title} can be of no more help."
        act.tell(public(words, "harm").noted("learned"))
    if progress.phase == "travel" and not here.time_is_up and sought.intersection(titles):
        line = public("You had a lead to follow up with them, so your next trip takes no time.", "reward")
        advance(act, line, free_trips=progress.free_trips + 1)
    _see_off(act, titles)


def _see_off(act: Act[S], titles: Sequence[str]) -> None:
    """The clock can tick in the middle of a stop, with whoever is lost still on the stage."""
    people = now(act.story).case.people
    for npc in (npc_of(act.story, people[title].card) for title in titles if title in people):
        if npc and npc.place == "scene":
            leave(act, Moved(character=npc.id, place="backstage"))


def end_ambush(act: Act[S], how: FightEnd) -> None:
    case, won = now(act.story).case, how == "won"
    if how in _HOW_LOST:
        act.tell(public(_HOW_LOST[how], "harm").noted("ended"))
    hooks(act).end_fight(act, won, None)
    advance(act, phase="stop" if case.is_only_scenes else "travel")
    if not won:
        narrate(act, "You get away, and lie low for as long as it takes to mend. But word gets round of how you fight.")
        bring_about(act, "rest", *(() if case.is_only_scenes else ("price",)))
