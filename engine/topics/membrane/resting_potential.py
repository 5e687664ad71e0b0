"""The resting potential from ion concentrations, by the equations of Nernst and Goldman."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import show
from engine.problem import InputError, Model, Problem
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working, function, ln, total

from .algorithms.potentials import ZERO_CELSIUS, F, R, goldman, nernst, thermal_voltage

IONS = ("potassium", "sodium", "chloride")
SYMBOLS = ("K", "Na", "Cl")
CHARGES = (1, 1, -1)
LABELS = ("K⁺", "Na⁺", "Cl⁻")
GOLDMAN_STEP = 4

Concentration = Annotated[float, Field(ge=0.001, le=5000)]
_log10 = function(r"\log_{10}", np.log10)
_WRONG_BASE = "Wrong: the logarithm to base 10. Right: the natural logarithm, ln."


class Ion(Model):
    inside: Concentration
    outside: Concentration
    permeability: Annotated[float, Field(ge=0, le=1000)]
    """Only its ratio to the other ions' matters."""


class RestingPotential(Problem):
    kind: Literal["resting_potential"] = "resting_potential"
    potassium: Ion = Ion(inside=140, outside=5, permeability=1)
    sodium: Ion = Ion(inside=12, outside=145, permeability=0.04)
    chloride: Ion = Ion(inside=8, outside=110, permeability=0.45)
    celsius: Annotated[float, Field(ge=0, le=50)] = 37.0

    @property
    def ions(self) -> tuple[Ion, Ion, Ion]:
        return self.potassium, self.sodium, self.chloride


@dataclass(frozen=True, eq=False)
class RestingTrace(Trace[RestingPotential]):
    thermal: float
    nernst: list[float]
    potential: float
    numerator: float
    denominator: float

    @property
    def steps(self) -> int:
        return GOLDMAN_STEP + 2

    def opening_step(self) -> int:
        return GOLDMAN_STEP

    def _thermal_lines(self) -> list[Line]:
        celsius = Symbol("celsius", r"T_\mathrm{C}", self.problem.celsius)
        kelvin = Line("T", "T", celsius + ZERO_CELSIUS, self.problem.celsius + ZERO_CELSIUS, unit="K")
        gas, faraday = Symbol("R", "R", R), Symbol("F", "F", F)
        mistakes = {
            "Wrong: the temperature in °C. Right: the temperature in kelvin.": gas * celsius / faraday
        }
        thermal = Line("RT/F", "V_T", gas * kelvin / faraday, self.thermal, unit="mV", mistakes=mistakes)
        return [kelvin, thermal]

    def _symbols(self, place: int) -> tuple[Symbol, Symbol, Symbol]:
        ion, name = self.problem.ions[place], SYMBOLS[place]
        return (
            Symbol(f"{name} inside", rf"[\mathrm{{{name}}}]_\mathrm{{in}}", ion.inside),
            Symbol(f"{name} outside", rf"[\mathrm{{{name}}}]_\mathrm{{out}}", ion.outside),
            Symbol(f"P_{name}", rf"P_\mathrm{{{name}}}", ion.permeability),
        )

    def _nernst_line(self, place: int) -> Line:
        name, (inside, outside, _) = SYMBOLS[place], self._symbols(place)
        scale = self._thermal_lines()[1] / Symbol(f"z_{name}", "z", CHARGES[place])
        mistakes = {_WRONG_BASE: scale * _log10(outside / inside)}
        tex, formula, e = rf"E_\mathrm{{{name}}}", scale * ln(outside / inside), self.nernst[place]
        return Line(f"E_{name}", tex, formula, e, highlight=[name], unit="mV", mistakes=mistakes)

    def _goldman_lines(self) -> list[Line]:
        (k_in, k_out, p_k), (na_in, na_out, p_na), (cl_in, cl_out, p_cl) = map(self._symbols, range(3))
        swap = "Wrong: chloride is treated like K⁺. Right: it is negative, so its inside and outside are exchanged."
        lines = []
        for name, cations, chloride, mistaken, result in (
            ("a", [p_k * k_out, p_na * na_out], cl_in, cl_out, self.numerator),
            ("b", [p_k * k_in, p_na * na_in], cl_out, cl_in, self.denominator),
        ):
            mistakes = {swap: total([*cations, p_cl * mistaken])}
            lines.append(Line(name, name, total([*cations, p_cl * chloride]), result, mistakes=mistakes))
        thermal, ratio = self._thermal_lines()[1], lines[0] / lines[1]
        mistakes = {_WRONG_BASE: thermal * _log10(ratio)}
        v = Line("V", "V", thermal * ln(ratio), self.potential, highlight=["V"], unit="mV", mistakes=mistakes)
        return [*lines, v]

    def working(self, step: int) -> Working:
        if step == 0:
            sentence = (
                "RT/F is the voltage that balances a concentration ratio of e ≈ 2.718 for an ion of charge 1."
            )
            return Working("Temperature.", sentence, self._thermal_lines())
        if step < GOLDMAN_STEP:
            label, ion = LABELS[step - 1], self.problem.ions[step - 1]
            way = "out" if ion.inside > ion.outside else "in"
            if ion.inside == ion.outside:
                fact = "has the same concentration on both sides, so its Nernst potential is 0"
            elif ion.permeability:
                fact = f"diffuses {way}. At this membrane potential, the electric force exactly balances the diffusion"
            else:
                fact = f"cannot cross the membrane. If it could, it would diffuse {way} until V reached this value"
            return Working(f"Nernst potential of {label}.", f"{label} {fact}.", [self._nernst_line(step - 1)])
        if step == GOLDMAN_STEP:
            sentence = (
                "V is nearest to the Nernst potential E of the ions that cross the membrane most easily."
            )
            return Working("Goldman's equation.", sentence, self._goldman_lines())
        v, forces = self._goldman_lines()[-1], []
        for place, name in enumerate(SYMBOLS):
            e, tex = self._nernst_line(place), rf"D_\mathrm{{{name}}}"
            forces.append(Line(f"D_{name}", tex, v - e, v.value - e.value, highlight=[name], unit="mV"))
        sentence = (
            "A positive driving force moves K⁺ or Na⁺ out, or Cl⁻ in. A negative one does the opposite."
        )
        return Working("Driving forces.", sentence, forces)

    def exercise(self) -> Exercise:
        text = (
            f"A membrane is at {show(self.problem.celsius)} °C. With R = {R} J/(mol K) and F = {F} kC/mol, find the "
            "temperature T in kelvin, the thermal voltage RT/F in mV, and each ion's Nernst potential E. "
            "Then find the numerator a and the denominator b in Goldman's equation, and the resting potential "
            "V = (RT/F) ln(a/b)."
        )
        rows = [
            [label, charge, ion.inside, ion.outside, ion.permeability]
            for label, charge, ion in zip(LABELS, CHARGES, self.problem.ions, strict=True)
        ]
        columns = ["ion", "charge z", "inside (mM)", "outside (mM)", "permeability P"]
        return Exercise(text, [Given("Ions", columns, rows)], range(GOLDMAN_STEP + 1))

    def results(self) -> Mapping[str, Any]:
        return {"potential": self.potential, "nernst": dict(zip(IONS, self.nernst, strict=True))}

    def summary(self) -> str:
        return f"The resting potential is {show(self.potential)} mV."


