"""A lecture as a file, a link, a QR code, offline screens and a handout, also with hostile text."""

import base64
import json
import random
import re
import zlib
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from tests.ui.lectures.lecturer import DAMPED, Lecturer, deck_of
from ui.decks import allowance
from ui.decks.format import deck_from_json, deck_from_token
from ui.decks.text import line_html, paragraphs_html, unreadable_formulas
from ui.lectures.sharing import deck_file, file_name, qr_code

FILE = json.loads((Path(__file__).parents[2] / "version-1-lecture.json").read_text("utf-8"))["file"]
RANKS = {"page": "pagerank", "view": "ranks", "problem": DAMPED, "step": 1, "working": "formula"}
HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "[a](javascript:alert(1)) ![b](http://example.org/b.png) <http://example.org>",
    r"$\href{javascript:alert(1)}{x}$",
    r"$\def\a{\a\a}\a$",
    r"$\style{position:fixed}{x}$ $\color{red}x$ $\hspace{9999em}x$",
    "It costs $5 and $10.",
    "{{ 7 * 7 }} {% raw %}",
    "😀 שלום مرحبا",
]
COMMANDS = "frac sqrt text left right qquad mathrm hat alpha href def class rule hspace big not limits binom"
TEX = [*(f"\\{name}" for name in COMMANDS.split()), r"\begin{matrix}", r"\end{matrix}", r"\\", "&#x3C;"]
TEX += [*"{}()[]^_&'|x1 .#%~", "{x}", "{<b>}", "<script>", "{9em}", "′"]
FORMULAS = st.lists(st.sampled_from(TEX), min_size=1, max_size=8).map("".join)
PIECES = st.sampled_from([*HOSTILE, "**", "*", "`", "\n", "\n\n- ", "\n1. ", "$", "$$", "\\", "&lt;"])
TEXTS = st.lists(PIECES | st.text(max_size=5) | FORMULAS.map("${}$".format) | FORMULAS.map("$${}$$".format))


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= set(attributes)

    def handle_data(self, data):
        self.text += data


@settings(max_examples=400)
@given(TEXTS.map(lambda pieces: "".join(pieces)[:1000]))
def test_any_text_gives_only_simple_formatting_and_maths(text):
    for markup in (Markup(paragraphs_html(text)), Markup(line_html(text))):
        allowed = {"p", "em", "strong", "code", "ul", "ol", "li", "br", "wbr", "span"}
        assert all(tag in allowed or re.fullmatch("m[a-z]+", tag) for tag in markup.tags)
        assert markup.tags.isdisjoint({"meta", "marquee", "maction", "mglyph", "map", "menu", "main"})
        for name, value in markup.attributes:
            assert not name.startswith("on") and name not in ("href", "src", "id", "mathcolor")
            assert name != "style" or re.fullmatch(r"white-space: nowrap|padding-right: 0\.\d+em", value)


@pytest.mark.parametrize("text", HOSTILE)
def test_what_is_not_formatting_is_shown_as_it_was_typed(text):
    assert Markup(line_html(text)).text == text


def test_formatting_and_maths_are_typeset():
    markup = Markup(paragraphs_html("**a** *b* `c`\n\n- $\\frac{x}{2}$\n- $\\text{<b>}$"))
    assert markup.tags >= {"strong", "em", "code", "li", "mfrac"} and "b" not in markup.tags
    assert unreadable_formulas(r"$x^2$, $\frac{1}$, $x^$ and $5 or $10") == [r"\frac{1}", "x^"]


LINES = st.text(max_size=20)
CHOICES = st.fixed_dictionaries(
    {
        "text": st.text(min_size=1),
        "options": st.just([{"text": "a", "right": True}, {"text": "😀"}]),
        "why": LINES,
    }
)
SLIDES = st.fixed_dictionaries(
    {}, optional={"title": LINES, "text": LINES, "choice": CHOICES, "simulation": st.just(RANKS)}
)


@given(LINES, st.lists(SLIDES, max_size=4))
def test_a_deck_comes_back_from_its_file_and_its_link(title, slides):
    deck = deck_from_json(json.dumps(deck_of(*slides, title=title)).encode())
    assert deck_from_json(deck_file(deck)) == deck_from_token(deck.to_token()) == deck
    assert [slide.text for slide in deck.slides] == [slide.get("text", "") for slide in slides]


def places_in(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list) and key != "problem":
            yield from places_in(item)


JUNK = st.sampled_from(
    [None, True, -1, 1e400, 10**30, "", "x" * 2000, "\ud800", "a/b", [], [[]], {}, {"a": 1}]
)


