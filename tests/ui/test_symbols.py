"""Every symbol in the working has a meaning, and gets the right one."""

import re
from html import unescape

import numpy as np
import pytest

from engine.typeset import typeset
from ui.catalogue import TOPICS
from ui.explanations import explanation
from ui.mathml import line_html, parsed
from ui.session.following import find_topic
from ui.solving import trace_or_error
from ui.symbols import keys_of_rows, symbols_in


def keys_in(html, attribute):
    return [unescape(keys).split() for keys in re.findall(f'{attribute}="([^"]*)"', html)]


def row_for(tex, *rows):
    keys = keys_of_rows([next(symbols_in(parsed(row)))[1]] for row in rows)
    wanted = keys_in(line_html((tex, "", "", "")), "data-symbol")[0]
    return next((row for key in wanted for row, own in zip(rows, keys, strict=True) if key in own), None)


@pytest.mark.parametrize(
    ("tex", "rows", "expected"),
    [
        ("w_{#}", ["x", "w"], "w"),
        ("w'_{1}", ["w"], "w"),
        ("w'_{1}", ["w", "w'"], "w'"),
        ("w_{#}^{(#)}", ["w_{ij}^{(l)}"], "w_{ij}^{(l)}"),
        ("w_1", [r"\mathbf{w}"], r"\mathbf{w}"),
        (r"\mathbf{w}", ["w", r"\mathbf w"], r"\mathbf w"),
        (r"g_\mathrm{Na}", ["g", r"g_{\text{Na}}", r"\bar g_{\mathrm{Na}}"], r"g_{\text{Na}}"),
        (r"g_\mathrm{K}", [r"g_\mathrm{Na}"], None),
        (r"\hat{y}_{#}", ["y", r"\hat y"], r"\hat y"),
        (r"\hat y", ["y"], None),
        ("p_{#}(#)", ["p(i)", "p_0", "p_k(i)"], "p_k(i)"),
        ("z_{f,#}", ["z_{i,t}", "z_{f,t}"], "z_{f,t}"),
        ("z_{i,#}", ["z_{f,t}", "z_{i,t}"], "z_{i,t}"),
        ("{x_{#}}^{#}", ["x"], "x"),
        ("e^{-z}", ["e", r"\exp"], r"\exp"),
        ("{e}^{#}", [r"\exp", "e"], "e"),
        (r"\mathrm{in}(#)", ["i", r"\text{in}(i)"], r"\text{in}(i)"),
        (r"\text{|}O(#)\text{|}", ["|O(j)|"], "|O(j)|"),
    ],
)
def test_a_symbol_gets_the_most_specific_row(tex, rows, expected):
    assert row_for(tex, *rows) == expected


def formulas_of(view):
    for problem in view.engine.examples.values():
        trace = trace_or_error(problem)
        steps = {*range(min(trace.steps, 30)), *np.linspace(0, trace.steps - 1, 20).astype(int).tolist()}
        yield from (typeset(line).parts for step in steps for line in trace.working(step).lines)


def explains_itself(name):
    """A word such as accuracy or sin, but no abbreviation."""
    return len(word := re.split(r"[_^]", name)[0]) > 2 and word.isascii() and word[1:].islower()


@pytest.mark.slow
@pytest.mark.parametrize("topic", [entry.stem for entry in TOPICS])
def test_every_symbol_of_the_working_has_a_meaning(topic):
    missing = []
    for view in find_topic(topic).views.values():
        html = "".join(explanation(topic, view.name).values())
        known = {key for keys in keys_in(html, "data-explains") for key in keys}
        used = [keys for parts in set(formulas_of(view)) for keys in keys_in(line_html(parts), "data-symbol")]
        if names := {keys[0] for keys in used if known.isdisjoint(keys) and not explains_itself(keys[0])}:
            missing.append(f"{view.name}: {'  '.join(sorted(names))}")
    assert not missing, "\n".join(["No row in Symbols (* is bold, # an index, y^ is ŷ):", *missing])
