"""Recurrent networks: by hand, through time, and trained."""

from functools import partial
from typing import Any

import numpy as np

from engine.recurrent.notation import numbered
from engine.recurrent.recall_task import MAX_UNITS, train_to_recall
from engine.topics.rnn import cell as rnn_cell
from engine.topics.rnn import gradient_through_time
from engine.topics.rnn import shapes as rnn_shapes
from engine.topics.rnn.algorithms import bptt, cells, elman_jordan, layers, memory, taggers
from engine.topics.rnn.bptt import Bptt
from engine.topics.rnn.gradient_through_time import MAX_STEPS, VanishingGradient
from engine.topics.rnn.memory_race import MemoryRace
from engine.topics.rnn.sentence_corpus import corpus
from ui.editors.controls import numerals, resized, type_numbers, zeros
from ui.editors.matrix import matrix
from ui.editors.recurrent import for_units, per_unit
from ui.form import Form
from ui.scene import Changes
from ui.topics.rnn import editor, gradients, sentences, unrolled, wiring
from ui.views import View


def _rebuilt(problem: rnn_cell.RnnCell, cell: str, units: int) -> Changes:
    """Another cell starts from its first example. With another number of units, each copies the first."""
    example = next(each for each in rnn_cell.KIND.examples.values() if each.cell == cell)
    source, rows = problem if cell == problem.cell else example, []
    for layer in source.layers.values():
        if source.units == units:
            rows += [list(row) for row in layer]
        else:
            rows += [
                [*(layer[0][0] * (k == unit) for k in range(units)), *layer[0][source.units :]]
                for unit in range(units)
            ]
    return {"cell": cell, "rows": rows, "h0": for_units(problem.h0, units)}


def _layer_matrix(form: Form[rnn_cell.RnnCell], layer: str) -> None:
    def write(problem: rnn_cell.RnnCell, rows: Any) -> Changes:
        return {"rows": [row for each in (problem.layers | {layer: rows}).values() for row in each]}

    label = f"Weights of the {form.problem.title(layer)}"
    rows, columns = numbered(layer, form.problem.units), [*form.problem.sources(layer), "b"]
    matrix(form, layer, label, lambda p: p.layers[layer], write, rows=rows, columns=columns, fields=("rows",))


def cell_controls(form: Form[rnn_cell.RnnCell]) -> None:
    problem, units = form.problem, form.problem.units
    names = {"gru": "GRU", "leaky": "Leaky", "deep": "Deep", "elman": "Elman"}
    form.choice(
        "cell",
        "Cell",
        names,
        writer=lambda p, cell: _rebuilt(p, cell, 2 if cell in ("deep", "elman") else 1),
        reversible=True,
    )
    type_numbers(form, "inputs", "Inputs, up to 5")
    if problem.cell == "deep":
        for layer in problem.layers:
            _layer_matrix(form, layer)
    else:
        rows = [name for layer in problem.layers for name in numbered(layer, units)]
        matrix(form, "rows", "Weights and biases", rows=rows, columns=[*numbered("h", units), "x", "b"])
    if problem.cell == "leaky":
        form.slider("alpha", "Fraction kept α", 0, 1, 0.05)
    form.choice(
        "units",
        "Units",
        numerals((1, 2)),
        value=units,
        writer=lambda p, count: _rebuilt(p, p.cell, count),
        reversible=True,
    )
    form.fold("Initial state", lambda form: per_unit(form, "h0", "Hidden state h₀", numbered("h", units)))


def shape_controls(form: Form[rnn_shapes.RnnShapes]) -> None:
    form.choice("shape", "Architecture", rnn_shapes.SHAPES)
    type_numbers(form, "inputs", "Inputs, up to 5")
    form.slider("layers", "Layers", 1, rnn_shapes.MAX_LAYERS)
    if form.problem.shape in rnn_shapes.TWO_WAY_SHAPES:
        form.toggle("both_ways", "Bidirectional")
    form.number("seed", "Seed of the weights")


def bptt_controls(form: Form[Bptt]) -> None:
    matrix(
        form,
        "inputs",
        "Inputs x and targets y, by time step",
        lambda problem: [problem.inputs, problem.targets],
        lambda _, rows: {"inputs": rows[0], "targets": rows[1]},
        rows=["x", "y"],
        grow_columns=True,
        fields=("inputs", "targets"),
    )
    editor.single_weights(form)
    editor.hidden_weight(form)
    form.choice("scored", "Loss at", {"every": "Every step", "last": "Last step"})
    form.fold("Activations and learning rate", _activations_and_rate)
    form.fold("Initial state", lambda form: form.number("h0", "Initial a₀"))


def _target_for_each_input(problem: Bptt, values: Changes) -> Changes:
    return {"targets": tuple(resized([problem.targets], 1, len(values.get("inputs", problem.inputs)))[0])}


def _activations_and_rate(form: Form[Bptt]) -> None:
    editor.activations(form)
    form.number("rate", "Learning rate η", 0.01)


def _resized(problem: VanishingGradient, units: int) -> Changes:
    weights, shared = 0.5 * np.eye(units), min(units, len(problem.weights))
    weights[:shared, :shared] = np.array(problem.weights)[:shared, :shared]
    return {"weights": weights.tolist()}


