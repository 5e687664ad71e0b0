"""The working of one step of recall: weight by weight, or pattern by pattern in a large Hebbian network."""

from fractions import Fraction

import numpy as np

from engine.graphs.graph_working import written_sum
from engine.numbers import Ints, counted, show
from engine.working import Expression, Line, Symbol, Working, dot, total

from .history import RecallHistory
from .lines import (
    fields_line,
    minus_half,
    neuron_list,
    next_state_line,
    self_loop_mistake,
    state_vector,
    threshold,
    threshold_mistakes,
    threshold_vector,
)

_MAX_TERMS = 4


def one_neuron(trace: RecallHistory, step: int) -> Working:
    if step == 0:
        energy = _energy_by_neuron(trace) if trace.by_hand else _energy_in_total(trace, 0)
        sentence = "This is the energy before any update. A sweep will then update every neuron once."
        return Working("The initial state.", sentence, [energy], highlight=["step0"])
    i = trace.neuron(step)
    s, new, highlight = _state(trace, i, step - 1), int(trace.state(step)[i]), [f"neuron{i}"]
    h, old = _field(trace, i, step - 1), s.value
    updated = Line(
        f"s{i + 1}@{step}", "s'_{#}", threshold(trace.problem, h, s), new, [i + 1], highlight=highlight
    )
    lines = [h, updated]
    if trace.by_hand or new != old:
        lines.append(_energy_after(trace, step, i, updated - s, h))
    sweep = (step - 1) // trace.problem.neurons + 1
    sentence = _outcome(h.value, old, new, trace.energy(step) - trace.energy(step - 1))
    if step == trace.steps - 1 and trace.period == 1:
        sentence = "A whole sweep changed no neuron, so the state is stable (a fixed point) and recall stops."
    elif step == trace.steps - 1:
        sentence = (
            f"The network had the same state {counted(trace.period, 'sweep')} ago, so it is in a cycle."
        )
    return Working(
        f"Sweep {sweep}, neuron {i + 1}.", sentence, lines, highlight=[f"step{step}", *highlight, f"into{i}"]
    )


def _energy_after(trace: RecallHistory, step: int, i: int, change: Expression, h: Line) -> Line:
    """A large network's working has this line only where a neuron changes."""
    last = step - 1 if trace.by_hand else int(trace.changes[trace.changes < step].max(initial=0))
    before = Symbol(f"E@{last}", "E", trace.energy(last))
    W, fall = trace.network.W, change * h
    if not trace.network.is_hebbian and step in trace.changes:
        # The change is (s′ − s)h only if the weights into the neuron equal those out of it.
        if (W[:, i] != W[i]).any():
            return _energy_by_weight(trace, step)
        if W[i, i]:
            fall = fall + _weight(trace, i, i) * change**2 / 2
    mistakes = {
        "Wrong: the change is halved. Right: E changes by −(s′ − s)h, because each pair occurs twice "
        "in sᵀWs.": before - fall / 2
    }
    return Line(
        f"E@{step}", "E'", before - fall, trace.energy(step), mistakes=mistakes if trace.by_hand else None
    )


def all_neurons(trace: RecallHistory, step: int) -> Working:
    states, highlight = trace.states, [f"step{step}"]
    lines = _update_by_matrix(trace, step) if trace.by_hand else [_energy_in_total(trace, step)]
    if not step:
        sentence = "All neurons will be updated at once, from the net inputs of this state."
        return Working("The initial state.", sentence, lines, highlight=highlight)
    changed = np.flatnonzero(states[step] != states[step - 1])
    rise = trace.energy(step) - trace.energy(step - 1)
    if not len(changed):
        sentence = "No neuron changes, so the state is stable (a fixed point) and recall stops."
    elif step == trace.steps - 1 and trace.period == 2:
        sentence = "The network had the same state two updates ago, so it alternates between two states."
    elif step == trace.steps - 1:
        sentence = f"The network had the same state {trace.period} updates ago, so it is in a cycle."
    else:
        effect = _direction(rise) + (f" by {show(abs(rise))}" if rise else "")
        sentence = f"The update changes {neuron_list(changed)}, and the energy {effect}."
    highlight += [f"neuron{i}" for i in changed] if trace.by_hand else []
    return Working(f"Update {step}.", sentence, lines, highlight=highlight)


