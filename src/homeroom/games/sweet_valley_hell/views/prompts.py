"""What waits for a seat: exchanges on their way to being rolled, and questions."""

from collections.abc import Iterator
from typing import Any

from homeroom.dice.notation import written
from homeroom.games.sweet_valley_hell.model.state import Offer, PendingExchange, Side, ValleyState
from homeroom.games.sweet_valley_hell.rules.cast.finishing import LastBlow, open_weaknesses
from homeroom.games.sweet_valley_hell.rules.choices import asked_by, offers_for
from homeroom.games.sweet_valley_hell.rules.exchange.answering import may_cancel, types_for
from homeroom.games.sweet_valley_hell.rules.exchange.fights import baddies_are_down
from homeroom.games.sweet_valley_hell.rules.exchange.pending import awaits_faces, hindrance, players_in
from homeroom.games.sweet_valley_hell.rules.exchange.pools import leading_side, most_to_spend
from homeroom.games.sweet_valley_hell.rules.lapses import attempt_in_words
from homeroom.games.sweet_valley_hell.rules.offers import choice_of, question_in, stands
from homeroom.games.sweet_valley_hell.views.exchanges import spending
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.phrases import read
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import in_scene
from homeroom.table.core.wording import listed, mid_sentence
from homeroom.table.episode.party import voters
from homeroom.table.episode.progress import awaits_roll_of
from homeroom.table.story.people.characters import called_for, falls_to, plays
from homeroom.table.views.prompts import NumberInput, Option, Prompt, TextInput, available, option, real_dice

_A_TIE = "Everyone votes. On a tie, you let it go."


class ValleyPrompt(Prompt):
    drawn: tuple[Option, ...]
    """For pages, and not sent to programs: its options, with those that are held up or that would be overrules."""
    answerer: str = ""
    """For pages too: whom the Principal would be standing in for."""
    asked_of: str | None = None
    """For the Substitute, and not sent either: the character whose answer it waits for."""
    started_by: str | None = None


def _prompt(*options: Option, **fields: Any) -> ValleyPrompt:  # noqa: ANN401 (a Prompt's)
    return ValleyPrompt(options=available(options), drawn=options, **fields)


def _fight_is_over(story: ValleyState) -> Prompt:
    exposed = [npc.name for npc in in_scene(story) if npc.is_npc and not npc.finished and open_weaknesses(npc)]
    return Prompt(
        id="fight-over",
        kind="fight_over",
        text="The baddies are all down or gone",
        details=(f"{listed(exposed)} can still be finished off. Leave time for that, then end it.",) if exposed else (),
        rule="S18",
        mine=True,
        options=(option("End the fight", "end_fight", main=True),),
    )


def prompts(state: State[ValleyState], seat: Seat) -> Iterator[Prompt]:
    table, story = state.table, state.story
    for offer in offers_for(seat, story):
        yield _question(state, seat, offer)
    for exchange in story.exchanges.values():
        if seat.is_gm or seat.id in players_in(story, exchange):
            yield from _ExchangePrompts(table, story, seat, exchange)
    if not seat.is_gm:
        yield from (_request(story, seat, offer) for offer in asked_by(seat, story))
        yield from _vote_awaited(state, seat)
    elif story.in_session and baddies_are_down(story):
        yield _fight_is_over(story)


def _vote_awaited(state: State[ValleyState], seat: Seat) -> Iterator[Prompt]:
    """For someone who has nothing to do until the others have voted on a finisher."""
    story = state.story
    unanswered = (offer for offer in story.offers.values() if offer.choice == LastBlow.key and stands(story, offer))
    teens = [story.cast[offer.source] for offer in unanswered]
    if teens and not any(plays(seat, teen) for teen in teens):
        names = [one.name for one in state.table.seats.values() if any(one.id in teen.players for teen in teens)]
        text = f"Waiting for {listed(names or [teen.name for teen in teens])} to vote"
        yield Prompt(id="finisher-vote", kind="vote_awaited", text=text, details=(_A_TIE,), mine=False)


