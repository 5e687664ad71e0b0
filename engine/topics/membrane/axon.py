"""A race between spikes on two axons. Lengths are in mm."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice, repeat
from math import ceil, sqrt
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, show
from engine.problem import InputError, Model, Problem
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithms.cable import PER_NODE, build_axon, compartment_length, simulate_compartments
from .algorithms.hodgkin_huxley import CELLS
from .algorithms.numerical import solve_tridiagonal, upward_crossings
from .recording import RESTING_STATES, cached_gate_table

NAMES = "AB"
_MAX_MYELINATED_DIAMETER = 25
_SAMPLES = 120
_DT, _PULSE = 0.005, 0.2  # ms
# Hodgkin and Huxley computed the speed at 18.5 °C. The gates are three times faster for each 10 °C.
_TEMPERATURE_FACTOR = 3 ** ((18.5 - 6.3) / 10)
_MARGIN = 48  # compartments at each end that are not shown, since the ends disturb the spike
_MAX_TIMING_STEPS = 2400
_MAX_PLAIN_WORK = 500_000  # compartments × time steps


class Fibre(Model):
    diameter: Annotated[float, Field(ge=0.5, le=1000)]
    """In µm, without the myelin."""
    myelin: Annotated[float, Field(ge=0, le=100)] = 0.0
    """Per cent of a healthy sheath. At 0 the axon is bare, with gated channels all along it."""

    @property
    def dx(self) -> float:
        return compartment_length(self.diameter, self.myelin)


class Axon(Problem):
    kind: Literal["axon"] = "axon"
    fibres: Annotated[tuple[Fibre, ...], Field(min_length=2, max_length=2)]
    length: Annotated[float, Field(ge=1, le=30)] = 8.0


@dataclass(frozen=True)
class Timing:
    """The time that a spike takes over a measured distance, and the time step at which it passes the margin."""

    distance: float
    delay: float
    first_step: int

    @property
    def speed(self) -> float:
        return self.distance / self.delay


@dataclass(frozen=True, eq=False)
class AxonRecording:
    name: str
    fibre: Fibre
    timing: Timing | None
    x: Floats
    v: Floats
    """A row for each step."""


@dataclass(frozen=True, eq=False)
class AxonTrace(Trace[Axon]):
    t: Floats
    axons: list[AxonRecording]

    @property
    def steps(self) -> int:
        return len(self.t)

    def arrival(self, axon: AxonRecording) -> float | None:
        return self.problem.length / axon.timing.speed if axon.timing else None

    def opening_step(self) -> int:
        first = min(self.arrival(axon) or self.t[-1] for axon in self.axons)
        return max(1, int(np.searchsorted(self.t, 0.7 * first)))

    def working(self, step: int) -> Working:
        t = Symbol(f"t@{step}", "t", float(self.t[step]))
        lines, sentences = [], []
        for axon in self.axons:
            name, timing, arrival = axon.name, axon.timing, self.arrival(axon)
            if timing is None or arrival is None:
                sentences.append(
                    f"In {name}, too much current leaks out between the nodes, so the signal stops."
                )
                continue
            dx = Symbol(f"distance {name}", r"\Delta x", timing.distance)
            dt = Symbol(f"delay {name}", r"\Delta t", timing.delay)
            speed = Line(f"speed {name}", f"v_{name}", dx / dt, timing.speed, unit="mm/ms")
            if t.value < arrival:
                x = timing.speed * t.value
                progress = Line(f"x {name}@{step}", f"x_{name}", speed * t, x, highlight=[name], unit="mm")
                how = "node of Ranvier" if axon.fibre.myelin else "piece of membrane"
                sentences.append(f"In {name}, each {how} depolarises the next.")
            else:
                length = Symbol("length", "L", self.problem.length)
                progress = Line(f"arrival {name}", f"t_{name}", length / speed, arrival, unit="ms")
                sentences.append(f"In {name}, the action potential has reached the end.")
            lines += [speed, progress]
        return Working(f"{show(t.value)} ms.", " ".join(sentences), lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "speeds": [axon.timing.speed if axon.timing else None for axon in self.axons],
            "arrivals": [self.arrival(axon) for axon in self.axons],
        }

    def summary(self) -> str:
        return " ".join(
            f"Axon {axon.name} transmits at {show(axon.timing.speed, 3)} m/s."
            if axon.timing
            else f"Axon {axon.name} does not transmit the signal."
            for axon in self.axons
        )


def _voltages(fibre: Fibre, count: int, steps: int) -> Iterator[Floats]:
    """V in each of `count` compartments at each time step, after a smooth pulse into the first."""
    cable = build_axon(CELLS["squid"], fibre.diameter, fibre.myelin, count)
    # The pulse has enough charge to raise V by 150 mV as far along the axon as it spreads.
    spread = sqrt(cable.axial[0] * _PULSE / cable.capacitance[:PER_NODE].mean())
    charge = 150 * cable.capacitance[: ceil(spread)].sum()
    pulse = 2 * charge / _PULSE * np.sin(np.pi * np.arange(0, _PULSE, _DT) / _PULSE) ** 2
    currents = chain(np.outer(pulse, np.arange(count) == 0), repeat(0.0))
    links = cable.axial.tolist()

    def solve_voltages(diagonal: Floats, b: Floats) -> Floats:
        if count * steps > _MAX_PLAIN_WORK:
            return solve_tridiagonal.compiled(cable.axial, diagonal, b)
        return np.array(solve_tridiagonal.plain(links, diagonal.tolist(), b.tolist()))

    table = cached_gate_table(cable.cell.shift, _DT * _TEMPERATURE_FACTOR)
    states = simulate_compartments(cable, RESTING_STATES["squid"], table, currents, _DT, solve_voltages)
    return (v for v, _, _ in islice(states, steps))


def _time_spike(fibre: Fibre) -> Timing | None:
    """Times the spike over the middle third of a short axon. None if it does not get that far."""
    probes, passed_near = [], False
    for v in _voltages(fibre, 3 * _MARGIN, _MAX_TIMING_STEPS + 1):
        probes.append((v[_MARGIN], v[2 * _MARGIN]))
        passed_near = passed_near or v[_MARGIN] >= 0
        if passed_near and v[2 * _MARGIN] >= 0:
            t = np.arange(len(probes), dtype=float) * _DT
            near, far = (upward_crossings(t, probe) for probe in np.transpose(probes))
            return Timing(_MARGIN * fibre.dx, float(far[0] - near[0]), round(near[0] / _DT))
    return None


def _record(
    name: str, fibre: Fibre, timing: Timing | None, length: float, samples: int, every: int
) -> AxonRecording:
    """Starts when the spike passes the margin. For a spike that will fail, there is no margin at the start."""
    start, first_step = (_MARGIN, timing.first_step) if timing else (0, 0)
    shown = ceil(length / fibre.dx) + 1
    voltages = _voltages(fibre, start + shown + _MARGIN, first_step + (samples - 1) * every + 1)
    v = np.array([row[start : start + shown] for row in islice(voltages, first_step, None, every)])
    return AxonRecording(name, fibre, timing, np.arange(shown, dtype=float) * fibre.dx, v)


def solve(problem: Axon) -> AxonTrace:
    for place, fibre in enumerate(problem.fibres):
        if fibre.myelin and fibre.diameter > _MAX_MYELINATED_DIAMETER:
            cause = f"must be at most {_MAX_MYELINATED_DIAMETER} µm with myelin"
            raise InputError(f"fibres[{place}].diameter", f"{cause}; set the myelin to 0 for a giant axon")
    timings = [_time_spike(fibre) for fibre in problem.fibres]
    duration = 0.5 + max(problem.length / timing.speed if timing else 1 for timing in timings)
    every = ceil(duration / _DT / _SAMPLES)
    t = np.arange(ceil(duration / _DT / every) + 1, dtype=float) * every * _DT
    axons = zip(NAMES, problem.fibres, timings, strict=True)
    return AxonTrace(problem, t, [_record(*axon, problem.length, len(t), every) for axon in axons])


def _race(*fibres: tuple[float, float], length: float = 8) -> dict[str, Any]:
    return {"fibres": [{"diameter": d, "myelin": myelin} for d, myelin in fibres], "length": length}


KIND = Kind(
    Axon,
    solve,
    [
        Preset(
            "With and without myelin",
            "The diameters are equal. Axon B is myelinated, so its action potential arrives much sooner.",
            _race((2, 0), (2, 100), length=4),
        ),
        Preset(
            "A thin and a thick axon",
            "Without myelin, four times the diameter gives twice the speed.",
            _race((4, 0), (16, 0)),
        ),
        Preset(
            "Both myelinated",
            "With myelin, twice the diameter gives twice the speed.",
            _race((5, 100), (10, 100), length=16),
        ),
        Preset(
            "The squid's giant axon",
            "A myelinated axon of 10 µm is faster than an unmyelinated axon that is nearly 50 times as thick.",
            _race((476, 0), (10, 100), length=30),
        ),
        Preset(
            "Damaged myelin",
            "Axon A has lost most of its myelin, as in multiple sclerosis, so the signal stops. With 10% "
            "it is only slow.",
            _race((6, 2), (6, 100)),
        ),
    ],
)
