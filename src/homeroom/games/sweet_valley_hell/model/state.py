"""The state of a game of Sweet Valley Hell."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue

from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.catalog import FIRST_EDITION, Edition, Homebrew, Kind, Person, PowerText
from homeroom.games.sweet_valley_hell.model.character import HUMAN, NO_STAKE, Character, Omen, Skill, Stake
from homeroom.games.sweet_valley_hell.model.money import NOTHING, Funds
from homeroom.table.core import spelling
from homeroom.table.core.model import Model, without
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import Story

TieRule = Literal["standoff", "next-highest"]
LargestDie = Literal["d12", "d20"]
Leftovers = Literal["lost", "kept"]
Healing = Literal["each-session", "manual"]
SpeedRule = Literal["absorb", "same-roll"]
BuildPoints = Annotated[int, Field(ge=4, le=8)]

_NAMES_REMEMBERED = 100


class HouseRules(Model):
    build_points: int = 6
    pops: int = 2
    money: int = 400
    largest_die: LargestDie = "d12"
    leftovers: Leftovers = "lost"
    healing: Healing = "each-session"
    ties: TieRule = "standoff"
    speed: SpeedRule = "absorb"

    @property
    def largest(self) -> int:
        return int(self.largest_die.removeprefix("d"))


FIRST_RULES = HouseRules(
    build_points=6,
    pops=2,
    money=400,
    largest_die="d12",
    leftovers="lost",
    healing="each-session",
    ties="standoff",
    speed="absorb",
)
"""What a table starts from if its log names no defaults. Those campaigns depend on these: never edit them."""


class Obstacle(Model):
    name: str
    pool: Pool


class Side(Model):
    """One side of an exchange, with its pool and price settled."""

    character: str | None
    """None for an obstacle."""
    purse: str
    paid: Funds = Funds()
    pool: Pool
    bonuses: tuple[str, ...] = ()
    """The powers that gave the last dice of the pool, in order."""
    typed: bool = False
    faces: tuple[int, ...] | None = None
    stake: Stake = NO_STAKE
    """While real dice are awaited: what went into the pool, and comes back if the exchange is called off."""


class PendingExchange(Model):
    """An exchange on its way to being rolled. The leader lays out first, and the other answers (S16)."""

    id: str
    skill: Skill
    leader: str | None
    obstacle: Obstacle | None = None
    answerer: str
    starter: str | None
    lead_funds: Funds = Funds()
    lead_typed: bool = False
    secret: bool = False
    overruled: bool = False
    laid_out: bool = True
    """False while the Principal is being asked about a held foe."""
    locked: tuple[Side, Side] | None = None
    """The leader's side and the answerer's, while faces are being typed in."""

    def involves(self, character: str) -> bool:
        return character in (self.leader, self.answerer)


class Offer(Model):
    """A question that waits for an answer."""

    id: str
    choice: str
    asked_of: str | None
    """The character whose player answers, or None for the Principal."""
    source: str
    target: str
    text: str = ""
    outlasts_exit: bool = False
    hits: int | None = None
    """Those that earned it, where their number matters."""
    last_seen_as: str | None = None
    """What the players called its source, when that left the scene."""

    def involves(self, character: str) -> bool:
        return character in (self.source, self.target)


class ValleyState(Story[Character]):
    rules: HouseRules = FIRST_RULES
    purses: dict[str, Funds] = {}
    paid: tuple[str, ...] = ()
    """The seats that have had this session's allowance."""
    places_added: int = 0
    """How many more players the Principal has been paid for since this session started."""
    exchanges: dict[str, PendingExchange] = {}
    offers: dict[str, Offer] = {}
    omens: dict[Omen, int] = {}
    """Each Apocalypse in force, and the last session that it covers."""
    principal_types: bool = False
    """The Principal rolls real dice."""
    homebrew: Homebrew = Homebrew()
    later_edition: Edition | None = None
    """None for the first, so that tables share one copy of it."""
    former_names: tuple[str, ...] = ()
    """Of the NPCs last deleted. The table doesn't give them out again, since an undo may bring their owners back."""

    @property
    def edition(self) -> Edition:
        return self.later_edition or FIRST_EDITION

    @property
    def kinds(self) -> dict[str, Kind]:
        return self.edition.kinds | self.homebrew.kinds if self.homebrew.kinds else self.edition.kinds

    @property
    def people(self) -> dict[str, Person]:
        return self.edition.people | self.homebrew.people

    @property
    def powers(self) -> dict[str, PowerText]:
        return self.edition.powers

    def kind_and_variant(self, kind: str, variant: str | None) -> tuple[str, str] | None:
        """The keys that a foe's `kind` and `variant` mean, or None for a person or an ordinary human."""
        name, _, after_slash = kind.partition("/")
        key = spelling.named(name, dict.fromkeys([*self.kinds, *self.people, HUMAN]))
        if key not in self.kinds:
            return None
        variants = self.kinds[key].variants
        return key, spelling.named(variant or after_slash or next(iter(variants)), variants)

    def is_a_kind(self, name: str) -> bool:
        # A homebrew kind may have a proper name.
        return any(kind.name == name for kind in self.edition.kinds.values())

    def can_cast(self, foe: Mapping[str, JsonValue]) -> bool:
        try:
            self.kind_and_variant(str(foe.get("kind")), str(foe.get("variant") or ""))
        except Refusal:
            return False
        return True

    def purse(self, seat: str) -> Funds:
        return self.purses.get(seat, NOTHING)

    def spendable(self, seat: str) -> Funds:
        """The purse, less what is locked in exchanges that wait for real dice."""
        return self.purse(seat) - self.locked_funds(seat) if self.exchanges else self.purse(seat)

    def locked_funds(self, seat: str) -> Funds:
        sides = (side for exchange in self.exchanges.values() for side in exchange.locked or ())
        return sum((side.paid for side in sides if side.purse == seat), NOTHING)

    def with_purse(self, seat: str, purse: Funds) -> "ValleyState":
        return self.but(purses={**self.purses, seat: purse})

    def without(self, character: str) -> Self:
        """A mob goes with its members."""
        leaver = self.cast[character]
        names = (leaver.name, leaver.alias) if leaver.place == "scene" else (leaver.name,)
        story = self.but(former_names=(*self.former_names, *names)[-_NAMES_REMEMBERED:])
        for gone in (character, *self.cast[character].members):
            story = Story.without(story.after_fate(gone), gone)
        return story

    def calling_off(self, exchange: PendingExchange) -> Self:
        """Each side has its stake back, but for any part that the Principal has set anew."""
        story = self.but(exchanges=without(self.exchanges, exchange.id))
        for side in exchange.locked or ():
            if character := story.cast.get(side.character or ""):
                now, then = character.stake, side.stake
                stake = now.but(funds=now.funds or then.funds, free_dice=now.free_dice or then.free_dice)
                story = story.with_character(character.but(stake=stake))
        return story

    def last_seeing(self, character: str) -> Self:
        """What still waits or lasts keeps the name that the players knew, whatever happens backstage."""
        name = self.cast[character].public_name
        own = {id: offer.but(last_seen_as=name) for id, offer in self.offers.items() if offer.source == character}
        story = self.with_each(lambda host: host.but(guest_seen_as=name) if host.possessed_by == character else host)
        return story.but(offers=self.offers | own)

    def after_exit(self, character: str) -> Self:
        """Its exchanges are off and it lets go, but a host stays possessed and a command stays given."""
        story = self.with_each(
            lambda other: other.but(latched_on=None) if character in (other.id, other.latched_on) else other
        )
        for exchange in self.exchanges.values():
            story = story.calling_off(exchange) if exchange.involves(character) else story
        return story.but(
            offers={
                offer.id: offer
                for offer in self.offers.values()
                if offer.outlasts_exit or not offer.involves(character)
            },
        ).last_seeing(character)

    def after_fate(self, character: str) -> Self:
        """With nothing left waiting on, held by or holding that character."""

        def freed(other: Character) -> Character:
            return other.but(possessed_by=None) if character in (other.id, other.possessed_by) else other

        story = self.after_exit(character).with_each(freed)
        return story.but(offers={offer.id: offer for offer in story.offers.values() if not offer.involves(character)})
