"""A player's page and the TV during an episode: the usual panels, rearranged, and the episode's own."""

from collections.abc import Iterable, Iterator

from homeroom.table.core.readers import SCREEN
from homeroom.table.episode.beats.ending import EPILOGUE
from homeroom.table.story.people.seat_names import HOSTS_SEAT, UNNAMED
from homeroom.table.views.episode import EpisodeView
from homeroom.table.views.panels import Panel, Stage
from homeroom.table.views.prompts import Option
from homeroom.table.views.seat import View
from homeroom.web.drawing.episode_case import case_panel, faces_of, in_a_word
from homeroom.web.drawing.episode_stop import AT_A_STOP, OUTSIDE_THE_STORY, stop_panels
from homeroom.web.drawing.episode_telling import outvoted_at_the_start, telling_panel

_GATHERING = ("build", "begin_episode", "keep_out", "bring_friend")
_DRAWN_ELSEWHERE = ("pass_on", "mark_away", "come_back", "run_away", *_GATHERING, *AT_A_STOP)
_REPLACED = ("prompt-next", "prompt-plan", "session-over", "news", "previously")
_REPLACED_ON_THE_TV = ("said", "shared-notes")


def episode_panels(view: View, episode: EpisodeView, stage: Stage, usual: Iterable[Panel]) -> Iterator[Panel]:
    mode = _mode(episode)
    if episode.aside:
        usual = _away_from_the_stop(episode.aside, usual)
    if view.me.id == SCREEN:
        yield from (panel for panel in usual if panel.id not in _REPLACED_ON_THE_TV or mode == "gathering")
        yield from _screens(view, episode, mode)
        return
    own = {panel.id: panel for panel in _players(view, episode, stage, mode)}
    # With no GM, the game's own dice wait for a fight. Until someone has a character, its stage is where they make one.
    dice_wait = view.has_no_gm and mode != "fight" and bool(stage.voices)
    on_top = {f"prompt-{prompt.id}" for prompt in view.prompts if prompt.kind in OUTSIDE_THE_STORY}
    for panel in usual:
        is_dice = panel.slot == "stage" or panel.slot.startswith("doing-")
        if panel.id in own or panel.id in _REPLACED or (is_dice and dice_wait):
            continue
        yield panel._replace(slot="asks") if panel.slot == "prompts" and panel.id not in on_top else panel
    yield from own.values()


def _away_from_the_stop(title: str, usual: Iterable[Panel]) -> Iterator[Panel]:
    """The stop's name and people would say that the scene is set there."""
    for panel in usual:
        if panel.id == "place":
            yield panel._replace(context={**panel.context, "scene": title, "text": ""})
        elif panel.id == "who-is-here":
            yield panel._replace(context={**panel.context, "faces": []})
        elif panel.id != "figures-stage":
            yield panel


def _mode(episode: EpisodeView) -> str:
    if episode.status != "playing":
        return "gathering" if episode.status == "gathering" else "over"
    modes = {"dealt": "opening", "opening": "opening", "ambush": "fight", "showdown": "fight"}
    return modes.get(episode.phase, "stop")


def _move(view: View, kind: str) -> Option | None:
    return next(iter(view.moves_of(kind)), None)


def _players(view: View, episode: EpisodeView, stage: Stage, mode: str) -> Iterator[Panel]:
    yield telling_panel(view, episode, mode, "telling")
    if episode.questions:
        yield Panel("tabs", "case-tab", "episode/tab.html", {"pane": "case", "icon": "folder", "label": "Case"})
        yield case_panel(episode)
    yield Panel("tabs", "talk-tab", "episode/tab.html", {"pane": "log", "icon": "talk", "label": "Talk"})
    yield from _votes_and_starts(view, episode, mode)
    yield from _waiting(view, episode, mode)
    if mode == "opening":
        yield _title_card(view, episode, "episode")
    elif mode == "over":
        yield _epilogue(view, episode, "episode")
    elif mode == "stop":
        yield from stop_panels(view, episode, stage)
    elif mode == "fight" and stage.up_next and stage.voices[1:]:
        both = {"characters": stage.voices, "up_next": stage.up_next}
        yield Panel("episode", "who-acts", "episode/who_acts.html", both)
    if episode.status != "playing":
        yield _gathering(view, episode, stage)
    if run := _move(view, "run_away"):
        context = {"run": run, "phase": episode.phase, "edges": episode.edges, "prices": episode.prices}
        context["has_showdown"] = bool(episode.questions)
        yield Panel("scene", "way-out", "episode/way_out.html", context)
    if others := [move for move in view.moves if move.kind not in (*_DRAWN_ELSEWHERE, *stage.draws)]:
        yield Panel("episode", "other-moves", "episode/other_moves.html", {"moves": others})


