"""Reading Boolean expressions, building networks from them, and deciding whether one unit is enough."""

from contextlib import suppress
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

import engine
from engine.practice.questions import random_question, set_question
from engine.topics.mp_neuron import single_unit as mp_single_unit
from engine.topics.mp_neuron import synthesis as mp_synthesis
from engine.topics.mp_neuron.algorithm import fewest_terms
from engine.topics.mp_neuron.boolean_expression import read_expression
from engine.working import evaluate

tables = st.integers(1, 5).flatmap(lambda n: st.lists(st.integers(0, 1), min_size=2**n, max_size=2**n))


def corners(inputs):
    return list(product((0, 1), repeat=inputs))


def single(outputs, **fields):
    return engine.solve({"kind": "mp_single_unit", "outputs": outputs, **fields})


SPELLINGS = {
    "0010": [
        "a and not b", "A AND NOT B", "a && !b", "a & ~b", "a·b'", "ab'", "a.b’", "a * -b", "a ∧ ¬b", "x1x2'",
        r"a \land \neg b", r"a \cdot \overline{b}", "x_1 and not x_{2}", "x₁ ∧ ¬x₂", "y = a(not b)", "a b\u0305",
        "f(a, b) = AND(a, NOT(b))", "rain and not sun", "x2 and not x10", "not (p -> q)", r"a /\ ~b",
    ],
    "0111": ["a or b", "a || b", "a | b", "a + b", "a ∨ b", "p v q", r"a \/ b", "[a + b]", "(a'b')'", "or(a, b)"],
    "0110": ["a xor b", "a ^ b", "a ⊕ b", "a != b", "a'b + ab'", "(p ^ ~q) v (~p ^ q)"],
    "1001": ["a xnor b", "a <-> b", "a == b", "a iff b", "a ≡ b"],
    "1110": ["a nand b", "NAND(a, b)", "a ↑ b", "not a or not b", "a nand (b)"],
    "1000": ["a nor b", "!(a | b)"],
    "00011111": ["a or b and c", "a + bc"],
    "00011110": ["a xor b and c"],
    "11111101": ["a -> b -> c"],
    "00010111": ["maj(a, b, c)", "xy + yz + xz"],
    "11": ["1", "True", "a or not a"],
    "00": ["0", "a and false"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "table"), [(text, table) for table, texts in SPELLINGS.items() for text in texts]
)
def test_spellings(text, table):
    reading = read_expression(text, "expression")
    assert "".join(map(str, reading.outputs)) == table
    assert read_expression(reading.text, "expression") == reading


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("a and", "needs an input at the end"),
        ("a and or b", "needs an input in place of “or”"),
        ("(a or b", "needs a closing bracket at the end"),
        ("a or b)", "needs a connective in place of “\\)”"),
        ("a + 2", "“2” is not a name"),
        ("print('a'); b", "“;” is not a name"),
        ("a + b + c + d + e + f", "has 6 inputs, and the limit is 5"),
        ("(" * 400 + "a" + ")" * 400, "is nested more than 60 deep"),
        ("!" * 999 + "a", "is nested more than 60 deep"),
        ("(" * 1000, "needs an input at the end"),
        ("maj a", "needs an opening bracket in place of “a”"),
        ("a and (b, c)", "needs a closing bracket in place of “,”"),
        ("nand(a)", "nand.* needs at least two inputs"),
        ("a" * 41, "has a name of more than 40"),
    ],
)
def test_bad_expressions_say_what_is_wrong(text, cause):
    with pytest.raises(engine.InputError, match=f"expression: {cause}"):
        engine.solve({"kind": "mp_synthesis", "expression": text})


@given(st.lists(st.sampled_from([*"ab()',!+^v01=_²", "and", "maj", "->", "x1", " "]), max_size=9))
def test_any_text_is_refused_or_read_as_it_is_shown(pieces):
    reading = None
    with suppress(engine.InputError):
        reading = read_expression("".join(pieces), "expression")
    if reading:
        assert read_expression(reading.text, "expression", reading.inputs).outputs == reading.outputs