def vanishing_controls(form: Form[VanishingGradient]) -> None:
    sizes = numerals(range(1, gradient_through_time.MAX_UNITS + 1))
    form.choice("units", "Units", sizes, value=len(form.problem.weights), writer=_resized, reversible=True)
    matrix(form, "weights", "Recurrent weights", any_size=True)
    form.slider("weights.0.0", "Weight w" if len(form.problem.weights) == 1 else "Weight W₁₁", 0, 2, 0.01)
    form.slider("slope", "Derivative f′", 0.05, 1, 0.05)
    form.slider("steps", "Time steps", 1, MAX_STEPS)
    form.number("clip", "Gradient clipping threshold", 1, empty="No clipping")


def _schedule(form: Form[Any], max_units: int, epochs: tuple[int, int]) -> None:
    form.slider("units", "Units", 1, max_units)
    form.slider("epochs", "Epochs", *epochs)
    form.number("seed", "Seed")


def race_controls(form: Form[MemoryRace]) -> None:
    type_numbers(form, "lengths", "Sequence lengths, 6 to 60")
    form.slider("forget_bias", "Initial gate bias", -5, 5, 0.5)
    form.choice("gradient", "Gradient shown", {"before": "Before training", "after": "After"})
    form.link("See the gates of this LSTM", "lstm", form.problem.lstm_probe)
    form.fold("Units, epochs and seed", partial(_schedule, max_units=MAX_UNITS, epochs=(1, 100)))


def _with_sentence(index: int, problem: Any, text: str) -> Changes:
    first, *rest = problem.sentences
    return {"sentences": [text, *rest] if index == 0 else [first, text] if text.strip() else [first]}


def _vocabulary(form: Form[Any]) -> None:
    form.note(", ".join(corpus(form.problem.task).vocabulary))


def sentence_controls(form: Form[Any]) -> None:
    texts = (*form.problem.sentences, "")
    for index, label in enumerate(("Your sentence", "A second sentence, to compare")):
        form.text(
            f"sentence {index}",
            label,
            value=texts[index],
            writer=partial(_with_sentence, index),
            fields=("sentences",),
        )
    form.choice("cell", "Cell", {"elman": "Elman", "gru": "GRU", "lstm": "LSTM"})
    form.fold("The vocabulary", _vocabulary, costly=True)
    form.fold("Units, epochs and seed", partial(_schedule, max_units=12, epochs=(0, 60)))


VIEWS = [
    View(
        name="unrolled",
        title="Elman, Jordan",
        question="What is fed back in an Elman network and in a Jordan network?",
        kind="elman_jordan",
        scene=unrolled.side_by_side,
        code=[elman_jordan.elman, elman_jordan.jordan],
        controls=editor.elman_jordan_controls,
        main=["w_h"],
        empty={"inputs": [0]},
        fit=editor.weights_for_inputs,
    ),
    View(
        name="cells",
        title="Cells",
        question="How do gated, leaky and deep units compute the next hidden state?",
        kind="rnn_cell",
        scene=wiring.inside_the_cell,
        code=[cells.gru, cells.leaky, cells.deep, cells.elman, cells.unroll],
        controls=cell_controls,
        main=["cell"],
        empty={"inputs": [0], "rows": zeros(3, 3)},
        separate=dict.fromkeys(("cell", "h0"), "a part of the cell whose weights are typed"),
    ),
    View(
        name="shapes",
        title="Architectures",
        question="Which inputs can each output depend on?",
        kind="rnn_shapes",
        scene=wiring.shapes,
        code=[layers.stack, layers.output],
        controls=shape_controls,
        main=["shape", "layers"],
    ),
    View(
        name="bptt",
        title="Backpropagation",
        question="How does backpropagation through time find the gradient of a shared weight?",
        kind="bptt",
        scene=unrolled.through_time,
        code=[elman_jordan.elman, bptt.backward, bptt.copy_gradients, bptt.update],
        controls=bptt_controls,
        main=["w_h", "scored"],
        empty={"inputs": [0], "targets": [0]},
        fit=_target_for_each_input,
        separate={"rate": "the learning rate of one update by hand"},
    ),
    View(
        name="vanishing",
        title="Gradients",
        question="When does a gradient vanish or explode?",
        kind="gradient_through_time",
        scene=gradients.powers,
        code=[bptt.gradients_back_in_time, bptt.spectral_radius],
        controls=vanishing_controls,
        main=["weights.0.0", "slope"],
        empty={"weights": [[1]]},
    ),
    View(
        name="memory",
        title="Memory",
        question="Which cell can learn a long-term dependency?",
        kind="memory_race",
        scene=gradients.memory,
        code=[train_to_recall, memory.score_recall],
        controls=race_controls,
        main=["forget_bias"],
    ),
    View(
        name="sentiment",
        title="Sentiment",
        question="Does the order of the words matter?",
        kind="sentiment_tagger",
        scene=sentences.sentiment,
        code=[taggers.train_tagger, taggers.sentence_accuracy],
        controls=sentence_controls,
        main=["sentence 0"],
    ),
    View(
        name="names",
        title="Names",
        question="Which surrounding words show that a word is a name?",
        kind="name_tagger",
        scene=sentences.names,
        code=[taggers.train_tagger, taggers.sentence_accuracy],
        controls=sentence_controls,
        main=["sentence 0"],
        separate={"sentences": "sentences with names, which use other words"},
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