def _votes_and_starts(view: View, episode: EpisodeView, mode: str) -> Iterator[Panel]:
    """The cold open has one way on, so another player's vote hurries nobody past it."""
    plan = next((prompt for prompt in view.prompts if prompt.kind == "plan"), None)
    if mode == "opening" and (plan is None or plan.mine) and (go_on := _move(view, "go_on")):
        if plan:
            yield Panel("script", "others-ready", "episode/others_ready.html", {"names": [*episode.votes]})
        yield Panel("script", "take-case", "episode/take_case.html", {"start": go_on})
    elif plan:
        context = {"prompt": plan, "votes": episode.votes, "can_mark_away": bool(view.moves_of("mark_away"))}
        context["can_differ"] = bool(episode.accusations and view.moves_of("accuse"))
        yield Panel("prompts", "vote", "episode/vote.html", context)
    if mode == "gathering" and (start := _move(view, "begin_episode")):
        label = start.label if plan is None else "Vote for my own picks" if plan.mine else "Change my vote"
        yield Panel("script", "start", "episode/start.html", {"label": label, "is_main": plan is None})


def _waiting(view: View, episode: EpisodeView, mode: str) -> Iterator[Panel]:
    """Whoever is held up is told by whom, and has a way on if that player has gone. A fight's prompts name them."""
    asked = [prompt for prompt in view.prompts if prompt.kind not in ("plan", *OUTSIDE_THE_STORY)]
    if any(prompt.mine for prompt in asked) or view.me.name in episode.held_up_by:
        return
    can_mark_away = bool(view.moves_of("mark_away"))
    if episode.held_up_by or (mode == "fight" and asked and can_mark_away):
        context = {"names": episode.held_up_by, "can_mark_away": can_mark_away}
        yield Panel("script", "held-up", "episode/held_up.html", context)


def _last_session(view: View, episode: EpisodeView) -> int:
    """That of the latest episode to end, for a link to its recap. With none to link to, 0."""
    last = episode.past[-1].solution if episode.past and view.me.id != SCREEN else None
    return last.session if last else 0


def _title_card(view: View, episode: EpisodeView, slot: str) -> Panel:
    context = {"number": episode.number, "title": episode.title, "opening": episode.opening, "star": episode.star}
    questions = [question.text for question in episode.questions]
    context |= {"questions": questions, "is_screen": view.me.id == SCREEN, "outvoted": outvoted_at_the_start(view)}
    context |= {"last_session": _last_session(view, episode)}
    return Panel(slot, "title-card", "episode/title_card.html", context)


def _epilogue(view: View, episode: EpisodeView, slot: str) -> Panel:
    context = {"episode": episode, "faces": faces_of(episode), "is_screen": view.me.id == SCREEN}
    words = view.scene_text if view.scene == EPILOGUE else ""
    return Panel(
        slot, "epilogue", "episode/epilogue.html", {**context, "words": words, "session": _last_session(view, episode)}
    )


def _gathering(view: View, episode: EpisodeView, stage: Stage) -> Panel:
    # A best friend has a seat, but nobody in it.
    has_company = any(seat.has_phone and seat.id != view.me.id for seat in view.players)
    context = {
        "party": [(figure.id, figure.name) for figure in stage.figures if not figure.is_npc],
        "has_character": bool(stage.voices),
        "has_company": has_company,
        # Only the host sits down without being asked for a name. Asked first, they have just one in the log.
        "asks_name": view.me.id == HOSTS_SEAT
        and (has_company or episode.status == "gathering")
        and view.me.name in (UNNAMED, *(voice.name for voice in stage.voices)),
        "start": _move(view, "begin_episode"),
        "voted": next((prompt.text for prompt in view.prompts if prompt.kind == "plan" and not prompt.mine), ""),
        "keep_out": _move(view, "keep_out"),
        "friend": _move(view, "bring_friend"),
        "topics": episode.topics,
        "kept_out": {boundary.text: boundary.kind for boundary in view.boundaries},
        "not_understood": episode.not_understood,
        "is_first": episode.status == "gathering",
    }
    return Panel("episode", "gathering", "episode/gathering.html", context)


def _screens(view: View, episode: EpisodeView, mode: str) -> Iterator[Panel]:
    yield telling_panel(view, episode, mode, "feature")
    if mode == "opening":
        yield _title_card(view, episode, "feature")
    elif mode == "over":
        yield _epilogue(view, episode, "feature")
    if episode.votes:
        yield Panel("latest", "votes", "episode/tv_votes.html", {"votes": episode.votes, "awaited": episode.awaited})
    if mode == "stop" and episode.questions:
        moves_left = episode.moves_left if episode.phase == "stop" else None
        standing = {"moves_left": moves_left, "edges": episode.edges, "prices": episode.prices}
        grid = {"questions": [(in_a_word(one), one) for one in episode.questions], "faces": faces_of(episode)}
        yield Panel("notebook", "grid", "episode/tv_grid.html", standing | grid)