def _question(state: State[ValleyState], seat: Seat, offer: Offer) -> Prompt:
    table, story = state.table, state.story
    a_tie = _A_TIE if offer.choice == LastBlow.key and len(voters(state)) > 1 else None
    choice, source, target = choice_of(offer), story.cast[offer.source], story.cast[offer.target]
    mine, objection = falls_to(seat, table, story.cast.get(offer.asked_of or "")), choice.objection(source, target)
    words = [TextInput(name="text", label=choice.asks_for)] if choice.asks_for else []
    no = [option(choice.no, "choose", kind="decline", offer=offer.id, yes=False)] if choice.no else []
    yes = option(choice.yes, "choose", *words, kind=choice.key, main=mine, offer=offer.id, yes=True)
    held_up = why_no_rolling(table) if choice.is_a_move and not seat.is_gm else None
    return _prompt(
        *no,
        yes.unless(objection or held_up),
        id=offer.id,
        kind="offer",
        text=read(question_in(story, offer), seat.id),
        details=(*(choice.to_judge_by(target) if seat.is_gm else ()), *filter(None, [objection, a_tie])),
        rule=choice.rule if seat.is_gm else None,
        mine=mine,
        asked_of=offer.asked_of,
    )


def _request(story: ValleyState, seat: Seat, offer: Offer) -> Prompt:
    return Prompt(
        id=offer.id,
        kind="request",
        text=f"The Principal is judging {read(attempt_in_words(story, offer), seat.id)}",
        mine=False,
        options=(option("Take it back", "withdraw", offer=offer.id),),
    )


