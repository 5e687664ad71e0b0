"""Checks every topic's questions.toml. `-k pagerank` selects one topic."""

import re
import tomllib
from collections import Counter
from itertools import combinations, islice, permutations
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

from engine.saving import from_token
from tests.test_topic_layout import MAIN_PAGES
from tests.ui.ideas.documented import DOCUMENTED
from ui.catalogue import TOPICS
from ui.ideas.bank import find_spec, idea_names, questions_of
from ui.ideas.building import offered_controls
from ui.ideas.pictures import picture, whole_panel
from ui.ideas.question import CHECKED_SEEDS, draw, draw_question
from ui.ideas.stills import centre, matches, selectors
from ui.payload import pack_scene
from ui.scene import Chart, Scene
from ui.solving import solved

PAGES = [entry.stem for entry in TOPICS]
SEEDS = range(CHECKED_SEEDS)

pytestmark = pytest.mark.slow


def headings(page):
    """Read without the loader, so that a mistake in one file fails only that topic's tests."""
    file = Path("ui/topics", page, "questions.toml")
    try:
        return list(tomllib.loads(file.read_text("utf-8")))
    except (OSError, tomllib.TOMLDecodeError):
        return []


NAMES = [f"{page}/{heading}" for page in PAGES for heading in headings(page)]


@pytest.mark.parametrize("page", PAGES)
def test_a_topic_has_enough_questions_of_several_types(page):
    specs = questions_of(page).values()
    assert len(specs) >= (12 if page in MAIN_PAGES else 6)
    assert len({spec.type for spec in specs}) >= (5 if page in MAIN_PAGES else 3)
    if page in MAIN_PAGES:
        assert len(idea_names(page)) >= 10, "too many are extras"


@pytest.mark.parametrize("page", PAGES)
def test_length_does_not_tell_the_right_option(page):
    longest, shortest, count = [], [], 0
    for name, spec in questions_of(page).items():
        if spec.type == "choose" and all(isinstance(option.right, bool) for option in spec.options):
            options = draw_question(name, 0).options
            right, wrong = ([len(o.text) for o in options if o.is_right == side] for side in (True, False))
            assert np.mean(right) <= 1.3 * max(wrong) + 5, f"{name}: the right option is much the longest"
            count += 1
            longest += [name] * (min(right) > max(wrong))
            shortest += [name] * (max(right) < min(wrong))
    assert len(longest) <= max(1, 0.4 * count), f"the right option is the longest in {longest}"
    assert len(shortest) <= max(1, 0.5 * count), f"the right option is the shortest in {shortest}"


@pytest.mark.parametrize("name", NAMES)
def test_a_question(name):
    assert re.fullmatch(r"\w+/[a-z0-9-]+", name), "a heading has small letters, digits and hyphens"
    check(name, find_spec(name))


@pytest.mark.parametrize("example", range(len(DOCUMENTED)))
def test_a_documented_example(example):
    check(*list(DOCUMENTED.items())[example])


def check(name, spec):
    for seed in SEEDS:
        question = draw(name, spec, seed)
        check_words(question)
        check_link(question)
        check_picture(question)
        (check_build if spec.type == "build" else check_marking)(question)
    if spec.type == "predict":
        assert any(isinstance(option.right, str) for option in spec.options), "the engine must decide"
        drawn = [draw(name, spec, seed) for seed in range(16)]
        answers = Counter(frozenset(each.options[place].text for place in each.key) for each in drawn)
        assert max(answers.values()) <= 13, f"the answer hardly varies: {answers}"


def check_words(question):
    parts = [*question.options, *question.prompts]
    for text in [question.text, question.why, *(part.text for part in parts), *(p.feedback for p in parts)]:
        assert not re.search(r"\{\{|\$|\\[a-z]|\*\*|`", text), f"raw markup in: {text}"
    assert len(question.options) <= 10
    if question.spec.type == "choose":
        assert len(question.options) >= 3
        feedback = [option.feedback for option in question.options if not option.is_right]
        assert len(set(feedback)) == len(feedback), "each wrong option needs its own feedback"


