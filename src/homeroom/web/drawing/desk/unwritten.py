"""What kind of card a link that has none is likely to want."""

import re
from typing import Any

from homeroom.table.core.link_text import LINK
from homeroom.table.core.prep import Note, Scene
from homeroom.table.core.story import Story
from homeroom.table.story.plot.titles import link_key, links_from
from homeroom.table.story.plot.vague_words import likely_kind

_HONORIFIC = r"\b(?:Mrs?|Ms|Miss|Dr|Coach|Officer|Sheriff|Aunt|Uncle)\.? "
_BEFORE_A_PERSON = re.compile(rf"(?:{_HONORIFIC}|\b(?i:(?:talk|speak)(?:s|ed|ing)? (?:to|with)) )\Z")
_AFTER_A_PERSON = re.compile(r" (?:asks|whispers|shouts|laughs|smiles|grins|knows|wants|loves|hates|thinks)\b")
_WHOSE = ("’s", "'s")


def likely_topic(story: Story[Any], title: str) -> str:
    """In doubt it is a note, since a place that was saved as a person would come on with its scene."""
    key = link_key(title)
    names = [member.name for member in story.cast.values() if member.is_npc]
    names += (str(foe.get("name") or "") for scene in story.scenes.values() for foe in scene.foes)
    written: list[Note | Scene] = [*story.notes.values(), *story.scenes.values()]
    texts = (item.writing for item in written if key in links_from(item))
    links = (link for text in texts for link in LINK.finditer(text) if link_key(link["name"]) == key)
    topics = {topic for link in links if (topic := _by_its_sentence(link))}
    if key in map(link_key, names) or (re.match(_HONORIFIC, title) and not any(mark in title for mark in _WHOSE)):
        return "NPCs"
    return topics.pop() if len(topics) == 1 else "Notes"


def _by_its_sentence(link: re.Match[str]) -> str | None:
    before, after = link.string[max(0, link.start() - 60) : link.start()], link.string[link.end() :]
    if after.startswith(_WHOSE):
        return None
    # A letter is as often from a person.
    if likely_kind(link) == "place" and not before.lower().endswith("from "):
        return "Places"
    return "NPCs" if _BEFORE_A_PERSON.search(before) or _AFTER_A_PERSON.match(after) else None
