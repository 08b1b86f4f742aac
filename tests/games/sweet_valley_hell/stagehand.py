"""What bots can't do for themselves in the Valley."""

from contextlib import suppress

from homeroom.games.sweet_valley_hell.model.character import Character, Track, Weakness
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.rules.choices import asked_by, offers_for
from homeroom.games.sweet_valley_hell.rules.standing import condition
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import Seat
from tests.support.bots import Stagehand

ROLLED_POWERS = {"strong-body-strong-mind", "devour", "mind-over-body"}
"""These show in the pools that an NPC lays out, or in its staying up."""


class ValleyStagehand(Stagehand):
    unlisted = frozenset(
        """bring_back break_up_mob drop_homebrew edit_character form_mob grant_dice keep_npc line_up make_monster
        move_hits possess set_omen_reach set_power set_purse turn use_real_dice""".split()  # noqa: SIM905
    )

    def meddle(self, table, chance):
        npcs = [npc.id for npc in table.state.story.cast.values() if npc.is_npc and npc.place != "mob"]
        for extra in chance.sample(npcs, max(0, len(npcs) - 4)):
            table.insist("delete_character", character=extra)
        story = table.state.story
        here = [character for character in story.cast.values() if character.place == "scene"]
        teens = [character.id for character in here if not character.is_npc]
        if not teens:
            return
        teen, anyone = chance.choice(teens), chance.choice(here).id
        kind = chance.choice(["vamp", "demon", "demon", "demon", "void", "were-beast", "archon", "ghost", "cherubim"])
        monster = table.gm("add_monster", kind=kind, backstage=chance.random() < 0.2).created[0]
        rulings = [
            ("turn", {"character": teen, "by": monster, "secret": chance.random() < 0.7}),
            ("set_power", {"character": anyone, "power": chance.choice(list(story.powers))}),
            ("possess", {"host": anyone, "by": chance.choice([teen, monster])}),
            ("edit_character", {"character": anyone, chance.choice(["body", "mind"]): chance.randrange(2)}),
            ("set_purse", {"seat": chance.choice(list(table.state.table.seats)), "pops": 5, "money": 1200}),
            ("grant_dice", {"character": anyone}),
            ("use_real_dice", {"real": not story.principal_types}),
            ("lend", {"character": teen, "seat": chance.choice(table.state.table.players).id}),
        ]
        skill = "fight" if kind == "void" else "sosh"
        attack = [
            ("edit_character", {"character": teen, "mind": 1}),
            ("grant_dice", {"character": monster, "count": 3, "die": 20}),
            ("exchange", {"character": monster, "target": teen, "skill": skill}),
        ]
        weakness = story.kinds[kind].weakness
        end = [
            ("edit_character", {"character": monster, weakness.track or "body": 0}),
            *(("finish", {"target": monster, "method": method}) for method in weakness.methods[:1]),
        ]
        for command, fields in chance.sample(rulings, 2) + chance.choice([attack, attack, end, end, []]):
            with suppress(Refusal):
                table.insist(command, **fields)
        if chance.random() < 0.3:
            with suppress(Refusal):
                table.gm("hold_foe", character=monster)
                table.by(teen, "exchange", target=monster, skill=skill)

    def with_other_secrets(self, story, seat):
        """Whoever is in a waiting exchange or question with this seat is left alone: their secrets touch play."""
        me = Seat(id=seat, name="", holder=None)
        mine = {character.id for character in story.cast.values() if seat in character.players}
        exchanges = [exchange for exchange in story.exchanges.values() if any(map(exchange.involves, mine))]
        offers = [*offers_for(me, story), *asked_by(me, story)]
        engaged = {side for exchange in exchanges for side in (exchange.leader, exchange.answerer)}
        engaged |= {side for offer in offers for side in (offer.source, offer.target)}

        def other(character):
            if character.id in mine:
                return character
            if character.place != "scene":
                return character.but(name="Nobody", alias="No one")
            character = character.but(about="Other", texts={**character.texts, "notes": "Other"})
            if "name" not in character.revealed:
                character = character.but(name="Somebody else")
            return character if character.id in engaged else disguised(character, mine)

        purses = {owner: purse + Funds(pops=3, money=300) for owner, purse in story.purses.items()}
        purses |= {story.cast[character].purse: story.purse(story.cast[character].purse) for character in mine}
        purses |= {side.purse: story.purse(side.purse) for side in story.cast.values() if side.id in engaged}
        if any(character.stake.funds for character in story.cast.values()):
            # What is laid out shrinks with the Principal's purse, and that is seen.
            purses[GM] = story.purse(GM)
        changed = story.with_each(other).with_character(Character(id="lurker", name="Lurker", place="backstage"))
        return changed.but(
            purses=purses,
            exchanges={
                exchange.id: exchange
                for exchange in story.exchanges.values()
                if exchange in exchanges or exchange.locked
            },
            offers={offer.id: offer for offer in story.offers.values() if offer in offers},
        )


def disguised(character, mine):
    """It looks the same, and lays out the same pools."""
    hidden, other = {"nature", "powers", "weakness", "hit_points"} - set(character.revealed), character
    if character.finished:
        return character
    if "nature" in hidden:
        other = other.but(kind="demon", nature="Demon")
    if "powers" in hidden:
        other = with_other_powers(other)
    if "weakness" in hidden:
        other = other.but(weaknesses=(Weakness(methods=("a hug",), fate="reformed"),))
    if "hit_points" in hidden:
        other = other.but(body=tougher(character.body), mind=tougher(character.mind))
    if not character.is_npc:
        other = other.but(fight=12, sosh=None)
    if character.possessed_by not in mine:
        other = other.but(possessed_by=None if character.possessed_by else "lurker")
    assert condition(other) == condition(character)
    return other.but(held=not character.held)


def with_other_powers(character):
    """A form that has been seen stays, with the power that gave it."""
    has = set(character.powers)
    if character.form_seen:
        return character.but(powers=(*has & {*ROLLED_POWERS, "fly"}, *{"dead", "turning", "speed"} - has))
    return character.but(powers=(*has & ROLLED_POWERS, *{"dead", "turning", "speed", "fly"} - has), form="bat")


def tougher(track):
    if track is None or not track.current:
        return track
    return Track(base=track.base + 7, shift=track.shift, hurt=track.hurt and track.hurt + 2)


STAGEHAND = ValleyStagehand()
