"""Entrance (S22)."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.offers import Choice, ending_of
from homeroom.games.sweet_valley_hell.rules.powers.power import Outcome, Power
from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import say
from homeroom.table.story.people.characters import between


def may_entrance(hits: int, mind_before: int) -> bool:
    """More hits than half the Mind that the target had left."""
    return 2 * hits > mind_before


class Obey(Choice):
    """Keeps the command in front of its target until it has been carried out."""

    key = "obey"
    question = "{source} is in {target}’s head, and {target} has to obey: “{text}”"
    yes = "Done it"
    no = None
    is_a_move = False
    outlasts_exit = True
    ending = "{target} is free of the command."

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        sentence = say("{target} has obeyed, which ends the command.", target=target)
        act.tell(ending_of(self, source, target).noted("ended", sentence=sentence))


class GiveCommand(Choice):
    key = "entrance"
    question = "{source} may Entrance {target}."
    rule = "S22"
    yes = "Entrance"
    asks_for = "One social command"
    powers = ("entrance",)

    def basis(self, source: Character, target: Character, hits: int | None) -> object:
        """The hits have landed by now. Where the offer doesn't say how many they were, any change of Mind counts."""
        left = target.mind.current if target.mind else 0
        return super().basis(source, target, hits), left if hits is None else may_entrance(hits, left + hits)

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        verb = "Entrances" if "powers" in source.revealed else "commands"
        label = say("{source} {verb} {target}", source=source, verb=verb, target=target)
        line = Line(text=text, kind="talk", label=label, audience=between(source, target))
        act.tell(line.noted("uncanny", sentence=say("{label}: “{text}”", label=label, text=text) if text else ""))
        Obey().offer(act, source, target, to=target, text=text)


class Entrance(Power):
    key = "entrance"

    def after_hitting(self, act: Play, outcome: Outcome) -> None:
        mind = outcome.loser.mind
        if outcome.skill == "sosh" and mind and may_entrance(outcome.hits, mind.current):
            GiveCommand().offer(
                act, outcome.winner, outcome.loser, to=outcome.winner, hits=outcome.hits, cause=outcome.hit
            )
