"""Any Boolean function in two layers: a McCulloch–Pitts unit for each AND term, and one that ORs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import counted
from engine.trace import Exercise, Trace
from engine.working import Constant, Working, total

from . import single_unit
from .algorithm import Term, fewest_terms, row_terms, rows_of, term_unit
from .boolean_function import BooleanFunction, random_outputs, term_text
from .network import MpNetwork
from .unit import Circuit, Unit, output_name, unused_name
from .working import as_line, listed, node_id, pattern, pretty, reason, row_id, row_lines, signal, threshold

_MAX_HAND_UNITS = 6


class MpSynthesis(BooleanFunction):
    kind: Literal["mp_synthesis"] = "mp_synthesis"
    method: Literal["rows", "fewest"] = "rows"
    """A term for each row whose output is 1, or as few terms as will cover those rows."""


@dataclass(frozen=True, eq=False)
class MpSynthesisTrace(Trace[MpSynthesis]):
    """A step to build each unit, then one to check each row."""

    terms: list[Term]
    circuit: Circuit

    @property
    def steps(self) -> int:
        return len(self.circuit.units) + self.circuit.rows

    @cached_property
    def single(self) -> single_unit.MpSingleUnitTrace:
        fields = self.problem.model_dump(include={"inputs", "outputs", "inhibition"})
        return single_unit.solve(single_unit.MpSingleUnit(**fields))

    def network(self) -> MpNetwork:
        problem = self.problem
        return MpNetwork(
            inputs=problem.inputs, units=tuple(self.circuit.units), inhibition=problem.inhibition
        )

    def row(self, step: int) -> int:
        """The row on show: one that the new unit fires on, or the one being checked."""
        if step < len(self.terms):
            return rows_of(self.terms[step])[0]
        built = len(self.circuit.units)
        return step - built if step >= built else rows_of(self.terms[-1])[0] if self.terms else 0

    def working(self, step: int) -> Working:
        if step < len(self.terms):
            return self._term(step)
        return self._output_unit() if step < len(self.circuit.units) else self._check(self.row(step))

    def _term(self, step: int) -> Working:
        circuit, unit, rows = self.circuit, self.circuit.units[step], rows_of(self.terms[step])
        wired = [signal(circuit, name, rows[0]) for name in circuit.inputs if name in unit.sources]
        mistakes = {
            "Wrong: θ counts all the inputs. Right: it counts only the inputs that must be 1.": Constant(
                len(wired)
            )
        }
        line = as_line(threshold(unit), total(wired), highlight=[node_id(unit.name)], mistakes=mistakes)
        covered = f"the row {pattern(circuit, rows[0])}" if len(rows) == 1 else f"{len(rows)} rows"
        sentence = (
            f"It computes {term_text(circuit.inputs, self.terms[step])}, so it fires only on {covered}. "
            "Inputs that must be 0 are inhibitory. The others are excitatory, and θ is their number."
        )
        title = f"Hidden neuron {pretty(unit.name)}."
        return Working(title, sentence, [line], highlight=[row_id(row) for row in rows])

    def _output_unit(self) -> Working:
        unit = self.circuit.units[-1]
        mistakes = {"Wrong: the output neuron is an AND. Right: it is an OR.": Constant(len(self.terms))}
        line = as_line(threshold(unit), 1, highlight=[node_id(unit.name)], mistakes=mistakes)
        if not self.terms:
            sentence = "No row has a 1, so the neuron must never fire."
            return Working(f"{pretty(unit.name)} = 0.", sentence, [line])
        sentence = (
            f"Any one of the {len(self.terms)} hidden neurons is enough, so the output neuron is an OR."
        )
        return Working(f"Output {pretty(unit.name)}.", sentence, [line])

    def _check(self, row: int) -> Working:
        circuit = self.circuit
        *hidden, output = circuit.units
        firing = [unit.name for unit in hidden if circuit.signal[unit.name][row]]
        why = f"Hidden neurons that fire: {listed(firing)}." if hidden else reason(circuit, output, row)
        sentence = (
            f"{why} The output is {circuit.signal[output.name][row]}, and f = {self.problem.outputs[row]}."
        )
        lines = row_lines(circuit, row, output.name)
        return Working(f"Check {pattern(circuit, row)}.", sentence, lines, highlight=[row_id(row)])

    def exercise(self) -> Exercise | None:
        built = len(self.circuit.units)
        if self.problem.method != "rows" or not 1 < built <= _MAX_HAND_UNITS:
            return None
        # Any row may come up: were it always one with f = 1, the outputs could be guessed.
        row = sum(map(self.row, range(len(self.terms)))) % self.circuit.rows
        text = (
            "Build f from McCulloch–Pitts neurons: a hidden neuron for each row with f = 1, from the top "
            "down, and an output neuron y. Find the threshold θ of each hidden neuron. Then find the "
            f"output of every neuron for the inputs {pattern(self.circuit, row)}."
        )
        return Exercise(text, [self.problem.given()], [*range(built), built + row])

    def results(self) -> Mapping[str, Any]:
        return {
            "inputs": list(self.problem.inputs),
            "outputs": self.circuit.signal[self.circuit.units[-1].name].tolist(),
            "units": [unit.model_dump(mode="json", exclude={"at"}) for unit in self.circuit.units],
            "single_unit": lambda: self.single.possible,
        }

    def summary(self) -> str:
        units = self.circuit.units
        wires = counted(sum(len(unit.sources) for unit in units), "connection")
        return f"The network has {counted(len(units), 'neuron')} and {wires}. {self.single.summary()}"


def _units(inputs: Sequence[str], terms: Sequence[Term]) -> list[Unit]:
    output = output_name(inputs)
    if len(terms) == 1:
        return [Unit(name=output, **term_unit(inputs, terms[0]))]
    hidden: dict[str, Unit] = {}
    for term in terms:
        name = unused_name("h", {*inputs, *hidden})
        hidden[name] = Unit(name=name, **term_unit(inputs, term))
    return [*hidden.values(), Unit(name=output, threshold=1, excite=tuple(hidden))]


def solve(problem: MpSynthesis) -> MpSynthesisTrace:
    terms = (row_terms if problem.method == "rows" else fewest_terms)(len(problem.inputs), problem.outputs)
    circuit = Circuit(problem.inputs, _units(problem.inputs, terms), problem.inhibition == "subtractive")
    return MpSynthesisTrace(problem, terms, circuit)


def question(rng: np.random.Generator, difficulty: int) -> MpSynthesis:
    inputs, ones = {1: (2, int(rng.integers(2, 4))), 2: (3, 3), 3: (4, 4)}[difficulty]
    return MpSynthesis(outputs=random_outputs(rng, inputs, ones))


KIND = Kind(
    MpSynthesis,
    solve,
    [
        Preset(
            "OR with an inhibitory input",
            "Three rows have f = 1, so there are three hidden neurons. This always works, but here one "
            "neuron is enough.",
            {"expression": "(x1 or x2) and not x3"},
        ),
        Preset(
            "XOR",
            "No single neuron computes XOR. Two layers of neurons can compute any Boolean function.",
            {"expression": "x1 xor x2"},
        ),
        Preset(
            "Selector",
            "s chooses between a and b. After merging, two hidden neurons cover the four rows with f = 1.",
            {"expression": "a s' + b s", "method": "fewest"},
        ),
        Preset(
            "Implication",
            "The first hidden neuron has θ = 0 and only inhibitory inputs, so it fires when all inputs are 0.",
            {"expression": "p -> q"},
        ),
        Preset(
            "Parity",
            "No two rows with f = 1 differ in only one input, so none merge. Each extra input doubles the "
            "hidden layer.",
            {"expression": "x1 xor x2 xor x3", "method": "fewest"},
        ),
    ],
    question,
)
