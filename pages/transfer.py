"""Transfer learning: features learnt on some digits, reused for others."""

from functools import partial
from typing import Any

from engine.data.digits import CLASSES
from engine.topics.transfer import algorithm
from engine.topics.transfer.comparison import Transfer
from engine.topics.transfer.experiment import MAX_LABELS, MAX_RUNS, MAX_UPDATES
from ui.editors.controls import numerals
from ui.editors.digits import NO_DIGIT, own_digit_controls
from ui.form import Form
from ui.scene import Changes
from ui.topics.transfer import scenes as figures
from ui.views import View


def _chosen(field: str, other: str, problem: Any, digits: list[int]) -> Changes:
    """A digit that joins one side leaves the other."""
    return {field: sorted(digits), other: [digit for digit in getattr(problem, other) if digit not in digits]}


def _classes(form: Form[Any]) -> None:
    for field, other in (("old", "new"), ("new", "old")):
        form.several(
            field,
            f"{field.capitalize()} digits",
            numerals(range(CLASSES)),
            writer=partial(_chosen, field, other),
        )


def _schedule(form: Form[Any]) -> None:
    form.slider("updates", "Updates", 1, MAX_UPDATES)
    form.scale("rate", "Learning rate η", (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5))
    form.slider("runs", "Runs", 2, MAX_RUNS)
    form.number("seed", "First seed")


def setting_controls(form: Form[Any]) -> None:
    form.choice("striped", "Stripes on", {"both": "All digits", "new": "New only", "neither": "None"})
    form.choice("network", "Features", {"convolution": "Convolution", "dense": "Dense"})
    form.fold("Old and new digits", _classes)
    form.fold("Updates, learning rate and seeds", _schedule)


def label_controls(form: Form[Transfer]) -> None:
    form.slider("labels", "Labels per class", 1, MAX_LABELS)
    setting_controls(form)


def ways_controls(form: Form[Transfer]) -> None:
    label_controls(form)
    own_digit_controls(form)


METHODS = [algorithm.pretrain, algorithm.starting_points, algorithm.learn_new_classes]

VIEWS = [
    View(
        name="ways",
        title="Freeze or fine-tune",
        question="Do pre-trained features help a network to learn new classes?",
        kind="transfer",
        scene=figures.three_ways,
        code=METHODS,
        controls=ways_controls,
        main=["labels", "striped"],
        empty=NO_DIGIT,
    ),
    View(
        name="labels",
        title="Number of labels",
        question="Does transfer learning still help when there are many labels?",
        kind="transfer_labels",
        scene=figures.against_labels,
        code=[*METHODS, algorithm.count_correct],
        controls=setting_controls,
        main=["striped"],
    ),
    View(
        name="time",
        title="Training time",
        question="Does transfer learning reduce the training time?",
        kind="transfer",
        scene=figures.against_time,
        code=[algorithm.starting_points, algorithm.training_cost],
        controls=label_controls,
        main=["labels"],
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
