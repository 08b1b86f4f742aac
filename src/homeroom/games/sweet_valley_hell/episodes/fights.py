"""An ambush or a showdown: bringing it on, judging it, and clearing up after it (S43, S45)."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pydantic import JsonValue

from homeroom.games.sweet_valley_hell.episodes import scars
from homeroom.games.sweet_valley_hell.episodes.fates import FREED, fate_of, gives_up, listens, was_let_go
from homeroom.games.sweet_valley_hell.episodes.fitting import AMBUSH, Terms, fitted, showdown_chance, ways_to_beat
from homeroom.games.sweet_valley_hell.model.character import SKILLS, TRACKS, Character
from homeroom.games.sweet_valley_hell.model.money import NOTHING, Funds
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast.mobs import SMALLEST_MOB
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe, bring_on, foe_for, stage
from homeroom.games.sweet_valley_hell.rules.cast.unmasking import FightJoined, FormTaken
from homeroom.games.sweet_valley_hell.rules.exchange.fights import standing_foes
from homeroom.games.sweet_valley_hell.rules.exchange.pools import BONUS_DIE
from homeroom.games.sweet_valley_hell.rules.exchange.stakes import FreeDiceSet
from homeroom.games.sweet_valley_hell.rules.offers import stands
from homeroom.games.sweet_valley_hell.rules.powers.entrance import Obey
from homeroom.games.sweet_valley_hell.rules.purse import PopsAwarded
from homeroom.games.sweet_valley_hell.rules.standing import is_down, knocked_out, lacks, no_contest, untouchable
from homeroom.table.core.casebook import Scar
from homeroom.table.core.lines import LineKind, public
from homeroom.table.core.model import LONGEST_NAME
from homeroom.table.core.phrases import say, series
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import GM
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.state import State
from homeroom.table.core.story import in_scene
from homeroom.table.core.wording import clipped, counted, listed, mid_sentence
from homeroom.table.episode import returning
from homeroom.table.episode.hooks import Fight, send
from homeroom.table.episode.party import party
from homeroom.table.episode.progress import advance, now
from homeroom.table.story.people.cast import Moved, leave
from homeroom.table.story.people.characters import openly
from homeroom.table.story.people.reveals import FacetShown
from homeroom.table.story.plot.cards import bring_card_on
from homeroom.table.story.plot.titles import npc_of

A_PRICE = Funds(pops=1, money=100)
"""What each one adds to the Principal's purse."""
EXCHANGES_IN_AN_AMBUSH = 2.5


def can_be_fought(foe: Character) -> bool:
    return not untouchable(foe) and any(foe.die(skill) and not lacks(foe, skill) for skill in SKILLS)


def as_npc(story: ValleyState, numbers: Mapping[str, JsonValue]) -> Character:
    """One such foe, as it would come on. Nothing is recorded."""
    trial = rehearsal(story.but(cast={}))
    bring_on(trial, Foe.model_validate({**numbers, "count": 1}))
    return next(iter(trial.story.cast.values()))


def _take_form(act: Play, npc: Character, numbers: Mapping[str, JsonValue]) -> None:
    own = {field: getattr(npc, field) for field in ("id", "name", "alias", "face", "texts", "place")}
    act.record(FormTaken(character=as_npc(act.story, numbers).but(**own, named=True, revealed=("name",))))


def _unmask(act: Play, card: Note, true_form: Mapping[str, JsonValue]) -> Character:
    bring_card_on(act, card)
    cover = npc_of(act.story, card)
    assert cover, "a person's card brings an NPC of that name on"
    _take_form(act, cover.but(place="scene"), true_form or foe_for(act.story, card))
    return act.story.cast[cover.id]


def _the_other(alias: str) -> str:
    """
    >>> _the_other("Person in a blazer"), _the_other("The page-turner")
    ('The other person in a blazer', 'The other page-turner')
    """
    bare = re.sub("^(?:The|An?) ", "", alias)
    return clipped(f"The other {bare[0].lower()}{bare[1:]}", LONGEST_NAME)


