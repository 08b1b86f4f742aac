"""All that waits for a seat."""

from collections.abc import Iterator

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.ruleset import Ruleset
from homeroom.games.hibrid.model.state import HibridState, Twist
from homeroom.games.hibrid.rules.rolls.ite import check_has_ite
from homeroom.games.hibrid.views.aspect_prompts import aspect_prompts
from homeroom.games.hibrid.views.inputs import why_refused
from homeroom.games.hibrid.views.moves import REST
from homeroom.games.hibrid.views.roll_prompts import roll_prompts
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Seat, State
from homeroom.table.story.people.characters import plays
from homeroom.table.story.plot.titles import card_of
from homeroom.table.views.prompts import Prompt, Reminder, TextInput, available, option


def prompts(state: State[HibridState], seat: Seat) -> Iterator[Prompt]:
    table, story = state.table, state.story
    yield from roll_prompts(table, story, seat)
    yield from aspect_prompts(table, story, seat)
    if seat.is_gm:
        ruleset = story.ruleset
        yield from filter(None, [_dying(person, ruleset) for person in story.cast.values()])
    for opening in story.openings.values():
        if seat.is_gm:
            yield _luck_to_judge(story, opening)
        elif plays(seat, story.cast[opening.character]):
            yield _luck_asked_for(opening)


def before_session(story: HibridState) -> Reminder:
    """A new session brings back no STUN (V23). An NPC with a card may be back, and would come on out cold."""
    hurt = [
        person
        for person in story.cast.values()
        if person.stun_lost > 0 and not person.fate
        if not person.is_npc or (story.is_out(person) and card_of(story, person))
    ]
    details = [_still_hurt(story, person) for person in hurt]
    if all(story.is_bleeding(person) or story.is_dying(person) for person in hurt):
        return Reminder(tuple(details))
    return Reminder((*details, "Only a rest brings back STUN."), (REST,))


def _still_hurt(story: HibridState, person: Person) -> str:
    stun = f"{story.stun(person)} of {story.stat(person, 'STUN')} STUN".replace("-", "−")
    if not story.is_out(person):
        return f"{person.name} is still at {stun}."
    aid = " A rest won’t help until the bleeding is stopped." if story.is_bleeding(person) else ""
    return f"{person.name} is still {story.condition(person)}, at {stun}.{aid}"


@remembered
def _dying(person: Person, ruleset: Ruleset) -> Prompt | None:
    if not ruleset.is_dying(person):
        return None
    return Prompt(
        id=f"dying-{person.id}",
        kind="dying",
        text=f"{person.name} is at 0 PHYS",
        mine=True,
        options=(
            option("They pull through", "judge_death", kind="pull_through", character=person.id, dies=False),
            option("They die", "judge_death", kind="die", main=True, character=person.id, dies=True),
        ),
    )


def _luck_to_judge(story: HibridState, opening: Twist) -> Prompt:
    asker = story.cast[opening.character]
    why_not = why_refused(check_has_ite, story, asker)
    words = TextInput(name="text", label="Everyone reads this, if you grant it", default=opening.text)
    refuse = option("No such luck", "judge_opening", kind="refuse_luck", opening=opening.id, granted=False)
    grant = option("Grant it", "judge_opening", words, kind="grant_luck", main=True, opening=opening.id, granted=True)
    return Prompt(
        id=f"opening-{opening.id}",
        kind="luck",
        text=f"{asker.name} offers Ité for a lucky opening",
        quote=opening.text if why_not else "",
        details=(why_not,) if why_not else (),
        mine=True,
        options=available([refuse, grant.unless(why_not)]),
    )


def _luck_asked_for(opening: Twist) -> Prompt:
    return Prompt(
        id=f"opening-{opening.id}",
        kind="luck",
        text="You’ve asked the Director for some luck",
        quote=opening.text,
        mine=False,
        options=(option("Withdraw it", "withdraw_opening", opening=opening.id),),
    )
