"""Writing an episode: the cast, then the night, then the clues that it leaves, then the leads between them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from homeroom.substitute.writer.cards import Cards
from homeroom.substitute.writer.casting import cast
from homeroom.substitute.writer.clues import Clues, DeadEnd
from homeroom.substitute.writer.fairness import has_a_route
from homeroom.substitute.writer.happenings import hangouts, villains_moves
from homeroom.substitute.writer.leads import lay_leads
from homeroom.substitute.writer.night import draw_stances, make_night
from homeroom.substitute.writer.old_names import in_todays_names
from homeroom.substitute.writer.stock import Stock
from homeroom.table.core.refusal import Refusal
from homeroom.table.episode.hooks import Order
from homeroom.table.story.case.case import Case
from homeroom.table.story.prep.packs import Card

_TRIES = 200


def write_episode(stock: Stock, order: Order) -> list[Card]:
    """The same order gives the same episode. The answers stay as first drawn, however often the rest is tried."""
    order = replace(order, past=tuple(map(in_todays_names, order.past)))
    rng = Random(f"{order.seed} {len(order.past)}")
    casting = cast(stock, order, rng)
    moves = [*villains_moves(stock, order, casting, rng)]
    # Drawn once: nights in which the culprit lies may be likelier to work out, and would come up more often.
    stances = draw_stances(casting, rng)
    for _ in range(_TRIES):
        with suppress(DeadEnd):
            night = make_night(casting, stances, rng)
            drafts = Clues(casting, night, rng).drafts
            leads = lay_leads(drafts, night, casting.plot.scene.name, rng)
            cards = [*Cards(casting, night, drafts, leads, rng), *moves]
            if has_a_route(as_case(cards)):
                # The scenes come last, so that the party's angsts change nothing else.
                scenes = hangouts(stock, order, rng)
                return [
                    cards[0],
                    *(card.but(part={"case": casting.title, **card.part}) for card in (*cards[1:], *scenes)),
                ]
    raise Refusal("too_little_stock", "No fair mystery could be made of that plot and those people.")


def as_case(cards: Sequence[Card]) -> Case:
    return Case([card.as_note(str(number)) for number, card in enumerate(cards)])