class _ExchangePrompts:
    """One waiting exchange, as it is put to one seat."""

    def __init__(self, table: Table, story: ValleyState, seat: Seat, exchange: PendingExchange) -> None:
        self.table, self.story, self.seat, self.exchange = table, story, seat, exchange
        self.leader, self.answerer = story.cast.get(exchange.leader or ""), story.cast[exchange.answerer]
        self.leader_name = (
            exchange.obstacle.name if exchange.obstacle else called_for(seat, story.cast[exchange.leader or ""])
        )
        self.answerer_name = called_for(seat, self.answerer)
        self.skill = exchange.skill.title()
        self.held_up = None if seat.is_gm else why_no_rolling(table)

    def __iter__(self) -> Iterator[Prompt]:
        story, seat, exchange = self.story, self.seat, self.exchange
        if reason := hindrance(story, exchange, seat):
            yield self._hindered(reason)
        elif hindrance(story, exchange) and (exchange.locked or plays(seat, self.answerer)):
            # A secret is in the way, so this seat is told only that it waits for the Principal.
            yield self._laying_out()
        elif exchange.locked:
            yield from self._typing(exchange.locked)
        else:
            yield self._answering() if exchange.laid_out else self._laying_out()

    def _sides(self) -> str:
        """Whoever started it comes first."""
        names = self.answerer_name, self.leader_name
        first, second = reversed(names) if self.leader and self.leader.id == self.exchange.starter else names
        return f"{first} against {mid_sentence(second)}"

    def _cancel(self) -> list[Option]:
        allowed = may_cancel(self.seat, self.story, self.exchange)
        return [option("Call it off", "cancel_exchange", exchange=self.exchange.id)] if allowed else []

    def _hindered(self, reason: str) -> Prompt:
        overrule = option("Let it be rolled", "allow_exchange", exchange=self.exchange.id).unless(reason)
        return _prompt(
            *([overrule] if self.seat.is_gm else []),
            *self._cancel(),
            id=self.exchange.id,
            kind="hindered",
            text=f"{self._sides()} can’t be rolled",
            details=(reason,),
            started_by=self.exchange.starter,
            mine=self.seat.is_gm,
        )

    def _laying_out(self) -> Prompt:
        options, note = self._cancel(), "The Principal is laying out dice."
        if self.seat.is_gm:
            label = f"Lay out {written(leading_side(self.story, self.exchange).pool)}"
            options.insert(0, option(label, "allow_exchange", main=True, exchange=self.exchange.id))
            note = "Add to its pool on its card first, if you like."
        return Prompt(
            id=self.exchange.id,
            kind="lay_out",
            text=f"{self.answerer_name} wants to {self.skill} {mid_sentence(self.leader_name)}",
            details=(note,),
            mine=self.seat.is_gm,
            options=tuple(options),
        )

    def _answering(self) -> Prompt:
        story, exchange, answerer = self.story, self.exchange, self.answerer
        pool, options = written(leading_side(story, exchange).pool), self._cancel()
        if plays(self.seat, answerer):
            purse = story.spendable(answerer.purse)
            most = most_to_spend(answerer, self.leader, exchange.skill, purse, story.rules.largest)
            inputs = spending(most.pops, most.money)
            roll = option("Roll", "answer", *inputs, main=True, preview=True, exchange=exchange.id, seen=pool)
            options.insert(0, roll.unless(self.held_up))
        played = [one.id for one in story.cast.values() if self.seat.id in one.players and not one.finished]
        is_you = answerer.seat == self.seat.id and played == [answerer.id]
        whom, whose = ("you", "your") if is_you else (self.answerer_name, f"{self.answerer_name}’s")
        aim = f"against {whose} {self.skill}" if exchange.obstacle else f"to {self.skill} {whom}"
        text = f"{self.leader_name} lays out {pool} {aim}."
        if exchange.starter is None and awaits_roll_of(story, answerer.id):
            text = f"Roll {whose} {self.skill}. {self.leader_name} rolls {pool}, and the highest die wins."
        return _prompt(
            *options,
            id=exchange.id,
            kind="answer",
            answerer=self.answerer_name,
            asked_of=answerer.id,
            started_by=exchange.starter,
            text=text,
            mine=falls_to(self.seat, self.table, answerer),
        )

    def _typing(self, sides: tuple[Side, Side]) -> Iterator[Prompt]:
        """A prompt for each side whose dice this seat can type in."""
        text = f"{self.skill} with real dice: {self._sides()}"
        named = zip(sides, ("leader", "answerer"), (self.leader_name, self.answerer_name), strict=True)
        wanted = [
            (side, which, who)
            for side, which, who in named
            if awaits_faces(side) and types_for(self.seat, self.story, side.character)
        ]
        if not wanted:
            note = "The other side is typing in its dice."
            yield _prompt(*self._cancel(), id=self.exchange.id, kind="faces", text=text, details=(note,), mine=False)
        stands_once_in = " Check them. Once the story has answered a roll, it stands." if self.table.has_no_gm else ""
        for side, which, who in wanted:
            mine = falls_to(self.seat, self.table, self.story.cast.get(side.character or ""))
            fields: dict[str, Any] = {"exchange": self.exchange.id, "side": which}
            typed = option("That’s the roll", "type_faces", *self._dice(side), main=mine, **fields)
            yield _prompt(
                option("Let the table roll", "type_faces", kind="table_rolls", **fields).unless(self.held_up),
                typed.unless(self.held_up),
                *self._cancel(),
                id=f"{self.exchange.id}-{which}",
                kind="faces",
                text=text,
                asked_of=side.character,
                started_by=self.exchange.starter,
                details=(f"{who}: roll these, and type what each shows.{stands_once_in}",),
                mine=mine,
            )

    def _dice(self, side: Side) -> list[NumberInput]:
        """The last dice of a pool are named for the powers that gave them."""
        dice = list(real_dice("faces", side.pool))
        for place, power in enumerate(side.bonuses, start=len(dice) - len(side.bonuses)):
            dice[place] = dice[place].but(label=f"{dice[place].label}, {self.story.powers[power].name}")
        return dice
