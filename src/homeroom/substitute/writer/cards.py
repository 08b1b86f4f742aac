"""An episode as ordinary cards. Each has its part, which the Substitute plays from and a human GM is shown."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from homeroom.substitute.writer.blanks import capital, fill, pronouns_of
from homeroom.substitute.writer.casting import Casting, shuffled
from homeroom.substitute.writer.clues import Draft
from homeroom.substitute.writer.happenings import SEGMENTS
from homeroom.substitute.writer.leads import OPENING
from homeroom.substitute.writer.night import Evening
from homeroom.substitute.writer.stock import Answer, Setting
from homeroom.table.core.wording import listed
from homeroom.table.story.case.parts import NIGHT
from homeroom.table.story.prep.packs import Card


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _card(topic: str, title: str, text: str, part: dict[str, object], **fields: object) -> Card:
    given = {name: value for name, value in part.items() if value}
    return Card.model_validate({"topic": topic, "title": title, "text": text, "part": given, **fields})


def _doing(evening: Evening, hour: int) -> str:
    """The end of a sentence. The record that clears someone has its own story of what they did at the deed's hour."""
    return "" if hour == 1 and evening.seen in ("mark", "token") else f", {evening.doing[hour]}"


class Cards:
    def __init__(
        self,
        casting: Casting,
        night: dict[str, Evening],
        drafts: Sequence[Draft],
        leads: dict[str, list[str]],
        rng: Random,
    ) -> None:
        self._casting, self._night, self._drafts, self._leads, self._rng = casting, night, drafts, leads, rng
        self._hedges = iter(casting.in_turn(casting.hedges, rng))

    def __iter__(self) -> Iterator[Card]:
        yield self._mystery()
        presences = {setting.name: self._casting.in_turn(setting.presences, self._rng) for setting in self._settings}
        yield from (self._person(evening, presences[evening.found_at.name].pop(0)) for evening in self._night.values())
        yield from map(self._place, self._settings)
        # One search finds all that is at a spot, so only the first of those clues says how it was reached.
        reached: set[str] = set()
        for draft in shuffled(self._drafts, self._rng):
            yield self._clue(draft, "" if draft.way_in in reached else draft.way_in)
            reached.add(draft.way_in)

    @property
    def _settings(self) -> list[Setting]:
        return [self._casting.plot.scene, *self._casting.places]

    def _solved(self, text: str, *, in_full: bool = False) -> str:
        culprit = self._casting.culprit
        if in_full:
            text = re.sub(r"\{[Cc]ulprit\}", lambda _: culprit.name, text, count=1)
        return fill(
            text,
            culprit=culprit.called or culprit.name,
            hideout=self._casting.hideout.at,
            **pronouns_of(culprit.pronouns),
        )

    def _mystery(self) -> Card:
        casting, solved = self._casting, self._solved
        plot, culprit, what, hideout = casting.plot, casting.culprit, casting.what, casting.hideout

        def riddle(text: str, options: Sequence[Answer], answer: Answer, right: str, wrong: str) -> dict[str, object]:
            listing = [{"name": option.name, "about": option.about} for option in options]
            return {
                "text": text,
                "options": listing,
                "answer": answer.name,
                "right": solved(right),
                "wrong": solved(wrong),
            }

        # Each has a line to itself, since one has nothing to do with the next.
        recalled = "\n\n".join((*casting.recalled, casting.chapter.previously)).strip()
        last_words = f"**{culprit.called or culprit.name}:** “{culprit.cornered}”"
        suspects = [{"name": person.name} for person in casting.suspects]
        titles = {draft.title for draft in self._drafts}
        traces = (trace for limit in casting.limits.values() for trace in limit.traces if trace.title in titles)
        pieces = (plot, *casting.people, *casting.places, *casting.whats, *casting.hideouts, *traces)
        part: dict[str, object] = {
            "plot": plot.key,
            "topics": sorted({topic for piece in pieces for topic in piece.topics}),
            "hours": list(plot.hours),
            "start": plot.scene.name,
            "leads": self._leads[OPENING],
            "who": {"text": plot.who, "options": suspects, "answer": culprit.name},
            "what": riddle(plot.what, casting.whats, what, what.right, what.wrong),
            "where": riddle(plot.where, casting.hideouts, hideout, plot.in_time, plot.too_late),
            "clock": plot.clock,
            "segments": SEGMENTS,
            "showdown": _paragraphs(hideout.arrival, solved(plot.showdown), solved(what.reveal), last_words),
            "subjects": list(plot.subjects),
            "true_form": what.true_form,
            "muscle": list(plot.muscle),
            **{ending: solved(getattr(plot, ending)) for ending in ("won", "lost", "escaped")},
            **{recall: solved(getattr(plot, recall), in_full=True) for recall in ("if_won", "if_lost")},
            "afterwards": casting.chapter.after,
        }
        opening = _paragraphs(casting.chapter.before, plot.opening)
        if recalled:
            opening = f"*Previously:* {recalled}\n\n*And now:* {opening}"
        return _card("Threads", casting.title, opening, part, secret=self._truth())

    def _truth(self) -> str:
        """The deed, what did it, and why. The culprit's own sentence is only for a plot that gives no why."""
        plot, culprit, what = self._casting.plot, self._casting.culprit, self._casting.what
        reason = self._rng.choice(plot.reasons) if plot.reasons else None
        why = self._solved(reason.text) if reason else "" if what.motive else culprit.driven
        return _paragraphs(self._solved(plot.truth, in_full=True), self._solved(what.truth), why)

    def _account(self, evening: Evening) -> str:
        person, hour = evening.person, self._casting.plot.hours[1]
        if person not in self._casting.suspects:
            return next(draft.words for draft in self._drafts if (draft.source, draft.about) == (person.name, NIGHT))
        if evening.stance == "refuses":
            return fill(person.refusal, hour=hour)
        if evening.claim:
            place, alibi = evening.claim
            return fill(person.account, hour=hour, place=place.at, detail=alibi.claim)
        detail = f"{self._casting.one_in_turn(evening.before.details, self._rng)} {next(self._hedges, '')}".strip()
        return fill(person.account, hour=self._casting.plot.hours[0], place=evening.before.at, detail=detail)

    def _person(self, evening: Evening, presence: str) -> Card:
        casting, person, hours = self._casting, evening.person, self._casting.plot.hours
        is_suspect = person in casting.suspects
        if person.presences:
            presence = person.presences[self._settings.index(evening.found_at) % len(person.presences)]
        was_wronged = any(person.name in past.wronged for past in casting.season)
        if met_in := [past.title for past in casting.season if person.name in past.suspects]:
            presence += f" {{They}} {{was}} on your list in “{met_in[-1]}”{' too' if is_suspect else ''}."
        elif heard_in := [past.title for past in casting.season if person.testimony in past.clues]:
            presence += f" {{They}} told you what {{they}} saw in “{heard_in[-1]}”."
        before = f"At {hours[0]}, {person.name} was {evening.before.at}, {evening.doing[0]}."
        after = f"At {hours[2]}, {person.name} was {evening.after.at}, {evening.doing[2]}."
        during = f"At {hours[1]}: {evening.during.at}{_doing(evening, 1)}." if evening.during else "**The culprit.**"
        account = self._account(evening)
        breakers = [draft.title for draft in self._drafts if draft.breaks == person.name]
        part: dict[str, object] = {
            "at": evening.found_at.name,
            "presence": fill(presence, name=person.name, **pronouns_of(person.pronouns)),
            "greeting": (was_wronged and person.grudge) or person.greeting,
            "account": account,
            "broken_by": breakers,
            "leads": self._leads[person.name],
            "wronged": person.wronged if is_suspect else "",
            "sees": evening.found_at.sees,
            "night": [before, person.memory, after],
            **person.model_dump(include={"admits", "shrug", "unmoved", "reputation", "thinks", "feels"}),
        }
        limit = person.open_limit.text if is_suspect and person.open_limit else ""
        fields = person.model_dump(include={"wants", "hides", "voice", "face", "foe"})
        text = f"{capital(person.job).removesuffix('.')}. {person.about} {limit}"
        return _card("NPCs", person.name, text, part, secret=during, **fields)

    def _visitors(self, setting: Setting, hour: int) -> str:
        """Those who were doing the same thing share a sentence."""
        at_it: dict[str, list[str]] = {}
        for evening in self._night.values():
            if (evening.before, evening.during, evening.after)[hour] is setting:
                at_it.setdefault(_doing(evening, hour), []).append(evening.person.mark or evening.person.name)
        seen = [f"{capital(listed(who))} {'are' if who[1:] else 'is'} here{doing}." for doing, who in at_it.items()]
        return " ".join(seen) or "Nobody whom you know is here."

    def _place(self, setting: Setting) -> Card:
        plot = self._casting.plot
        night = [
            plot.glimpse if setting is plot.scene and hour == 1 else self._visitors(setting, hour) for hour in range(3)
        ]
        spots = [spot.model_dump(exclude={"finds"}, exclude_defaults=True) for spot in setting.spots]
        return _card("Places", setting.name, setting.text, {"spots": spots, "night": night})

    def _clue(self, draft: Draft, way_in: str) -> Card:
        teller = self._night[draft.source].person if draft.source in self._night else None
        part = {
            name: getattr(draft, name) for name in ("source", "spot", "about", "needs", "rules_out", "because", "leads")
        }
        part["opener"] = self._rng.choice(teller.openers) if teller and draft.about != NIGHT else way_in
        text = f"{teller.name} says: “{draft.words}”" if teller else _paragraphs(way_in, draft.words)
        return _card("Clues", draft.title, text, part)
