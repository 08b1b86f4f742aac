"""Cards as HTML. Many are written with no thought of Markdown, so whatever would drop or change words is left out."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import quote

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markupsafe import Markup, escape

from homeroom.table.core.link_text import LINK, title_in_place
from homeroom.table.story.plot.links import COMMENT

BlockRule = Callable[[StateBlock, int, int, bool], bool]

_DEEPEST = 12
"""Deeper lists and quotes stay as typed. Past 20 levels, the parser would drop the rest of the card."""
_LINE_BREAKS = re.compile("[\v\f\x85\u2028\u2029]")
_AFTER_A_WORD = re.compile(r"(?<=[0-9A-Za-zÀ-ž)])")
_A_NUMBER = re.compile(r"[0-9($]")
_RULE_CELL = re.compile(r":?-+:?")
_ALIGNMENTS = {"::": "centred", "-:": "right"}
_CALLOUT = re.compile(r"\[!(?P<kind>[\w-]{1,30})\][+-]? *(?P<title>.*)\n?")
_TASK = '<span class="task" role="img" aria-label="{}">{}</span> '
# A comment can hold paragraphs and bars. While blocks are parsed, these stand in for them: the text has none left.
_HELD = str.maketrans("\n|", "\v\f")
_RELEASED = str.maketrans("\v\f", "\n|")


def as_html(text: str, *, comments: bool = True, links: bool = True) -> Markup:
    """A card's text, safe to put on a page. Without `comments`, `%%` is only two signs, as in a player's own note.

    Without `links`, a link to a card is only its words, in bold.

    >>> print(as_html("[Brent]: vampire, worth 2*3*4 **Pops**").strip())
    <p>[Brent]: vampire, worth 2*3*4 <strong>Pops</strong></p>
    """
    text = _LINE_BREAKS.sub("\n", text.replace("\r\n", "\n"))
    if comments:
        text = COMMENT.sub(lambda comment: comment[0].translate(_HELD), text)
    return Markup(_reader().render(text, {"comments": comments, "links": links}).translate(_RELEASED))


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Anything else stays as typed: a script, and also `[Brent](vampire)`."""
        return url.lower().startswith(("http://", "https://", "mailto:"))


