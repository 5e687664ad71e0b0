"""Any one field of any kind, spoilt, gives an InputError or a result that can be shown: never another failure."""

import json
import random
import re
import zlib
from importlib import import_module

import numpy as np
import pytest

import engine
from engine.kinds import find_kind, validate
from ui.catalogue import TOPICS
from ui.staging import outcome, staged

SPOILT_PER_KIND = 12
NUMBERS = [0, -1, 1e-300, 1e15, -1e15, 10**9, 0.5, float("nan")]
OTHERS = [None, "", "<b>$x$", [], [[]], {}]


def views_by_kind():
    views = {}
    for entry in TOPICS:
        for view in import_module(f"pages.{entry.stem}").VIEWS:
            views.setdefault(view.kind, []).append(view)
    return views


VIEWS = views_by_kind()


def spoil(value, rng):
    """Changes one place in nested JSON, and says where."""
    if isinstance(value, dict) and value:
        name = rng.choice([name for name in value if name not in ("kind", "version")])
        inner, where = spoil(value[name], rng)
        return {**value, name: inner}, f".{name}{where}"
    if isinstance(value, list) and value and rng.random() < 0.7:
        index = rng.randrange(len(value))
        inner, where = spoil(value[index], rng)
        return [*value[:index], inner, *value[index + 1 :]], f"[{index}]{where}"
    if isinstance(value, list):
        how, changed = rng.choice(
            [
                ("emptied", []),
                ("cut to one", value[:1]),
                ("shortened", value[:-1]),
                ("lengthened", value + value[:1]),
            ]
        )
        return changed, f" {how}"
    changed = rng.choice(NUMBERS if isinstance(value, int | float | None) and rng.random() < 0.9 else OTHERS)
    return changed, f" = {changed!r}"


def check(fields):
    try:
        problem = validate(fields)
    except engine.InputError:
        return
    for view in VIEWS[problem.kind]:
        run = json.loads(zlib.decompress(staged(view, problem, None, 4).payload))
        shown = json.dumps([run.get("summary"), run.get("working")], ensure_ascii=False)
        assert not re.search(r'\bnan\b|"\(?undefined\)?"', shown), "NaN is shown"
    if not isinstance(trace := outcome(problem), engine.InputError):
        json.dumps(dict(trace.answer), default=np.ndarray.tolist, allow_nan=False)


@pytest.mark.parametrize("kind", VIEWS)
def test_a_spoilt_problem_is_refused_or_solved(kind):
    rng, examples = random.Random(kind), list(find_kind(kind).examples.values())
    for _ in range(SPOILT_PER_KIND):
        fields, where = spoil(json.loads(rng.choice(examples).as_json), rng)
        try:
            check(fields)
        except Exception as error:
            raise AssertionError(f"{kind}{where}") from error
