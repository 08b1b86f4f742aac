"""A card shows the words that were typed."""

import random
import re
from html import unescape

import pytest

from homeroom.web.drawing.markdown import as_html

pytestmark = pytest.mark.case("C18")


def drawn(text):
    return str(as_html(text)).replace("\n", "").replace(' tabindex="0"', "")


@pytest.mark.parametrize(
    "text",
    [
        "[Brent]: vampire",
        "[Brent](vampire)",
        "<whispers> run <Brent:now> <!-- later -->",
        "2*3*4, (1d6)*(2) and 2d6*10 or 3d6*10",
        "~~~ The End ~~~",
        "> 10 wins",
        ">= 7 hits",
        "+ 2 to Fight",
    ],
)
def test_ordinary_text_is_not_taken_for_markdown(text):
    assert unescape(drawn(text)) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "1. Gym\n2. Pool\n\nAt ~~noon~~ *one*",
            "<ol><li>Gym</li><li>Pool</li></ol><p>At <s>noon</s> <em>one</em></p>",
        ),
        ("12. Ana\n12. Ben\n3. Cy", '<ol start="12"><li>Ana</li><li value="12">Ben</li><li value="3">Cy</li></ol>'),
        ("One\n\n\tTwo **b**\n\n     Three\vFour", "<p>One</p><p>Two <strong>b</strong></p><p>Three<br />Four</p>"),
        ("**B**rent, f**k, s**t, *2*3*", "<p><strong>B</strong>rent, f**k, s**t, <em>2*3</em></p>"),
        ("One\n---\nTwo\n=", "<p>One</p><hr /><p>Two<br />=</p>"),
        ("> Run\n- a\n  - b", "<blockquote><p>Run</p></blockquote><ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("``` the code\n4 * 4\n```", "<pre><code>the code4 * 4</code></pre>"),
        ("![map](http://a.test/m)", '<p><a href="http://a.test/m" target="_blank">map</a></p>'),
        ("![](http://a.test/m)", '<p><a href="http://a.test/m" target="_blank">http://a.test/m</a></p>'),
        (
            "Prices\n| a | b |\n|---|--:|\n| *1* | 2 \\| 3 | extra |\nAfter",
            '<p>Prices</p><table><tr><th>a</th><th class="right">b</th></tr>'
            '<tr><td><em>1</em></td><td class="right">2 | 3</td><td>extra</td></tr></table><p>After</p>',
        ),
    ],
)
def test_markdown_is_drawn_with_its_words_and_numbers(text, html):
    assert drawn(text) == html


def test_no_word_is_lost_among_any_marks():
    marks = ["\n", "\n\n", "\n    ", "\n\t", "\n- ", "\n1. ", "\n> ", "\n# ", "\n```", "\n~~~", "\n|-|\n", "\n---\n"]
    marks += ["\n" + "> - " * 15, "|", "[", "]", "]: ", "](", ")", "![", "<", ">", "*", "_", "~~", "`", "\\", " ", "&"]
    chance = random.Random(1994)
    for _ in range(500):
        text = "".join("".join(chance.choices(marks, k=2)) + f"w{number}w" for number in range(12))
        assert re.findall(r"w\d+w", re.sub("<.*?>", "", drawn(text))) == re.findall(r"w\d+w", text), text


def test_a_wide_table_of_short_rows_is_not_padded_out():
    assert drawn("|a" * 200 + "\n" + "|-" * 200 + "\n|b" * 200).count("<td") == 200


MALL = '<a href="#card=The%20Mall" data-card="The Mall">{}</a>'
NEVER_TOLD = '<span class="never-told"><b>Never told:</b> {}</span>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[[The Mall]] and [[The Mall|<b>]]", f"<p>{MALL.format('The Mall')} and {MALL.format('&lt;b&gt;')}</p>"),
        ("`[[The Mall]]`", "<p><code>[[The Mall]]</code></p>"),
        ("| [[The Mall|it]] | b |\n|-|-|", f"<table><tr><th>{MALL.format('it')}</th><th>b</th></tr></table>"),
        ("A %%one\n\n# *two* | 3%% b", f"<p>A {NEVER_TOLD.format('one<br /><br /># <em>two</em> | 3')} b</p>"),
        ("A %%never closed", f"<p>A {NEVER_TOLD.format('never closed')}</p>"),
        (
            "> [!Warning]- Keep *out*\n> Wet floor",
            '<blockquote class="callout" data-callout="warning">'
            '<p><b class="callout-title">Keep <em>out</em></b>Wet floor</p></blockquote>',
        ),
        (
            "- [x] Gym\n- [ ] Pool",
            '<ul><li><span class="task" role="img" aria-label="Done:">✓</span> Gym</li>'
            '<li><span class="task" role="img" aria-label="To do:"></span> Pool</li></ul>',
        ),
    ],
)
def test_obsidians_marks_are_drawn(text, html):
    assert drawn(text).replace(' class="contains-task-list"', "").replace(' class="task-list-item"', "") == html


def test_a_players_own_note_has_no_comments():
    assert as_html("100%% sure", comments=False).strip() == "<p>100%% sure</p>"
