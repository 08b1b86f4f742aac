"""A session in a few sentences for each scene. It is in the present tense, as the log's own lines are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby, takewhile, zip_longest

from homeroom.table.core.lines import Line, Topic
from homeroom.table.core.memory import Chapter
from homeroom.table.core.phrases import Phrase, parts_of, read
from homeroom.table.core.readers import GM
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.recaps.excerpts import LONGEST_PASSAGE, LONGEST_QUOTE, ended, opening_of
from homeroom.table.story.plot.recaps.overtaken import EARLIER, private_runs
from homeroom.table.story.plot.recaps.points import FATES, Point, Reader, points_in
from homeroom.table.story.plot.recaps.told_fights import YOU
from homeroom.table.story.plot.recaps.told_points import THE_GROUP, UNMASKING, passages_of

SHORTEST_PARAGRAPH = 60
MOST_NARRATED = 640
"""In characters, for each scene."""
MOST_FATES = 3
"""Of a scene's last falls and escapes, in the next session's opening."""
MOST_QUOTED = 3
"""Of those who speak in one scene, the latest."""
OPEN_AGAIN = "The choice is open again"
CHOICE_UNMADE = "Time runs backward, and the last choice is taken back, with what was said after it."
ACCUSATION_UNSAID = "Time runs backward, and that accusation is never made."
DECIDED_AGAIN = "The choice is decided again"
"""The next session's opening may have it without anything that came before."""
LEFT_OPEN = "A choice that was left open is decided"
COMES_UP = "A choice comes up"
_OPEN_A_CHOICE = COMES_UP, LEFT_OPEN, DECIDED_AGAIN, "Time runs backward"
BETWEEN_SESSIONS = "Between sessions"
TAKEN_BACK = "From a scene that was taken back"
PLAY_GOES_ON = "Afterwards"
"""After a scene that was taken back, if there had been no other."""
ACCUSED = "Accused "
SHOWDOWN = "The showdown: "
WHAT_CAME_OF = "What came of "
"""Before the title of one of an episode's scenes, in its epilogue."""
_UNDER_WAY: set[Topic] = {"narrated", "revealed", "spoke", "fought", "uncanny", "clocks"}
_STANDS_ALONE: set[Topic] = {"narrated", "cut_off"}
"""However short it is, since it may be where the story was left."""


def is_narration(line: Line) -> bool:
    return line.kind == "talk" and not (line.gist or line.label or line.speaker)