def _bring_others(act: Play, rows: Sequence[Mapping[str, JsonValue]], room: int) -> None:
    """A mob takes the room of one."""
    for foe in map(Foe.model_validate, rows):
        is_monster = act.story.kind_and_variant(foe.kind, foe.variant)
        is_mob = is_monster and foe.mob and foe.count >= SMALLEST_MOB
        # The story has said who a named monster is, so it mustn't come on as a stranger.
        alias = foe.alias or (foe.name if is_monster and foe.count == 1 else None)
        if foe.alias and is_monster and not foe.name and not is_mob and min(foe.count, room) == 2:
            for one_of_two in (foe.alias, _the_other(foe.alias)):
                stage(act, foe.but(count=1, mob=False, alias=one_of_two))
        elif room > 0:
            stage(act, foe if is_mob else foe.but(count=min(foe.count, room), mob=False, alias=alias))
        room -= 1 if is_mob else foe.count


def start(act: Play, fight: Fight) -> None:
    teens: list[Character] = party(act.state)
    boss = _unmask(act, fight.culprit, fight.true_form) if fight.culprit else None
    _bring_others(act, fight.foes, len(teens) - 1 + (fight.prices > fight.edges) if boss else len(teens) + 1)
    is_prepared = not (boss or fight.foes)
    npcs = [npc for npc in in_scene(act.story) if npc.is_npc and not is_down(npc) and can_be_fought(npc)]
    foes = [npc for npc in npcs if npc.is_monstrous or not is_prepared]
    foes.sort(key=lambda foe: (not (boss and foe.id == boss.id), not foe.named))
    if not foes:
        return
    for host in (foe for foe in foes if foe.kind == "void" and foe.named and act.table.has_no_gm):
        act.record(FormTaken(character=host.but(is_a_lodger=True)))
    act.record(FightJoined(characters=tuple(one.id for one in (*teens, *foes))))
    scars.before_a_fight(act, teens)
    if boss:
        _settle_up(act, teens, fight, "" if foes[1:] else boss.name)
    if teens:
        _fit(act, [act.story.cast[teen.id] for teen in teens], foes, fight)
    for first, *others in _by_likeness([act.story.cast[foe.id] for foe in foes]):
        _size_up(act, first, is_known=fight.knows_what or not (boss and first.id == boss.id))
        _liken(act, others, act.story.cast[first.id])
    scars.gloat(act, teens, [act.story.cast[foe.id] for foe in foes])
    if boss and (muscle := [mid_sentence(foe.public_name) for foe in foes if foe.id != boss.id]):
        text = f"{boss.name} has brought muscle: {listed(muscle)}. Beat {boss.name}, and the muscle will run."
        act.tell(public(text, rule="S43"))
    if boss and act.table.has_no_gm and act.story.spendable(GM):
        whose = "The baddies share a supply" if foes[1:] else f"{boss.name} has a supply"
        act.tell(public(f"{whose} of Pops and money for more dice. Each roll drains it, so it won’t last.", rule="S41"))
    if boss and act.table.has_no_gm:
        act.tell(public("This is what your Pops and Daddy’s Money are for. Spend some on each roll.", rule="S43"))
    either_works = all(len(ways_to_beat(act.story.cast[foe.id])) == len(SKILLS) for foe in foes)
    how = ": Fight wears down Body, and Sosh wears down Mind. Either one can win" if either_works else ""
    together = " Gang up on one." if foes[1:] and teens[1:] else ""
    act.tell(public(f"{'Pick a baddie and have' if foes[1:] else 'Have'} at it{how}.{together}"))


def _settle_up(act: Play, teens: Sequence[Character], fight: Fight, lone_baddie: str) -> None:
    """Edges and prices become Pops, free dice and the Principal's purse. One line tells it, or it buries the scene."""
    for teen in teens if fight.edges else ():
        if teen.purse in act.table.seats:
            act.record(PopsAwarded(seat=teen.purse, pops=fight.edges))
        act.record(FreeDiceSet(character=teen.id, dice=(BONUS_DIE,)))
    if fight.edges or fight.prices:
        kind: LineKind = "reward" if fight.edges >= fight.prices else "harm"
        act.tell(public(_on_balance(fight.edges, fight.prices, lone_baddie), kind, "S45"))


