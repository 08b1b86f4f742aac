"""Company for someone who plays alone."""

from typing import Literal

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.model import Name
from homeroom.table.episode import offers
from homeroom.table.episode.hooks import game_of, send


class BringFriend(TableCommand):
    """Someone who plays alone takes a ready-made character along, and plays both."""

    role = "seat"
    type: Literal["bring_friend"] = "bring_friend"
    name: Name

    def decide(self, act: AnyAct) -> None:
        game, is_gathering = game_of(act), act.table.has_no_gm and not act.story.casebook.playing
        offers.check_offered(offers.gathering_moves(game, act.state, act.seat) if is_gathering else (), dict(self))
        build = next(build for build in game.ready_made(act.story) if build.command["name"] == self.name)
        (seat,) = send(act, "add_seat", name=self.name)
        send(act, build.kind, seat=seat, **{name: value for name, value in build.command.items() if name != "type"})
        friend = act.story.own_character(seat)
        assert friend, "a ready-made character is built for the seat that is named"
        send(act, "lend", character=friend.id, seat=act.seat.id)
