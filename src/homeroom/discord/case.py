"""A mystery's case file in words, and the grid in which the party ticks its options."""

from collections.abc import Iterator

from pydantic import JsonValue

from homeroom.discord.messages import Menu, choice, menu, stale
from homeroom.discord.players import Player
from homeroom.discord.text import bold, one_line, prose, quoted, section, stacked
from homeroom.table.core.casebook import Evidence, Proof, Solution, Tick
from homeroom.table.core.model import stamp
from homeroom.table.core.wording import counted, listed
from homeroom.table.views.episode import Candidate, EpisodeView, Witness

_TICKS: dict[Tick, str] = {"": "⬜", "out": "❌", "likely": "⭐"}
_NEXT_TICK: dict[Tick, Tick] = {"": "out", "out": "likely", "likely": ""}
_TICKING: dict[Tick, str] = {"out": "Rule it out", "likely": "Mark it as likely", "": "Clear the mark"}
_ENDINGS = {"won": "Solved", "lost": "Lost"}


def status(episode: EpisodeView | None) -> str:
    if episode is None or episode.status == "gathering":
        return ""
    if episode.status != "playing":
        return f"🔎 {one_line(episode.title)} · {_ENDINGS[episode.status]}. The notebook has what really happened."
    clock = f"{episode.clock}: {episode.time} of {episode.segments}" if episode.segments else ""
    moves = f"{counted(episode.moves_left, 'move')} left here" if episode.segments and episode.phase == "stop" else ""
    return "🔎 " + one_line(" · ".join(filter(None, (episode.title, clock, moves))))


def _candidate(candidate: Candidate) -> str:
    return f"{_TICKS[candidate.tick]} {bold(candidate.name)} {_inline(candidate.about)}".strip()


def _inline(markdown: str) -> str:
    return prose(" ".join(markdown.split()))


def _clue(clue: Evidence) -> str:
    return stacked(f"{bold(clue.title)} ({one_line(clue.source)})", quoted(prose(clue.text)))


def _witness(witness: Witness) -> str:
    marks = [witness.place, *(["gone"] if witness.lost else []), *(["caught lying"] if witness.caught_lying else [])]
    admits = witness.admits and stacked("Admits:", quoted(prose(witness.admits)))
    return stacked(f"{bold(witness.name)} ({one_line(', '.join(marks))})", quoted(prose(witness.account)), admits)


def _proof(proof: Proof) -> str:
    clues = one_line(listed(proof.clues)) + ("" if proof.found else ", missed")
    return f"Not {bold(proof.option)}: {_inline(proof.because)} ({clues})"


def _solution(episode: EpisodeView, solution: Solution) -> Iterator[str]:
    yield stacked("### What really happened", quoted(prose(solution.truth)))
    for question in episode.questions:
        answer, said = solution.answers[question.key], solution.accusation.get(question.key)
        verdict = "" if said is None else " You had it." if said == answer else f" You said: {one_line(said)}."
        yield f"{one_line(question.text)} {bold(answer)}.{verdict}"
    yield section("How the clues proved it", map(_proof, solution.proofs))
    yield from ("### Clues that you missed", *map(_clue, solution.missed)) if solution.missed else ()
    yield section("What came of it", map(_inline, solution.consequences))


def case_file(episode: EpisodeView) -> Iterator[str]:
    """What is wanted most often comes first, so that it is on the first page."""
    yield stacked(f"## {one_line(episode.title)}", status(episode) if episode.status == "playing" else "")
    if episode.solution:
        yield from _solution(episode, episode.solution)
    else:
        yield section("Leads", (f"{one_line(lead.text)} ({one_line(lead.place)})" for lead in episode.leads))
    for question in episode.questions:
        yield stacked(f"### {one_line(question.text)}", *map(_candidate, question.options))
    yield from ("### Clues", *map(_clue, episode.clues)) if episode.clues else ()
    yield from ("### People", *map(_witness, episode.people)) if episode.people else ()
    places = (stop.name + (" (lost)" if stop.lost else " (visited)" if stop.visited else "") for stop in episode.places)
    yield section("Places", map(one_line, places))
    if episode.before_accusing:
        yield _inline(episode.before_accusing)
    if episode.edges or episode.prices:
        yield f"For the showdown: {counted(episode.edges, 'edge')} and {counted(episode.prices, 'price')}."
    yield stacked("### How it began", quoted(prose(episode.opening))) if episode.opening else ""
    yield section(
        "Episodes so far", (one_line(f"{past.title}: {'won' if past.won else 'lost'}") for past in episode.past)
    )


def grid(player: Player, page: int, turned: dict[str, int]) -> list[Menu]:
    """A menu for each question. Each choice holds the tick that it sets, so picking it twice sets it once."""
    episode = player.view.episode
    return [
        menu(
            f"Tick: {question.text}",
            player.route("tick", question.key, page),
            (
                choice(
                    f"{stamp(candidate.name)} {_NEXT_TICK[candidate.tick]}".strip(),
                    f"{_TICKS[candidate.tick]} {candidate.name}",
                    _TICKING[_NEXT_TICK[candidate.tick]],
                )
                for candidate in question.options
            ),
            turned.get(question.key),
        )
        for question in (episode.questions if episode and episode.status == "playing" else ())
    ]


def ticking(player: Player, key: str, picked: str) -> dict[str, JsonValue]:
    wanted, _, tick = picked.partition(" ")
    for question in player.view.episode.questions if player.view.episode else ():
        for candidate in question.options:
            if (question.key, stamp(candidate.name)) == (key, wanted):
                return {"type": "tick_grid", "question": key, "option": candidate.name, "tick": tick}
    raise stale()
