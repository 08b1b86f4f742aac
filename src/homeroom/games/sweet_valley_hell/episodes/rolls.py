"""The rolls of a stop: obstacles for looking and trying, and a Sosh exchange for leaning on someone (S39)."""

from fractions import Fraction

from homeroom.dice.notation import parse_pool, written
from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.model.state import Obstacle, PendingExchange, ValleyState
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.exchange.pending import open_exchange
from homeroom.games.sweet_valley_hell.rules.exchange.pools import BONUS_DIE, leading_side, pool_of
from homeroom.games.sweet_valley_hell.rules.standing import barred, cannot_be_faced, is_down, lacks, untouchable
from homeroom.table.core.lines import Line, public
from homeroom.table.core.phrases import say
from homeroom.table.episode.hooks import Attempt, Difficulty, send
from homeroom.table.episode.narrating import note_if_new
from homeroom.table.episode.players.moves import roll_settled
from homeroom.table.story.people.characters import openly

SKILLS: dict[str, Skill] = {"Sosh": "sosh", "Fight": "fight"}
POOLS: dict[Difficulty, str] = {"easy": "1d4", "usual": "1d4", "hard": "1d8"}
"""One die, so that a failure is one hit at most. No die is smaller than a d4, so an easy roll has a free d6 besides."""
_IT_HURTS = {
    "sosh": "you make a fool of yourself, and that costs Mind",
    "fight": "you get bruised, and that costs Body",
}


def skill_label(teen: Character, skill: str) -> str:
    die = teen.die(SKILLS[skill])
    return f"{skill} d{die}" if die else skill


def chance(story: ValleyState, attempt: Attempt) -> Fraction:
    teen, skill, npc = story.cast[attempt.character], SKILLS[attempt.skill], story.cast.get(attempt.against or "")
    if npc and untouchable(npc):
        return Fraction(1)
    if _cannot_roll(teen, skill):
        return Fraction(0)
    bare = _bare_pool(npc, skill) if npc else POOLS[attempt.difficulty]
    pool = pool_of(story, teen, None if bare else npc, skill) + (BONUS_DIE,) * (attempt.difficulty == "easy")
    against = pool_of(story, npc, teen, skill) if npc and not bare else parse_pool(bare)
    return odds(pool, against, story.rules.ties).win


def _cannot_roll(teen: Character, skill: Skill) -> bool:
    return bool(not teen.die(skill) or lacks(teen, skill) or cannot_be_faced(teen, skill))


def _bare_pool(npc: Character, skill: Skill) -> str:
    """It keeps their powers out of a lean, and starts no fight. Empty for someone who can roll as themselves."""
    is_bare = npc.is_monstrous or npc.place != "scene" or lacks(npc, skill) or cannot_be_faced(npc, skill)
    return f"1d{npc.die(skill) or 4}" if is_bare else ""


def is_able(teen: Character) -> bool:
    return not is_down(teen)


def waiting_rolls(story: ValleyState, character: str) -> list[PendingExchange]:
    return [roll for roll in story.exchanges.values() if roll.starter is None and roll.answerer == character]


def roll(act: Play, attempt: Attempt) -> None:
    skill, npc = SKILLS[attempt.skill], act.story.cast.get(attempt.against or "")
    if waiting_rolls(act.story, attempt.character):
        call_off(act, attempt.character)
    if (teen := act.story.cast[attempt.character]).form == "bat" and barred(teen, skill):
        send(act, "shift", character=teen.id, form="human")
    teen = act.story.cast[teen.id]
    if npc and untouchable(npc):
        act.tell(openly(npc, "can’t be pushed around, and can’t lie either. It all comes out.", rule="S39"))
        roll_settled(act, teen.id, won=True)
    elif _cannot_roll(teen, skill):
        act.tell(openly(teen, f"has no {attempt.skill} to roll."))
        roll_settled(act, teen.id, won=False)
    elif npc is None:
        if attempt.difficulty == "easy":
            send(act, "grant_dice", character=teen.id)
        words = f"You roll against Murphy’s Law, which is plain bad luck. If it wins, {_IT_HURTS[skill]}."
        if not note_if_new(act, words):
            words = f"That takes a {attempt.skill} roll."
        _face(act, teen, skill, "Murphy’s Law", POOLS[attempt.difficulty], public(words, rule="S39"))
    elif pool := _bare_pool(npc, skill):
        _face(act, teen, skill, npc.public_name, pool, _digs_in(npc, pool))
    else:
        exchange = PendingExchange(id="", skill=skill, leader=npc.id, answerer=teen.id, starter=None)
        pool = written(leading_side(act.story, exchange).pool)
        open_exchange(act, exchange, _digs_in(npc, pool))


def _digs_in(npc: Character, pool: str) -> Line:
    return public(say("{npc} digs in, with {pool}.", npc=npc, pool=pool), rule="S39")


def _face(act: Play, teen: Character, skill: Skill, name: str, pool: str, line: Line) -> None:
    """The prompt says what is laid out, so the line doesn't."""
    obstacle = Obstacle(name=name, pool=parse_pool(pool))
    exchange = PendingExchange(id="", skill=skill, leader=None, obstacle=obstacle, answerer=teen.id, starter=None)
    open_exchange(act, exchange, line)


def call_off(act: Play, character: str) -> None:
    for exchange in waiting_rolls(act.story, character):
        send(act, "cancel_exchange", exchange=exchange.id)
    # An easy roll's free die goes with it, even if its player has called the exchange off already.
    if act.story.cast[character].stake.free_dice:
        send(act, "grant_dice", character=character, count=0)
