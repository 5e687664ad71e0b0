"""A question with its numbers drawn, and how an answer to it is marked.

Except in a build task, an answer is a list of places in `options`: those chosen, all of them in order, or one
for each of `prompts`. The answer to a build task is a problem.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from engine import InputError, Problem
from engine.saving import to_token
from ui.ideas.bank import find_spec, view_of
from ui.ideas.expressions import Scope, shuffled
from ui.ideas.format import (
    BuildSpec,
    ChooseSpec,
    MatchSpec,
    OptionSpec,
    OrderSpec,
    PointSpec,
    Situation,
    Spec,
    TargetSpec,
)
from ui.messages import sentence
from ui.solving import solved
from ui.views import View

CHECKED_SEEDS = 6
"""The tests draw every question with the seeds below this."""
_TRIES = 300
_TIE = 1e-9
INSTRUCTIONS = {
    "choose": "Choose {}.",
    "predict": "Choose {}.",
    "point": "Choose {}, in the picture or in this list.",
    "order": "Drag the rows, or move them with the arrow buttons.",
    "match": "Choose one answer for each row.",
    "build": "Any answer that works is right.",
}


class UnluckyDraw(ValueError):
    """No try gave usable numbers."""


@dataclass(frozen=True)
class Option:
    text: str
    feedback: str = ""
    is_right: bool = False
    mark: str = ""
    at: tuple[float, float] | None = None
    label: str = ""
    """The picture's own name for a target. Without one, the target gets a letter."""


class Fault(NamedTuple):
    place: int | None
    """In `options`, or in `prompts` if there are any. None if it concerns the whole answer."""
    feedback: str


@dataclass(frozen=True, eq=False)
class IdeaQuestion:
    name: str
    spec: Spec
    scope: Scope
    page: str
    view: View
    """With `page`, where it is simulated."""
    text: str
    why: str
    options: Sequence[Option] = ()
    prompts: Sequence[Option] = ()
    """The left side of a matching question."""
    key: tuple[int, ...] = ()
    """The right answer."""

    @property
    def problem(self) -> Problem:
        return self.scope["problem"]

    @property
    def summary(self) -> str:
        return plain(self.text)

    @property
    def plain_why(self) -> str:
        return plain(self.why)

    @property
    def instruction(self) -> str:
        return INSTRUCTIONS[self.spec.type].format("one or more" if self.takes_several else "one")

    @property
    def takes_several(self) -> bool:
        return isinstance(self.spec, ChooseSpec | PointSpec) and self.spec.several

    @property
    def model_answer(self) -> Sequence[int] | Problem:
        if isinstance(self.spec, BuildSpec):
            return self.problem.replace(**self.scope.fields(self.spec.solution))
        return self.key

    def step(self, problem: Problem, wanted: int | str | None = None) -> int:
        """A negative step counts from the end."""
        trace, wanted = solved(problem), self.spec.step if wanted is None else wanted
        if wanted is None:
            return trace.opening_step()
        step = int(self.scope.including(problem=problem).evaluate(wanted))
        step += trace.steps * (step < 0)
        return step if problem is self.problem else min(max(step, 0), trace.steps - 1)

    def link(self, problem: Problem | None = None) -> str:
        """The address, within the app, of the simulation that shows why. A long run is solved only if needed."""
        problem = problem or self.problem
        address, step = f"{self.page}?p={to_token(problem)}&view={self.view.name}", self.spec.step
        if step is None:
            return address
        return f"{address}&step={step if isinstance(step, int) and step >= 0 else self.step(problem)}"

    def faults(self, answer: Sequence[int] | Problem) -> list[Fault]:
        """None at all if the answer is right."""
        if isinstance(answer, Problem):
            return self._unmet_goal(answer)
        if isinstance(self.spec, OrderSpec):
            return [Fault(place, self.options[place].feedback) for place in _misplaced(answer, self.key)]
        if isinstance(self.spec, MatchSpec):
            return [
                Fault(place, prompt.feedback)
                for place, prompt in enumerate(self.prompts)
                if list(answer[place : place + 1]) != [self.key[place]]
            ]
        wrong = [Fault(place, self.options[place].feedback) for place in answer if place not in self.key]
        if not set(self.key) <= set(answer) and (self.takes_several or not answer):
            wrong.append(
                Fault(None, "At least one right answer is missing." if answer else "Nothing was chosen.")
            )
        return wrong

    def _unmet_goal(self, problem: Problem) -> list[Fault]:
        """Only the first, so that a later goal can rely on those before it."""
        assert isinstance(self.spec, BuildSpec)
        scope = self.scope.including(problem=problem, start=self.problem)
        try:
            solved(problem)
            unmet = next((goal for goal in self.spec.goals if not scope.evaluate(goal.holds)), None)
            return [Fault(None, scope.fill(unmet.feedback))] if unmet else []
        except InputError as error:
            return [Fault(None, sentence(error))]
        except (LookupError, ValueError, ArithmeticError):
            return [
                Fault(None, "Something that the task needs is missing. Press “Start again” to get it back.")
            ]


def plain(text: str) -> str:
    return re.sub(r"_\{([^}]*)\}", r"\1", re.sub(r"\^\{([^}]*)\}", r"^(\1)", text))


