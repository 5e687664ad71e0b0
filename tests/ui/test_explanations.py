import re

import pytest

from tests.ui.visit import Visit
from ui import glossary
from ui.catalogue import TOPICS
from ui.explanations import explanation
from ui.glossary import Term, TermFinder
from ui.prose import html_of, text_html, tokens_of


def text_of(html):
    return re.sub(r"<[^>]*>", "", html)


@pytest.mark.slow
@pytest.mark.parametrize("topic", [entry.stem for entry in TOPICS])
def test_no_tex_or_markdown_is_left_on_the_page(topic):
    for name, *_ in Visit(topic).header["views"]:
        text = text_of(re.sub(r"<code>.*?</code>", "", "".join(explanation(topic, name).values())))
        assert re.findall(r".{0,20}(?:[$\\]|\*\*|\|--|##).{0,20}", text) == [], name


def test_a_short_text_has_maths_and_no_markup_of_its_own():
    html = text_html("Is $w_1 < 0$ <b>here</b>?")
    assert "<msub><mi>w</mi><mn>1</mn></msub>" in html
    assert text_of(html) == "Is w1&lt;0 &lt;b&gt;here&lt;/b&gt;?"


def test_bars_in_a_formula_do_not_end_its_cell():
    html = html_of(tokens_of("| Symbol | Meaning |\n|---|---|\n| $|O|$, $\\|x\\|$ | The size of $|O|$. |"))
    assert [text_of(cell) for cell in re.findall("<td>(.*)</td>", html)] == ["|O|, ‖x‖", "The size of |O|."]


def test_terms_are_found_whole_and_only_where_they_have_their_meaning(monkeypatch):
    terms = [
        Term("channel", "membrane", "", ""),
        Term("gradient", "backprop", "", ""),
        Term("gradient descent", "gradient_descent", "", "", also=["GD"]),
    ]
    monkeypatch.setattr(glossary, "terms_of", lambda topic: [term for term in terms if term.topic == topic])
    text = "Gradient descent (GD, not gd) adds the gradients of each channel, and no subgradient."
    found = [(text[start:end], term.name) for start, end, term in TermFinder("backprop").find(text)]
    assert found == [
        ("Gradient descent", "gradient descent"),
        ("GD", "gradient descent"),
        ("gradients", "gradient"),
    ]
