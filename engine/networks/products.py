"""`elementary.add_product` and `add_outer` for the compiled kernel, whose matrices are too small for BLAS.

Both take four rows at a time, so that each entry read serves four sums and no sum waits for the one before.
Past the last row they repeat it, which gives the same result again.
"""

from engine.networks.elementary import Array
from engine.networks.lanes import across_lanes_of_four


def _four_rows(first: int, rows: int) -> tuple[int, int, int, int]:
    return first, min(first + 1, rows - 1), min(first + 2, rows - 1), min(first + 3, rows - 1)


def add_product(
    out: Array, w: Array, x: Array, rows: int, inner: int, columns: int, transposed: bool
) -> None:
    down, along = (1, rows) if transposed else (inner, 1)
    for first in range(0, rows, 4):
        a, b, c, d = _four_rows(first, rows)
        for p in range(columns):
            sum_a, sum_b = out[a * columns + p], out[b * columns + p]
            sum_c, sum_d = out[c * columns + p], out[d * columns + p]
            for j in range(inner):
                entry, weights = x[j * columns + p], w[j * along :]
                sum_a, sum_b = sum_a + weights[a * down] * entry, sum_b + weights[b * down] * entry
                sum_c, sum_d = sum_c + weights[c * down] * entry, sum_d + weights[d * down] * entry
            out[a * columns + p], out[b * columns + p] = sum_a, sum_b
            out[c * columns + p], out[d * columns + p] = sum_c, sum_d


def add_outer(out: Array, u: Array, x: Array, rows: int, inner: int, columns: int) -> None:
    if columns == 1:  # told so, the compiler drops the innermost loop
        add_outer_of(out, u, x, rows, inner, 1)
    else:
        add_outer_of(out, u, x, rows, inner, columns)


def add_outer_of(out: Array, u: Array, x: Array, rows: int, inner: int, columns: int) -> None:
    for first in range(0, rows, 4):
        a, b, c, d = _four_rows(first, rows)
        for j in range(inner):
            sum_a = sum_b = sum_c = sum_d = -0.0  # unlike 0, it can be added at no cost
            for p in range(columns):
                entry = x[j * columns + p]
                sum_a, sum_b = sum_a + u[a * columns + p] * entry, sum_b + u[b * columns + p] * entry
                sum_c, sum_d = sum_c + u[c * columns + p] * entry, sum_d + u[d * columns + p] * entry
            column, (total_a, total_b, total_c, total_d) = (
                out[j:],
                across_lanes_of_four(sum_a, sum_b, sum_c, sum_d),
            )
            total_a, total_b = total_a + column[a * inner], total_b + column[b * inner]
            total_c, total_d = total_c + column[c * inner], total_d + column[d * inner]
            column[a * inner], column[b * inner] = total_a, total_b
            column[c * inner], column[d * inner] = total_c, total_d
