"""Graph matrices: five ways to store a graph, what each costs, and what its matrices count."""

from functools import partial
from typing import Any

import streamlit as st

from engine import InputError
from engine.files.writing import csv_bytes
from engine.graphs.graph import GraphProblem
from engine.graphs.graph_representations import RepresentationsTrace
from engine.graphs.graph_walks import LONGEST
from engine.graphs.graph_working import short
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import graph_sketch
from ui.editors.graph_explorer import explore
from ui.editors.graph_files import graph_controls
from ui.figures import graph_counting, graph_representations
from ui.form import Form
from ui.scene import Changes
from ui.shell import run
from ui.text import plain
from ui.views import View

FORMS = r"""
### The idea
Number the nodes, and a graph becomes a table. The **adjacency matrix** has the weight of the edge from $i$ to $j$
at $A(i, j)$, and 0 where there is none. The **Laplacian** $L = D - S$ has each node's number of neighbours on its
diagonal and $-1$ for each joined pair, so every row adds up to 0.

The other three leave out the zeros. An **adjacency list** gives each node its out-neighbours. A **coordinate
list** gives the row, column and value of each entry. **CSR** sorts these by row, and then needs only the place
where each row starts: row $i$ runs from $\text{offset}_i$ up to, but not including, $\text{offset}_{i+1}$.

### Symbols
$e(i)$ counts the non-zero entries in row $i$ of $A$. $S$ is the adjacency matrix of the graph taken as undirected
and simple: 1 for two different nodes that are joined either way. For a graph that is already so, and has no
weights, $S = A$ and $L = D - A$. $D$ has the row sums of $S$ on its diagonal.

### Common mistakes
- Writing $n$ offsets. There are $n + 1$, since the last row needs an end.
- Skipping the offset of an empty row. It repeats.
- Storing an undirected edge once. It is in the rows of both its ends.
"""

STORAGE = r"""
### The idea
A matrix takes the same room however few edges there are. The sparse forms pay for each entry, but pay more than
one number, since they must say where it is. So they win on sparse graphs and lose on dense ones. With values
stored, CSR breaks even a little below half full. The steps try other densities for the same number of nodes.

| Form | Numbers stored | Is there an edge from $i$ to $j$? | List the edges out of $i$ |
|---|---|---|---|
| Adjacency matrix | $n^2$ | $O(1)$ | $O(n)$ |
| Adjacency list | $n + 3e$ | $O(d)$ | $O(d)$ |
| CSR | $n + 1 + 2e$ | $O(\log d)$ | $O(d)$ |
| Coordinate list, unsorted | $3e$ | $O(e)$ | $O(e)$ |

### Symbols
$n$ counts the nodes, $e$ the non-zero entries of $A$ and $d$ those in row $i$. The density is $e/n^2$. The
adjacency list is linked: a head for each node, and a neighbour, a value and a pointer for each entry. A full
Laplacian takes $n^2$ too. Without weights the values can be left out, which saves $e$ in each sparse form.

### Common mistakes
- Taking $e$ for the number of undirected edges. Each gives two entries, unless it is a loop.
- Assuming that a sparse form is always smaller.
"""

WALKS = r"""
### The idea
A **walk** follows edges, and may repeat nodes and edges. A walk of $k$ edges from $i$ to $j$ is a walk of $k - 1$
edges to some node $m$, and then an edge from $m$ to $j$. Adding over $m$ is matrix multiplication:

$$A^k(i, j) = \sum_m A^{k-1}(i, m)\,A(m, j)$$

So if $A$ holds 1 for each edge, $A^k(i, j)$ counts these walks. The working leaves out each $m$ with no edge to $j$.

### Symbols
$k$ is the length, counted in edges. $w$ is the product of the entries of $A$ along one walk, and $A^k(i, j)$ is the
total of $w$ over all the walks. Each $w$ is 1, unless you let the weights multiply under Conventions.

### Common mistakes
- Saying that $A^k$ counts paths. A path repeats no node, so there may be far fewer.
- Raising each entry to the power $k$. It is a matrix product.
- Counting walks of up to $k$ edges. That takes $A + A^2 + \dots + A^k$.
"""

