"""The Hopfield network: storing patterns, recalling them, and how many fit."""

from engine.topics.hopfield import algorithm
from engine.topics.hopfield.capacity import HopfieldCapacity
from engine.topics.hopfield.recall import Hopfield
from ui.editors.controls import next_seed
from ui.form import Form
from ui.topics.hopfield import capacity, pictures, recall, states
from ui.topics.hopfield.editor import (
    MAX_TYPED,
    choose_source,
    choose_update,
    picture_controls,
    type_order,
    type_thresholds,
    type_vectors,
)
from ui.views import View

EMPTY = {"patterns": [[-1] * 4]}
RECALL = [algorithm.store, algorithm.activation, algorithm.energy, algorithm.recall]


def recall_controls(form: Form[Hopfield]) -> None:
    can_be_typed = form.problem.neurons <= MAX_TYPED
    if can_be_typed:
        choose_source(form)
    type_vectors(form)
    choose_update(form)
    if form.problem.update == "asynchronous":
        type_order(form)
    if can_be_typed:
        form.fold("Thresholds", type_thresholds)


def capacity_controls(form: Form[HopfieldCapacity]) -> None:
    form.scale("neurons", "Neurons n", (20, 40, 100, 200, 400, 700, 1000))
    form.slider("trials", "Trials at each load", 1, 25)
    form.slider("noise", "Initial noise", 0, 0.5, 0.05)
    form.button("New random patterns", lambda problem: {"seed": next_seed(problem.seed)})


VIEWS = [
    View(
        name="pictures",
        title="Recall a picture",
        question="Can the network recall a stored pattern from a noisy copy?",
        kind="hopfield_pictures",
        scene=pictures.recall,
        code=RECALL,
        controls=picture_controls,
        main=["noise", "update"],
        empty={"patterns": [[-1] * 100]},
        separate=dict.fromkeys(
            ("patterns", "start", "order"), "pictures, which are too large to follow by hand"
        ),
    ),
    View(
        name="weights",
        title="Hebbian learning",
        question="How are the weights computed, and is each stored pattern stable?",
        kind="hopfield_weights",
        scene=recall.storing,
        code=[algorithm.store, algorithm.activation, algorithm.update],
        controls=type_vectors,
        main=["states"],
        empty=EMPTY,
    ),
    View(
        name="recall",
        title="Recall by hand",
        question="What does each update do to the state and the energy?",
        kind="hopfield",
        scene=recall.recall,
        code=RECALL,
        controls=recall_controls,
        main=["update"],
        empty=EMPTY,
    ),
    View(
        name="states",
        title="Energy landscape",
        question="In which stable state does each initial state end?",
        kind="hopfield",
        scene=states.landscape,
        code=[*RECALL, algorithm.outcome],
        controls=recall_controls,
        main=["update"],
    ),
    View(
        name="capacity",
        title="Capacity",
        question="How many patterns can be stored before recall fails?",
        kind="hopfield_capacity",
        scene=capacity.experiment,
        code=[algorithm.growing_memory, algorithm.recall, algorithm.overlaps],
        controls=capacity_controls,
        main=["neurons", "noise"],
        extra=True,
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
