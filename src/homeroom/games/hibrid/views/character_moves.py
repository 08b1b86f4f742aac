"""What one character can do. The moves are remembered until the stage or the character's sheet changes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from homeroom.games.hibrid.model.genre import Genre
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.aspects.jaunt_moments import PastAction, past_choices
from homeroom.games.hibrid.rules.aspects.using import check_may_use
from homeroom.games.hibrid.rules.rolls.attempts import ALREADY_WAITING, waiting_attempts
from homeroom.games.hibrid.rules.rolls.ite import check_may_ask_for_luck
from homeroom.games.hibrid.rules.rolls.tasks import check_room_to_wait
from homeroom.games.hibrid.rules.rounds import MOST_ACTIONS
from homeroom.games.hibrid.views.characters import Dossier, Sheet
from homeroom.games.hibrid.views.inputs import REAL_D20, damage_dice, modifier_input, name_input, why_refused
from homeroom.games.hibrid.views.setting import Setting, setting
from homeroom.table.core.cast_member import by_true_name
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.wording import mid_sentence
from homeroom.table.views.prompts import (
    ChoiceInput,
    FlagInput,
    Input,
    InputChoice,
    NumberInput,
    Option,
    TextInput,
    choices,
    option,
)

_LARGEST_AMOUNT = 9999
_WITH = "What do you try it with?"
_WHAT = TextInput(name="what", label="What you’re trying", default="", seldom=True)
_ROLL_DAMAGE = FlagInput(name="roll_damage", label="Roll damage, in place of taking the average", seldom=True)
_LUCK = TextInput(name="text", label="What would be lucky? It costs a point of Ité if it is granted.")
_ASPECT_WORDS = {
    "force": "Or move this",
    "foresee": "Which moment?",
    "leap": "Where to?",
    "narrate": "What do you do?",
    "rewind": "Describe an action that was never rolled",
}


class Stage(Model):
    """Who is in the scene to be acted on. It is the same object until that changes."""

    genre: Genre
    everyone: tuple[InputChoice, ...]
    npcs: tuple[InputChoice, ...]
    students: tuple[InputChoice, ...]
    """The players' characters."""
    bleeding: tuple[InputChoice, ...]


class Hindrances(NamedTuple):
    """What stands in a character's way, besides what is on their sheet."""

    held: str | None
    no_action: str | None
    no_room: str | None
    no_aspect: str | None
    no_luck: str | None
    waiting: set[tuple[str | None, str | None, str]]


@remembered
def stage_with(story: HibridState, here: Sequence[Person]) -> Stage:
    return _stage(
        story.genre, [(person.id, person.public_name, person.is_npc, story.is_bleeding(person)) for person in here]
    )


@remembered
def _stage(genre: Genre, here: list[tuple[str, str, bool, bool]]) -> Stage:
    choice = {id: InputChoice(value=id, label=name) for id, name, _, _ in here}
    npcs = tuple(choice[id] for id, _, is_npc, _ in here if is_npc)
    students = tuple(choice[id] for id, _, is_npc, _ in here if not is_npc)
    bleeding = {id for id, _, _, bleeds in here if bleeds}
    return Stage(
        genre=genre,
        everyone=(*npcs, *students),
        npcs=npcs,
        students=students,
        bleeding=tuple(person for person in (*students, *npcs) if person.value in bleeding),
    )


def character_moves(
    story: HibridState, sheet: Sheet, stage: Stage, held: str | None
) -> tuple[list[Option], list[Option]]:
    """Those that come before a reroll, and those that come after. `held` is why this seat can't roll just now."""
    person = story.cast[sheet.id]
    hindrances = Hindrances(
        held=held,
        no_action=sheet.why_no_action and by_true_name(sheet.why_no_action, person),
        no_room=why_refused(check_room_to_wait, story, person),
        no_aspect=why_refused(check_may_use, story, person),
        no_luck=None if person.is_npc else why_refused(check_may_ask_for_luck, story, person),
        waiting=waiting_attempts(story, person.id),
    )
    rewinds = sheet.gift and sheet.gift.effect == "rewind"
    made = past_choices(story.choices, person.players) if rewinds else ()
    on_stage = next(choice for choice in stage.everyone if choice.value == sheet.id)
    return _moves(on_stage, sheet, stage, hindrances, made)


@remembered
def _moves(
    _: InputChoice, sheet: Sheet, stage: Stage, hindrances: Hindrances, made: Sequence[PastAction]
) -> tuple[list[Option], list[Option]]:
    no_action = hindrances.held or hindrances.no_action
    rolls = (_attempt(sheet, stage, hindrances), *_attacks(sheet, stage, hindrances), *_aid(sheet, stage, hindrances))
    aspects = aspect_moves(sheet, setting(stage.genre), stage.everyone, made)
    moves = [move.unless(no_action or hindrances.no_room or why_not) for move, why_not in rolls]
    alone = "Nobody else is here."
    for move in aspects:
        target = move.input("target")
        no_target = alone if isinstance(target, ChoiceInput) and not target.choices else None
        moves.append(move.unless(no_action or hindrances.no_aspect or no_target))
    luck = option("Ask for luck", "ask_opening", _LUCK, character=sheet.id).unless(hindrances.no_luck)
    return moves, [*([] if sheet.is_npc else [luck]), *declaring_moves(sheet)]


def _others(sheet: Sheet, people: Sequence[InputChoice]) -> tuple[InputChoice, ...]:
    return tuple(person for person in people if person.value != sheet.id)


def _using(sheet: Sheet, hindrances: Hindrances) -> tuple[ChoiceInput, str | None]:
    """Less the skills of attempts that still wait, so that no choice repeats one of them."""
    waiting, every = {using for using, _, _ in hindrances.waiting}, sheet.modifiers or {}
    free = {name: number for name, number in every.items() if name not in waiting}
    return modifier_input(_WITH, free or every), None if free else ALREADY_WAITING