def _update_by_matrix(trace: RecallHistory, t: int) -> list[Line]:
    """The state s(t) = F(h(t − 1)), its fields and its energy. At t = 0 the state is the probe."""
    problem, network, before = trace.problem, trace.network, max(t - 1, 0)
    s, lines = state_vector(f"s@{before}", trace.states[before], before), []
    if t:
        old_fields = fields_line(problem, network, f"h@{before}", s)
        s = next_state_line(problem, f"s@{t}", old_fields, s, trace.states[t])
        lines = [s]
    h = fields_line(problem, network, f"h@{t}", s)
    product = dot(s, h - threshold_vector(network) if network.has_thresholds else h)
    mistakes = {"Wrong: the ½ is left out, so each pair counts twice. Right: E = −½ sᵀWs.": -product}
    return [*lines, h, Line(f"E@{t}", "E(#)", minus_half(product), trace.energy(t), [t], mistakes=mistakes)]


def field_of(trace: RecallHistory, i: int, step: int) -> Working:
    """What one neuron would do if it were updated now."""
    s, h = _state(trace, i, step), _field(trace, i, step)
    new = trace.problem.activation(h.value, s.value)
    line = Line("s'", "s'_{#}", threshold(trace.problem, h, s), new, [i + 1])
    sentence = (
        f"If this neuron were updated now, it would {'stay at' if new == s.value else 'change to'} "
        f"{show(new)}."
    )
    return Working(f"Neuron {i + 1}.", sentence, [h, line], highlight=[f"neuron{i}", f"into{i}"])


def _direction(rise: Fraction) -> str:
    return "stays the same" if rise == 0 else "rises" if rise > 0 else "falls"


def _outcome(h: int, old: int, new: int, rise: Fraction) -> str:
    cause = (
        "The net input is exactly 0" if h == 0 else f"The net input is {'positive' if h > 0 else 'negative'}"
    )
    word = "on" if new == 1 else "off"
    if new == old:
        return f"{cause}, so the neuron stays {word}."
    return f"{cause}, so the neuron turns {word} and the energy {_direction(rise)}."


def _state(trace: RecallHistory, j: int, step: int) -> Symbol:
    value = trace.path.item(trace.changes_made(step), j)
    return Symbol(f"s{j + 1}@{trace.last_update(j, step)}", "s_{#}", value, [j + 1])


def _weight(trace: RecallHistory, i: int, j: int) -> Symbol:
    pair = f"{i + 1}{'' if trace.by_hand else ','}{j + 1}"
    return Symbol(f"w{pair}", "W_{#}", trace.network.scaled(trace.network.W[i, j]), [pair])


def _theta(trace: RecallHistory, i: int) -> Symbol:
    return Symbol(f"θ{i + 1}", r"\theta_{#}", threshold_vector(trace.network).value[i], [i + 1])


def _field(trace: RecallHistory, i: int, step: int) -> Line:
    """Neuron i's field in the state after `step`."""
    problem, network, own = trace.problem, trace.network, _state(trace, i, step)
    name, mistakes = f"h{i + 1}@{step + 1}", {}

    def term(j: int) -> Expression:
        return _weight(trace, i, j) * _state(trace, j, step)

    if trace.by_hand:
        field = total(term(j) for j in range(problem.neurons) if j != i or network.W[i, i])
    elif network.is_hebbian:
        field = _divided(trace, total(_pattern_terms(trace, i, step)) - len(problem.patterns) * own)
    else:
        products = network.scaled(network.W[i] * trace.state(step)).astype(np.float64)
        field = written_sum(name, products, term, _MAX_TERMS + 1)
    if network.has_thresholds:
        field, mistakes = field - _theta(trace, i), threshold_mistakes(field, _theta(trace, i))
    if trace.by_hand:
        mistakes |= self_loop_mistake(problem, field, own)
    result = network.scaled(trace.fields(step)[i])
    return Line(name, "h_{#}", field, result, [i + 1], highlight=[f"into{i}"], mistakes=mistakes)


