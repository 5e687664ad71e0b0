"""Every lesson against the engine, and against the rules in docs/lessons.md."""

import json
import re
from itertools import pairwise, product

import pytest

from tests.ui.decks.slides import all_controls, whole_scene
from tests.ui.visit import Visit
from ui.catalogue import TOPICS
from ui.decks.format import deck_from_json
from ui.decks.lessons import find_lesson
from ui.decks.parts import slide_view
from ui.decks.text import unreadable_formulas
from ui.ideas.bank import idea_names
from ui.ideas.stills import matches, selectors
from ui.scene import Table
from ui.scene.tools import read, write
from ui.solving import solved

MAIN = {
    "membrane",
    "mp_neuron",
    "perceptron",
    "activations",
    "backprop",
    "hopfield",
    "lstm",
    "pagerank",
    "time_series",
}
WORDS = ("title", "text", "why", "hint", "feedback")

pytestmark = pytest.mark.parametrize("topic", [entry.stem for entry in TOPICS])


def slides_of(topic):
    lesson = find_lesson(topic)
    return [(name, lesson.slide(place)) for place, name in enumerate(lesson.sources)]


def simulations_of(topic):
    for name, slide in slides_of(topic):
        yield from ((name, each) for each in (slide.simulation, slide.choice and slide.choice.then) if each)


def texts_in(source):
    for key, value in source.items():
        if key in WORDS and isinstance(value, str):
            yield value
        elif key not in ("problem", "let", "solution"):
            for part in value if isinstance(value, list) else [value]:
                yield from texts_in(part) if isinstance(part, dict) else ()


def is_decided_by_the_engine(source):
    options = source.get("predict", {}).get("options", ())
    return "task" in source or (bool(options) and all(isinstance(each.get("right"), str) for each in options))


def test_it_has_the_length_and_the_ending_of_a_lesson(topic):
    *taught, summary, last = (slide for _, slide in slides_of(topic))
    assert (8 if topic in MAIN else 5) <= len(taught) + 2 <= 12
    assert all(slide.simulation for slide in taught)
    assert summary.title == "Summary"
    assert len(set(last.questions)) == 3 and set(last.questions) <= set(idea_names(topic, extras=True))


def test_a_slide_has_at_most_60_words(topic):
    for name, slide in slides_of(topic):
        words = re.sub(
            r"\$\$.*?\$\$|\$.*?\$", "formula", re.sub(r"(?m)^- ", "", slide.text), flags=re.DOTALL
        ).split()
        assert len(words) <= 60, name


def test_at_least_every_third_slide_asks_for_a_prediction_or_a_task(topic):
    sources = list(find_lesson(topic).sources.values())[:-1]
    asking = [place for place, source in enumerate(sources) if is_decided_by_the_engine(source)]
    assert all(later - earlier <= 3 for earlier, later in pairwise([-1, *asking, len(sources)]))


def test_a_prediction_is_followed_by_seeing(topic):
    for name, slide in slides_of(topic):
        if slide.choice:
            assert slide.choice.then not in (None, slide.simulation), name


def test_every_claim_holds(topic):
    lesson = find_lesson(topic)
    claims = [(name, claim) for name, source in lesson.sources.items() for claim in source.get("claims", ())]
    assert claims
    assert [(name, claim) for name, claim in claims if not lesson.scope(name).evaluate(claim)] == []