def account(lines: Iterable[Line], reader: Reader, known: Iterable[str], *, only_private: bool) -> tuple[Chapter, ...]:
    """`known` are those met in earlier sessions. What not everyone knows is set apart, so that it isn't read aloud."""
    chapters, met, been = [], set(known), {"", TAKEN_BACK, PLAY_GOES_ON}
    only_heard_of, accused = set[str](), set[str]()
    party, to_all = THE_GROUP if reader.is_gm or reader.was_absent else YOU, reader
    # “You” is either the party or one of them. An episode's own narration has made it the party.
    if reader.is_singled_out and reader.is_an_episode:
        to_all = reader._replace(you=frozenset())
    elif reader.is_singled_out and party == YOU:
        party = THE_GROUP
    scenes = _scenes(_with_second_tries(lines), reader)
    last = next(scene for title, scene in reversed(scenes) if title not in (BETWEEN_SESSIONS, TAKEN_BACK))
    last_fate = next((scene for _, scene in reversed(scenes) if any(map(_is_a_fate, scene))), None)
    for title, scene in scenes:
        told = [line for line in _said_once(scene, reader.in_words) if line.audience is not None or not only_private]
        told = told if title in been else _with_late_setting(told)
        # With nobody to keep it from, what is private stays where it happened.
        told = _without_echoes(told) if reader.is_alone else told
        points = points_in(
            [line for line in told if line.audience is None or reader.is_alone], to_all, met - only_heard_of
        )
        points = _asked_once(_with_latest_speech(_with_latest_narration(points)))
        runs = [] if reader.is_alone else [*private_runs(told, reader.in_words)]
        apart = [_asked_once(points_in(run.lines, reader, met - only_heard_of)) for run in runs]
        own = [point for some in apart for point in some]
        if title and title in been and scene is not last and not own and all(one.kind == "again" for one in points):
            # Whoever was there is there still.
            points = []
        # What is narrated after a choice came of it, and doesn't set the scene.
        early = takewhile(lambda line: not (line.gist and line.gist.topic == "chose"), told)
        aloud = next((reader.in_words(line.text) for line in early if is_narration(line) and title not in been), "")
        setting = opening_of(aloud, reader.room(LONGEST_QUOTE if points[2:] else LONGEST_PASSAGE))
        opening = _in_its_paragraphs(setting, aloud)
        accused.update(_accused_in(told, reader))
        # A showdown's own words have brought its culprit on.
        on_already = accused if title.startswith(SHOWDOWN) else ()
        news = [point for point in points if not (point.kind in ("met", "again") and point.item in on_already)]
        shared = [*opening, *_paragraphs(passages_of(news, met, party, setting))]
        only_heard_of |= {point.item for point in (*points, *own) if point.kind == "heard of"} - met
        only_heard_of -= {*_introduced(point for point in (*points, *own) if point.kind != "heard of")}
        private, latest = list[str](), [*points]
        for run, some in zip(runs, apart, strict=True):
            if run.is_overtaken:
                so_far = points_in([line for line in told[: run.start] if line.audience is None], to_all, met)
                passages_then = passages_of(some, met | {*_introduced(so_far)}, YOU)
                private += (EARLIER + words for words in _paragraphs(passages_then, shortest=0))
            else:
                private += _paragraphs(passages_of(some, met | {*_introduced(points)}, YOU), shortest=0)
                latest += some
        met.update(_introduced(points))
        # A return to a place is worth its heading if the session ends there.
        if shared or private or (title and not only_private and (title not in been or scene is last)):
            private_from = len(shared) if private and not only_private else None
            passages = *opening[-1:], *(point.item for point in points if point.kind == "narrated")
            narration = tuple(ended(passage) for passage in passages if passage)
            narrated = max((place for place, words in enumerate(shared) if words.endswith(narration)), default=None)
            text = "\n\n".join((*shared, *private))
            chapter = Chapter(title=title, text=text, private_from=private_from, last_narrated=narrated)
            # The story isn't left in a scene that was taken back, but whoever fell in it is still down.
            fates_stay = title == TAKEN_BACK and scene is last_fate
            unmaskings = tuple(ended(point.item) for point in points if point.unmasked)
            fates = [ended(point.item) for point in points if fates_stay and point.is_a_fate][-MOST_FATES:]
            messages = tuple(point.item for point in own if point.is_a_message)
            hooks = [
                len(shared) + place for place, words in enumerate(private) if any(one in words for one in messages)
            ]
            chapter = chapter.but(
                unmaskings=unmaskings, choices=_choices(points), hooks=(*_hooks(points, shared), *hooks)
            )
            chapters.append(chapter.but(new_threads=_new_threads(latest), fates=tuple(fates)))
        # The GM's “the group” hasn't heard of someone just because one of them has.
        met.update(_introduced(point for point in own if not (reader.is_gm and point.kind == "heard of")))
        been.add(title)
    return tuple(chapters)


def _accused_in(lines: Iterable[Line], reader: Reader) -> Iterator[str]:
    choices = (reader.in_words(line.gist.text) for line in lines if line.gist and line.gist.topic == "chose")
    return (words.removeprefix(ACCUSED) for words in choices if reader.is_an_episode and words.startswith(ACCUSED))


def _in_its_paragraphs(setting: str, markdown: str) -> list[str]:
    """One that is long, and is told whole, keeps those that it was written in."""
    written = [words for part in markdown.split("\n\n") if (words := opening_of(part, len(part)))]
    keeps_them = len(setting) > LONGEST_PASSAGE and " ".join(written) == setting
    return [*map(ended, written if keeps_them else filter(None, [setting]))]


def _with_late_setting(lines: Sequence[Line]) -> list[Line]:
    """A scene that is started again in the same place makes one chapter, which its read-aloud text doesn't open."""
    told = [*lines]
    first = next((place for place, line in enumerate(lines) if is_narration(line)), 0)
    topics = {line.gist.topic for line in lines[:first] if line.gist}
    if topics & _UNDER_WAY and "chose" not in topics:
        told[first] = lines[first].noted("narrated", lines[first].text)
        told[first + 1 :] = (line for line in lines[first + 1 :] if not is_narration(line))
    return told


def _is_a_fate(line: Line) -> bool:
    return line.audience is None and line.gist is not None and line.gist.topic in FATES


