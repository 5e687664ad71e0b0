"""Many patches of membrane (compartments) at once. Joined in a row, they are an axon and obey the cable equation:

C ∂V/∂t = (d / 4R) ∂²V/∂x² − I_Na − I_K − I_L
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from engine.numbers import Floats
from engine.topics.membrane.algorithms.hodgkin_huxley import ENTRIES_PER_MV, MAX_MV, C, Cell

RESISTIVITY = 35.4  # R, in Ω cm
NODE_LENGTH = 0.002  # mm
NODE_SPACING = 0.1  # mm for each µm of diameter
NODE_DENSITY = 10  # how many times more channels a node has than bare membrane of the same area
WRAPS = 10  # of healthy myelin, for each µm of diameter
PER_NODE = 4  # compartments from one node of Ranvier to the next


class Cable(NamedTuple):
    cell: Cell  # its conductances have a value for each compartment
    capacitance: Floats
    axial: Floats  # the conductance from each compartment to the next; the last is 0


def compartment_length(d: float, myelin: float) -> float:
    """In mm. On a bare axon the length of a spike is proportional to √d, and so is this."""
    return NODE_SPACING * d / PER_NODE if myelin else 0.018 * sqrt(d)


def build_axon(cell: Cell, d: float, myelin: float, count: int) -> Cable:
    """`count` compartments of diameter d µm, with `myelin` per cent of a healthy sheath."""
    dx = compartment_length(d, myelin)
    axial = np.r_[np.full(count - 1, 10 * d / (4 * RESISTIVITY * dx**2)), 0]  # the 10 converts to mS/cm²
    bare, density = np.ones(count), 1
    if myelin:
        bare, density = np.where(np.arange(count) % PER_NODE == 0, NODE_LENGTH / dx, 0), NODE_DENSITY
    # Each wrap is two membranes in series. They reduce the leak and the capacitance.
    sheathed = (1 - bare) / (1 + 2 * WRAPS * d * myelin / 100)
    gated = density * bare
    cell = cell._replace(
        g_na=cell.g_na * gated, g_k=cell.g_k * gated, g_leak=cell.g_leak * (gated + sheathed)
    )
    return Cable(cell, C * (bare + sheathed), axial)


def simulate_compartments(
    cable: Cable,
    start: Sequence[float],
    table: Floats,
    currents: Iterable[Any],
    dt: float,
    solve: Callable[[Floats, Floats], Floats],
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """For each time step: V, and the gates (m, h, n) half a step before and half a step after it.

    By the trapezoidal rule, the voltages U half a step later satisfy
        (2C/dt + g_Na + g_K + g_L)·U − (current from the neighbours) = (2C/dt)·V + g_Na·E_Na + g_K·E_K + g_L·E_L + I.
    `solve(diagonal, right side)` finds U. If the compartments are not joined, it only divides.
    """
    cell, capacitance, axial = cable
    ones = np.ones(len(axial))  # numpy combines two short arrays faster than an array and a number
    V, gates = start[0] * ones, np.outer(start[1:], ones)
    G_na, G_k, E_na, E_k = (value * ones for value in (cell.g_na, cell.g_k, cell.e_na, cell.e_k))
    g_c = 2 * capacitance / dt
    g_fixed, leak = g_c + cell.g_leak + axial + np.roll(axial, 1), cell.g_leak * cell.e_leak * ones
    lines, scale, first = straight_pieces(table), ENTRIES_PER_MV * ones, (MAX_MV * ENTRIES_PER_MV + 1) * ones
    for current in currents:
        line = lines.take((V * scale + first).astype(int), axis=3, mode="clip")
        a_b = line[0] + line[1] * V
        before, gates = gates, a_b[0] + a_b[1] * gates
        yield V, before, gates

        m, h, n = gates[0], gates[1], gates[2]
        g_na = G_na * m * m * m * h  # numpy multiplies much faster than it takes powers
        g_k = G_k * np.square(n * n)
        U = solve(g_fixed + g_na + g_k, g_c * V + g_na * E_na + g_k * E_k + leak + current)
        V = U + (U - V)


def straight_pieces(table: Floats) -> Floats:
    """The intercept and slope of the line between each two entries of a gate table, and a flat line past each end."""
    values = table[..., :-1]
    slope = np.diff(values, prepend=values[..., :1], append=values[..., -1:]) * ENTRIES_PER_MV
    entry = np.r_[0, : values.shape[-1]]
    return np.array([values[..., entry] - slope * (entry / ENTRIES_PER_MV - MAX_MV), slope])