def _attempt(sheet: Sheet, stage: Stage, hindrances: Hindrances) -> tuple[Option, str | None]:
    using, why_not = _using(sheet, hindrances)
    inputs: list[Input] = [using, _WHAT, REAL_D20]
    if others := _others(sheet, stage.everyone):
        inputs.insert(1, ChoiceInput(name="target", label="Against", optional=True, choices=others))
    return option(f"{sheet.name}: try it", "attempt", *inputs, main=True, preview=True, character=sheet.id), why_not


def _attacks(sheet: Sheet, stage: Stage, hindrances: Hindrances) -> Iterator[tuple[Option, str | None]]:
    """An NPC's attacks on other NPCs share one option, or a crowd would have one for every pair."""
    held = [sheet.weapon] if isinstance(sheet, Dossier) and sheet.weapon else []
    weapons = list(dict.fromkeys([*held, *stage.genre.weapons]))
    if not weapons or sheet.out:
        return
    # What it attacks with stays as it is while an attack waits, so it is the target that is held up.
    modifiers, awaited = sheet.modifiers or {}, {target for _, target, _ in hindrances.waiting}
    best = max((name for name in stage.genre.fighting if name in modifiers), key=modifiers.__getitem__, default=None)
    using = modifier_input(_WITH, modifiers, best)
    inputs = (using, name_input("damage", "To hurt, with", weapons, weapons[0]), _ROLL_DAMAGE, _WHAT, REAL_D20)
    attack = option(f"{sheet.name}: attack", "attempt", *inputs, kind="attack", preview=True, character=sheet.id)
    for target in _others(sheet, stage.students if sheet.is_npc else stage.everyone):
        command = {**attack.command, "target": target.value}
        why_not = ALREADY_WAITING if target.value in awaited else None
        yield attack.but(label=f"{attack.label} {mid_sentence(target.label)}", command=command), why_not
    if sheet.is_npc and (npcs := tuple(npc for npc in _others(sheet, stage.npcs) if npc.value not in awaited)):
        whom = ChoiceInput(name="target", label="Against", choices=npcs)
        yield attack.but(label=f"{attack.label} another NPC", inputs=(whom, *inputs)), None


def _aid(sheet: Sheet, stage: Stage, hindrances: Hindrances) -> Iterator[tuple[Option, str | None]]:
    if sheet.out or not stage.bleeding:
        return
    tended = {target for using, target, _ in hindrances.waiting if using in stage.genre.rolls.first_aid}
    untended = tuple(person for person in stage.bleeding if person.value not in tended)
    patients = untended or stage.bleeding
    target = ChoiceInput(name="target", label="Bleeding", default=patients[0].value, choices=patients)
    aid = option(f"{sheet.name}: first aid", "first_aid", target, REAL_D20, preview=True, character=sheet.id)
    yield aid, None if untended else ALREADY_WAITING


def aspect_moves(
    sheet: Sheet, setting: Setting, people: Sequence[InputChoice], made: Sequence[PastAction] = ()
) -> list[Option]:
    """A force has up to two: to hit someone, and to move something. A rewind has one more for the choices `made`."""
    if (gift := sheet.gift) is None:
        return []
    ways: list[tuple[Input, ...]] = []
    if gift.effect == "read":
        target = ChoiceInput(name="target", label="On whom", choices=_others(sheet, people))
        ways.append((target, TextInput(name="text", label="What do you look for?", default="")))
    elif gift.effect != "force":
        ways.append((TextInput(name="text", label=_ASPECT_WORDS[gift.effect]),))
        if made:
            past = choices((choice.entry, choice.what) for choice in made)
            ways.append((ChoiceInput(name="entry", label="Go back to a choice", choices=past),))
    else:
        if damage := gift.damage:
            target = ChoiceInput(name="target", label="Hit someone", choices=_others(sheet, people))
            rolled = FlagInput(name="roll_damage", label=f"Roll the damage, in place of taking {damage.average}")
            ways.append((target, rolled, *damage_dice("damage_faces", damage)) if damage.dice else (target,))
        if gift.kilograms is not None:
            weight = NumberInput(name="kilograms", label="It weighs, in kg", max=gift.kilograms, optional=True)
            ways.append((TextInput(name="text", label=_ASPECT_WORDS["force"]), weight))
    common: list[Input] = []
    if gift.reach != "any":
        reach = min(max(0, sheet.stats["Range"]), _LARGEST_AMOUNT) if gift.reach == "range" else _LARGEST_AMOUNT
        common.append(NumberInput(name="distance", label="Metres away", max=reach, optional=True, seldom=True))
    if gift.rolled_cost:
        common.append(FlagInput(name="roll_cost", label="Roll the cost, in place of taking the average"))
        common += damage_dice("cost_faces", setting.kinds[gift.kind].stun)
    label = f"{sheet.name}: {sheet.aspect}"
    return [option(label, "use_aspect", *way, *common, preview=True, character=sheet.id) for way in ways]


def reroll_moves(sheet: Sheet) -> list[Option]:
    return [reroll_move(sheet)] if sheet.reroll else []


@remembered
def reroll_move(sheet: Sheet) -> Option:
    return option(f"{sheet.name}: spend Ité, and roll that again", "reroll", REAL_D20, character=sheet.id)


def declaring_moves(sheet: Sheet) -> list[Option]:
    if sheet.actions or sheet.out:
        return []
    label = "Actions this round, of any kind"
    actions = NumberInput(name="actions", label=label, default=sheet.actions_left, min=1, max=MOST_ACTIONS)
    return [option(f"{sheet.name}: declare actions", "declare_actions", actions, character=sheet.id)]