def _without_echoes(lines: Sequence[Line]) -> list[Line]:
    """One player alone needn't be told, in the next breath, who it was that turned time back, or that they fell."""
    return [
        line
        for before, line in zip((None, *lines), lines, strict=False)
        if not (before and line.kind == "plain" and line.audience and _repeats(line, before))
    ]


def _repeats(line: Line, before: Line) -> bool:
    topics = [one.gist.topic for one in (before, line) if one.gist]
    return before.kind == "rewind" or topics == ["fell", "uncanny"]


def _hooks(points: Sequence[Point], paragraphs: Sequence[str]) -> tuple[int, ...]:
    latest = {point.kind: point.item for point in points if point.kind in ("quoted", "says", "did")}
    hooks = [*latest.values(), *(point.item for point in points if point.topic == "cut_off")]
    hooks += [point.item for point in points if point.is_a_fate][-MOST_FATES:]
    places = ([place for place, words in enumerate(paragraphs) if hook in words][-1:] for hook in hooks)
    return tuple(sorted({place for last in places for place in last}))


def _choices(points: Iterable[Point]) -> tuple[str, ...]:
    """A sentence such as “That comes of a choice” needs the one before it."""
    runs = ([*run] for topic, run in groupby(points, lambda point: point.topic) if topic == "chose")
    return tuple(" ".join(ended(point.item) for point in run[-2:]) for run in runs)


def _new_threads(points: Iterable[Point]) -> tuple[str, ...]:
    threads = (point for point in points if point.is_a_thread)
    return tuple(" ".join(map(ended, filter(None, (point.item, point.detail)))) for point in threads)


def _asked_once(points: Sequence[Point]) -> list[Point]:
    """A choice that has only just been opened again is plainly still to be made."""
    last = next((point.item for point in reversed(points) if point.topic != "cut_off"), "")
    just_asked = last.partition("”")[0].partition(" choice is open again: ")[2]
    return [point for point in points if point.item != f"A choice is still to be made: {just_asked}”"]


def with_opening(line: Line, words: str) -> Line:
    """The line of a choice's answer, with those words in place of “A choice comes up”. Any other stays as it is."""
    first, *rest = (parts_of(line.gist.sentence) if line.gist else ()) or ("",)
    if not (line.gist and isinstance(first, str) and first.startswith((COMES_UP, LEFT_OPEN))):
        return line
    return line.but(gist=line.gist.but(sentence=(f"{words}:{first.partition(':')[2]}", *rest)))


def _with_second_tries(lines: Iterable[Line]) -> list[Line]:
    """A choice that was opened again doesn't come up anew, and its question is told only with its new answer."""
    told, reopened, latest = list[Line](), dict[str, int | None](), ""
    for line in lines:
        question = clipped(read(line.label, GM)) if line.gist and line.gist.topic == "chose" else ""
        if line.label == OPEN_AGAIN:
            if told and told[-1].kind == "rewind" and told[-1].audience == line.audience:
                # One sentence says both.
                line = line.but(kind=told.pop().kind)
            reopened[clipped(read(line.text, GM))] = len(told)
        elif line.gist and line.gist.text == CHOICE_UNMADE:
            reopened[latest] = None
        elif question and (again := with_opening(line, DECIDED_AGAIN)) is not line:
            latest = question
            if question in reopened:
                line, place = again, reopened.pop(question)
                if place is not None:
                    told[place] = _without_its_question(told[place])
        told.append(line)
    return [_with_its_cause(line) for line in told]


def _without_its_question(reopening: Line) -> Line:
    answer = reopening.gist.old_answer if reopening.gist else ""
    return reopening.noted("chose", sentence=f"The choice of “{answer}” is taken back") if answer else reopening


def _with_its_cause(line: Line) -> Line:
    if not (line.gist and line.label == OPEN_AGAIN and line.kind == "rewind"):
        return line
    words = read(line.gist.sentence, GM)
    return line.noted("chose", sentence=f"Time runs backward, and {words[:1].lower()}{words[1:]}")


def _with_latest_narration(points: Sequence[Point]) -> list[Point]:
    """How a scene ends is where the story stands, and a choice makes no sense without what led up to it."""
    places = [place for place, point in enumerate(points) if point.topic == "narrated"][::-1]
    lengths = accumulate(len(points[place].item) for place in places)
    cut = {place for place, length in zip(places, lengths, strict=True) if length > MOST_NARRATED} - {*places[:1]}
    cut -= {place - 1 for place, point in enumerate(points) if point.topic == "chose"}
    return [point for place, point in enumerate(points) if place not in cut]