@settings(max_examples=150)
@given(st.integers(0, 3), st.integers(0, 10**6), JUNK)
def test_a_damaged_slide_is_named_or_else_can_be_shown_and_printed(place, choice, junk):
    deck = json.loads(json.dumps(FILE))
    places = list(places_in(deck["slides"][place]))
    parent, key = places[choice % len(places)]
    parent[key] = junk
    try:
        lecturer = Lecturer().open_file(deck)
    except InputError as error:
        assert str(error).startswith(f"Slide {place + 1}")
    else:
        lecturer.on_slide(place + 1).press("Download the handout")
        assert lecturer.header["files"] or "question on slide" in lecturer.messages[0]


def test_the_link_holds_the_lecture_until_that_is_too_long():
    lecturer = Lecturer().open_file(FILE)
    token = lecturer.header["token"]
    assert json.loads(zlib.decompress(base64.urlsafe_b64decode(token + "=="))) == FILE
    noise = random.Random(1)
    lecturer.open_file(deck_of(*({"text": noise.randbytes(500).hex()} for _ in range(12))))
    assert lecturer.send("qr", address_of_lesson="http://localhost/lesson").header["token"] == ""
    assert lecturer.header["qr"] is None


# The capacities in bytes of versions 1, 25 and 40 at level L, and their sides, are those of ISO/IEC 18004.
@pytest.mark.parametrize(
    ("length", "side", "is_dense"), [(17, 21, False), (1273, 117, False), (2953, 177, True), (2954, 0, True)]
)
def test_a_qr_code_says_when_it_is_dense_or_impossible(length, side, is_dense):
    code = qr_code("a" * length)
    assert (len(code["rows"]), code["is_dense"]) == (side, is_dense)


def test_a_file_is_named_after_the_title():
    assert [file_name(title) for title in ("Week 3: Gödel", "../<😀>")] == ["week-3-gödel", "lecture"]


def test_the_offline_screens_hold_each_answer_and_nothing_of_the_visit():
    lecturer = Lecturer().open_file(FILE)
    data = lecturer.download("Download for offline")
    view, question, task, _ = json.loads(data)["slides"]
    assert [list(slide) for slide in (view, question)] == [["restart"], ["restart", "choose"]]
    assert [screen["header"]["task"]["is_done"] for screen in task.values()] == [False, False, True]
    assert all(control["disabled"] for control in task["restart"]["header"]["main"])
    run = json.loads(zlib.decompress(base64.b64decode(json.loads(data)["bodies"][view["restart"]["body"]])))
    assert len(run["frames"]) == run["steps"] and all(run["working"])
    assert lecturer.session.visit.encode() not in data


@pytest.mark.parametrize("label", ["Download for offline", "Download the handout"])
@pytest.mark.parametrize(("limit", "words"), [("MAX_BYTES", "20 MB"), ("MAX_SECONDS", "one minute")])
def test_a_file_stops_at_its_limits(label, limit, words, monkeypatch):
    lecturer = Lecturer().open_file(FILE)
    monkeypatch.setattr(allowance, limit, 0)
    assert f"slide 1 takes it past the limit of {words}" in lecturer.press(label).messages[0]
    assert not lecturer.header["files"]


def handout_of(*slides, answers=True):
    lecturer = Lecturer().open_file(deck_of(*slides)).use("Answers in the handout", value=answers)
    return lecturer.download("Download the handout").decode()


@pytest.mark.parametrize("text", HOSTILE)
def test_the_handout_prints_any_text_as_text(text):
    choice = {"text": text, "why": text, "options": [{"text": text, "right": True}, {"text": "b"}]}
    simulation = RANKS | {"panels": [{"title": text, "notes": [{"text": text, "at": [0, 0]}]}]}
    markup = Markup(handout_of({"title": text, "text": text, "choice": choice, "simulation": simulation}))
    assert markup.text.count(text) == 9
    assert markup.tags.isdisjoint({"script", "img", "a"})


def test_the_handout_keeps_answers_and_predicted_results_for_the_end():
    choice = {
        "text": "Which?",
        "why": "For this reason.",
        "options": [{"text": "a", "right": True}, {"text": "b"}],
    }
    slides = [{"simulation": RANKS | {"predict": True, "future": True, "result": True}}, {"choice": choice}]
    questions, answers = (Markup(part).text for part in handout_of(*slides).split(">Answers<"))
    # From 1/3 each, b gets 0.5 · (1/3 + 1/3) + 0.5/3 = 0.5, and c only 0.5/3 = 0.1667.
    for secret in ("0.1667", "For this reason."):
        assert secret in answers and secret not in questions
    assert "0.3333" in questions or "0.333" in questions
    assert "For this reason." not in handout_of(*slides, answers=False)
