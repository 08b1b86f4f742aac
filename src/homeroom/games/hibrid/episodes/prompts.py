"""What a player is asked in the Substitute's episodes: their turn in a fight, a second chance, and their own death."""

from collections.abc import Iterator
from typing import Literal

from homeroom.games.hibrid.episodes.fitting import best_weapon, fights_with
from homeroom.games.hibrid.episodes.readings import cost_dice, cost_label, gift_of
from homeroom.games.hibrid.episodes.rolls import spend_ite
from homeroom.games.hibrid.episodes.rulings import trick_of
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Standoff, Task
from homeroom.games.hibrid.odds.chances import chance_of
from homeroom.games.hibrid.rules.aspects.using import check_may_use
from homeroom.games.hibrid.rules.base import HibridCommand, PersonEvent, Play, find_own
from homeroom.games.hibrid.rules.rounds import whose_turn, why_no_action
from homeroom.games.hibrid.rules.second_chances import has_second_thoughts
from homeroom.games.hibrid.rules.standoff import leader, talking_skills, tally
from homeroom.games.hibrid.views.inputs import REAL_D20, why_refused
from homeroom.games.hibrid.views.seat import standoff_view
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import Seat, State
from homeroom.table.core.wording import mid_sentence, percent
from homeroom.table.episode.party import party
from homeroom.table.views.prompts import Option, Prompt, option

WAYS_OFFERED = 3
"""The likeliest. Any other skill can be attempted."""

_WAYS_OF_TALKING = {
    "Cute Cool Popular": "Say what people will think",
    "Jock": "Stand your ground",
    "Geek": "Lay out the facts",
    "Stoner": "Slow it all down",
    "Pretentious Artist": "Make a speech",
    "Shy": "Just listen",
}


class RollAccepted(PersonEvent):
    stored_as = "roll_accepted"

    def change(self, person: Person) -> Person:
        return person.but(last_roll=None)


class AcceptRoll(HibridCommand):
    """In one of the Substitute's fights, keep your Ité and let a failed roll stand."""

    role = "seat"
    type: Literal["accept_roll"] = "accept_roll"
    character: Id

    def decide(self, act: Play) -> None:
        if not has_second_thoughts(act.story, find_own(act, self.character)):
            raise Refusal("not_now", "Nothing is waiting for you to let it stand.")
        act.record(RollAccepted(character=self.character))


def episode_prompts(state: State[HibridState], seat: Seat) -> Iterator[Prompt]:
    story, has_no_gm = state.story, state.table.has_no_gm
    if not (has_no_gm or story.standoff) or why_no_rolling(state.table):
        return
    students = party(state)
    doubters = [student for student in students if has_second_thoughts(story, student)]
    yield from (_second_thoughts(story, seat, student) for student in doubters)
    for student in (student for student in students if has_no_gm and seat.id in student.players):
        if story.is_dying(student):
            yield _fate(student)
    if story.standoff and not seat.is_gm and not doubters:
        yield from _turn(state, seat, story.standoff)


def _second_thoughts(story: HibridState, seat: Seat, person: Person) -> Prompt:
    prompt = Prompt(id=f"stand-{person.id}", kind="second_thoughts", text=f"{person.name} could spend Ité", mine=False)
    if seat.id not in person.players:
        return prompt
    options = option("Let it stand", "accept_roll", character=person.id), spend_ite(story, person)
    details: tuple[str, ...] = ()
    if story.standoff and gift_of(story, person) == "rewind" and trick_of(person) not in story.standoff.tricks:
        details = (f"In a fight, {person.aspect} waits for your turn, works once, and costs STUN.",)
    return prompt.but(text=f"Let {person.name}’s roll stand?", details=details, mine=True, options=options)


def _fate(person: Person) -> Prompt:
    return Prompt(
        id=f"fate-{person.id}",
        kind="fate",
        text=f"{person.name} is at death’s door",
        details=("Nobody dies unless their player says so.",),
        rule="V33",
        mine=True,
        options=(
            option("Pull through", "choose_fate", kind="pull_through", main=True, character=person.id, dies=False),
            option("This is the end", "choose_fate", kind="die", character=person.id, dies=True),
        ),
    )


def _turn(state: State[HibridState], seat: Seat, standoff: Standoff) -> Iterator[Prompt]:
    story, now, foe, shown = state.story, whose_turn(state.story), leader(state.story), standoff_view(state.story)
    if now is None or foe is None or shown is None or story.tasks or story.uses:
        return
    details = [tally(standoff) if standoff.can_talk else "Nobody is listening any more."]
    if shown.rounds_left is not None:
        left = "This is the last round" if shown.rounds_left == 1 else f"{shown.rounds_left} rounds left, with this one"
        details.append(f"{left}. {foe.public_name} has {max(0, story.stun(foe))} STUN.")
    mine = seat.id in now.players and not why_no_action(story, now, in_turns=True)
    kinds = (_first_aid, _talk, _aspects, _force, _passing) if mine else ()
    aim = "talk down" if standoff.blows is None else "fight or talk down" if standoff.can_talk else "fight"
    yield Prompt(
        id="standoff",
        kind="standoff",
        text=f"{now.public_name}’s turn" + (f": {aim} {mid_sentence(foe.public_name)}" if mine else ""),
        details=tuple(details),
        rule="V30",
        mine=mine,
        options=tuple(way for ways in kinds for way in ways(state, now, foe, standoff)),
    )


