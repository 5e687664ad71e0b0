"""The lines of working of one LSTM unit at one time step."""

import re
from dataclasses import dataclass
from operator import mul

from engine.networks.activation_functions import activation
from engine.networks.formulas import activation_formula
from engine.numbers import show
from engine.problem import InputError
from engine.recurrent.notation import line_for, numbered, percent, sigma
from engine.working import Expression, Line, Symbol, Working, tanh, total

from .history import LstmHistory

TITLES = {
    "f": "forget gate",
    "i": "input gate",
    "a": "candidate value",
    "c": "cell state",
    "o": "output gate",
    "h": "hidden state",
}
MAX_TERMS = 5
_GATE_SENTENCES = {
    "f": "The forget gate keeps {} of the previous cell state.",
    "i": "The input gate lets {} of the candidate value enter the cell state.",
    "o": "The output gate passes {} of tanh(c) to the hidden state.",
}


@dataclass(frozen=True)
class UnitWorking:
    history: LstmHistory
    time: int
    unit: int

    def stage(self, name: str) -> list[Line]:
        if name == "c":
            return [self.cell_state()]
        if name == "h":
            return [self.hidden_state()]
        if (name, self.time) in self.history.forced:
            return [self.gate(name)]
        return [self.weighted_sum(name), self.gate(name)]

    def weighted_sum(self, gate: str) -> Line:
        history, time, units = self.history, self.time, self.history.units
        name, x = numbered(gate, units)[self.unit], history.inputs[time - 1]
        weights, columns = history.W[gate][self.unit], numbered("h", units) + numbered("x", len(x))
        index, labels = (gate, []) if units == 1 else (f"{gate}_{{#}}", [self.unit + 1])
        b = Symbol(f"b_{name}", f"b_{{{index}}}", float(history.b[gate][self.unit]), labels)
        mistakes = {}
        if len(weights) <= MAX_TERMS:
            w = [
                Symbol(f"w_{name},{column}", f"w_{{{index},#}}", weight, [*labels, column])
                for column, weight in zip(columns, weights.tolist(), strict=True)
            ]
            h, c = ([history.symbol(state, time - 1, unit) for unit in range(units)] for state in "hc")
            recurrent = list(map(mul, w, h))
            from_input = [weight * self._input(k) for k, weight in enumerate(w[units:])]
            from_c = map(mul, w, c)
            mistakes["Wrong: the weighted sum uses the previous c. Right: it uses the previous h."] = total(
                [*from_c, *from_input, b]
            )
        else:
            last = history.from_start("h")[time - 1]
            recurrent = [self._dot_product(gate, "h", time - 1, weights[:units] @ last)]
            from_input = [self._dot_product(gate, "x", time, weights[units:] @ x)]
        mistakes["Wrong: the bias is left out. Right: add b to the weighted sum."] = total(
            [*recurrent, *from_input]
        )
        mistakes[
            "Wrong: the previous hidden state is left out. Right: the weighted sum uses both h and x."
        ] = total([*from_input, b])
        return self._line(f"z_{gate}", total([*recurrent, *from_input, b]), mistakes)

    def gate(self, gate: str, *, short: bool = False) -> Line:
        """With `short` the sigmoid is written σ."""
        if (gate, self.time) in self.history.forced:
            return self._line(gate, total([self.history.forced[gate, self.time]]), {})
        z = self._symbol(f"z_{gate}")
        if gate == "a":
            return self._line(
                gate, tanh(z), {"Wrong: the sigmoid is used. Right: the candidate value uses tanh.": sigma(z)}
            )
        mistakes = {
            "Wrong: tanh is used. Right: a gate uses the sigmoid.": tanh(z),
            "Wrong: the exponent is z. Right: the sigmoid has e to the power −z.": sigma(-z),
        }
        return self._line(gate, sigma(z) if short else activation_formula(activation("sigmoid"), z), mistakes)

    def cell_state(self) -> Line:
        f, i, a = map(self._symbol, "fia")
        c, h = self._symbol("c", back=1), self._symbol("h", back=1)
        mistakes = {
            "Wrong: f is the fraction that is forgotten. Right: f is the fraction that is kept.": (1 - f) * c
            + i * a,
            "Wrong: the forget gate multiplies the previous h. Right: it multiplies the previous c.": f * h
            + i * a,
            "Wrong: all of the candidate value is added. Right: first multiply it by the input gate.": f * c
            + a,
            "Wrong: tanh is applied to the cell state. Right: c = f × c + i × a, and tanh is used only "
            "for h.": tanh(f * c + i * a),
        }
        return self._line("c", f * c + i * a, mistakes)

    def hidden_state(self) -> Line:
        o, c = self._symbol("o"), self._symbol("c")
        mistakes = {
            "Wrong: tanh is left out. Right: h = o × tanh(c).": o * c,
            "Wrong: h uses the previous cell state. Right: it uses the new cell state.": o
            * tanh(self._symbol("c", back=1)),
            "Wrong: the output gate is inside tanh. Right: h = o × tanh(c).": tanh(o * c),
        }
        return self._line("h", o * tanh(c), mistakes)

    def sentence(self, stage: str) -> str:
        def text(name: str) -> str:
            return show(self.history.at(name, self.time, self.unit), 3)

        value = self.history.at(stage, self.time, self.unit)
        if stage == "a":
            sentence = f"The candidate value, which can be added to the cell state, is {text('a')}."
        elif stage == "c":
            sentence = (
                f"The cell state is the part that is kept, {text('kept')}, plus the part that is added, "
                f"{text('added')}."
            )
        elif stage == "h":
            sentence = (
                f"The hidden state, which is the output, is {text('h')}. The cell state is {text('c')}."
            )
        else:
            sentence = _GATE_SENTENCES[stage].format(percent(value))
        forced = (stage, self.time) in self.history.forced
        return (
            f"The value is forced to {value:g}, so the weights are not used. {sentence}"
            if forced
            else sentence
        )

    def _symbol(self, name: str, back: int = 0) -> Symbol:
        return self.history.symbol(name, self.time - back, self.unit)

    def _input(self, k: int) -> Symbol:
        x = self.history.inputs[self.time - 1]
        label = str(self.time) if len(x) == 1 else f"{self.time},{k + 1}"
        return Symbol(f"x{k + 1}@{self.time}", "x_{#}", float(x[k]), [label])

    def _dot_product(self, gate: str, letter: str, time: int, value: float) -> Expression:
        """All of h's or x's terms as one number, where they are too many to write out."""
        tex = rf"\mathbf{{w}}_{{{gate}{letter}}} \cdot \mathbf{{{letter}}}_{{#}}"
        return Symbol(f"z_{gate}{self.unit + 1} from {letter}@{self.time}", tex, float(value), [time])

    def _line(self, name: str, expression: Expression, mistakes: dict[str, Expression]) -> Line:
        return line_for(self._symbol(name), expression, name, mistakes)


def picked_square(history: LstmHistory, item: str) -> Working:
    """The working of one square of a heat map, named "stage:unit:time" with both counted from 0."""
    match = re.fullmatch(r"([fiacoh]):([0-9]{1,3}):([0-9]{1,3})", item)
    if not match or int(match[2]) >= history.units or int(match[3]) >= history.times:
        raise InputError("pick", "is not a square of the heat maps")
    stage, lines = match[1], UnitWorking(history, int(match[3]) + 1, int(match[2]))
    unit = f" of unit {lines.unit + 1}" if history.units > 1 else ""
    return Working(f"Time {lines.time}: {TITLES[stage]}{unit}", lines.sentence(stage), lines.stage(stage))