TREES = r"""
### The idea
A **spanning tree** is a choice of edges that joins all $n$ nodes without a cycle, so it has $n - 1$ of them.
Kirchhoff's theorem counts them without listing them: every cofactor of the Laplacian equals their number. Strike
out the row and the column of any one node, call the rest $M$, and

$$\tau = \det M$$

Subtracting a multiple of one row from another leaves a determinant as it is. Once $M$ is triangular, the
determinant is the product of its diagonal entries, the pivots. All of this is done in exact arithmetic.

### Symbols
$\tau$ is the number of spanning trees. $L = D - S$, where $S$ is 1 for two different nodes that are joined either
way and $D$ has the row sums of $S$ on its diagonal. $f$ is the multiple of the pivot's row, and $M'$ the new entry.

### Common mistakes
- Taking the determinant of all of $L$. It is always 0.
- Striking out row $i$ and another column $j$, and forgetting the cofactor's sign $(-1)^{i+j}$.
- Counting a loop in a degree, or two opposite edges as two.
"""


def _node_choice(form: Form[Any], field: str, label: str, default: str) -> None:
    """A list of the nodes, or for a large graph a box for a name."""
    graph, name = form.problem.graph, getattr(form.problem, field)

    def choose(problem: GraphProblem, chosen: str) -> Changes:
        if chosen and chosen not in problem.graph.index:
            raise InputError(label, f"no node is called “{short(chosen, 40)}”")
        return {field: chosen}

    widget = (
        partial(
            st.selectbox,
            label,
            ["", *graph.nodes],
            format_func=lambda node: node or default,
            filter_mode=None,
        )
        if is_drawable(graph)
        else partial(st.text_input, label, placeholder=default)
    )
    form.control(field, name if name in graph.index else "", widget, choose)


def _walk_controls(form: Form[Any]) -> None:
    form.slider("length", "Length k", 1, LONGEST)
    for column, field, label in zip(st.columns(2), ("source", "target"), ("From", "To"), strict=True):
        with column:
            _node_choice(form, field, label, "Busiest")
    graph_controls(form)


def _tree_controls(form: Form[Any]) -> None:
    _node_choice(form, "removed", "Strike out", "The last node")
    graph_controls(form)


def _below(form: Form[Any], trace: RepresentationsTrace) -> None:
    graph, base = trace.problem.graph, trace.problem.index_base

    def arrays_csv() -> bytes:
        arrays = {name: trace.answer[name].tolist() for name in ("offsets", "rows", "columns", "values")}
        arrays["nodes"] = list(graph.nodes)
        length = max(map(len, arrays.values()))
        return csv_bytes(
            [
                {name: array[k] if k < len(array) else None for name, array in arrays.items()}
                for k in range(length)
            ]
        )

    def describe(node: int) -> None:
        start, end = trace.A.offsets[node : node + 2] + base
        st.markdown(
            f"**Node {plain(graph.nodes[node])}** has index {node + base:,}. Its row lies between the offsets "
            f"{start:,} and {end:,}, and its diagonal entry in L is {len(trace.S.neighbours(node)):,}."
        )

    st.download_button(
        "Save the sparse arrays as CSV", arrays_csv, "sparse.csv", "text/csv", on_click="ignore"
    )
    if not is_drawable(graph):
        explore(graph, graph.out_weight, describe)


_view = partial(View, sketch=graph_sketch, controls=graph_controls, shares=("graph",))

VIEWS = [
    _view(
        name="forms",
        title="Five forms",
        question="Where does each edge go in each representation?",
        kind="graph_representations",
        scene=graph_representations.five_forms,
        below=_below,
        explanation=FORMS,
    ),
    _view(
        name="storage",
        title="Storage",
        question="Which form is smallest as the graph fills up?",
        kind="graph_storage",
        scene=graph_representations.storage,
        explanation=STORAGE,
    ),
    _view(
        name="walks",
        title="Powers and walks",
        question="What does an entry of a power of A count?",
        kind="graph_walks",
        scene=graph_counting.walks,
        controls=_walk_controls,
        explanation=WALKS,
    ),
    _view(
        name="trees",
        title="Spanning trees",
        question="How does a determinant count spanning trees?",
        kind="spanning_trees",
        scene=graph_counting.trees,
        controls=_tree_controls,
        explanation=TREES,
    ),
]

if __name__ == "__main__":
    run()
