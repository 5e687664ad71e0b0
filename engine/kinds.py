"""What defines a kind of problem, and how a problem finds its solver."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Annotated, Any, Generic

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from engine.problem import InputError, Problem
from engine.trace import P, Trace

# Each kind of problem, and the module in `engine/topics/` whose `KIND` defines it. It loads when first needed.
KINDS = {
    "action_potential": "membrane.action_potential",
    "neuron_anatomy": "membrane.neuron_anatomy",
    "summation": "membrane.summation",
    "resting_potential": "membrane.resting_potential",
    "pump_failure": "membrane.pump_failure",
    "hodgkin_huxley": "membrane.hodgkin_huxley",
    "firing_rate": "membrane.firing_rate",
    "axon": "membrane.axon",
    "mp_network": "mp_neuron.network",
    "mp_synthesis": "mp_neuron.synthesis",
    "mp_single_unit": "mp_neuron.single_unit",
    "mp_challenge": "mp_neuron.challenge",
    "perceptron": "perceptron.learning_rule",
    "separability": "perceptron.separability",
    "adaline": "perceptron.adaline",
    "madaline": "perceptron.madaline",
    "xor_network": "perceptron.xor_network",
    "convex_region": "perceptron.convex_region",
    "activation_curves": "activations.curves",
    "softmax": "activations.softmax",
    "linear_collapse": "activations.linear_collapse",
    "vanishing_gradient": "activations.vanishing_gradient",
    "dying_relu": "activations.dying_relu",
    "prelu_learning": "activations.prelu_learning",
    "maxout_fit": "activations.maxout_fit",
    "sample_losses": "losses.sample_losses",
    "class_log_loss": "losses.class_log_loss",
    "outlier_fit": "losses.outlier_fit",
    "vector_norms": "losses.vector_norms",
    "sparsest_solution": "losses.sparsest_solution",
    "lasso_ridge": "losses.lasso_ridge",
    "gradient_descent": "gradient_descent.downhill",
    "descent_surface": "gradient_descent.surface",
    "newton_method": "gradient_descent.newton_method",
    "descent_race": "gradient_descent.race",
    "backprop": "backprop.by_neuron",
    "backprop_matrices": "backprop.matrices",
    "backprop_training": "backprop.training",
    "gradient_check": "backprop.gradient_check",
    "backprop_cost": "backprop.cost",
    "training": "playground.training",
    "curve_fitting": "playground.curve_fitting",
    "rbf_regression": "rbf.regression",
    "rbf_classifier": "rbf.classifier",
    "rbf_features": "rbf.features",
    "rbf_descent": "rbf.descent",
    "rbf_race": "rbf.race",
    "rbf_locality": "rbf.locality",
    "rbf_growth": "rbf.growth",
    "kmeans_clustering": "paradigms.kmeans_clustering",
    "association_rules": "paradigms.association_rules",
    "self_training": "paradigms.self_training",
    "label_propagation": "paradigms.label_propagation",
    "supervised_classification": "paradigms.classification",
    "supervised_regression": "paradigms.regression",
    "q_learning": "paradigms.q_learning",
    "field_map": "paradigms.field_map",
    "convolution": "convolution.kernel",
    "pooling": "convolution.pooling",
    "invariance": "convolution.invariance",
    "digit_training": "convolution.digit_training",
    "digit_reading": "convolution.digit_reading",
    "parameter_count": "convolution.parameter_count",
    "autoencoder": "autoencoder.learning",
    "autoencoder_codes": "autoencoder.codes",
    "autoencoder_denoising": "autoencoder.denoising",
    "autoencoder_sizes": "autoencoder.sizes",
    "autoencoder_step": "autoencoder.step",
    "transfer": "transfer.comparison",
    "transfer_labels": "transfer.labels",
    "hopfield_pictures": "hopfield.pictures",
    "hopfield_weights": "hopfield.weights",
    "hopfield": "hopfield.recall",
    "hopfield_capacity": "hopfield.capacity",
    "elman_jordan": "rnn.elman_jordan",
    "rnn_cell": "rnn.cell",
    "rnn_shapes": "rnn.shapes",
    "bptt": "rnn.bptt",
    "gradient_through_time": "rnn.gradient_through_time",
    "memory_race": "rnn.memory_race",
    "sentiment_tagger": "rnn.sentiment_tagger",
    "name_tagger": "rnn.name_tagger",
    "lstm": "lstm.cell",
    "lstm_recall": "lstm.recall",
    "lstm_probe": "lstm.probe",
    "echo_property": "echo_state.fading",
    "echo_by_hand": "echo_state.by_hand",
    "echo_forecast": "echo_state.forecast",
    "echo_memory": "echo_state.memory",
    "graph_representations": "graph_matrices.representations",
    "graph_storage": "graph_matrices.storage",
    "graph_walks": "graph_matrices.walks",
    "spanning_trees": "graph_matrices.spanning_trees",
    "pagerank": "pagerank.ranks",
    "google_matrix": "pagerank.google_matrix",
    "pagerank_methods": "pagerank.methods",
    "pagerank_damping": "pagerank.damping",
    "random_surfer": "pagerank.random_surfer",
    "hits": "hits.scores",
    "hits_methods": "hits.methods",
    "hits_rankings": "hits.rankings",
    "jaccard": "similarity.jaccard",
    "simrank": "similarity.simrank",
    "simrank_matrix": "similarity.simrank_matrix",
    "simrank_error": "similarity.simrank_error",
    "paa": "time_series.paa",
    "pla": "time_series.pla",
    "apca": "time_series.apca",
    "series_comparison": "time_series.comparison",
}


@dataclass(frozen=True)
class Preset:
    """An example that makes one point; `watch` says what to look for."""

    name: str
    watch: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class QuestionType(Generic[P]):
    """Another calculation that a kind can ask, such as a second method."""

    title: str
    make: Callable[[np.random.Generator, int], P]


@dataclass(frozen=True)
class Kind(Generic[P]):
    model: type[P]
    solve: Callable[[P], Trace[P]]
    presets: Sequence[Preset]
    question: Callable[[np.random.Generator, int], P] | None = None
    """A random problem that can be worked by hand, at difficulty 1, 2 or 3."""
    more_questions: Mapping[str, QuestionType[P]] = field(default_factory=dict)
    """By a name that stored papers use. Each is asked for as "kind/name"."""

    @cached_property
    def examples(self) -> dict[str, P]:
        return {preset.name: self.model(**preset.fields) for preset in self.presets}


def find_kind(name: object) -> Kind[Any]:
    if isinstance(name, str) and name in KINDS:
        return import_module(f"engine.topics.{KINDS[name]}").KIND
    cause = "is missing" if name is None else f"“{str(name)[:40]}” is not known"
    raise InputError("kind", f"{cause}; the kinds are {', '.join(sorted(KINDS))}")


def validate(problem: Problem | Mapping[str, Any]) -> Problem:
    if isinstance(problem, Problem):
        return problem
    if not isinstance(problem, Mapping) or not all(isinstance(name, str) for name in problem):
        raise InputError("problem", "must be a set of named fields, one of them “kind”")
    if problem.get("version", 1) != 1:
        raise InputError("version", "this release reads format version 1 only")
    return find_kind(problem.get("kind")).model(**problem)


AnyProblem = Annotated[
    Problem, PlainValidator(validate), PlainSerializer(lambda problem: json.loads(problem.as_json))
]
"""A field that holds a problem of any kind."""


def solve(problem: Problem | Mapping[str, Any]) -> Trace[Any]:
    """Solve a problem given as a dict or as its typed model. Bad input raises `InputError`."""
    valid = validate(problem)
    return find_kind(valid.kind).solve(valid)
