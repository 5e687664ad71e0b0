"""What must hold for every kind of problem and every view, including those added later."""

import json
import re
import zlib
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest

import engine
from engine.kinds import KINDS, find_kind
from engine.saving import LINK_CHARACTERS, from_json, from_token, to_token
from engine.working import evaluate, leaves
from ui.catalogue import CATALOGUE
from ui.exports import python_call, steps_csv
from ui.frames import Focus, choose_frames
from ui.rendering import render
from ui.solving import solved

PAGES = sorted(file.stem for file in (Path(__file__).parents[1] / "pages").glob("*.py"))


def views_of(page):
    return getattr(import_module(f"pages.{page}"), "VIEWS", ())


def problems_of(name):
    """Each preset, the first preset under each rival convention, and a random question of each difficulty."""
    kind = find_kind(name)
    yield from kind.examples.values()
    first = kind.examples[kind.presets[0].name]
    for field, convention in first.conventions().items():
        yield from (
            first.replace(**{field: value}) for value in convention.options if value != getattr(first, field)
        )
    if kind.question:
        yield from (kind.question(np.random.default_rng(level), level) for level in (1, 2, 3))


def assert_same(got, recorded, where):
    assert np.shape(got) == np.shape(recorded), where
    if isinstance(got, Fraction | int) and isinstance(recorded, Fraction | int):
        assert got == recorded, where
    else:
        got, recorded = np.asarray(got, float), np.asarray(recorded, float)
        assert np.isfinite(recorded).all(), where
        np.testing.assert_allclose(got, recorded, rtol=1e-9, atol=1e-12, err_msg=where)


def assert_true_working(working, known, where):
    assert working.title and working.sentence, where
    for line in working.lines:
        assert_same(
            evaluate(line.expression), line.value, f"{where}: {line.name} does not evaluate to its result"
        )
        for symbol in (*leaves(line.expression), line):
            assert_same(
                symbol.value,
                known.setdefault(symbol.name, symbol.value),
                f"{where}: two values are named {symbol.name}",
            )


def items(value):
    """Every dict inside nested JSON."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict | list):
                yield from items(item)


def both_looks(trace):
    """A Plotly trace as it is usually drawn, and in Predict first."""
    usual = {name: value for name, value in trace.items() if name not in ("ahead", "so_far")}
    return [usual, usual | trace["so_far"]] if "so_far" in trace else [usual]


def at_frame(value, frame):
    if isinstance(value, dict):
        if "$each" in value:
            return at_frame(value["$each"][frame], frame)
        return {name: at_frame(item, frame) for name, item in value.items()}
    return [at_frame(item, frame) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.slow
def test_every_line_evaluates_to_its_result(name):
    for number, problem in enumerate(problems_of(name)):
        trace, known = solved(problem), {}
        assert trace.summary() and 0 <= trace.opening_step() < trace.steps
        assert trace.working(trace.opening_step()).lines or not any(
            trace.working(step).lines for step in range(min(trace.steps, 200))
        )
        for step in choose_frames(trace, None).tolist():
            assert_true_working(trace.working(step), known, f"problem {number}, step {step}")


@pytest.mark.parametrize("name", KINDS)
def test_problem_survives_a_file_and_a_link(name):
    for problem in problems_of(name):
        assert problem.kind == name and json.loads(problem.as_json)["version"] == 1
        assert from_json(problem.as_json.encode()) == problem
        assert len(to_token(problem)) < LINK_CHARACTERS - 200
        assert from_token(to_token(problem)).as_json == problem.as_json


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.slow
def test_answer_is_plain_and_the_exported_call_reproduces_it(name, tmp_path, monkeypatch):
    problem = next(problems_of(name))
    monkeypatch.chdir(tmp_path)
    (tmp_path / f"{name}.json").write_text(problem.as_json, "utf-8")
    scope = {}
    exec(python_call(problem), scope)
    again, first = (
        json.dumps(dict(trace.answer), default=np.ndarray.tolist, allow_nan=False)
        for trace in (scope["trace"], solved(problem))
    )
    assert again == first
    assert len(steps_csv(solved(problem)).splitlines()) > 1


@pytest.mark.parametrize("name", KINDS)
def test_an_unknown_field_is_named(name):
    with pytest.raises(engine.InputError, match="colour: is not a known field"):
        engine.solve({**json.loads(next(problems_of(name)).as_json), "colour": 1})


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.slow
def test_every_scene_is_valid(page):
    for view in views_of(page):
        assert_valid_scenes(view)


def assert_valid_scenes(view):
    for number, problem in enumerate(problems_of(view.kind)):
        trace = solved(problem)
        run = json.loads(zlib.decompress(render(view, problem, None, 4).payload))
        panels = run["scene"]["panels"]
        assert 1 <= len(panels) <= 3 and len(run["frames"]) <= 201
        for panel in panels:
            if panel["type"] == "Chart" and number < len(view.presets):
                data = [look for trace in panel["data"] for look in both_looks(trace)]
                go.Figure(at_frame({"data": data, "layout": panel["layout"]}, -1))
            dots = {mark.get("id") for mark in panel.get("marks", ()) if mark["type"] == "Dot"}
            assert all(
                {mark["source"], mark["target"]} <= dots
                for mark in panel.get("marks", ())
                if mark["type"] == "Edge"
            )
        assert not re.search(r"[\\#]", re.sub(r"<[^>]*>", "", "".join(run["templates"]))), "raw TeX"
        slots = [len(re.findall("data-slot", template)) for template in run["templates"]]
        assert all(
            slots[template] == len(texts) for step in run["working"] for template, texts, _ in step["lines"]
        )
        picks = [
            item["pick"] + (":0:0" if item["type"] == "Raster" else "")
            for item in items(panels)
            if "pick" in item
        ]
        for pick in picks[:3] + picks[-3:]:
            for step in (0, trace.steps - 1):
                assert_true_working(trace.pick(pick, step), {}, f"problem {number}, pick {pick}")
        if trace.steps > 201 and number < len(view.presets):
            zoomed = render(view, problem, Focus(trace.steps // 2), 4)
            assert trace.steps // 2 in json.loads(zlib.decompress(zoomed.payload))["frames"]


def test_every_page_is_listed_and_every_kind_has_a_view():
    assert sorted(entry.stem for entry in CATALOGUE) == PAGES
    assert {view.kind for page in PAGES for view in views_of(page)} == set(KINDS)
