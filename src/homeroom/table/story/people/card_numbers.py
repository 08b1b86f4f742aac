"""What a game checks before an NPC takes new numbers from their card."""

from collections.abc import Sequence

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import S
from homeroom.table.core.wording import listed
from homeroom.table.story.people.characters import npc


def check_may_change(character: CastMember, *, is_waiting: bool) -> None:
    name = npc(character).name
    if character.finished:
        raise Refusal("out_of_the_story", f"{name} is out of the story. Put them back before you change their numbers.")
    if is_waiting:
        raise Refusal("still_waiting", f"A roll or a question about {name} is waiting. Settle it, then save again.")


def confirm_losses(
    act: Act[S],
    character: CastMember,
    *,
    wounds: bool,
    own_numbers: bool,
    truths: Sequence[str],
    more: Sequence[str] = (),
) -> None:
    hidden = listed([truth.replace("_", " ") for truth in truths]) if truths else ""
    losses = {
        "Their wounds are healed.": wounds,
        "They lose numbers that didn’t come from this card.": own_numbers,
        f"Players no longer see their {hidden}.": bool(truths),
    }
    if items := [*(words for words, is_lost in losses.items() if is_lost), *more]:
        act.confirm("new_numbers", f"{character.name} is in the cast. Give them these numbers?", items)
