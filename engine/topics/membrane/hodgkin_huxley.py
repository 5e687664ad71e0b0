"""The full Hodgkin–Huxley model under a steady current, switched on at rest at t = 0."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Ints, counted, show
from engine.problem import InputError, Problem
from engine.working import FRACTION, FREE, SUM, Expression, Line, Operator, Symbol, Working, exp

from .algorithms.hodgkin_huxley import CELLS, Cell, ramp, rates
from .recording import CellName, RecordingTrace, TimeGrid, record

GATES = {"m": "sodium activation", "h": "sodium inactivation", "n": "potassium activation"}
_MAX_SHOWN_MV = 500

Percent = Annotated[float, Field(ge=0, le=100)]
Conductance = Annotated[float, Field(ge=0, le=500)]

_ramp = Operator(
    r"\frac{#1\,(#2)}{1 - e^{-(#2)/10}}", lambda k, u: k * ramp(u), binds=FRACTION, needs=(FREE, FREE)
)
_decay_exponent = Operator(r"-(#1)/#2", lambda u, scale: -u / scale, binds=SUM)


class Membrane(Problem):
    """A cell, its channels, and the share of them that drugs block from t = 0."""

    sodium_block: Percent = 0.0
    potassium_block: Percent = 0.0
    g_na: Conductance = 120.0
    g_k: Conductance = 36.0
    g_leak: Conductance = 0.3
    cell: CellName = "squid"

    def blocked_cell(self) -> Cell:
        return CELLS[self.cell]._replace(
            g_na=self.g_na * (1 - self.sodium_block / 100),
            g_k=self.g_k * (1 - self.potassium_block / 100),
            g_leak=self.g_leak,
        )


class HodgkinHuxley(Membrane):
    kind: Literal["hodgkin_huxley"] = "hodgkin_huxley"
    current: Annotated[float, Field(ge=-1000, le=1000)] = 10.0
    duration: Annotated[float, Field(gt=0, le=5000)] = 25.0


@dataclass(frozen=True, eq=False)
class HodgkinHuxleyTrace(RecordingTrace[HodgkinHuxley]):
    @property
    def spike_times(self) -> list[float]:
        return [time for time in self.recording.spike_times.tolist() if time <= self.problem.duration]

    def opening_step(self) -> int:
        return min(int(self.strides()["spike"][0]) + 10 if self.spike_times else 20, self.steps - 1)

    def strides(self) -> Mapping[str, Ints]:
        return {"spike": np.searchsorted(self.recording.t, self.spike_times)} if self.spike_times else {}

    def _gate(self, name: str, step: int) -> Symbol:
        return Symbol(f"{name}@{step}", name, float(getattr(self.recording, name)[step]))

    def working(self, step: int) -> Working:
        cell = self.recording.cell
        m, h, n = (self._gate(name, step) for name in GATES)
        g_na = Symbol("most g_Na", r"\bar g_\mathrm{Na}", cell.g_na) * m**3 * h
        g_k = Symbol("most g_K", r"\bar g_\mathrm{K}", cell.g_k) * n**4
        lines = self.current_lines(step, g_na, g_k, self.problem.current)
        if abs(lines[-1].value) < 0.05:
            sentence = "The currents nearly cancel, so V changes very slowly."
        elif lines[-1].value > 0:
            sentence = "More current flows in than out, so V rises."
        else:
            sentence = "More current flows out than in, so V falls."
        sentence += " Click m, h or n to see the working of that gate."
        return Working(f"{self.time_text(step)}.", sentence, lines)

    def pick(self, item: str, step: int) -> Working:
        if item not in GATES:
            raise InputError("pick", "must be one of the gates m, h and n")
        title = f"{self.time_text(step)}: {item}, {GATES[item]}."
        v, shift = self.voltage(step), self.recording.cell.shift
        if abs(v.value) > _MAX_SHOWN_MV:
            return Working(title, "No real membrane survives this voltage. The gate has reached its limit.")
        opening, closing = (float(rate[list(GATES).index(item)]) for rate in rates(v.value + shift))
        alpha_form, beta_form = _rate_formulas(v, shift)[item]
        x = self._gate(item, step)
        alpha = Line(f"alpha_{item}@{step}", rf"\alpha_{item}", alpha_form, opening, unit="/ms")
        beta = Line(f"beta_{item}@{step}", rf"\beta_{item}", beta_form, closing, unit="/ms")
        change = opening * (1 - x.value) - closing * x.value
        speed = Line(f"d{item}/dt@{step}", rf"\dot {item}", alpha * (1 - x) - beta * x, change, unit="/ms")
        steady, tau = show(opening / (opening + closing), 3), show(1 / (opening + closing), 3)
        sentence = (
            f"At this V, the gate tends to α/(α + β) ≈ {steady}, with time constant 1/(α + β) ≈ {tau} ms."
        )
        return Working(title, sentence, [alpha, beta, speed], highlight=[item])

    def results(self) -> dict[str, Any]:
        return super().results() | {"spike_times": self.spike_times}

    def summary(self) -> str:
        times = self.spike_times
        if not times:
            v, cause = self.recording.v, " V passes 0 mV only because of the injected current."
            return f"No action potential: V ends at {show(v[-1], 3)} mV.{cause if v.max() >= 0 else ''}"
        listed = ", ".join(f"{time:.2f}" for time in times[:5]) + (", …" if len(times) > 5 else "")
        return f"{counted(len(times), 'action potential')}, crossing 0 mV at {listed} ms."


def _rate_formulas(v: Symbol, shift: float) -> dict[str, tuple[Expression, Expression]]:
    def v_plus(offset: int) -> Expression:
        return v + (offset + shift)

    return {
        "m": (_ramp(0.1, v_plus(40)), 4 * exp(_decay_exponent(v_plus(65), 18))),
        "h": (0.07 * exp(_decay_exponent(v_plus(65), 20)), 1 / (1 + exp(_decay_exponent(v_plus(35), 10)))),
        "n": (_ramp(0.01, v_plus(55)), 0.125 * exp(_decay_exponent(v_plus(65), 80))),
    }


def solve(problem: HodgkinHuxley) -> HodgkinHuxleyTrace:
    # The error in spike times grows as duration × dt², so a longer run takes shorter steps.
    every = ceil(5 * sqrt(max(1, problem.duration / 200)))
    grid, current = TimeGrid(problem.duration, 0.05, every), np.array([problem.current], float)
    return HodgkinHuxleyTrace(problem, record(problem.blocked_cell(), problem.cell, grid, current))


KIND = Kind(
    HodgkinHuxley,
    solve,
    [
        Preset(
            "Steady firing",
            "The gate m rises first. Then h falls and n rises, which ends the action potential.",
            {},
        ),
        Preset(
            "It fires only once",
            "After one action potential, n stays higher and h stays lower, so the neuron does not fire again.",
            {"current": 4, "duration": 50},
        ),
        Preset(
            "Sodium blocked (TTX)",
            "The poison tetrodotoxin (TTX) blocks the sodium channels, so there is no action potential.",
            {"sodium_block": 100},
        ),
        Preset(
            "Potassium blocked (TEA)",
            "Tetraethylammonium (TEA) blocks 90% of the potassium channels, so V does not return to the "
            "resting potential.",
            {"potassium_block": 90},
        ),
        Preset(
            "Too much current",
            "After one action potential V stays high, so the sodium channels stay inactivated and the firing stops.",
            {"current": 200, "duration": 50},
        ),
    ],
)
