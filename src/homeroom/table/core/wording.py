"""Small turns of phrase for the log and for refusals."""

import re
from collections.abc import Iterable
from fractions import Fraction

_DESCRIPTION = re.compile(r"The \w|(An?|Some(one|body|thing)?) [a-z]")


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "Pop"), counted(2, "Pop")
    ('1 Pop', '2 Pops')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["stake", "axe", "fire"], "or")
    'stake, axe or fire'
    """
    *first, final = [*items] or ["nobody"]
    return f"{', '.join(first)} {last} {final}" if first else final


def mid_sentence(name: str) -> str:
    """A name as it is written after other words.

    >>> [mid_sentence(name) for name in ("A wet shape", "The Masked Swimmer", "An Nguyen", "Theo")]
    ['a wet shape', 'the Masked Swimmer', 'An Nguyen', 'Theo']
    """
    return name[0].lower() + name[1:] if _DESCRIPTION.match(name) else name


def a_or_an(noun: str) -> str:
    """
    >>> a_or_an("Vamp"), a_or_an("unknown number")
    ('a Vamp', 'an unknown number')
    """
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def colon_after(label: str) -> str:
    """None, where the label has ended its own sentence.

    >>> [label + colon_after(label) for label in ("A hint", "Lie to him?", "“Run!”")]
    ['A hint:', 'Lie to him?', '“Run!”']
    """
    return "" if label.rstrip("”’\"'").endswith((".", "?", "!", "…", ":")) else ":"


def labelled(label: str, text: str) -> str:
    return f"{label}{colon_after(label)} {text}"


def times_over(text: str, times: int) -> str:
    return text if times == 1 else f"{text} (× {times})"


def clipped(text: str, length: int = 120) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def percent(chance: str | float | Fraction) -> str:
    """Rounded, but never to a certainty that isn't one.

    >>> percent("1/3"), percent("1/1000"), percent("999/1000"), percent("0")
    ('33%', '<1%', '>99%', '0%')
    """
    exact = Fraction(chance)
    rounded = round(exact * 100)
    return "<1%" if exact and not rounded else ">99%" if rounded == 100 and exact < 1 else f"{rounded}%"


def percents(chances: Iterable[str | float | Fraction]) -> list[str]:
    """A whole set, adding up to 100 but for any "<1%". The first reads as it does alone, since it is shown alone too.

    Where that would make an even match look uneven, they get a decimal.

    >>> percents((0.926, 0.036, 0.038)), percents(("3/8", "1/4", "3/8"))
    (['93%', '3%', '4%'], ['37.5%', '25%', '37.5%'])
    >>> percents((0.984, 0.003, 0.013)), percents((0.998, 0, 0.002))
    (['98%', '<1%', '1%'], ['>99%', '0%', '<1%'])
    """
    exact = [Fraction(chance) for chance in chances]
    shown, wholes = [*map(percent, exact)], [round(100 * chance) for chance in exact]
    over = sum(wholes) - 100
    if over > 0 or "<1%" not in shown:
        step = -1 if over > 0 else 1
        others = (at for at in range(1, len(exact)) if wholes[at])
        for at in sorted(others, key=lambda at: step * (wholes[at] - 100 * exact[at]))[: abs(over)]:
            shown[at] = f"{wholes[at] + step}%" if wholes[at] + step else "<1%"
    if any(chance == exact[0] and words != shown[0] for chance, words in zip(exact, shown, strict=True)):
        return [f"{float(round(100 * chance, 1)):g}%" for chance in exact]
    return shown


def figure(name: str, value: float) -> str:
    """An average of a forecast, in the form that its name calls for."""
    return estimate(value) if name.startswith("Chance") else f"{value:.0f}" if "$" in name else f"{value:.1f}"


def estimate(chance: float) -> str:
    """A sampled chance, which is never known to be none or all."""
    return percent(min(0.999, max(0.001, chance)))


def unemphasised(text: str) -> str:
    """For where words are drawn as they stand.

    >>> unemphasised("They had *Jeopardy* on, **loud**. 2 * 3 * 4, 2*3*4.")
    'They had Jeopardy on, loud. 2 * 3 * 4, 2*3*4.'
    """
    return re.sub(r"(?<![\w*])(\*{1,2})(?=[^\s*])([^*]+)(?<=\S)\1", r"\2", text)