def check_link(question):
    address = urlsplit(question.link())
    query = {name: value for name, (value,) in parse_qs(address.query).items()}
    problem = from_token(query["p"])
    assert address.path in PAGES
    assert problem.kind == question.view.kind
    assert 0 <= int(query.get("step", 0)) < solved(problem).steps


def check_picture(question):
    spec = question.spec.picture
    if spec is None:
        return
    panel, whole = picture(question), whole_panel(question, question.problem)
    assert panel, "there is no picture"
    pack_scene(Scene([panel]), None, np.arange(1), 4)
    assert any(getattr(panel, part, None) for part in ("marks", "traces", "rows")), "the picture is empty"
    names = [name for mark in getattr(whole, "marks", ()) for name in selectors(mark)]
    names += [f"trace:{place}" for place, _ in enumerate(getattr(whole, "traces", ()))]
    names += [name for row in getattr(whole, "rows", ()) for name in (row.id or "", *(row.groups or ()))]
    for pattern in (*spec.keep, *spec.hide, *spec.unlabel):
        assert matches(names, [pattern]), f"“{pattern}” matches nothing, so the picture may show too much"
    if question.spec.type == "point":
        check_targets(question, panel)


def check_targets(question, panel):
    """Each target is inside the picture, clear of the others, and not named there."""
    places = {mark.pick: centre(mark, panel.marks) for mark in panel.marks if mark.pick}
    assert set(places) == {str(place) for place in range(len(question.options))}
    is_chart = isinstance(panel, Chart)
    ranges = [panel.x.range, panel.y.range] if is_chart else [(0, panel.width), (0, panel.height)]
    if all(ranges) and not (is_chart and (panel.x.log or panel.y.log)):
        low, high = np.array(ranges, float).T
        shares = (np.array(list(places.values())) - low) / (high - low)
        assert ((shares > 0) & (shares < 1)).all(), f"a target is outside the picture; give it `at`: {places}"
        pixels = shares * ((430, 260) if is_chart else high)
        assert min(np.hypot(*(a - b)) for a, b in combinations(pixels, 2)) >= 26, f"targets overlap: {places}"
    words = [name[5:] for mark in panel.marks for name in selectors(mark) if name.startswith("text:")]
    words += [str(key.label) for key in panel.legend]
    for option in question.options:
        if option.is_right and not option.label:
            name = re.sub(r"^(the|an?) ", "", option.text.lower())
            assert not [each for each in words if name in each.lower()], f"the picture names “{name}”"


def check_marking(question):
    places, key = range(len(question.options)), question.key
    if question.spec.type == "order":
        assert key != tuple(places), "it starts in the right order"
        answers = list(islice(permutations(places), 120))
    elif question.spec.type == "match":
        answers = [(*key[:at], other, *key[at + 1 :]) for at in range(len(key)) for other in places]
    else:
        answers = [answer for size in range(len(places) + 1) for answer in combinations(places, size)]
    for answer in [key, *answers]:
        faults = question.faults(answer)
        assert bool(faults) == (answer != key)
        assert all(fault.feedback for fault in faults)


def check_build(question):
    spec, start, solution = question.spec, question.problem, question.model_answer
    for goal in spec.goals:  # marking would hide a mistake in the expression
        assert question.scope.including(problem=solution, start=start).evaluate(goal.holds), goal.holds
    assert question.faults(start), "it is done at the start"
    assert not question.faults(solution), "the model solution fails"
    assert set(spec.solution) <= set(spec.may_change) <= set(type(start).model_fields)
    assert question.link(solution)
    controls = offered_controls(question)
    assert set(spec.controls or ()) <= {control.name for control in controls}
    if spec.tools:
        assert spec.picture, "tools need a picture"
        assert [tool.name for tool in picture(question).tools] == list(spec.tools), (
            "name them in the view's order"
        )
    else:
        assert set(spec.solution) <= {field for control in controls for field in control.fields}
