"""The clues that a night leaves. Every wrong answer falls by two routes that share no person and no place."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from homeroom.substitute.writer.blanks import capital, fill, pronouns_of
from homeroom.substitute.writer.casting import Casting, shuffled
from homeroom.substitute.writer.night import Evening
from homeroom.substitute.writer.stock import Answer, Known, Person, Setting, Trace
from homeroom.table.core.casebook import Question
from homeroom.table.core.model import LONGEST_NAME
from homeroom.table.core.wording import clipped
from homeroom.table.story.case.parts import NIGHT, SECRET

MOST_SAID, MOST_AT_THE_SCENE = 7, 4
MOST_CLEARED_AT_THE_SCENE = 2
"""By traces, once old gossip can make each count at once. A witness who is there may clear one more."""


@dataclass
class Draft:
    """A clue. `words` are found at a spot, or said by a person about a topic."""

    title: str
    words: str
    source: str
    spot: str = ""
    way_in: str = ""
    """How looking at the spot leads to it, where its words weren't written for that spot."""
    about: str = ""
    needs: list[str] = field(default_factory=list)
    rules_out: dict[Question, list[str]] = field(default_factory=dict)
    because: str = ""
    leads: list[str] = field(default_factory=list)
    breaks: str = ""
    """The person whose account it contradicts."""
    bears_on: str = ""
    """The person whose account sends the players to check it."""