def _dot_products(trace: RecallHistory, step: int) -> Ints:
    """x·s for each pattern."""
    return (trace.problem.x @ trace.path[trace.changes_made(step)].astype(np.float32)).astype(int)


def _dot_symbol(mu: int, step: int, value: int) -> Symbol:
    return Symbol(f"x{mu + 1}·s@{step}", r"(\mathbf{x}^{#} \cdot \mathbf{s})", int(value), [mu + 1])


def _pattern_terms(trace: RecallHistory, i: int, step: int) -> list[Expression]:
    """The terms of Σ xᵢ(x·s). With many patterns, all but the largest term are added up as the crosstalk."""
    x, dots = trace.problem.x[:, i], _dot_products(trace, step)

    def term(mu: int) -> Expression:
        x_i = Symbol(f"x{mu + 1}[{i + 1}]", "x^{#}_{#}", int(x[mu]), [mu + 1, i + 1])
        return x_i * _dot_symbol(mu, step, dots[mu])

    if len(x) <= _MAX_TERMS:
        return list(map(term, range(len(x))))
    best = int(abs(dots).argmax())
    crosstalk = int(x @ dots - x[best] * dots[best])
    return [term(best), Symbol(f"crosstalk{i + 1}@{step}", r"\text{crosstalk}", crosstalk)]


def _divided(trace: RecallHistory, whole: Expression, times: int = 1) -> Expression:
    divisor = times * trace.problem.divisor
    return whole if divisor == 1 else whole / divisor


def _energy_by_neuron(trace: RecallHistory) -> Line:
    terms = []
    for i, value in enumerate(trace.network.scaled(trace.fields(0))):
        h = Symbol(f"h{i + 1}@0", "h_{#}", value, [i + 1])
        terms.append(_state(trace, i, 0) * (h - _theta(trace, i) if trace.network.has_thresholds else h))
    return Line("E@0", "E", minus_half(total(terms)), trace.energy(0))


def _energy_by_weight(trace: RecallHistory, step: int) -> Line:
    """E = −½ s·Ws + θ·s, with the two products worked out already."""
    network, s = trace.network, trace.state(step)
    prime = "'" if step and trace.order else ""
    tex = rf"\mathbf{{s}}{prime}"
    energy = minus_half(Symbol(f"sWs@{step}", rf"({tex} \cdot W {tex})", network.scaled(s @ network.W @ s)))
    if network.has_thresholds:
        product = network.scaled(np.dot(network.theta, s))
        energy += Symbol(f"θ·s@{step}", rf"(\boldsymbol{{\theta}} \cdot {tex})", product)
    return Line(f"E@{step}", f"E{prime}", energy, trace.energy(step))


def _energy_in_total(trace: RecallHistory, step: int) -> Line:
    return (_energy_by_pattern if trace.network.is_hebbian else _energy_by_weight)(trace, step)


def _energy_by_pattern(trace: RecallHistory, step: int) -> Line:
    dots = _dot_products(trace, step)
    if len(dots) <= _MAX_TERMS:
        squares = total(_dot_symbol(mu, step, value) ** 2 for mu, value in enumerate(dots))
    else:
        squares = Symbol(f"squares@{step}", r"\sum_\mu (\mathbf{x}^\mu \cdot \mathbf{s})^2", int(dots @ dots))
    length = Symbol(f"s·s@{step}", r"(\mathbf{s} \cdot \mathbf{s})", int(np.count_nonzero(trace.state(step))))
    return Line(f"E@{step}", "E", -_divided(trace, squares - len(dots) * length, 2), trace.energy(step))
