"""A character: a player's, a person of the Valley, a monster or a mob."""

from typing import Annotated, Literal, Self

from pydantic import Field

from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.model import Model
from homeroom.table.core.readers import GM

Skill = Literal["fight", "sosh"]
TrackName = Literal["body", "mind"]
Omen = Literal["grace", "doom"]
Facet = Literal["name", "nature", "powers", "weakness", "hit_points"]
Form = Literal["human", "bat", "animal", "hybrid"]
HitPoints = Annotated[int, Field(ge=1, le=99)]

SKILLS: tuple[Skill, ...] = ("fight", "sosh")
TRACKS: tuple[TrackName, ...] = ("body", "mind")
FACETS: tuple[Facet, ...] = ("name", "nature", "powers", "weakness", "hit_points")
AT_STAKE: dict[Skill, TrackName] = {"fight": "body", "sosh": "mind"}
HUMAN = "human"
"""The `kind` of a foe who is nobody in the book."""
HUMAN_HIT_POINTS = 5


class Track(Model):
    """Body or Mind. Keeping the hurt apart from the maximum lets an Apocalypse come and go without a trace."""

    base: int
    shift: int = 0
    hurt: int = 0

    @property
    def maximum(self) -> int:
        return max(0, self.base + self.shift)

    @property
    def current(self) -> int:
        return max(0, self.maximum - self.hurt)

    @property
    def whole_unless_out(self) -> "Track":
        return self.but(hurt=0) if 0 < self.hurt < self.maximum else self

    def hit(self, hits: int) -> "Track":
        return self.but(hurt=self.hurt + min(hits, self.current))

    def at(self, current: int) -> "Track":
        return self.but(hurt=max(0, self.maximum - current))

    def kept_up(self, before: "Track") -> "Track":
        """This track, but with a point left if there was one before."""
        return self.at(1) if before.current and not self.current else self

    def resized(self, base: int) -> "Track":
        """A new maximum neither knocks anyone out nor wakes them."""
        resized = self.but(base=base)
        return resized.kept_up(self) if self.current else resized.at(0)


class Weakness(Model):
    """How to be rid of a monster."""

    track: TrackName | None = None
    """What must be at 0 first."""
    methods: tuple[str, ...] = ()
    fate: str
    at_once: bool = False
    """Reaching 0 is enough: the methods are only how it is told."""


class Stake(Model):
    """What the Principal has added to a character's next roll."""

    funds: Funds = Funds()
    free_dice: Pool = ()


NO_STAKE = Stake()


class Character(CastMember):
    alias: str = ""
    """What players call it until its name is revealed."""
    revealed: tuple[Facet, ...] = ("name",)

    body: Track | None = Track(base=HUMAN_HIT_POINTS)
    mind: Track | None = Track(base=HUMAN_HIT_POINTS)
    fight: Die | None = None
    sosh: Die | None = None
    unbeatable: bool = False
    """In Fight (S30)."""

    kind: str | None = None
    variant: str | None = None
    nature: str = "Human"
    named: bool = True
    is_a_lodger: bool = False
    """It goes by the name of the person in whose shadow it lives, whom its end leaves alive."""
    members: tuple[str, ...] = ()
    """Of a mob, the strongest first."""
    powers: tuple[str, ...] = ()
    bonus_skill: Skill = "fight"
    weaknesses: tuple[Weakness, ...] = ()

    form: Form = "human"
    form_seen: bool = False
    omens: tuple[Omen, ...] = ()
    latched_on: str | None = None
    possessed_by: str | None = None
    guest_seen_as: str | None = None
    """What the players called its possessor, when that left the scene."""

    stake: Stake = NO_STAKE
    held: bool = False
    in_fight: bool = False
    drawn_in: bool = False
    """It has had words with a player's character during this fight, which doesn't make it a foe."""
    went: bool = False
    due: bool = False
    """A foe whose turn has come, while the Substitute plays the foes (S41)."""
    speed_used: bool = False

    @property
    def between_rolls(self) -> dict[str, object]:
        body, mind = self.body and self.body.whole_unless_out, self.mind and self.mind.whole_unless_out
        return {"went": False, "body": body, "mind": mind}

    @property
    def public_name(self) -> str:
        return self.name if "name" in self.revealed else self.alias

    @property
    def shown_face(self) -> str:
        if self.form != "human" and (self.form_seen or "powers" in self.revealed):
            return "monster-bat" if self.form == "bat" else "monster-beast"
        return f"monster-{self.kind}"[:64] if self.is_npc and self.kind and "nature" in self.revealed else ""

    @property
    def headcount(self) -> int:
        return len(self.members) or 1

    @property
    def purse(self) -> str:
        """The seat whose purse pays for its rolls."""
        return self.seat or GM

    @property
    def is_monstrous(self) -> bool:
        return self.is_npc and bool(self.kind or self.powers)

    @property
    def has_fought(self) -> bool:
        """Who the table is told is in the fight. A monster that has only watched isn't, or that would give it away."""
        return self.in_fight or self.drawn_in

    @property
    def is_foe(self) -> bool:
        """Any monster, whether or not it has rolled, and any other NPC who has joined the fight."""
        return self.is_monstrous or (self.is_npc and self.in_fight)

    @property
    def is_hurt(self) -> bool:
        return any(track and track.hurt for track in (self.body, self.mind))

    @property
    def finished(self) -> str | None:
        """How it left the story, if it has. A player's character leaves it only when the Principal says so (S17)."""
        if self.fate or not self.is_npc:
            return self.fate
        return next((flaw.fate for flaw in self.weaknesses if flaw.at_once and self.exposed_to(flaw)), None)

    def showing(self, facet: str, shown: bool) -> Self:
        revealed = super().showing(facet, shown).revealed
        return self.but(revealed=tuple(known for known in FACETS if known in revealed))

    def die(self, skill: Skill) -> int | None:
        return self.fight if skill == "fight" else self.sosh

    def track(self, name: TrackName) -> Track | None:
        return self.body if name == "body" else self.mind

    def with_track(self, name: TrackName, track: Track | None) -> "Character":
        return self.but(**{name: track})

    def at_zero(self, name: TrackName) -> bool:
        """Having no Mind is not the same as having 0."""
        track = self.track(name)
        return track is not None and track.current == 0

    def exposed_to(self, weakness: Weakness) -> bool:
        return weakness.track is None or self.at_zero(weakness.track)

    def healed(self) -> "Character":
        return self.but(body=self.body and self.body.but(hurt=0), mind=self.mind and self.mind.but(hurt=0))

    def under(self, omens: tuple[Omen, ...]) -> "Character":
        """With just these Apocalypses upon it (S29). Only the coming of doom can bring it to 0."""
        body = self.body and self.body.but(shift=-3 if "doom" in omens else 0)
        mind = self.mind and self.mind.but(shift=2 if "grace" in omens else 0).kept_up(self.mind)
        if mind and mind.hurt > mind.maximum:
            mind = mind.at(0)
        return self.but(omens=tuple(sorted(set(omens))), body=body, mind=mind)
