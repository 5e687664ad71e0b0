"""A sparse matrix laid out for one job: being multiplied by a vector many times."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.numbers import Floats, Ints

_NEARBY_ROWS = 4_096


class SparseMatrix(NamedTuple):
    """Row rows[r] has the entries from starts[r] up to starts[r + 1]. Empty rows are left out.

    Nearby rows come in order of length, so that the processor can foresee where each ends. Unsigned places
    spare the loop a sign check.
    """

    rows: NDArray[np.uint32]
    starts: NDArray[np.uint32]
    columns: NDArray[np.uint32]
    values: Floats
    """Empty if every entry is 1."""

    @classmethod
    def of(cls, row: Ints, column: Ints, value: Floats) -> "SparseMatrix":
        if not value.all():
            row, column, value = row[value != 0], column[value != 0], value[value != 0]
        lengths = np.bincount(row)
        rows = np.flatnonzero(lengths)
        rows = rows[np.lexsort((lengths[rows], rows // _NEARBY_ROWS))]
        turn = np.zeros(len(lengths), np.int64)
        turn[rows] = np.arange(len(rows))
        starts, places = np.append(0, lengths[rows].cumsum()), turn[row] << 32 | column
        if (value == 1).all():  # sorting alone is several times quicker than finding the order
            places, values = np.sort(places), np.empty(0)
        else:
            order = places.argsort()
            places, values = places[order], value[order]
        # The low 32 bits of a place are its column.
        return cls(rows.astype(np.uint32), starts.astype(np.uint32), places.astype(np.uint32), values)

    def columns_divided_by(self, divisors: Floats) -> "SparseMatrix":
        shares = divisors.take(self.columns)
        np.divide(self.values if len(self.values) else 1.0, shares, out=shares)
        return SparseMatrix(self.rows, self.starts, self.columns, shares)


def multiply(M: SparseMatrix, x: Floats, out: Floats) -> None:
    """out = Mx"""
    terms = x.take(M.columns)
    if len(M.values):
        terms *= M.values
    out.fill(0)
    out.put(M.rows, np.add.reduceat(terms, M.starts[:-1]))


def multiply_in_loops(M: SparseMatrix, x: Floats, out: Floats) -> None:
    """Stands in for `multiply` in compiled code, as numba has no `reduceat`."""
    rows, starts, columns, values = M
    out[:] = 0
    entry = np.uint64(0)
    for r in range(len(rows)):
        total, end = 0.0, starts[r + 1]
        while entry < end:
            total += values[entry] * x[columns[entry]] if len(values) else x[columns[entry]]
            entry += np.uint64(1)
        out[rows[r]] = total
