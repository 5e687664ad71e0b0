"""Strategies that spoil a sound problem, text or file in a place or two."""

import json
import os
from functools import cache

from hypothesis import strategies as st

from engine.kinds import find_kind

DEPTH = int(os.environ.get("BAD_INPUT_DEPTH", "1"))
"""Multiplies the number of examples in each test."""

EXTREME_NUMBERS = [0, 1, -1, 2, 0.5, 5e-324, 1e-300, 1e-160, 1e-9, 1 - 1e-16, 1000, -1000, 10**9, 1e15, -1e15]
NOT_NUMBERS = [float("nan"), float("inf"), float("-inf"), 1e308, 10**400, True, False, "1", "nan"]
ODD_TEXTS = ["", " ", "0", "<b>$x$", "#1 \\frac{", "a\nb", "\0", "\ud800", "ß😀²", "x" * 150, "x" * 100_000]
WRONG_TYPES = [None, 1, "a", [], [[]], [None], [1, [1]], {}, {"\ud800": 1}]
FACTORS = [0, -1, 1e-300, 1e-160, 1e-9, 1e3, 1e12]
RESHAPINGS = [
    lambda items: [],
    lambda items: items[:1],
    lambda items: items[:2],
    lambda items: items[:-1],
    lambda items: items[::-1],
    lambda items: items + items[:1],
    lambda items: items[:1] * len(items),
    lambda items: items * 8,
    lambda items: [row[:1] if isinstance(row, list) else row for row in items],
    lambda items: [row[:0] if isinstance(row, list) else [row] for row in items],
]


def nested(value):
    """The value and all that it holds, at any depth."""
    yield value
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from nested(item)


@cache
def allowed_extremes(kind):
    """For each field's name, the options and the ends of the range that its schema allows."""
    found = {}
    for part in nested(find_kind(kind).model.model_json_schema()):
        for name, schema in part.get("properties", {}).items() if isinstance(part, dict) else ():
            for rule in (rule for rule in nested(schema) if isinstance(rule, dict)):
                ends = [rule[end] for end in ("minimum", "maximum") if end in rule]
                flags = [True, False] if rule.get("type") == "boolean" else []
                found.setdefault(name, []).extend([*rule.get("enum", ()), *ends, *flags])
    return found


def scaled(value, factor):
    if isinstance(value, list):
        return [scaled(item, factor) for item in value]
    if isinstance(value, dict):
        return {name: scaled(item, factor) for name, item in value.items()}
    return value * factor if isinstance(value, float) else value


def _spoilt(rng, value, extremes, name=""):
    """Most changes keep the type, or the solvers would seldom be reached."""
    if name and rng.random() < 0.06:
        return rng.choice(WRONG_TYPES)
    if isinstance(value, dict) and (names := sorted(value.keys() - {"kind", "version"})):
        name = rng.choice(names)
        return value | {name: _spoilt(rng, value[name], extremes, name)}
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and value:
        if rng.random() < 0.3:
            return rng.choice(RESHAPINGS)(value)
        if rng.random() < 0.35:
            return scaled(value, rng.choice(FACTORS))
        at = rng.randrange(len(value))
        return [*value[:at], _spoilt(rng, value[at], extremes, name), *value[at + 1 :]]
    if extremes.get(name) and rng.random() < (0.4 if type(value) in (int, float) else 0.85):
        return rng.choice(extremes[name])
    if isinstance(value, str):
        return rng.choice(ODD_TEXTS)
    return rng.choice(EXTREME_NUMBERS if rng.random() < 0.88 else NOT_NUMBERS)


def _cut_together(rng, fields):
    """Lists of one length are often tied, as points and labels are, and stay valid only if cut alike."""
    lengths = [len(item) for item in nested(fields) if isinstance(item, list)]
    length, reshape = rng.choice(lengths or [0]), rng.choice(RESHAPINGS[:8])

    def cut(value):
        if isinstance(value, dict):
            return {name: cut(item) for name, item in value.items()}
        if isinstance(value, list):
            return [cut(item) for item in (reshape(value) if len(value) == length else value)]
        return value

    return cut(fields)


def _renamed(rng, fields):
    """A name changes wherever it is used."""
    names = [text for text in nested(fields | {"kind": None}) if isinstance(text, str)]
    old, new = json.dumps(rng.choice(names or ["?"])), json.dumps(rng.choice(ODD_TEXTS))
    return json.loads(json.dumps(fields).replace(old, new))


def _odd_graph(rng):
    nodes = list("abcde")[: rng.randrange(1, 6)]
    weights = rng.choices([1, 0, 5e-324, 1e-300, 1e-160, 1e-9, 1e15], k=2)
    edges = [[*rng.choices(nodes, k=2), rng.choice(weights)] for _ in range(rng.randrange(8))]
    return {"nodes": nodes, "edges": edges, "directed": rng.random() < 0.6}


def spoilt_problem(kind, rng):
    examples = list(find_kind(kind).examples.values())
    fields, other = (json.loads(rng.choice(examples).as_json) for _ in range(2))
    for _ in range(rng.choice([1, 1, 2, 2, 3])):
        way, name = rng.random(), rng.choice(sorted(other.keys() - {"kind", "version"}))
        if way < 0.12:
            fields = _cut_together(rng, fields)
        elif way < 0.18:
            fields = _renamed(rng, fields)
        elif way < 0.24:
            fields = {key: value for key, value in fields.items() if key != name}
        elif way < 0.32:
            fields = fields | {name: other[name]}
        elif way < 0.6 and "graph" in fields:
            fields = fields | {"graph": _odd_graph(rng)}
        else:
            fields = _spoilt(rng, fields, allowed_extremes(kind))
    return fields


def spoilt_problems(kind):
    # Hypothesis's own choices favour the first option, which would waste a run of a few examples.
    return st.randoms(use_true_random=True).map(lambda rng: spoilt_problem(kind, rng))


@st.composite
def spliced(draw, originals, patches):
    """One of the texts or byte strings, with up to three stretches replaced."""
    content = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        end = start + draw(st.sampled_from([0, 1, 1, 3, 10, len(content)]))
        content = content[:start] + draw(patches) + content[end:]
    return content


def texts_of(pieces, most):
    """Texts of up to `most` of the pieces, which are parted by spaces, or of characters that parsers forget."""
    odd = [" ", "\n", "\t", "\0", "\ud800", "²", "٣", "İ", "\u00a0"]
    return st.lists(st.sampled_from(pieces.split() * 3 + odd), max_size=most).map("".join)