def test_a_long_chain_is_read_and_a_longer_text_is_refused():
    assert read_expression("a+" * 499 + "b", "goal").outputs == (0, 1, 1, 1)
    with pytest.raises(engine.InputError, match="goal: is longer than the limit of 1,000"):
        read_expression("a+" * 10**6, "goal")


def test_a_table_must_fit_its_inputs_and_its_expression():
    with pytest.raises(engine.InputError, match="outputs: needs 4"):
        single([0, 1, 1])
    with pytest.raises(engine.InputError, match="outputs: differ"):
        single([0, 1], expression="not a")


def test_resizing_keeps_the_function():
    problem = single([0, 1, 1, 0]).problem
    assert problem.replace(**problem.resized(3)).outputs == (0, 0, 1, 1, 1, 1, 0, 0)
    assert problem.replace(**problem.resized(1)).outputs == (0, 1)


@pytest.mark.slow
@given(tables, st.sampled_from(["rows", "fewest"]), st.sampled_from(["absolute", "subtractive"]))
def test_the_built_network_and_formula_give_the_table(outputs, method, inhibition):
    trace = engine.solve(
        {"kind": "mp_synthesis", "outputs": outputs, "method": method, "inhibition": inhibition}
    )
    network = {"kind": "mp_network", "inputs": trace.answer["inputs"], "units": trace.answer["units"]}
    assert engine.solve({**network, "inhibition": inhibition}).answer["truth"]["y"] == outputs
    assert list(read_expression(trace.problem.formula, "f", trace.problem.inputs).outputs) == outputs
    for solved in (trace, single(outputs, inhibition=inhibition)):
        for step in range(solved.steps):
            assert all(evaluate(line.expression) == line.value for line in solved.working(step).lines)


def test_merging_finds_the_fewest_terms_for_every_function_of_three_inputs():
    blocks = [
        frozenset(
            row for row, x in enumerate(corners(3)) if all(t in (2, b) for t, b in zip(term, x, strict=True))
        )
        for term in product(range(3), repeat=3)
    ]
    fewest = {}
    for size in range(5):
        for chosen in combinations(blocks, size):
            fewest.setdefault(frozenset().union(*chosen), size)
    assert len(fewest) == 256
    for ones, size in fewest.items():
        assert len(fewest_terms(3, [int(row in ones) for row in range(8)])) == size


@pytest.mark.slow
@pytest.mark.parametrize(
    ("inputs", "units", "threshold_functions"), [(1, 4, 4), (2, 11, 14), (3, 36, 104), (4, 125, 1882)]
)
def test_how_many_functions_one_unit_computes(inputs, units, threshold_functions):
    """The counts with weights are OEIS A000609. Only functions that each input moves one way can qualify."""
    every = np.array(corners(2**inputs)).reshape(-1, *(2,) * inputs)
    if inputs == 4:
        changes = [np.diff(every, axis=axis).reshape(len(every), -1) for axis in range(1, 5)]
        every = every[np.all([np.ptp(change, axis=1) < 2 for change in changes], axis=0)]
    answers = [single(table.ravel().tolist()).answer for table in every]
    assert sum(answer["possible"] for answer in answers) == units
    assert sum(answer["separable"] for answer in answers) == threshold_functions


@pytest.mark.parametrize(("inhibition", "cost"), [("absolute", -99), ("subtractive", -1)])
def test_the_verdict_matches_trying_every_unit(inhibition, cost):
    x = np.array(corners(3))
    made = {tuple(x @ w >= theta) for w in product((0, 1, cost), repeat=3) for theta in range(-3, 5)}
    for outputs in corners(8):
        assert single(outputs, inhibition=inhibition).answer["possible"] == (outputs in made)


@given(st.lists(st.integers(-30, 30), min_size=5, max_size=5), st.integers(-30, 30), st.integers(0, 63))
def test_weights_for_five_inputs_agree_with_linear_programming(w, theta, flipped):
    x = np.array(corners(5))
    outputs = (x @ w >= theta).astype(int) ^ (np.arange(32) == flipped)
    answer = single(outputs.tolist()).answer
    sides = (1 - 2 * outputs)[:, np.newaxis] * np.c_[x, np.ones(32)]
    assert answer["separable"] == linprog(np.zeros(6), sides, -np.ones(32), bounds=(None, None)).success
    if answer["separable"]:
        assert np.array_equal(x @ answer["weights"] >= answer["weighted_threshold"], outputs)