def _misplaced(answer: Sequence[int], key: Sequence[int]) -> list[int]:
    """The fewest items that must move: those outside a longest run that is already in the right order."""
    runs: list[list[int]] = [[]]
    for item in answer:
        before = (run for run in runs if not run or key.index(run[-1]) < key.index(item))
        runs.append([*max(before, key=len), item])
    return [item for item in key if item not in max(runs, key=len)]


@lru_cache(maxsize=512)
def draw_question(name: str, seed: int) -> IdeaQuestion:
    """The same arguments always give the same question."""
    spec = find_spec(name)
    try:
        return draw(name, spec, seed)
    except UnluckyDraw:
        return draw(name, spec, seed % CHECKED_SEEDS)


def draw(name: str, spec: Spec, seed: int) -> IdeaQuestion:
    """Numbers are drawn again until they meet `require` and give one clear answer."""
    rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
    obstacle = None
    for _ in range(_TRIES):
        before = rng.bit_generator.state
        try:
            return _draw_once(name, spec, rng)
        except InputError as error:
            obstacle = error
        if rng.bit_generator.state == before:
            break
    raise UnluckyDraw(f"{name} could not be drawn. {obstacle}")


def scope_of(name: str, spec: Situation, rng: np.random.Generator) -> Scope:
    _, view = view_of(name, spec)
    scope = Scope(name.partition("/")[0], rng, {})
    scope.pending = {key: partial(scope.evaluate, value) for key, value in spec.let.items()}
    scope.pending["problem"] = lambda: _start(spec, view, rng).replace(**scope.fields(spec.problem))
    for key in (*spec.let, "problem"):
        scope[key]
    return scope


def _draw_once(name: str, spec: Spec, rng: np.random.Generator) -> IdeaQuestion:
    (page, view), scope = view_of(name, spec), scope_of(name, spec, rng)
    if spec.require and not scope.evaluate(spec.require):
        raise InputError("require", "does not hold")
    question = IdeaQuestion(name, spec, scope, page, view, scope.fill(spec.text), scope.fill(spec.why))
    match spec:
        case OrderSpec():
            return _to_order(question, spec)
        case MatchSpec():
            return _to_match(question, spec)
        case BuildSpec():
            if not question.faults(question.problem):
                raise InputError("goals", "are met at the start")
            return question
        case _:
            return _to_choose(question, spec)


def _start(spec: Situation, view: View, rng: np.random.Generator) -> Problem:
    kind = view.engine
    if spec.random:
        if kind.question is None:
            raise LookupError(f"{view.kind} makes no random problems")
        return kind.question(rng, spec.random)
    if spec.example and spec.example not in kind.examples:
        raise LookupError(f"The examples are {list(kind.examples)}, and not {spec.example}")
    return kind.examples[spec.example or next(iter(kind.examples))]


def _options(spec: OptionSpec, outer: Scope) -> Iterator[Option]:
    for scope in [outer.including(item=item) for item in outer.evaluate(spec.each)] if spec.each else [outer]:
        option = Option(scope.fill(spec.text), scope.fill(spec.feedback), bool(scope.evaluate(spec.right)))
        if isinstance(spec, TargetSpec):
            at: Any = None if spec.at is None else tuple(map(float, scope.evaluate(spec.at)))
            option = replace(option, mark=scope.fill(spec.mark), at=at, label=scope.fill(spec.label))
        yield option


def _to_choose(question: IdeaQuestion, spec: ChooseSpec | PointSpec) -> IdeaQuestion:
    options = [option for each in spec.options for option in _options(each, question.scope)]
    right = sum(option.is_right for option in options)
    if not 0 < right < len(options) or (right > 1 and not spec.several):
        raise InputError("options", f"{right} of {len(options)} are right")
    _require_distinct(options)
    if not all(option.label for option in options):
        options = shuffled(question.scope.rng, options)
    return replace(
        question, options=options, key=tuple(np.flatnonzero([o.is_right for o in options]).tolist())
    )


def _to_order(question: IdeaQuestion, spec: OrderSpec) -> IdeaQuestion:
    scope = question.scope
    values = [scope.evaluate(item.value or place) for place, item in enumerate(spec.items)]
    if any(later - earlier <= _TIE * abs(later) for earlier, later in pairwise(sorted(values))):
        raise InputError("items", "two have the same value")
    items = [Option(scope.fill(item.text), scope.fill(item.feedback)) for item in spec.items]
    _require_distinct(items)
    key = shown = list(range(len(items)))
    while key == sorted(key):
        shown = shuffled(scope.rng, shown)
        key = np.argsort([values[place] for place in shown]).tolist()
    return replace(question, options=[items[place] for place in shown], key=tuple(key))


def _to_match(question: IdeaQuestion, spec: MatchSpec) -> IdeaQuestion:
    scope = question.scope
    pairs = shuffled(scope.rng, spec.pairs)
    prompts = [Option(scope.fill(pair.left), scope.fill(pair.feedback)) for pair in pairs]
    _require_distinct(prompts)
    partners = [scope.fill(pair.right) for pair in pairs]
    texts = shuffled(scope.rng, list(dict.fromkeys([*partners, *map(scope.fill, spec.spare)])))
    return replace(
        question, prompts=prompts, options=[*map(Option, texts)], key=tuple(map(texts.index, partners))
    )


def _require_distinct(options: Sequence[Option]) -> None:
    if len({option.text for option in options}) < len(options):
        raise InputError("options", "two have the same text")
