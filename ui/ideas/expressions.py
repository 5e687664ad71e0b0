"""Evaluates the expressions in our own question files. A visitor's text never comes here."""

import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from numbers import Real
from typing import Any

import numpy as np
from simpleeval import EvalWithCompoundTypes

from engine import Problem
from engine.kinds import validate
from engine.numbers import show
from ui.ideas.diagrams import diagram
from ui.solving import solved

_SLOT = re.compile(r"\{\{([^{}]+)\}\}")


def integer(rng: np.random.Generator, low: int, high: int) -> int:
    return int(rng.integers(low, high + 1))


def number(rng: np.random.Generator, low: float, high: float, step: float) -> float:
    return round(low + step * integer(rng, 0, round((high - low) / step)), 10)


def choice(rng: np.random.Generator, values: Sequence[Any]) -> Any:
    return values[integer(rng, 0, len(values) - 1)]


def shuffled(rng: np.random.Generator, values: Sequence[Any]) -> list[Any]:
    return [values[place] for place in rng.permutation(len(values))]


def lead(values: Sequence[float]) -> float:
    """By how much the largest value exceeds the next."""
    *_, second, first = sorted(values)
    return first - second


def solve(kind: str, **fields: Any) -> Mapping[str, Any]:
    return solved(validate({"kind": kind, **fields})).answer


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(
            abs,
            all,
            any,
            dict,
            enumerate,
            float,
            int,
            len,
            list,
            max,
            min,
            range,
            round,
            sorted,
            str,
            sum,
            zip,
        ),
        *(math.exp, math.log, math.sqrt, math.tanh, np.argmax, np.argmin, np.array, np.dot, np.sign),
        *(integer, number, choice, shuffled, lead, solve, show, diagram),
    )
}


@cache
def _functions(page: str) -> dict[str, tuple[Callable[..., Any], bool]]:
    """The shared functions and those of the topic's `questions.py`, and whether each takes the generator."""
    found = dict(_FUNCTIONS)
    if find_spec(name := f"ui.topics.{page}.questions"):
        own = {key: value for key, value in vars(import_module(name)).items() if inspect.isfunction(value)}
        found = own | found  # that module may import another `solve`
    return {
        key: (function, inspect.isfunction(function) and function.__code__.co_varnames[:1] == ("rng",))
        for key, function in found.items()
    }


class Scope(dict[str, Any]):
    """The names that one drawing of a question can use. Each is worked out once, when it is first needed."""

    def __init__(self, page: str, rng: np.random.Generator, pending: Mapping[str, Callable[[], Any]]) -> None:
        self.page, self.rng, self.pending = page, rng, dict(pending)

    def __missing__(self, name: str) -> Any:
        if name in ("trace", "answer"):
            trace = solved(self["problem"])
            return trace if name == "trace" else trace.answer
        self[name] = self.pending.pop(name)()
        return self[name]

    def including(self, **names: Any) -> "Scope":
        scope = Scope(self.page, self.rng, {})
        scope.update(self | names)
        return scope

    def _changed(self, **changes: Any) -> Mapping[str, Any]:
        problem: Problem = self["problem"]
        return solved(problem.replace(**changes)).answer

    def evaluate(self, expression: Any) -> Any:
        """Anything but text stands for itself."""
        if not isinstance(expression, str):
            return expression
        functions = {
            name: partial(function, self.rng) if is_random else function
            for name, (function, is_random) in _functions(self.page).items()
        }
        evaluator = EvalWithCompoundTypes(functions=functions | {"changed": self._changed})
        evaluator.names = self
        try:
            return evaluator.eval(f"({expression})")
        except Exception as error:
            error.add_note(f"In the expression: {expression}")
            raise

    def fields(self, value: Any) -> Any:
        """Data, in which text that begins with "=" is an expression."""
        if isinstance(value, dict):
            return {name: self.fields(part) for name, part in value.items()}
        if isinstance(value, list):
            return [self.fields(part) for part in value]
        return self.evaluate(value[1:]) if isinstance(value, str) and value.startswith("=") else value

    def fill(self, text: str) -> str:
        return _SLOT.sub(lambda slot: _written(self.evaluate(slot[1])), " ".join(text.split()))


def _written(value: Any) -> str:
    if isinstance(value, Real):
        return show(value, 3)
    if isinstance(value, str):
        return value
    parts = list(value)
    joined = ", ".join(map(_written, parts))
    return joined if parts and all(isinstance(part, str) for part in parts) else f"({joined})"