def test_single_unit_presets_make_their_points():
    examples = mp_single_unit.KIND.examples
    answers = {name: engine.solve(problem).answer for name, problem in examples.items()}
    assert {name: (answer["possible"], answer["separable"]) for name, answer in answers.items()} == {
        "OR with an inhibitory input": (True, True),
        "Majority": (True, True),
        "XOR": (False, False),
        "NAND": (False, True),
        "One input counts double": (False, True),
        "Two pairs": (False, False),
    }
    unit = {"name": "y", "threshold": 1, "excite": ["x1", "x2"], "inhibit": ["x3"]}
    assert answers["OR with an inhibitory input"]["unit"] == unit
    assert answers["One input counts double"]["weights"] == [2, 1, 1]
    assert engine.solve(examples["NAND"].replace(inhibition="subtractive")).answer["unit"]["threshold"] == -1
    assert len(engine.solve(examples["Two pairs"]).unit.excite) == 4


def test_synthesis_presets_make_their_points():
    examples = mp_synthesis.KIND.examples
    answers = {name: engine.solve(problem).answer for name, problem in examples.items()}
    assert {name: (len(answer["units"]) - 1, answer["single_unit"]) for name, answer in answers.items()} == {
        "OR with an inhibitory input": (3, True),
        "XOR": (2, False),
        "Selector": (2, False),
        "Implication": (3, False),
        "Parity": (4, False),
    }
    assert sum(answers["Selector"]["outputs"]) == 4
    assert answers["Implication"]["units"][0] == {
        "name": "h1",
        "threshold": 0,
        "excite": [],
        "inhibit": ["p", "q"],
    }


def test_the_verdict_allows_for_a_doubled_wire():
    unit = {"name": "y", "threshold": 3, "excite": ["a", "a", "b", "c"]}
    network = engine.solve({"kind": "mp_network", "inputs": ["a", "b", "c"], "units": [unit]})
    verdict = engine.solve({"kind": "mp_single_unit", "outputs": network.answer["truth"]["y"]}).summary()
    assert verdict.startswith("No MP neuron with one connection per input")


def test_a_synthesis_question_may_check_a_row_of_either_output():
    traces = [engine.solve(mp_synthesis.question(np.random.default_rng(seed), 2)) for seed in range(20)]
    assert {trace.working(trace.exercise().steps[-1]).lines[-1].value for trace in traces} == {0, 1}


@pytest.mark.parametrize(
    ("expression", "inputs", "outputs"),
    [
        ("f(a,b,c) = a + b", "a b c", "00111111"),
        ("f(b, a) = a and not b", "b a", "0100"),
        ("f(x₁, x_2) = x1", "x1 x2", "0011"),
        ("f(x) = x1 + x2", "x1 x2", "0111"),
    ],
)
def test_a_heading_names_the_inputs(expression, inputs, outputs):
    answer = engine.solve({"kind": "mp_synthesis", "expression": expression}).answer
    assert (" ".join(answer["inputs"]), "".join(map(str, answer["outputs"]))) == (inputs, outputs)


@pytest.mark.parametrize(
    ("expression", "wrong_rows", "possible"),
    [("x1 and not x2", 0, 1), ("x1 nand x2", 2, 0), ("x1 and (x2 or x3)", 1, 0), ("x1 xor x2", None, 0)],
)
def test_the_question_on_one_unit_takes_the_verdict(expression, wrong_rows, possible):
    script = set_question(engine.solve({"kind": "mp_single_unit", "expression": expression}).problem).solution
    asked = {part.line.name: part.line.value for part in script.parts}
    assert (asked.get("wrong rows"), asked["possible"]) == (wrong_rows, possible)


def test_questions_on_one_unit_look_alike_whatever_the_verdict():
    questions = [random_question("mp_single_unit", 3, seed) for seed in range(12)]
    assert {question.solution.parts[-1].line.value for question in questions} == {0, 1}
    assert len({(question.exercise.text, len(question.solution.parts)) for question in questions}) == 1