def _with_latest_speech(points: Sequence[Point]) -> list[Point]:
    """A starred line is quoted already."""
    starred = " ".join(point.item for point in points if point.topic == "starred")
    points = [point for point in points if not (point.kind == "quoted" and point.item in starred)]
    speakers = [*dict.fromkeys(point.subject for point in reversed(points) if point.kind == "quoted")]
    return [
        Point("spoke", item=point.subject, topic=point.topic)
        if point.kind == "quoted" and point.subject in speakers[MOST_QUOTED:]
        else point
        for point in points
    ]


def _introduced(points: Iterable[Point]) -> Iterator[str]:
    return (point.unmasked or point.item for point in points if point.unmasked or point.kind in ("met", "heard of"))


def _paragraphs(passages: Iterable[tuple[Topic, Iterable[str]]], shortest: int = SHORTEST_PARAGRAPH) -> list[str]:
    """A new one starts where the subject changes, at an unmasking, or where the last would grow long."""
    paragraphs: list[str] = []
    said, last_topic = set[str](), None
    for topic, sentences in passages:
        if not (new := [*map(ended, filter(None, sentences))]):
            continue
        if topic == "learned":
            # A card's words are given once, but never without the sentence that they belong to.
            new[1:] = (words for words in new[1:] if words not in said)
            said.update(new[1:])
        passage, so_far = " ".join(new), len(paragraphs[-1]) if paragraphs else 0
        is_break = topic != last_topic or so_far + len(passage) > LONGEST_PASSAGE
        is_break = is_break and bool(so_far >= shortest or _STANDS_ALONE & {topic, last_topic})
        # What follows a clock would seem to be its doing.
        is_break = is_break or (last_topic == "clocks" and topic != last_topic)
        # A consequence's words come before the sentence that says what they are.
        is_break = is_break or (topic == "chose" != last_topic and not passage.startswith(_OPEN_A_CHOICE))
        # Several under one label, such as hints, would run together.
        label, colon, _ = passage.partition(": ")
        is_another = topic == "learned" and colon and any(label + colon in last for last in paragraphs[-1:])
        is_another = is_another or _is_another_voice(passage, "".join(paragraphs[-1:]))
        is_another = is_another or any(words.startswith(WHAT_CAME_OF) for words in (passage, *paragraphs[-1:]))
        if not paragraphs or is_break or is_another or topic == UNMASKING:
            paragraphs.append(passage)
        else:
            paragraphs[-1] += f" {passage}"
        last_topic = topic
    return paragraphs


def _is_another_voice(passage: str, paragraph: str) -> bool:
    """Each speaker, and each card that is quoted, has a paragraph."""
    speaker, says, _ = passage.partition(" says, “")
    return bool(says) and says in paragraph and speaker + says not in paragraph


def _said_once(lines: Sequence[Line], in_words: Callable[[Phrase], str]) -> Iterator[Line]:
    """Of a truth told to one player, the GM has a line that repeats it and says to whom."""
    for line, after in zip_longest(lines, lines[1:]):
        is_truth = line.audience and line.kind == "talk" and line.gist and line.gist.topic == "revealed"
        aside = in_words(after.gist.text) if after and after.audience == () and after.gist else ""
        if not (is_truth and aside.endswith(clipped(in_words(line.text)))):
            yield line


def _scenes(lines: Iterable[Line], reader: Reader) -> list[tuple[str, list[Line]]]:
    """Staying on in a place is no new scene, even after one that was taken back and left nothing to tell."""
    scenes: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        if not (line.gist and line.gist.topic == "scene"):
            scenes[-1][1].append(line)
            continue
        if scenes[-1][0] == TAKEN_BACK and not points_in(scenes[-1][1], reader, set()):
            scenes.pop()
        title = reader.in_words(line.gist.text)
        never_left = line.label == TAKEN_BACK and title != TAKEN_BACK and not scenes[-1][0]
        # With nothing before it, the session may have opened in the scene that was taken back.
        never_left = never_left and (title == PLAY_GOES_ON or bool(points_in(scenes[-1][1], reader, set())))
        if title != scenes[-1][0] and not never_left:
            scenes.append((title, []))
    return scenes