def _on_balance(edges: int, prices: int, lone_baddie: str) -> str:
    """
    >>> print(_on_balance(2, 1, "Mindy").replace(". ", ".\\n"))
    For 2 edges, you get 2 more Pops and a free d6.
    For 1 price, Mindy gets 1 Pop and $100 more to spend.
    You have more edges than prices, so the fight is easier than usual.
    >>> _on_balance(0, 1, "")
    'For 1 price, the baddies get 1 Pop and $100 more to spend. The fight is harder than usual.'
    """
    they_get = f"{lone_baddie} gets" if lone_baddie else "the baddies get"
    yours = f"For {counted(edges, 'edge')}, you get {counted(edges, 'more Pop')} and a free d{BONUS_DIE}."
    theirs = f"For {counted(prices, 'price')}, {they_get} {_cost_of(prices)} more to spend."
    how = "easier" if edges > prices else "harder"
    if not (edges and prices):
        return f"{yours if edges else theirs} The fight is {how} than usual."
    if edges == prices:
        return f"{yours} {theirs} That evens out, so the fight is as hard as usual."
    more = "edges than prices" if edges > prices else "prices than edges"
    return f"{yours} {theirs} You have more {more}, so the fight is {how} than usual."


def _cost_of(prices: int) -> Funds:
    return sum([A_PRICE] * prices, NOTHING)