def test_every_number_comes_from_the_engine_or_is_a_stated_fact(topic):
    for name, source in find_lesson(topic).sources.items():
        for text in texts_in(source):
            typed = re.findall(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*", re.sub(r"\{\{[^{}]+\}\}", " ", text))
            assert set(typed) <= {"0", "1", "2", *source.get("facts", ())}, name


def test_every_formula_can_be_typeset(topic):
    lesson = find_lesson(topic)
    for name, slide in slides_of(topic):
        texts = list(texts_in(slide.model_dump(exclude={"simulation": True, "choice": {"then"}})))
        if slide.task:
            task = lesson.task(name)
            texts += [task.text, task.hint, task.why]
        texts += [option.text for option in slide.choice.options] if slide.choice else []
        assert [formula for text in texts for formula in unreadable_formulas(text)] == [], name


def test_what_a_slide_names_exists(topic):
    for name, simulation in simulations_of(topic):
        trace, scene = solved(simulation.problem), whole_scene(simulation)
        for step in (simulation.step, simulation.first, simulation.last):
            assert step is None or -trace.steps <= step < trace.steps, name
        for parts in simulation.panels:
            panel = scene.panels[parts.panel]
            if isinstance(panel, Table):
                names = [each for row in panel.rows for each in (row.id or "", *(row.groups or ()))]
            else:
                names = [each for mark in panel.marks for each in selectors(mark)]
                names += [f"trace:{place}" for place in range(len(getattr(panel, "traces", ())))]
            for selector in (*parts.keep, *parts.hide, *parts.unlabel):
                assert matches(names, [selector]), (name, selector)
        shown = slide_view(simulation)
        assert set(simulation.controls) <= {each.name for each in all_controls(simulation, shown)}, name
        panels = shown.scene(trace, shown.frames(trace, None)).panels
        assert set(simulation.tools) == {tool.name for panel in panels for tool in panel.tools}, name
        for slider in simulation.sliders:
            assert slider.low <= read(simulation.problem, slider.field) <= slider.high, name


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {
        key: leaf for name, part in items for key, leaf in leaves(part, f"{path}.{name}".lstrip(".")).items()
    }


def test_each_task_is_not_done_at_the_start_and_can_be_done_with_the_slides_controls(topic):
    for number, (name, slide) in enumerate(slides_of(topic), 1):
        if not slide.task:
            continue
        visit, simulation = Visit("lesson", topic=topic, slide=str(number)), slide.simulation
        assert not visit.header["task"]["is_done"], name
        assert visit.send("hint").header["task"]["hint"], name
        model = find_lesson(topic).task(name).question.model_answer
        start, goal = (leaves(json.loads(each.as_json)) for each in (simulation.problem, model))
        changed = {path for path in start.keys() | goal.keys() if start.get(path) != goal.get(path)}
        sliders = {each["name"]: each["stops"] for each in visit.header["main"] if each["type"] == "slider"}
        if changed <= sliders.keys():
            for path in changed:
                assert goal[path] in sliders[path], (name, "the slider cannot reach the answer")
                visit.send("control", name=path, value=goal[path])
        else:
            controls = [each for each in all_controls(simulation) if each.name in simulation.controls]
            fields = {field for control in controls for field in control.fields}
            has_button = any(control.type == "button" for control in controls)
            others = {path.partition(".")[0] for path in changed - sliders.keys()}
            assert simulation.tools or has_button or others <= fields, name
            visit.send("solve")
        assert visit.header["task"]["is_done"], name
        assert not visit.send("restart").header["task"]["is_done"], name
        assert visit.send("solve").header["task"]["is_done"], name


def test_the_ends_of_each_slider_give_a_picture(topic):
    for name, simulation in simulations_of(topic):
        view = slide_view(simulation)
        for slider, end in product(simulation.sliders, ("low", "high")):
            problem = simulation.problem.replace(
                **write(simulation.problem, slider.field, getattr(slider, end))
            )
            trace = solved(problem)
            assert view.scene(trace, view.frames(trace, None)).panels, name


def test_a_copy_is_a_valid_deck_that_shows_the_same(topic):
    deck = find_lesson(topic).as_deck()
    assert deck_from_json(deck.model_dump_json().encode()).model_dump() == deck.model_dump()
    visit = Visit("lesson", topic=topic)
    for place, slide in enumerate(deck.slides):
        header = visit.send("go", to=place).header
        assert (header["title"], header["link_error"], header.get("unsolved")) == (slide.title, "", None)
        if slide.choice:
            assert visit.send("choose", option=0).header["scene"] != header["scene"]
