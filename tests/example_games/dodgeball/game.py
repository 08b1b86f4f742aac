"""Dodgeball. Whoever is hit is out, and so is a thrower whose ball is caught."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.core.lines import public
from homeroom.table.core.model import Id, Name, without
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import Story
from homeroom.table.game import Game
from homeroom.table.story import building
from homeroom.table.story.people.characters import falls_to, find_in, openly, own, plays
from homeroom.table.story.people.fates import FateSet, seal
from homeroom.table.views.prompts import NumberInput, Prompt, option


class Court(Story[CastMember]):
    balls: dict[str, tuple[str, int]] = {}
    """By whom each is flying at: who threw it, and how hard."""

    def after_exit(self, character):
        return self.but(balls={at: ball for at, ball in self.balls.items() if character not in (at, ball[0])})

    def targets(self, thrower):
        on_court = [kid for kid in self.cast.values() if kid.place == "scene" and not kid.finished]
        return [kid for kid in on_court if thrower in on_court and kid != thrower and kid.id not in self.balls]


class KidAdded(building.CharacterAdded[Court, CastMember]):
    stored_as = "kid_added"


class Thrown(Event[Court]):
    stored_as = "thrown"
    by: str
    at: str
    force: int

    def holds(self, court):
        return {self.by, self.at} <= court.cast.keys()

    def apply(self, court):
        return court.but(balls={**court.balls, self.at: (self.by, self.force)})


class Landed(Event[Court]):
    stored_as = "landed"
    at: str

    def holds(self, court):
        return self.at in court.balls

    def apply(self, court):
        return court.but(balls=without(court.balls, self.at))


class Build(building.Building[Court]):
    type: Literal["build"] = "build"
    name: Name

    def decide(self, act):
        kid = CastMember(id=act.create(), name=self.name, seat=self.owner(act, self.name).id)
        building.add_character(act, KidAdded(character=kid), openly(kid, "takes the court."))


class Throw(Command[Court]):
    role = "seat"
    type: Literal["throw"] = "throw"
    character: Id
    target: Id
    force: Annotated[int, Field(ge=1, le=3)] = 1

    def decide(self, act):
        act.check_may_roll()
        thrower, target = (find_in(act.story, act.seat, kid) for kid in (self.character, self.target))
        if target not in act.story.targets(own(act.seat, thrower)):
            raise Refusal("no_target", "You can’t throw at them just now.")
        line = public(say("{thrower} throws at {target}.", thrower=thrower, target=target))
        act.record(Thrown(by=thrower.id, at=target.id, force=self.force), line)


class React(Command[Court]):
    role = "seat"
    type: Literal["react"] = "react"
    character: Id
    catch: bool

    def decide(self, act):
        kid = own(act.seat, find_in(act.story, act.seat, self.character))
        if kid.id not in act.story.balls:
            raise Refusal("no_ball", "No ball is coming.")
        thrower, force = act.story.balls[kid.id]
        safe = act.dice.roll(6) > force + 2 * self.catch
        act.record(Landed(at=kid.id), openly(kid, ("catches it." if self.catch else "ducks.") if safe else "is hit."))
        if not safe or self.catch:
            loser = act.story.cast[thrower] if safe else kid
            seal(act, FateSet(character=loser.id, fate="out"), openly(loser, "is out.").noted("fell"))


class Dodgeball(Game[Court]):
    key = "dodgeball"
    title = "Dodgeball"
    gm_title = "Coach"
    opening = Court()

    def ready_made(self, court):
        return [option(f"Be {name}", "build", name=name) for name in ("Ace", "Bo", "Cy", "Di")]

    def moves(self, state, seat):
        force = NumberInput(name="force", label="How hard", default=1, min=1, max=3)
        for kid in state.story.cast.values():
            for target in state.story.targets(kid) if falls_to(seat, state.table, kid) else ():
                throw = option(f"Throw at {target.name}", "throw", force, main=True, character=kid.id, target=target.id)
                yield throw.unless(None if seat.is_gm else why_no_rolling(state.table))

    def prompts(self, state, seat):
        for at, (thrower, _) in state.story.balls.items():
            if plays(seat, kid := state.story.cast[at]):
                yield Prompt(
                    id=f"ball-{at}",
                    kind="ball",
                    text=f"{state.story.cast[thrower].name} throws at {kid.name}!",
                    mine=falls_to(seat, state.table, kid),
                    options=(
                        option("Duck", "react", main=True, character=at, catch=False),
                        option("Catch it", "react", character=at, catch=True),
                    ),
                )


GAME = Dodgeball()