def terms_for(story: ValleyState, teens: Sequence[Character], fight: Fight) -> Terms:
    """They go by the allowance and not by what is left of it, or nothing spent on the way would cost anything."""
    rules = story.rules
    if fight.culprit is None:
        purses = dict.fromkeys((teen.id for teen in teens), Funds(money=min(100, rules.money)))
        return Terms(AMBUSH[fight.level], purses, NOTHING, rules, least=2, exchanges=EXCHANGES_IN_AN_AMBUSH)
    purse = Funds(pops=rules.pops + fight.edges, money=rules.money * 3 // 400 * 100)
    chance = showdown_chance(fight.level, fight.edges, fight.prices)
    purses, least = dict.fromkeys((teen.id for teen in teens), purse), 4 + len(teens) // 2
    return Terms(chance, purses, story.spendable(GM), rules, least, _cost_of(fight.prices), ends_with_boss=True)


def _fit(act: Play, teens: Sequence[Character], foes: Sequence[Character], fight: Fight) -> None:
    terms = terms_for(act.story, teens, fight)
    # As if unhurt, or a rest would be worth nothing.
    fit = fitted([teen.healed() for teen in teens], foes, terms, has_boss=foes[0].named)
    if fight.culprit:
        send(act, "set_purse", seat=GM, **fit.principals.model_dump())
    for foe in fit.foes:
        dice = {skill: die for skill in SKILLS if (die := foe.die(skill)) and not no_contest(skill, foe)}
        points = {f"max_{name}": track.base for name in TRACKS if (track := foe.track(name))}
        send(act, "edit_character", character=foe.id, **dice, **points)


def _by_likeness(foes: Sequence[Character]) -> Iterable[list[Character]]:
    """Nameless monsters go together if the same would be said of each."""
    groups: dict[object, list[Character]] = {}
    for foe in foes:
        likeness = foe.nature, foe.powers, foe.weaknesses, foe.unbeatable, *ways_to_beat(foe)
        groups.setdefault(likeness if foe.is_monstrous and not foe.named else foe.id, []).append(foe)
    return groups.values()


def _liken(act: Play, others: Sequence[Character], first: Character) -> None:
    for foe in others:
        for facet in (facet for facet in first.revealed if facet != "name"):
            act.record(FacetShown(character=foe.id, facet=facet, shown=True))
    if others:
        act.tell(public(say("The same goes for {others}.", others=series(others))))


def show_name(act: Play, npc: Character) -> None:
    """Nothing is said of it where it is what they were called already."""
    if npc.alias == npc.name:
        act.record(FacetShown(character=npc.id, facet="name", shown=True))
    elif "name" not in npc.revealed:
        send(act, "reveal", character=npc.id, facets=["name"])


def _size_up(act: Play, foe: Character, *, is_known: bool) -> None:
    """Showing a person's nature would take their face away, and the story has told it already."""
    if foe.named:
        show_name(act, foe)
    if foe.is_monstrous and is_known:
        act.record(FacetShown(character=foe.id, facet="powers", shown=True))
        send(act, "reveal", character=foe.id, facets=["weakness"] if foe.named else ["nature", "weakness"])
    elif any(flaw.methods and not flaw.at_once for flaw in foe.weaknesses):
        act.tell(openly(foe, "can be beaten, but you brought nothing that would finish the job.", "harm", "S43"))
    act.record(FacetShown(character=foe.id, facet="hit_points", shown=True))
    its = "the" if foe.named else "its"
    if foe.unbeatable:
        act.tell(openly(foe, "can’t be hurt. Only Sosh will do."))
    elif "mind-over-body" in foe.powers:
        act.record(FacetShown(character=foe.id, facet="powers", shown=True))
        words = f"won’t stop for anything done to {its} Body. Go for {its} Mind, with Sosh."
        if is_known and any(flaw.methods and flaw.track == "body" for flaw in foe.weaknesses):
            words = f"won’t stop for Fight alone. Go for {its} Mind with Sosh, or use {its} weakness at 0 Body."
        act.tell(openly(foe, words))
    elif [*ways_to_beat(foe)] == ["fight"]:
        act.tell(openly(foe, f"is past talking to. Go for {its} Body, with Fight."))
    elif _can_be_talked_out_of_it(act.story, act.story.cast[foe.id]):
        act.tell(openly(foe, "can be stopped for good without that weakness too, if Sosh takes Mind to 0.", rule="S43"))


def _can_be_talked_out_of_it(story: ValleyState, foe: Character) -> bool:
    """A weakness that has been shown would otherwise seem to be the only way to finish a culprit."""
    is_unmasked = story.casebook.phase == "showdown" and foe.name == now(story).case.answer("who")
    is_a_culprit = is_unmasked or returning.is_back(story, foe.name)
    return is_a_culprit and listens(foe) and any(flaw.methods for flaw in foe.weaknesses)


def result(state: State[ValleyState]) -> bool | None:
    story = state.story
    if any(offer.choice != Obey.key and stands(story, offer) for offer in story.offers.values()):
        return None
    boss = npc_of(story, now(story).case.culprit.card) if story.casebook.phase == "showdown" else None
    if (boss and is_down(boss)) or not any(map(can_be_fought, standing_foes(story))):
        return True
    teens = party(state)
    return False if teens and all(map(is_down, teens)) else None


def end(act: Play, won: bool, card: Note | None) -> bool:
    culprit = npc_of(act.story, card) if card else None
    # Once the fight is over, whatever regenerates shows no sign of how it was beaten.
    is_at_large = culprit is not None and not (won and (culprit.finished or gives_up(culprit)))
    foes = [npc.id for npc in in_scene(act.story) if npc.is_npc and npc.in_fight]
    fought = sorted(map(act.story.cast.__getitem__, foes), key=lambda foe: foe is not culprit)
    scars.note_the_turned(act, fought)
    for host in act.story.cast.values():
        if host.possessed_by and act.story.cast[host.possessed_by].is_npc:
            send(act, "leave_host", host=host.id)
    for foe in (foe for foe in fought if returning.is_back(act.story, foe.name)):
        _end_a_return(act, foe, won=won)
    if card and culprit and won:
        _remember_if_spared(act, culprit)
        for muscle in (foe for foe in map(act.story.cast.__getitem__, foes) if not is_down(foe)):
            act.tell(openly(muscle, "sees that nobody is going to be paid, and runs.", rule="S43").noted("ended"))
            leave(act, Moved(character=muscle.id, place="backstage"))
        if culprit.finished and culprit.kind in FREED:
            _take_form(act, culprit, foe_for(act.story, card))
    if won:
        _see_off_the_beaten(act, foes, culprit)
    send(act, "end_fight")
    for foe in (act.story.cast[foe] for foe in foes):
        if foe.place == "scene":
            leave(act, Moved(character=foe.id, place="backstage"))
    return is_at_large


def _remember_if_spared(act: Play, culprit: Character) -> None:
    if was_let_go(act.story, culprit) and not gives_up(culprit):
        spared = Scar(text=f"You could have finished {culprit.name}, and held back.")
        advance(act, scars=(*now(act.story).progress.scars, spared))


def _end_a_return(act: Play, foe: Character, *, won: bool) -> None:
    if not (foe.finished or (won and gives_up(foe))):
        returning.get_away_again(act, foe.name)
        return
    returning.stop_for_good(act, foe.name, fate_of(act.story, foe))
    if foe.place == "scene":
        leave(act, Moved(character=foe.id, place="backstage"))


def _see_off_the_beaten(act: Play, foes: Sequence[str], culprit: Character | None) -> None:
    """Before they can be seen to regenerate. What becomes of the culprit is for the epilogue to tell."""
    for foe in map(act.story.cast.__getitem__, foes):
        if foe.place == "scene" and is_down(foe) and not foe.finished:
            if not (culprit and foe.id == culprit.id):
                how = "comes round, beaten," if knocked_out(foe) else "is beaten,"
                act.tell(openly(foe, f"{how} and slinks away.", rule="S43").noted("ended"))
            leave(act, Moved(character=foe.id, place="backstage"))
