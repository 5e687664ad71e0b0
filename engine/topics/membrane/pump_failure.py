"""Ions leak when the sodium–potassium pump stops. Concentrations are in mM and time is in minutes.

The cell is a sphere of fixed size in a large bath, and chloride is left out.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import log
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, show, without_rounding_error
from engine.problem import InputError, Problem
from engine.trace import Trace
from engine.working import Line, Symbol, Working, ln

from .algorithms.numerical import runge_kutta
from .algorithms.potentials import K_OUT, NA_IN, NA_OUT, RESTING_U, RHO, flows, sodium_change, thermal_voltage

_THERMAL = thermal_voltage(37)
_P_K = 0.6  # µm/min
_STEPS = 120

Minutes = Annotated[float, Field(ge=0, le=1440)]


class PumpFailure(Problem):
    kind: Literal["pump_failure"] = "pump_failure"
    stops_at: Minutes = 10.0
    stops_for: Minutes = 240.0
    block: Annotated[float, Field(ge=0, le=100)] = 100.0
    """Per cent of the pumps that stop."""
    diameter: Annotated[float, Field(ge=1, le=1000)] = 20.0
    duration: Annotated[float, Field(ge=1, le=1440)] = 120.0

    def activity(self, t: float) -> float:
        return 1 - self.block / 100 if self.stops_at <= t < self.stops_at + self.stops_for else 1.0


@dataclass(frozen=True, eq=False)
class PumpTrace(Trace[PumpFailure]):
    t: Floats
    na: Floats
    k: Floats
    v: Floats
    na_leak: Floats
    k_leak: Floats
    pump: Floats

    @property
    def steps(self) -> int:
        return len(self.t)

    def opening_step(self) -> int:
        return min(int(np.searchsorted(self.t, self.problem.stops_at)) + 10, self.steps - 1)

    def working(self, step: int) -> Working:
        na = Symbol(f"Na@{step}", r"[\mathrm{Na}]", self.na.item(step))
        k = Symbol(f"K@{step}", r"[\mathrm{K}]", self.k.item(step))
        p = Symbol(f"pump@{step}", "p", self.pump.item(step))
        j_na = Symbol(f"Na leak@{step}", r"J_\mathrm{Na}", self.na_leak.item(step))
        j_k = Symbol(f"K leak@{step}", r"J_\mathrm{K}", self.k_leak.item(step))
        lines = []
        for ion, formula, change in (
            ("Na", j_na - 3 * p, j_na.value - 3 * p.value),
            ("K", 2 * p - j_k, 2 * p.value - j_k.value),
        ):
            tex, value = rf"\mathrm{{d[{ion}]/d}}t", float(without_rounding_error(change, 1, 1e-12))
            lines.append(Line(f"d{ion}/dt@{step}", tex, formula, value, highlight=[ion], unit="mM/min"))
        rho = Symbol("P_Na/P_K", r"\rho", RHO)
        formula = Symbol("RT/F", "V_T", _THERMAL) * ln((K_OUT + rho * NA_OUT) / (k + rho * na))
        goldman = _THERMAL * log((K_OUT + RHO * NA_OUT) / (k.value + RHO * na.value))
        lines.append(Line(f"Goldman V@{step}", r"V_\mathrm{G}", formula, goldman, highlight=["V"], unit="mV"))
        activity, pump_effect = self.problem.activity(self.t[step]), _tenths(self.v[step] - goldman)
        if activity == 0:
            sentence = (
                "The sodium–potassium pump is off, so the ions that leak are not returned. V follows "
                "Goldman's equation."
            )
        else:
            state = "is on" if activity == 1 else f"runs at {show(100 * activity)}%"
            sentence = (
                f"The sodium–potassium pump {state}. Its current adds {pump_effect} mV to the value from "
                "Goldman's equation."
            )
        return Working(f"{show(self.t[step])} min.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {"time": self.t, "voltage": self.v, "sodium": self.na, "potassium": self.k}

    def summary(self) -> str:
        first, highest, last = map(_tenths, (_THERMAL * RESTING_U, self.v.max(), self.v[-1]))
        maximum = f", with a maximum of {highest} mV" if self.v.max() > self.v[-1] + 1 else ""
        return f"In {show(self.problem.duration)} min V goes from {first} to {last} mV{maximum}."


def _tenths(v: float) -> str:
    return f"{v:.1f}".replace("-", "−")


def solve(problem: PumpFailure) -> PumpTrace:
    if problem.stops_at >= problem.duration:
        raise InputError("stops_at", f"must be within the {show(problem.duration)} min shown")
    exchange = _P_K * 6 / problem.diameter  # a sphere has 6/d of surface for each unit of volume
    t = np.linspace(0, problem.duration, _STEPS + 1)
    switches = problem.stops_at, min(problem.stops_at + problem.stops_for, problem.duration)
    na_at = {0.0: float(NA_IN)}
    for start, end in pairwise(sorted({*t.tolist(), *switches})):
        derivative = partial(sodium_change, activity=problem.activity(start))
        na_at[end] = runge_kutta(derivative, na_at[start], exchange * (end - start), max_dt=0.1)
    na = [na_at[time] for time in t]
    k, u, *ion_flows = np.transpose([flows(na_at[time], problem.activity(time)) for time in t])
    return PumpTrace(problem, t, np.array(na), k, _THERMAL * u, *(exchange * flow for flow in ion_flows))


KIND = Kind(
    PumpFailure,
    solve,
    [
        Preset(
            "The pump stops",
            "V rises by a few millivolts at once. Then it rises slowly towards 0, as the concentrations become equal.",
            {},
        ),
        Preset(
            "The pump restarts",
            "The pump restarts after 20 minutes, and slowly restores the concentrations of Na⁺ and K⁺.",
            {"stops_for": 20},
        ),
        Preset("Half the pumps", "The cell reaches a new equilibrium, with more Na⁺ inside.", {"block": 50}),
        Preset(
            "A giant cell",
            "A large cell contains many ions. After two hours without the pump, V has changed by less than 10 mV.",
            {"diameter": 500},
        ),
    ],
)