@cache
def _reader() -> MarkdownIt:
    """No raw HTML. No link definitions, indented code or underlined headings, which ordinary text is taken for."""
    reader = _Reader("commonmark", {"html": False, "breaks": True, "tasklists": True})
    reader.enable(["strikethrough", "table"]).disable(["reference", "code", "lheading"])
    blocks, ends = reader.block.ruler, ["paragraph", "blockquote"]
    blocks.at("table", _table, {"alt": ["paragraph"]})
    # Not `~~~ The End ~~~`, `> 10 wins` or `+ 2 to Fight`.
    blocks.at("fence", _unless(r"~", rules_block.fence), {"alt": [*ends, "list"]})
    blocks.at("blockquote", _unless(r">(=| ?\$?\d+(?![.)\d]))", rules_block.blockquote), {"alt": [*ends, "list"]})
    blocks.at("list", _unless(r"\+ \$?\d", rules_block.list_block), {"alt": ends})
    reader.inline.ruler.at("emphasis", _emphasis)
    reader.inline.ruler.before("link", "card_link", _card_link)
    reader.inline.ruler.before("link", "comment", _comment)
    reader.core.ruler.before("inline", "callouts", _callouts)
    reader.core.ruler.before("inline", "tasks", _tasks)
    reader.core.ruler.push("keep_words", _keep_words)
    return reader


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _unless(opening: str, rule: BlockRule) -> BlockRule:
    pattern = re.compile(opening)

    def guarded(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        too_deep = state.level >= _DEEPEST and not silent
        return not (too_deep or pattern.match(_line(state, start))) and rule(state, start, end, silent)

    return guarded


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Stars don't start emphasis inside a word, nor end it before a number. They would turn `2*3*4` into 234."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if _AFTER_A_WORD.match(state.src, start):
        for star in state.delimiters[known:]:
            star.open = False
            star.close = star.close and not _A_NUMBER.match(state.src, state.pos)
    return True


def _card_link(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if link is None:
        return False
    if not silent:
        name = link["name"].strip()
        words = escape((link["words"] or "").strip() or title_in_place(link).strip() + (link["part"] or ""))
        anchor = Markup('<a href="#card={}" data-card="{}">{}</a>').format(quote(name), name, words)
        shown = anchor if state.env["links"] else Markup("<b>{}</b>").format(words)
        state.push("html_inline", "", 0).content = words if state.linkLevel else shown
    state.pos = link.end()
    return True


def _comment(state: StateInline, silent: bool) -> bool:
    comment = COMMENT.match(state.src, state.pos, state.posMax) if state.env["comments"] else None
    if comment is None:
        return False
    if not silent:
        words = comment[0][2:].removesuffix("%%").translate(_RELEASED).strip()
        inside = state.md.renderInline(words, {**state.env, "comments": False})
        state.push("html_inline", "", 0).content = f'<span class="never-told"><b>Never told:</b> {inside}</span>'
    state.pos = comment.end()
    return True


def _callouts(state: StateCore) -> None:
    """Obsidian's, which have any kind and a title. The parser's own alerts have five kinds and no title."""
    for quoted, paragraph, words in zip(state.tokens, state.tokens[1:], state.tokens[2:], strict=False):
        is_quote = (quoted.type, paragraph.type) == ("blockquote_open", "paragraph_open")
        if is_quote and (callout := _CALLOUT.match(words.content)):
            quoted.attrs |= {"class": "callout", "data-callout": callout["kind"].lower()}
            title = state.md.renderInline(callout["title"] or callout["kind"].capitalize(), state.env)
            words.content = words.content[callout.end() :]
            words.children = [Token("html_inline", "", 0, content=f'<b class="callout-title">{title}</b>')]


def _tasks(state: StateCore) -> None:
    """Marks in place of the parser's tick boxes, which have no labels and would join any form around them."""
    for place, item in enumerate(state.tokens):
        if item.type == "list_item_open" and (done := item.meta.pop("checked", None)) is not None:
            mark = _TASK.format("Done:", "✓") if done else _TASK.format("To do:", "")
            following = state.tokens[place + 1 : place + 3]
            if following[0].type == "paragraph_open":
                following[1].children = [Token("html_inline", "", 0, content=mark)]
            else:
                item.attrSet("data-task", "done" if done else "to do")


def _cells(row: str) -> list[str]:
    row = LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row)
    inside = re.sub(r"^\||(?<!\\)\|$", "", row.strip())
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", inside)]


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each row has just the cells typed. The parser's own drops those past the heading's, and pads short rows."""

    def is_row(number: int) -> bool:
        return number < end and state.sCount[number] >= state.blkIndent and "|" in _line(state, number)

    if not (is_row(start) and is_row(start + 1)):
        return False
    rules = _cells(_line(state, start + 1))
    if not all(map(_RULE_CELL.fullmatch, rules)):
        return False
    if not silent:
        alignments = {column: _ALIGNMENTS.get(rule[0] + rule[-1]) for column, rule in enumerate(rules)}
        # A wide one scrolls, which takes the focus to do by keyboard.
        state.push("table_open", "table", 1).attrSet("tabindex", 0)
        _row(state, start, "th", alignments)
        state.line = start + 2
        while is_row(state.line):
            _row(state, state.line, "td", alignments)
            state.line += 1
        state.push("table_close", "table", -1)
    return True


def _row(state: StateBlock, number: int, tag: str, alignments: dict[int, str | None]) -> None:
    state.push("tr_open", "tr", 1)
    for column, text in enumerate(_cells(_line(state, number))):
        cell = state.push(f"{tag}_open", tag, 1)
        if alignment := alignments.get(column):
            cell.attrSet("class", alignment)
        state.push("inline", "", 0).content = text
        state.push(f"{tag}_close", tag, -1)
    state.push("tr_close", "tr", -1)


def _keep_words(state: StateCore) -> None:
    expected: dict[int, int] = {}
    for token in state.tokens:
        if token.type == "ordered_list_open":
            expected[token.level + 1] = int(token.attrs.get("start", 1))
        elif token.type == "list_item_open" and token.info:
            # A browser would count on from the first number, whatever was typed.
            if int(token.info) != expected[token.level]:
                token.attrSet("value", int(token.info))
            expected[token.level] = int(token.info) + 1
        elif token.type == "fence" and token.info.strip():
            token.content, token.info = f"{token.info.strip()}\n{token.content}", ""
        elif token.children:
            token.children = _with_visible_links(token.children)


def _with_visible_links(tokens: list[Token]) -> list[Token]:
    """An image, which would be fetched from elsewhere, becomes a link. A link with no words shows its address."""
    shown: list[Token] = []
    for token in tokens:
        if token.type == "image":
            link = Token("link_open", "a", 1, {"href": token.attrs["src"]})
            words = [Token("text", "", 0, content=token.content)] if token.content else []
            shown += _with_visible_links([link, *words, Token("link_close", "a", -1)])
            continue
        if token.type == "link_open":
            token.attrSet("target", "_blank")
        elif token.type == "link_close" and shown[-1].type == "link_open":
            shown.append(Token("text", "", 0, content=str(shown[-1].attrs["href"])))
        shown.append(token)
    return shown
