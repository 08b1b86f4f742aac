"""What the table shouts when the dice land."""

from homeroom.games.sweet_valley_hell.model.character import Skill
from homeroom.table.core.lines import Verdict, Weight
from homeroom.table.core.wording import counted

BIG_HITS = 3

_WON: dict[Skill, dict[Weight, str]] = {
    "fight": {"narrow": "Squeaked it!", "plain": "BAM!", "big": "KA-POW!", "final": "Lights out!"},
    "sosh": {"narrow": "Smooth… ish!", "plain": "Burn!", "big": "Totally owned!", "final": "The last word!"},
}
_LOST: dict[Skill, dict[Weight, str]] = {
    "fight": {"narrow": "So close!", "plain": "Ouch!", "big": "Wipeout!", "final": "Down you go!"},
    "sosh": {"narrow": "So close!", "plain": "Harsh!", "big": "Mortifying!", "final": "Total meltdown!"},
}
STANDOFF = Verdict(words="Standoff!", detail="No hits", outcome="tied")


def verdicts(skill: Skill, hits: int, margin: int, loser: str | None) -> tuple[Verdict, Verdict]:
    """For the winner, and for the loser. `margin` is how far apart their best dice are."""
    weight: Weight = "big" if hits >= BIG_HITS else "narrow" if hits <= 1 and margin <= 1 else "plain"
    won, lost, detail = _WON[skill], _LOST[skill], counted(hits, "hit")
    win = Verdict(words=won[weight], detail=detail, outcome="won", weight=weight, loser=loser, last_words=won["final"])
    return win, win.but(words=lost[weight], detail=f"Lost by {detail}", outcome="lost", last_words=lost["final"])