def solve(problem: RestingPotential) -> RestingTrace:
    if max(ion.permeability for ion in problem.ions) < 1e-9:
        raise InputError(
            "permeability", "must be above 0 for at least one ion, or the voltage is not defined"
        )
    thermal = thermal_voltage(problem.celsius)
    ions = zip(CHARGES, problem.ions, strict=True)
    potentials = [nernst(thermal, z, ion.inside, ion.outside) for z, ion in ions]
    return RestingTrace(problem, thermal, potentials, *goldman(thermal, *problem.ions))


def ion_fields(*rows: Sequence[float]) -> dict[str, Any]:
    """The fields of the first ions, from a row (inside, outside, permeability) for each."""
    ions = [dict(zip(Ion.model_fields, row, strict=True)) for row in rows]
    return dict(zip(IONS, ions, strict=False))


def question(rng: np.random.Generator, difficulty: int) -> RestingPotential:
    """Round concentrations near a real cell's. Chloride cannot cross at difficulty 1."""

    def between(low: int, high: int, step: float = 1) -> float:
        return round(int(rng.integers(low, high + 1)) * step, 6)

    ions = ion_fields(
        (between(12, 16, 10), between(3, 8), 1),
        (between(10, 20), between(12, 15, 10), between(2, 10, 0.01)),
        (between(5, 12), between(10, 13, 10), between(2, 6, 0.1) if difficulty > 1 else 0),
    )
    return RestingPotential(**ions, celsius=between(6, 36) if difficulty == 3 else 37)


KIND = Kind(
    RestingPotential,
    solve,
    [
        Preset(
            "A neuron at rest",
            "K⁺ crosses the membrane most easily, so V is much nearer to its Nernst potential than to that of Na⁺.",
            {},
        ),
        Preset(
            "Potassium alone",
            "If only one ion can cross, Goldman's equation gives the Nernst potential of that ion.",
            ion_fields((140, 5, 1), (12, 145, 0), (8, 110, 0)),
        ),
        Preset(
            "Too much potassium outside",
            "With four times as much K⁺ outside, V rises above the threshold of −55 mV.",
            ion_fields((140, 20, 1)),
        ),
        Preset(
            "Squid axon at rest",
            "The concentrations in a squid are much higher, but only their ratios matter.",
            ion_fields((400, 20, 1), (50, 440, 0.04), (40, 560, 0.45)) | {"celsius": 20},
        ),
        Preset(
            "Squid axon at the peak",
            "The permeability to Na⁺ is 500 times higher than at rest, and V becomes positive.",
            ion_fields((400, 20, 1), (50, 440, 20), (40, 560, 0.45)) | {"celsius": 20},
        ),
    ],
    question,
)
