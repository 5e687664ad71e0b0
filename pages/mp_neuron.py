"""McCulloch–Pitts neurons."""

from typing import Any

import numpy as np

from engine import InputError
from engine.topics.mp_neuron import algorithm
from engine.topics.mp_neuron.boolean_expression import MAX_VARIABLES
from engine.topics.mp_neuron.boolean_function import BooleanFunction
from engine.topics.mp_neuron.challenge import MpChallenge, new_challenge, random_goal
from engine.topics.mp_neuron.network import MpNetwork
from engine.topics.mp_neuron.synthesis import MpSynthesis, solve
from engine.topics.mp_neuron.unit import MAX_INPUTS
from ui.form import Form
from ui.reversible import Writer
from ui.scene import Changes
from ui.topics.mp_neuron import function as functions
from ui.topics.mp_neuron import scenes as networks
from ui.topics.mp_neuron.wiring import tidied, with_inputs, with_new_unit
from ui.views import View

SPELLINGS = (
    "All of these notations work: a and not b; a && !b; a·b'; ab + c; a ∧ ¬b; a xor b; a -> b; maj(a, b, c)."
)


def input_count(form: Form[Any], limit: int, writer: Writer) -> None:
    def write(problem: Any, count: int) -> Changes:
        if not 1 <= count <= limit:
            raise InputError("Inputs", f"must be from 1 to {limit}")
        return writer(problem, count)

    form.number("input count", "Inputs", value=len(form.problem.inputs), writer=write, reversible=True)


def network_controls(form: Form[MpNetwork]) -> None:
    form.choice("every_row", "Step through", {False: "These inputs", True: "Every row"})
    input_count(form, MAX_INPUTS, with_inputs)
    form.button("Add a neuron", with_new_unit)
    form.button("Tidy the drawing", tidied)
    form.button("Remove all neurons", lambda _: {"units": ()}, replaces=True)


def function_controls(form: Form[Any]) -> None:
    def write(_: BooleanFunction, text: str) -> dict[str, Any]:
        return {"expression": text.strip(), "inputs": (), "outputs": ()}

    problem = form.problem
    form.text(
        "expression", "Expression", value=problem.expression or problem.formula, writer=write, help=SPELLINGS
    )

    input_count(form, MAX_VARIABLES, BooleanFunction.resized)
    form.button("Clear the table", lambda problem: {"expression": "", "outputs": [0] * len(problem.outputs)})


def synthesis_controls(form: Form[MpSynthesis]) -> None:
    function_controls(form)
    form.choice("method", "Hidden neurons", {"rows": "One per row", "fewest": "Merged"})
    form.link("Edit a copy in a new tab", "mp_neuron", lambda: solve(form.problem).network())


def challenge_controls(form: Form[MpChallenge]) -> None:
    form.text(
        "goal",
        "Goal",
        writer=lambda _, goal: new_challenge(goal),
        help=SPELLINGS,
        replaces=True,
        reversible=True,
    )
    form.button(
        "Random goal", lambda _: new_challenge(random_goal(np.random.default_rng())), anew=True, replaces=True
    )
    form.button("Add a neuron", with_new_unit)
    form.button("Tidy the drawing", tidied)
    form.button(
        "Start again", lambda problem: new_challenge(problem.goal, problem.par), anew=True, replaces=True
    )


VIEWS = [
    View(
        name="network",
        title="Build a network",
        question="Which McCulloch–Pitts (MP) neurons fire, and why?",
        kind="mp_network",
        scene=networks.signal_flow,
        sketch=networks.sketch,
        code=[algorithm.run_network],
        controls=network_controls,
        main=["every_row", "Add a neuron"],
        empty={"inputs": ["x1", "x2"], "units": []},
        separate={"inputs": "the inputs of the network that you build"},
    ),
    View(
        name="synthesis",
        title="Function to network",
        question="How does a truth table become a network of McCulloch–Pitts (MP) neurons?",
        kind="mp_synthesis",
        scene=functions.synthesis,
        code=[algorithm.row_terms, algorithm.term_unit, algorithm.fewest_terms],
        controls=synthesis_controls,
        main=["expression", "method"],
        extra=True,
        empty={"outputs": [0] * 4},
    ),
    View(
        name="single",
        title="Is one neuron enough?",
        question="Can a single McCulloch–Pitts (MP) neuron compute this function?",
        kind="mp_single_unit",
        scene=functions.single_unit,
        code=[algorithm.changes, algorithm.best_unit],
        controls=function_controls,
        main=["expression"],
        extra=True,
        empty={"outputs": [0] * 4},
    ),
    View(
        name="challenge",
        title="Challenges",
        question="Can you build a network that computes the goal?",
        kind="mp_challenge",
        scene=networks.challenge,
        code=[algorithm.run_network, algorithm.first_wrong_row],
        controls=challenge_controls,
        main=["Add a neuron"],
        empty=new_challenge("a and b"),
        separate=dict.fromkeys(("inputs", "units"), "the answer to a challenge"),
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
