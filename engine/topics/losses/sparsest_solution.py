"""The solution of Ax = b with the fewest entries that are not 0, found by trying sets of columns by size."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show, subscript
from engine.problem import InputError, Matrix, Problem, Vector, require_length
from engine.trace import Trace
from engine.working import Line, Operator, Symbol, Working, total

from .algorithms.norms import Attempt, norm, smallest_solutions, try_all_columns

MAX_UNKNOWNS = 6
_LENGTH = Operator(r"\left\|#1\right\|_2", np.linalg.norm)


class SparsestSolution(Problem):
    kind: Literal["sparsest_solution"] = "sparsest_solution"
    matrix: Annotated[Matrix, Field(min_length=1, max_length=4)]
    targets: Vector


def free_entries(attempt: Attempt) -> str:
    return ", ".join(f"x{subscript(j + 1)}" for j in attempt.columns) or "none"


def vector_text(x: Floats) -> str:
    return f"({', '.join(show(entry, 3) for entry in x.tolist())})"


@dataclass(frozen=True, eq=False)
class SparseTrace(Trace[SparsestSolution]):
    """A step for each attempt with no more columns than the sparsest solution has, and then a comparison."""

    attempts: list[Attempt]
    smallest: Mapping[str, Floats]  # the solutions with the smallest L0, L1 and L2 norms

    @property
    def steps(self) -> int:
        return len(self.attempts) + 1

    def opening_step(self) -> int:
        return 1

    def working(self, step: int) -> Working:
        if step == len(self.attempts):
            return self._comparison()
        attempt, a = self.attempts[step], np.array(self.problem.matrix)
        b = Symbol("b", r"\mathbf{b}", np.array(self.problem.targets))
        product = total(
            Symbol(f"x{j + 1}@{step}", "x_{#}", attempt.x[j], [j + 1])
            * Symbol(f"a{j + 1}", r"\mathbf{a}_{#}", a[:, j], [j + 1])
            for j in attempt.columns
        )
        length = _LENGTH(b - product if attempt.columns else b)
        line = Line(f"miss@{step}", r"\text{residual}", length, attempt.residual)
        sentence = (
            "No values of these entries give Ax = b." if attempt.columns else "x = 0 does not give Ax = b."
        )
        if attempt.is_solution:
            size = len(attempt.columns)
            sentence = f"This solves the system, and no smaller set did, so the smallest L0 norm is {size}."
        return Working(
            f"Non-zero entries: {free_entries(attempt)}.", sentence, [line], highlight=[f"try{step}"]
        )

    def _comparison(self) -> Working:
        lines, tex = [], r"\|\mathbf{x}_{#}\|_1"
        for name, x in self.smallest.items():
            l1 = total(abs(Symbol(f"x{j}@{name}", "x_{#}", x_j, [j])) for j, x_j in enumerate(x, 1) if x_j)
            lines.append(Line(f"L1 norm of least {name}@end", tex, l1, norm(x, 1), [name], highlight=[name]))
        comparison = "as" if norm(self.smallest["L1"], 0) == norm(self.smallest["L0"], 0) else "not as"
        sentence = f"All three solve the system. The L1 solution is {comparison} sparse as the L0 solution."
        sparsest = [attempt.is_solution for attempt in self.attempts].index(True)
        return Working("The smallest solution in each norm.", sentence, lines, highlight=[f"try{sparsest}"])

    def results(self) -> Mapping[str, Any]:
        return {name.lower(): x for name, x in self.smallest.items()}

    def summary(self) -> str:
        x, ties = self.smallest["L0"], sum(attempt.is_solution for attempt in self.attempts)
        which = "The sparsest solution is" if ties == 1 else f"{ties} solutions are equally sparse; one is"
        unknowns = counted(norm(self.smallest["L2"], 0), "non-zero value")
        return f"{which} {vector_text(x)}. The solution with the smallest L2 norm has {unknowns}."


def solve(problem: SparsestSolution) -> SparseTrace:
    n = len(problem.matrix[0])
    if not 2 <= n <= MAX_UNKNOWNS:
        raise InputError("matrix", f"needs 2 to {MAX_UNKNOWNS} columns, but has {n}")
    for i, row in enumerate(problem.matrix):
        require_length(f"matrix[{i}]", row, n, "one per unknown")
    require_length("targets", problem.targets, len(problem.matrix), "one per equation")
    a, b = np.array(problem.matrix), np.array(problem.targets)
    for field, entries in (("matrix", a), ("targets", b)):
        if np.any((entries != 0) & ((abs(entries) < 1e-4) | (abs(entries) > 1e4))):
            raise InputError(field, "each entry must be 0, or from 0.0001 to 10,000 in size")
    attempts = list(try_all_columns(a, b))
    if not attempts[-1].is_solution:
        cause = "the equations contradict each other, or very nearly, so no x solves them"
        raise InputError("targets", cause)
    solutions = [attempt for attempt in attempts if attempt.is_solution]
    shown = [attempt for attempt in attempts if len(attempt.columns) <= len(solutions[0].columns)]
    return SparseTrace(problem, shown, smallest_solutions([attempt.x for attempt in solutions]))


KIND = Kind(
    SparsestSolution,
    solve,
    [
        Preset(
            "One column is enough",
            "The smallest L0 and L1 norms both use only x₃. The smallest L2 norm uses all four unknowns.",
            {"matrix": [[1, 0, 2, 1], [0, 1, 3, -1]], "targets": [4, 6]},
        ),
        Preset(
            "L1 differs from L0",
            "x₃ alone solves the system, but it must be large. Two small entries have a smaller L1 norm.",
            {"matrix": [[1, 0, 0.25], [0, 1, 0.25]], "targets": [1, 1]},
        ),
        Preset(
            "The search is exponential",
            "With six unknowns there are already 22 sets of at most two entries. Minimising the L0 norm is NP-hard.",
            {"matrix": [[1, 0, 0, 1, 2, 1], [0, 1, 0, 2, -1, 1], [0, 0, 1, 1, 1, 3]], "targets": [4, 3, 3]},
        ),
    ],
)
