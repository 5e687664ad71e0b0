"""A recording from one patch of membrane, and the working that all such recordings share."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np

from engine.biology.cable import PATCH, integrate, upward_crossings
from engine.biology.channels import Cell, resting_state
from engine.numbers import Floats, show
from engine.working import Expression, Line, Symbol

CURRENT = "µA/cm²"


@dataclass(frozen=True)
class Clock:
    """Samples are `tick` ms apart, with `every` steps of the integrator between them."""

    duration: float
    tick: float
    every: int

    @property
    def dt(self) -> float:
        return self.tick / self.every

    @property
    def samples(self) -> int:
        return max(1, ceil(self.duration / self.tick - 1e-9)) + 1

    @property
    def steps(self) -> int:
        return (self.samples - 1) * self.every + 1

    def starts(self) -> Floats:
        """When each step of the integrator begins."""
        return np.arange(self.steps, dtype=float) * self.dt


@dataclass(frozen=True, eq=False)
class Recording:
    cell: Cell
    t: Floats
    v: Floats
    m: Floats
    h: Floats
    n: Floats

    @cached_property
    def spike_times(self) -> Floats:
        return upward_crossings(self.t, self.v)

    @cached_property
    def conductances(self) -> tuple[Floats, Floats]:
        return self.cell.conductances(self.m, self.h, self.n)

    @cached_property
    def currents(self) -> tuple[Floats, Floats, Floats]:
        """Of sodium, potassium and the leak."""
        return self.cell.currents(self.v, self.m, self.h, self.n)

    @cached_property
    def ionic(self) -> Floats:
        sodium, potassium, leak = self.currents
        return sodium + potassium + leak

    @property
    def peak(self) -> float:
        """The highest V, from a parabola through the samples around it."""
        top = int(self.v.argmax())
        if not 0 < top < len(self.v) - 1:
            return float(self.v[top])
        before, highest, after = self.v[top - 1 : top + 2].tolist()
        return highest + (after - before) ** 2 / (8 * ((highest - before) + (highest - after)))

    def moment(self, step: int) -> str:
        return f"{show(float(self.t[step]), 6)} ms"

    def results(self) -> dict[str, Any]:
        arrays = {"time": self.t, "voltage": self.v, "m": self.m, "h": self.h, "n": self.n}
        return {"spike_times": self.spike_times.tolist(), "peak": self.peak, **arrays}

    def voltage(self, step: int) -> Symbol:
        return Symbol(f"V@{step}", "V", float(self.v[step]))

    def balance(self, step: int, g_na: Expression, g_k: Expression, injected: float) -> list[Line]:
        """The three currents, and the rate of change of V that they leave."""
        cell, v = self.cell, self.voltage(step)
        channels = (
            ("Na", g_na, cell.e_na),
            ("K", g_k, cell.e_k),
            ("L", Symbol("g_L", r"g_\mathrm{L}", cell.g_leak), cell.e_leak),
        )
        lines = [
            Line(
                f"I_{ion}@{step}",
                rf"I_\mathrm{{{ion}}}",
                g * (v - Symbol(f"E_{ion}", rf"E_\mathrm{{{ion}}}", reversal)),
                float(current[step]),
                lit=[f"I_{ion}"],
                unit=CURRENT,
            )
            for (ion, g, reversal), current in zip(channels, self.currents, strict=True)
        ]
        net = Symbol(f"I@{step}", "I", injected) - lines[0] - lines[1] - lines[2]
        return [*lines, self.charging(step, net, injected)]

    def charging(self, step: int, net: Expression, inward: float) -> Line:
        """C dV/dt, which with C = 1 µF/cm² is also the slope in mV/ms."""
        return Line(f"C dV/dt@{step}", r"C\,\dot V", net, inward - float(self.ionic[step]), unit=CURRENT)


def record(
    cell: Cell, start: str, clock: Clock, current: Floats, synaptic: Floats | None = None
) -> Recording:
    """Run `cell` from the resting state of the cell named `start`, with a current for each step of the clock."""
    state = np.array([resting_state(start)])
    samples = integrate(cell, PATCH, state, clock.dt, clock.every, current, synaptic)
    return Recording(cell, np.arange(clock.samples, dtype=float) * clock.tick, *samples[:, 0].T)