def _odds(state: State[HibridState], person: Person, using: str, foe: Person, opposing: str) -> str:
    actions = person.actions
    task = Task(id="", actor=person.id, using=using, target=foe.id, opposing=opposing, actions=actions)
    return f"{using}, {percent(chance_of(state.story, task))}" if state.table.odds_shown else using


def _first_aid(state: State[HibridState], person: Person, foe: Person, standoff: Standoff) -> Iterator[Option]:
    for friend in filter(state.story.is_bleeding, party(state)):
        label = f"First aid for {friend.public_name} (stops the bleeding, and takes this turn)"
        yield option(label, "first_aid", REAL_D20, preview=True, character=person.id, target=friend.id)


def _talk(state: State[HibridState], person: Person, foe: Person, standoff: Standoff) -> Iterator[Option]:
    story = state.story
    skills = sorted(talking_skills(story), key=lambda skill: story.modifier(foe, skill) - story.modifier(person, skill))
    for skill in skills[:WAYS_OFFERED] if standoff.can_talk else ():
        words = _WAYS_OF_TALKING.get(skill, "Talk it out")
        yield option(
            f"{words} ({_odds(state, person, skill, foe, skill)})",
            "attempt",
            REAL_D20,
            kind="talk",
            main=skill == skills[0],
            character=person.id,
            target=foe.id,
            using=skill,
            what=words,
        )


def _price_of_striking(foe: Person, standoff: Standoff) -> str:
    """What ends the small print of a first blow."""
    if standoff.blows:
        return ""
    slip = "your last slip" if standoff.slips + 1 >= standoff.allowed else "a slip"
    return f". It is {slip}, and {mid_sentence(foe.public_name)} hits back"


def _force(state: State[HibridState], person: Person, foe: Person, standoff: Standoff) -> Iterator[Option]:
    story = state.story
    using, (weapon, damage) = fights_with(story, person), best_weapon(story, person)
    if weapon:
        odds = _odds(state, person, using, foe, story.genre.rolls.dodge)
        yield option(
            f"Fight ({odds}, deals {damage} STUN{_price_of_striking(foe, standoff)})",
            "attempt",
            REAL_D20,
            kind="fight",
            main=not standoff.can_talk,
            character=person.id,
            target=foe.id,
            using=using,
            damage=weapon,
        )


def _passing(state: State[HibridState], person: Person, foe: Person, standoff: Standoff) -> Iterator[Option]:
    """Talk has no last round, so whoever is best at it can't pass. Otherwise a party could for ever."""
    story = state.story

    def lead(student: Person) -> int:
        return max(story.modifier(student, skill) - story.modifier(foe, skill) for skill in talking_skills(story))

    best = max([person, *(one for one in party(state) if not why_no_action(story, one, in_turns=False))], key=lead)
    if standoff.blows:
        yield option("Pass", "end_turn", kind="pass", character=person.id)
    elif best is not person:
        yield option(f"Leave the talking to {best.public_name}", "end_turn", kind="pass", character=person.id)


def _aspects(state: State[HibridState], person: Person, foe: Person, standoff: Standoff) -> Iterator[Option]:
    story, gift = state.story, gift_of(state.story, person)
    if gift is None or why_refused(check_may_use, story, person):
        return
    aspect, ways = story.genre.aspects[person.aspect or ""], list[tuple[str, dict[str, str | int]]]()
    blow = None
    if trick_of(person) not in standoff.tricks:
        gain = "get through to them with no roll" if standoff.can_talk else "buy another round"
        if gift != "rewind":
            ways.append((gain, {"target": foe.id} if aspect.effect == "read" else {"text": "Here and now"}))
        elif standoff.missed:
            ways.append(("reverse the last roll that went against you", {"entry": standoff.missed}))
    if gift == "force" and aspect.damage:
        ways.append((blow := f"hit for {aspect.damage.average}, with no roll", {"target": foe.id}))
    for words, fields in ways:
        cost = cost_label(state, person, "takes this turn" if words == blow else "once a fight, takes this turn")
        price = _price_of_striking(foe, standoff) if words == blow else ""
        use = option(
            f"{person.aspect}: {words} ({cost}{price})", "use_aspect", *cost_dice(story, person), kind="aspect"
        )
        yield use.but(command={**use.command, "character": person.id, "roll_cost": True, **fields})