class Clues:
    def __init__(self, casting: Casting, night: dict[str, Evening], rng: Random) -> None:
        self._casting, self._night, self._rng = casting, night, rng
        self._trail = cycle(shuffled(casting.plot.trail, rng))
        self._settings: list[Setting] = [casting.plot.scene, *casting.places]
        self.drafts: list[Draft] = []
        for evening in night.values():
            if evening.claim:
                self._break(evening)
        decoys = [self._gossip(person, ()) for person in casting.suspects if night[person.name].seen != "token"]
        for evening in shuffled((evening for evening in night.values() if evening.seen), rng):
            if evening.seen == "token":
                self._clear_in_pairs(evening)
            else:
                self._clear_at_once(evening, decoys.pop(rng.randrange(len(decoys))))
        for witness in casting.witnesses:
            if all(draft.source != witness.name or draft.about != NIGHT for draft in self.drafts):
                self._saw_too_early(night[witness.name])
        self._rule_out("what", casting.whats, casting.what)
        self._rule_out("where", casting.hideouts, casting.hideout)
        self._hold_back()

    def _add(self, draft: Draft) -> Draft:
        draft.title = clipped(draft.title, LONGEST_NAME)
        self.drafts.append(draft)
        return draft

    def _least_used(self, names: Iterable[str], counted: Iterable[str]) -> str:
        load = Counter(counted)
        return min(shuffled(names, self._rng), key=load.__getitem__)

    def _teller(self, besides: Collection[str], *, about_others: bool = True) -> str:
        """Suspects with no hearsay yet come first for it, since each has to be holding something back."""
        names = [person.name for person in self._casting.people if person.name not in besides]
        told = [draft.source for draft in self.drafts if about_others or draft.about in ("what", "where")]
        return self._least_used(names, told if about_others else [*told, *(w.name for w in self._casting.witnesses)])

    def _unused(self, traces: Iterable[Trace]) -> list[Trace]:
        taken = {draft.title for draft in self.drafts}
        return self._casting.fresh_first((trace for trace in traces if trace.title not in taken), self._rng)

    def _found(self, trace: Trace, besides: Collection[str]) -> Draft:
        plot, sources = self._casting.plot, [draft.source for draft in self.drafts]
        names = [setting.name for setting in self._settings if setting.name not in besides]
        is_at_scene = plot.scene.name in names and sources.count(plot.scene.name) < MOST_AT_THE_SCENE
        name = plot.scene.name if is_at_scene and self._rng.random() < 0.6 else self._least_used(names, sources)
        setting = next(setting for setting in self._settings if setting.name == name)
        ways_in = {spot.label: fill(spot.finds, someone=plot.someone) for spot in setting.spots}
        spot = self._least_used(ways_in, (draft.spot for draft in self.drafts))
        words = trace.text if setting is plot.scene else f"{next(self._trail)}\n\n{trace.text}"
        return self._add(Draft(trace.title, fill(words, someone=plot.someone), name, spot, ways_in[spot]))

    def _break(self, liar: Evening) -> None:
        assert liar.claim
        (place, alibi), name = liar.claim, liar.person.name
        because = f"It doesn’t fit what {name} says of being {place.at}."
        spot = place.spots[alibi.spot - 1].label
        self._add(Draft(alibi.title, alibi.text, place.name, spot=spot, because=because, breaks=name, bears_on=name))

    def _gossip(self, person: Person, besides: Collection[str]) -> Draft:
        assert person.hidden_limit
        teller = self._teller({person.name, *besides})
        return self._add(Draft(f"Talk about {person.name}", person.hidden_limit.text, teller, about=person.name))

    def _trace_of(self, person: Person, known: Known | None, besides: Collection[str]) -> Draft:
        assert known
        limit, scene = self._casting.limits[known.key], self._casting.plot.scene.name
        cleared_there = sum(draft.source == scene and "who" in draft.rules_out for draft in self.drafts)
        if cleared_there >= MOST_CLEARED_AT_THE_SCENE and not self._casting.is_first:
            besides = [*besides, scene]
        draft = self._found(next(trace for trace in self._unused(limit.traces) if not trace.said), besides)
        draft.rules_out, draft.because = {"who": [person.name]}, f"{person.name} {limit.because}."
        return draft

    def _record(self, evening: Evening, blank: str, words: str) -> Draft:
        place = evening.during
        assert place
        records = (record for record in place.records if f"{{{blank}}}" in record.text.lower())
        record = self._casting.fresh_first(records, self._rng)[0]
        text = fill(record.text, span=self._casting.plot.span, **{blank: words})
        return self._add(Draft(record.title, text, place.name, spot=place.spots[record.spot - 1].label))

    def _sighting(self, witness: Person, place: Setting, person: Person, span: str) -> Draft:
        words = fill(witness.sighting, place=place.at, mark=person.mark, span=span)
        return self._add(Draft(witness.testimony, words, witness.name, about=NIGHT))

    def _as_alibi(self, draft: Draft, evening: Evening, how: str) -> None:
        assert evening.during
        name, them = evening.person.name, pronouns_of(evening.person.pronouns)["them"]
        draft.rules_out = {"who": [name]}
        draft.because = f"{how}, which puts {them} {evening.during.at} {self._casting.plot.span}."
        draft.breaks = name if evening.stance == "lies" else ""
        # A culprit's true account has no witness to point to, so nobody's does.
        draft.bears_on = name if evening.stance == "truthful" and draft.spot else ""

    def _clear_at_once(self, evening: Evening, decoy: Draft) -> None:
        person = evening.person
        assert evening.during
        if evening.seen == "witness":
            busy = {draft.source for draft in self.drafts if draft.about == NIGHT}
            there = (w for w in self._casting.witnesses if self._night[w.name].during is evening.during)
            witness = next(witness for witness in there if witness.name not in busy)
            alibi = self._sighting(witness, evening.during, person, self._casting.plot.span)
        else:
            alibi = self._record(evening, "mark", person.mark)
        self._as_alibi(alibi, evening, f"“{capital(person.mark)}” is {person.name}")
        # It points to gossip as a hidden limit's trace does, or such a lead would clear someone unread.
        self._trace_of(person, person.open_limit, [alibi.source]).leads.append(decoy.title)

    def _clear_in_pairs(self, evening: Evening) -> None:
        person, token = evening.person, evening.person.token
        assert token
        record = self._record(evening, "token", token.thing)
        owner = self._add(Draft(token.title, token.whose, self._teller([person.name]), about=record.title))
        record.needs, record.leads = [owner.title], [owner.title]
        thing = re.sub(r"^an? ", "the ", token.thing)
        self._as_alibi(record, evening, f"{person.name} owns {thing}")
        trace, gossip = (
            self._trace_of(person, person.hidden_limit, [record.source]),
            self._gossip(person, [owner.source]),
        )
        trace.needs, trace.leads = [gossip.title], [gossip.title]

    def _saw_too_early(self, witness: Evening) -> None:
        there = [person for person in self._casting.suspects if self._night[person.name].before is witness.before]
        person = self._rng.choice(there)
        draft = self._sighting(witness.person, witness.before, person, self._casting.plot.early_span)
        draft.because = f"That is {person.name}, but it is too early in the evening to clear anyone."

    def _rule_out(self, question: Question, options: Sequence[Answer], true: Answer) -> None:
        for wrong in shuffled((option for option in options if option is not true), self._rng):
            while len(sources := self._sources_against(question, wrong.name)) < 2:
                self._trace_against(question, options, [key for key in wrong.limits if key not in true.limits], sources)

    def _sources_against(self, question: Question, name: str) -> set[str]:
        return {draft.source for draft in self.drafts if name in draft.rules_out.get(question, ())}

    def _trace_against(self, question: Question, options: Sequence[Answer], keys: list[str], taken: set[str]) -> None:
        limits, titles = self._casting.limits, {draft.title for draft in self.drafts}
        wants_said = sum(draft.about in ("what", "where") for draft in self.drafts) < MOST_SAID and len(taken) % 2 == 0
        wants_said |= self._rng.random() < 0.2
        fresh = [(key, trace) for key in shuffled(keys, self._rng) for trace in self._unused(limits[key].traces)]
        used = {key for key in keys if any(trace.title in titles for trace in limits[key].traces)}
        stale = self._casting.seen_before
        if not fresh:
            raise DeadEnd
        key, trace = min(fresh, key=lambda pair: (pair[1].title in stale, pair[1].said != wants_said, pair[0] in used))
        if trace.said:
            words, teller = (
                fill(trace.text, someone=self._casting.plot.someone),
                self._teller(taken, about_others=False),
            )
            draft = self._add(Draft(trace.title, words, teller, about=question))
        else:
            draft = self._found(trace, taken)
        fallen = [option.name for option in options if key in option.limits]
        draft.rules_out = {question: fallen}
        is_a_motive = question == "what" and self._casting.plot.whats
        draft.because = "\n".join(f"{f'“{name}”' if is_a_motive else name} {limits[key].because}." for name in fallen)

    def _hold_back(self) -> None:
        for suspect in self._casting.suspects:
            theirs = [draft for draft in self.drafts if draft.source == suspect.name]
            hearsay = [draft for draft in theirs if draft.about in ("what", "where")]
            if not (held := hearsay or [draft for draft in theirs if draft.about in self._night]):
                raise DeadEnd
            self._rng.choice(held).about = SECRET


class DeadEnd(Exception):
    """These clues can't be finished. The same night is tried with others."""
