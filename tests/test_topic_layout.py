"""What must hold for every topic's folders and for the code that its views show."""

import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import engine
from engine import compiled
from engine.caching import clear_cache
from engine.kinds import KINDS
from ui.catalogue import TOPICS
from ui.explanations import markdown_of
from ui.frames import choose_frames
from ui.source_code import by_module, excerpt

ROOT = Path(__file__).parents[1]
STEMS = [entry.stem for entry in TOPICS]
MAIN_PAGES = ["membrane", "mp_neuron", "perceptron", "activations", "backprop"]
MAIN_PAGES += ["hopfield", "lstm", "pagerank", "time_series"]


def views_of(topic):
    return import_module(f"pages.{topic}").VIEWS


@pytest.mark.parametrize("topic", STEMS)
def test_the_algorithm_files_are_short(topic):
    folder = ROOT / "engine/topics" / topic
    files = [*folder.glob("algorithm.py"), *folder.glob("algorithms/[a-z]*.py")]
    assert files
    assert [file.name for file in files if len(file.read_text("utf-8").splitlines()) > 200] == []


@pytest.mark.parametrize("topic", STEMS)
def test_a_page_and_its_figures_use_no_other_topic(topic):
    for file in [ROOT / f"pages/{topic}.py", *(ROOT / "ui/topics" / topic).rglob("*.py")]:
        imported = re.findall(r"(?:engine|ui)\.topics\.(\w+)\b(?!\.algorithm)", file.read_text("utf-8"))
        assert set(imported) <= {topic}, file.name
    assert {KINDS[view.kind].split(".")[0] for view in views_of(topic)} == {topic}


@pytest.mark.parametrize("topic", STEMS)
def test_the_explanation_has_a_part_for_each_view_and_for_no_other(topic):
    names = {view.name for view in views_of(topic)}
    headings = re.findall("^# (.*)", (ROOT / f"ui/topics/{topic}/explanation.md").read_text("utf-8"), re.M)
    assert {name for heading in headings for name in heading.split(", ")} == names
    assert all(markdown_of(topic, name).startswith("### ") for name in names)


def functions_that_run(view, problem):
    called = set()
    clear_cache()
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        trace = engine.solve(json.loads(problem.as_json))
        view.scene(trace, choose_frames(trace, None))
    finally:
        sys.setprofile(None)
    return called


@pytest.mark.parametrize("topic", STEMS)
@pytest.mark.slow
def test_the_code_that_a_view_shows_is_the_code_that_runs(topic, monkeypatch):
    monkeypatch.setattr(compiled.Kernel, "compiled", property(lambda kernel: kernel.plain))
    for view in views_of(topic):
        if view.kind != "field_map":  # a map of the field and its history computes nothing
            assert any(".algorithm" in function.__module__ for function in view.code), view.name
        unseen = {inspect.unwrap(function).__code__ for function in view.code}
        for problem in view.engine.examples.values():
            unseen = unseen and unseen - functions_that_run(view, problem)
        assert not unseen, view.name


@pytest.mark.parametrize("topic", STEMS)
def test_the_code_that_a_view_shows_can_be_pasted_into_a_notebook(topic):
    for view in views_of(topic):
        for module, names in by_module(view.code).items():
            text = excerpt(module, names)
            assert all(
                inspect.getsource(inspect.unwrap(getattr(module, name))).strip() in text for name in names
            )
            exec(text, {"__name__": "__main__"})


def heavy_libraries_loaded(topic, problems):
    script = f"""
import sys
import numpy as np
from pages.{topic} import VIEWS
from ui.session.session import Address, Session
from ui.rendering import render
for view in VIEWS:
    for problem in {problems}:
        render(view, problem, None, 4)
    if {topic in MAIN_PAGES}:
        Session().respond(Address("{topic}", view=view.name), [])
print(*sorted(sys.modules.keys() & {{"numba", "scipy", "pandas"}}))
"""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split()


@pytest.mark.parametrize("topic", STEMS)
@pytest.mark.slow
def test_questions_and_the_examples_of_main_pages_load_no_heavy_library(topic):
    problems = (
        "[view.engine.question(np.random.default_rng(0), n) for n in (1, 2, 3) if view.engine.question]"
    )
    if topic in MAIN_PAGES:
        problems += " + list(view.engine.examples.values())"
    assert heavy_libraries_loaded(topic, problems) == []
