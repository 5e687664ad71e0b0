"""McCulloch–Pitts neurons."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine.neurons.boolean_expression import MOST_VARIABLES
from engine.neurons.boolean_function import BooleanFunction
from engine.neurons.mp_challenge import MpChallenge, blank, random_goal
from engine.neurons.mp_network import MpNetwork
from engine.neurons.mp_synthesis import MpSynthesis, solve
from engine.neurons.mp_unit import MOST_INPUTS
from engine.saving import to_token
from ui.figures import mp_neuron as networks
from ui.figures import mp_neuron_function as functions
from ui.figures.mp_neuron_wiring import tidied, with_inputs
from ui.form import Form, Writer
from ui.shell import run
from ui.views import View

FUNCTION = ("expression", "inputs", "outputs", "inhibition")
SPELLINGS = (
    "Any of `a and not b`, `a && !b`, `a·b'`, `ab + c`, `a ∧ ¬b`, `a xor b`, `a -> b`, `maj(a, b, c)`."
)

SYMBOLS = r"""
### Symbols
$\mathbf{x}$ holds a unit's excitatory inputs and $\mathbf{1}$ is a vector of ones, so $z = \mathbf{1}\cdot\mathbf{x}$
counts those that are on. $H_\theta(z)$ is 1 if $z \ge \theta$ and 0 if not. $v$ is 1 if any inhibitory input is on.
In the diagram the threshold $\theta$ is written in the unit's left half, the right half turns blue when it fires,
and an inhibitory wire ends in a small circle. $\wedge$ is AND, $\vee$ is OR, $\neg$ is NOT and $\oplus$ is XOR.
"""

NETWORK = rf"""
### The idea
A McCulloch–Pitts (MP) unit counts its excitatory inputs and fires if the count reaches its threshold. One active
inhibitory input vetoes it, however large the count:

$$y = (1 - v)\,H_\theta(\mathbf{{1}}\cdot\mathbf{{x}})$$

With no inhibition this is $y = H_\theta(\mathbf{{1}}\cdot\mathbf{{x}})$.
With $n$ inputs, $\theta = n$ gives AND and $\theta = 1$ gives OR. With $\theta = 0$ and one inhibitory input it is
NOT. Signals are only 0 or 1, every wire counts the same, and nothing is learnt: you choose the wires and thresholds.
Some books let inhibition subtract, $y = H_\theta(z - v)$, where $v$ counts the active inhibitory inputs.
{SYMBOLS}
### Common mistakes
- Asking for $z > \theta$. Reaching the threshold is enough.
- Adding an inhibitory input into $z$, or subtracting it when it should veto.
- Thinking that a unit with no active input is silent. With $\theta = 0$ it fires.
- Wiring a loop. The output would then depend on the past, so there would be no truth table.
"""

SYNTHESIS = rf"""
### The idea
Two layers of MP units can compute any Boolean function. For each row of the truth table with a 1, make a unit that
fires on that row alone: inputs that are 1 there excite it, inputs that are 0 inhibit it, and $\theta$ is the number
that excite. An output unit with $\theta = 1$ fires if any of them does.

Rows that differ in a single input can share a unit that ignores that input. **Merged** finds the fewest such
units. Other designs may be smaller still.

In a typed expression NOT binds tightest, then AND, XOR, OR and implication. The heading of the truth table shows
how yours was read.
{SYMBOLS}
### Common mistakes
- Setting a hidden unit's $\theta$ to the number of all its wires. Only the excitatory ones count.
- Leaving out the inhibitory wires, so that the unit also fires on rows with more 1s.
- Making the output unit an AND. Any one hidden unit must be enough.
"""

SINGLE = rf"""
### The idea
Give each input at most one wire, and there is nothing to search for. Switch one input from 0 to 1, holding the
others, and note the change $\Delta$ in $f$. If it is ever $+1$, that input must excite. If it is ever $-1$, it must
inhibit. If both happen, as in XOR, no unit will do. Then take the largest $\theta$ that every row with $f = 1$
reaches, and check the rows. If this unit fails, all do.

