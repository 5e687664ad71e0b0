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
from ui.editors.controls import link_button
from ui.explanations import mp_neuron as explanations
from ui.figures.neurons import mp_neuron as networks
from ui.figures.neurons import mp_neuron_function as functions
from ui.figures.neurons.mp_neuron_wiring import tidied, with_inputs, with_new_unit
from ui.form import Form, Writer
from ui.shell import run
from ui.views import View

FUNCTION = ("expression", "inputs", "outputs", "inhibition")
SPELLINGS = (
    "Any of `a and not b`, `a && !b`, `a·b'`, `ab + c`, `a ∧ ¬b`, `a xor b`, `a -> b`, `maj(a, b, c)`."
)


def input_count(form: Form[Any], most: int, writer: Writer) -> None:
    form.control("inputs", len(form.problem.inputs), partial(st.number_input, "Inputs", 1, most), writer)


def network_controls(form: Form[MpNetwork]) -> None:
    form.choice("every_row", "Step through", {False: "These inputs", True: "Every row"})
    input_count(form, MOST_INPUTS, with_inputs)
    form.button("Add a unit", with_new_unit)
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
    link_button(form, "Rewire a copy in a new tab", "mp_neuron", solve(form.problem).network())


def challenge_controls(form: Form[MpChallenge]) -> None:
    form.text("goal", "Goal", form.problem.goal, lambda _, goal: blank(goal), help=SPELLINGS)
    form.button("Random goal", lambda _: blank(random_goal(np.random.default_rng())), anew=True)
    form.button("Add a unit", with_new_unit)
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
        explanation=explanations.NETWORK,
    ),
    View(
        name="synthesis",
        title="Function to network",
        question="How does a truth table become a network?",
        kind="mp_synthesis",
        scene=functions.synthesis,
        controls=synthesis_controls,
        shares=FUNCTION,
        explanation=explanations.SYNTHESIS,
    ),
    View(
        name="single",
        title="Is one unit enough?",
        question="Can a single unit compute this function?",
        kind="mp_single_unit",
        scene=functions.single_unit,
        controls=function_controls,
        shares=FUNCTION,
        explanation=explanations.SINGLE,
    ),
    View(
        name="challenge",
        title="Challenges",
        question="Can you wire a network that matches the goal?",
        kind="mp_challenge",
        scene=networks.challenge,
        controls=challenge_controls,
        explanation=explanations.CHALLENGE,
    ),
]

if __name__ == "__main__":
    run()
