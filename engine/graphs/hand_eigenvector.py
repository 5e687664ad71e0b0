"""An eigenvector of up to three entries by hand: set one entry of y to 1, and solve the other rows of My = λy."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.graphs.graph import Graph, cell_id, node_id
from engine.graphs.graph_working import line_for, node_symbol
from engine.numbers import Floats
from engine.working import Expression, Line, Operand, Symbol

MAX_ENTRIES = 3

_SWAPPED = "Wrong: a column of the matrix gives an equation. Right: each row gives one equation."
_NO_DIAGONAL = (
    "Wrong: the diagonal entries are left out. "
    "Right: move each diagonal term to the other side of its equation."
)


def eigenvector_lines(
    graph: Graph, M: Callable[[int, int], Symbol], eigenvalue: Operand, nodes: Sequence[int], y: Floats
) -> list[Line]:
    """A line for each of `nodes`. The last of them has y = 1, and its line comes first."""
    *unknown, fixed = nodes
    symbols = {node: node_symbol(graph, "y", node, y[node]) for node in nodes}

    def solved(i: int, entry: Callable[[int, int], Symbol], with_diagonal: bool = True) -> Expression:
        def factor(node: int) -> Operand:
            return eigenvalue - entry(node, node) if with_diagonal else eigenvalue

        if len(unknown) == 1:
            return entry(i, fixed) / factor(i)
        first, second = unknown
        if i == second:
            return (entry(i, first) * symbols[first] + entry(i, fixed)) / factor(i)
        top = entry(i, fixed) * factor(second) + entry(i, second) * entry(second, fixed)
        return top / (factor(i) * factor(second) - entry(i, second) * entry(second, i))

    lines = [line_for(symbols[fixed], 1, [node_id(fixed)])]
    for i in unknown:
        row = partial(solved, i)
        mistakes = {_SWAPPED: row(lambda a, b: M(b, a)), _NO_DIAGONAL: row(M, with_diagonal=False)}
        lines.append(line_for(symbols[i], row(M), [node_id(i), *(cell_id(i, j) for j in nodes)], mistakes))
    return lines
