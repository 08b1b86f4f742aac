"""What bots can't do for themselves in Cajun Cove."""

from contextlib import suppress

from homeroom.games.hibrid.model.person import Person, Secret
from homeroom.games.hibrid.model.state import Insight, Task, Twist, Use
from homeroom.table.core.refusal import Refusal
from tests.support.bots import Stagehand


class CoveStagehand(Stagehand):
    unlisted = frozenset(
        [
            "add_person",
            "keep_npc",
            "forget_person",
            "load_genre",
            "line_up",
            "add_secret",
            "drop_secret",
            "reveal_secret",
            "reveal",
            "edit_character",
            "harm",
            "set_fate",
        ]
    )

    def meddle(self, table, chance):
        story = table.state.story
        alive = [person for person in story.cast.values() if not person.fate]
        if not alive:
            return
        person = chance.choice(alive)
        match chance.randrange(9):
            case 0 | 1 | 2:
                aspect = chance.choice([*story.genre.aspects, "Temporal Jaunt", "Precognition"])
                table.set(person.id, aspect=aspect, ite=2)
            case 3:
                table.gm("harm", character=person.id, damage=str(max(1, story.stun(person))))
            case 4:
                table.set(person.id, phys=0)
            case 5:
                table.set(person.id, stun=story.stat(person, "STUN"), negative_ite=1)
            case 6:
                table.gm("add_npc", kind="student", weapon="2d4 + 1", backstage=chance.random() < 0.5)
            case 7:
                self._ask_to_jaunt_back(table, person, chance)
            case 8 if person.place == "backstage":
                table.insist("move", character=person.id, place="scene")

    def _ask_to_jaunt_back(self, table, person, chance):
        table.set(person.id, aspect="Temporal Jaunt")
        if past := table.preview("gm", "use_aspect", character=person.id).past_actions:
            with suppress(Refusal):
                table.gm("use_aspect", character=person.id, entry=chance.choice(past[:5]).entry)

    def with_other_secrets(self, story, seat):
        def is_own(character):
            return character is not None and seat in story.cast[character].players

        lurker = Person(id="lurker", name="The lurker", place="backstage", aspect="Read Thoughts", stun_lost=99)
        cast = {person.id: person if is_own(person.id) else _disguised(story, person) for person in story.cast.values()}
        tasks = {task.id: _with_other_terms(task) for task in story.tasks.values()}
        uses = {use.id: use for use in story.uses.values() if is_own(use.character) or is_own(use.target)}
        insights = {
            insight.id: insight
            for insight in story.insights.values()
            if is_own(insight.character) or is_own(insight.target)
        }
        return story.but(
            cast=cast | {"lurker": lurker},
            order=("lurker", *story.order) if story.order else (),
            tasks=tasks | {"t": Task(id="t", actor="lurker", using="Shy", secret=True)},
            uses=uses | {"u": Use(id="u", character="lurker", aspect="Jaunt", text="Away")},
            insights=insights | {"i": Insight(id="i", character="lurker", target=None, title="A fire", questions=2)},
            openings={opening.id: opening for opening in story.openings.values() if is_own(opening.character)},
            complications={id: Twist(id=id, character=id, text="Trouble") for id in cast},
            difficulty=99 if story.difficulty_hidden and story.difficulty is not None else story.difficulty,
            people={},
        )


def _with_other_terms(task):
    task = task.but(difficulty=99) if task.hidden and task.difficulty is not None else task
    return task.but(if_unopposed=task.if_unopposed and 99, use=task.use and task.use.but(answer="Something else"))


def _disguised(story, person):
    """With all changed that only its own player and the Director know, and looking just as it did."""
    other = person.but(
        about="Someone else",
        angst=person.angst if "angst" in person.revealed else "Another angst",
        aspect=person.aspect if "aspect" in person.revealed else "Read Memories",
        secrets=(*(secret for secret in person.secrets if secret.known_to != ()), Secret(id="s", text="Another")),
        texts={**person.texts, "home": "Elsewhere", "family": "Others", "notes": "More"},
        weapon="9",
        ite_spent=3 - person.ite_spent,
        negative_ite=person.negative_ite + 2,
        acted=0 if person.acted else 1,
        last_roll=None,
    )
    if person.is_npc and person.place != "scene":
        other = other.but(name="Another name")
    if person.is_npc and "numbers" not in person.revealed:
        unseen = story.genre.skills.keys() - person.seen_rolling.keys()
        other = other.but(ranks={skill: rank + 3 * (skill in unseen) for skill, rank in person.ranks.items()})
        if not person.seen_rolling:
            other = other.but(attributes={name: person.attributes.get(name, 0) + 2 for name in story.genre.attributes})
        other = other.but(bonuses={**person.bonuses, "ARMV": 5})
    stun = story.stun(person) + (-1 if story.stun(person) <= 0 else 1)
    return other.but(
        stun_lost=story.stat(other, "STUN") - stun, phys_lost=story.stat(other, "PHYS") - story.phys(person)
    )


STAGEHAND = CoveStagehand()