With inhibition as a veto, one MP unit computes 11 of the 16 functions of two inputs, and 36 of the 256 of three.
A perceptron, which has weights, computes 14 and 104: the linearly separable ones.
{SYMBOLS}
### Common mistakes
- Taking "linearly separable" to mean that one MP unit is enough. NAND is separable, and a veto cannot make it.
- Checking only the rows that should fire.
- Taking "each input pushes only one way" to be enough. $x_1 x_2 \vee x_3 x_4$ passes that test and is not separable.
"""

CHALLENGE = rf"""
### The idea
Add units, wire them and set their thresholds until the output matches the goal on every row. After each change
the rows are checked from the top, and the first that fails is shown with its signals.

If the goal has few 1s, spot each with a hidden unit and join them by OR. If it has few 0s, spot those and let them
inhibit an output with $\theta = 0$. Drawing the same wire again adds a second one, so that its input counts twice.
{SYMBOLS}
### Common mistakes
- Mending one row and breaking another. Watch the whole column.
- Forgetting the row of zeros. For it to give 1, some unit must fire with no input on.
"""


def input_count(form: Form[Any], most: int, writer: Writer) -> None:
    form.control("inputs", len(form.problem.inputs), partial(st.number_input, "Inputs", 1, most), writer)


def network_controls(form: Form[MpNetwork]) -> None:
    form.choice("every_row", "Step through", {False: "These inputs", True: "Every row"})
    input_count(form, MOST_INPUTS, with_inputs)
    form.button("Tidy the drawing", tidied)
    form.button("Remove every unit", lambda _: {"units": ()})


def function_controls(form: Form[Any]) -> None:
    def write(_: BooleanFunction, text: str) -> dict[str, Any]:
        return {"expression": text.strip(), "inputs": (), "outputs": ()}

    problem = form.problem
    form.text("expression", "Expression", problem.expression or problem.formula, write, help=SPELLINGS)

    input_count(form, MOST_VARIABLES, BooleanFunction.resized)
    form.button("Clear the table", lambda problem: {"expression": "", "outputs": [0] * len(problem.outputs)})


def synthesis_controls(form: Form[MpSynthesis]) -> None:
    function_controls(form)
    form.choice("method", "Hidden units", {"rows": "One per row", "fewest": "Merged"})
    link = f"mp_neuron?p={to_token(solve(form.problem).network())}"
    st.link_button("Rewire a copy in a new tab", link, width="stretch", disabled=form.desk.locked)


def challenge_controls(form: Form[MpChallenge]) -> None:
    form.text("goal", "Goal", form.problem.goal, lambda _, goal: blank(goal), help=SPELLINGS)
    form.button("Random goal", lambda _: blank(random_goal(np.random.default_rng())), anew=True)
    form.button("Tidy the drawing", tidied)
    form.button("Start again", lambda problem: blank(problem.goal, problem.par), anew=True)


VIEWS = [
    View(
        name="network",
        title="Wire a network",
        question="Which units fire, and why?",
        kind="mp_network",
        scene=networks.signal_flow,
        sketch=networks.sketch,
        controls=network_controls,
        explanation=NETWORK,
    ),
    View(
        name="synthesis",
        title="Function to network",
        question="How does a truth table become a network?",
        kind="mp_synthesis",
        scene=functions.synthesis,
        controls=synthesis_controls,
        shares=FUNCTION,
        explanation=SYNTHESIS,
    ),
    View(
        name="single",
        title="Is one unit enough?",
        question="Can a single unit compute this function?",
        kind="mp_single_unit",
        scene=functions.single_unit,
        controls=function_controls,
        shares=FUNCTION,
        explanation=SINGLE,
    ),
    View(
        name="challenge",
        title="Challenges",
        question="Can you wire a network that matches the goal?",
        kind="mp_challenge",
        scene=networks.challenge,
        controls=challenge_controls,
        explanation=CHALLENGE,
    ),
]

if __name__ == "__main__":
    run()
