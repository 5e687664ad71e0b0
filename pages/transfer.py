"""Transfer learning: features learnt on some digits, reused for others."""

from functools import partial
from typing import Any

import streamlit as st

from engine.vision.digits import CLASSES, CREDIT
from engine.vision.transfer import Transfer
from engine.vision.transferring import MOST_LABELS, MOST_RUNS, MOST_UPDATES
from ui.figures import transfer as figures
from ui.form import Form
from ui.scene import Changes
from ui.shell import run
from ui.views import View

SETTING = ("old", "new", "network", "striped", "updates", "rate", "seed", "runs")

IDEA = r"""
### The idea
A network first learns the *old* classes from many labelled digits. Its last layer, the readout, is then
replaced, and it learns the *new* classes from a handful:

- **Frozen** keeps the old features fixed and trains only the readout.
- **Fine-tuned** starts from the old features and trains everything.
- **Scratch** starts from random features and trains everything.

Transfer helps when the old task taught something that the new task needs and that a few labels cannot teach.
Clean, centred 8 × 8 digits leave little of that kind. So by default each image is laid on generated stripes, with
a random shade for each row, and seeing past them is a lesson worth passing on.

In practice the first task is a very large one in image or speech recognition, and others download the trained
network. They inherit a proven architecture as well as its weights.
"""

TIME = r"""
### Counting time
Time is counted in multiply-adds, so it is the same on every computer. For one image the features take $F$ and the
readout $R$. A layer costs that much going forward, again for its gradient, and again if the error has to pass
back through it. So $t$ updates on $n$ images cost $tn(F + 2R)$ frozen, and $tn(2F + 3R)$ otherwise. Frozen
features could be computed just once, which would save still more.
"""

EXPERIMENT = rf"""
### The experiment
The features are 8 filters of 3 × 3 with ReLU and max pooling, or 32 dense ReLU units. Pre-training is 15 epochs of
Adam. On the new classes all three methods get the same labelled digits, the same rate and a readout of zeros,
and each Adam update uses every label. Each run has its own seed, which draws the held-out digits, the labelled
ones, the stripes and the weights. $a_1$ is run 1’s held-out accuracy and $\bar a$ the mean. A band spans
the worst run to the best.

### Common mistakes
- Believing one run. With few labels, which digits were labelled can matter more than the method.
- Calling transfer free. Pre-training is paid for once, and here it usually costs more than all that follows.
- Assuming that old features can only help. Features that suit the old task alone discard what the new one needs.

{CREDIT}
"""


def _chosen(field: str, other: str, problem: Any, digits: list[int]) -> Changes:
    """A digit that joins one side leaves the other."""
    return {field: sorted(digits), other: [digit for digit in getattr(problem, other) if digit not in digits]}


def _classes(form: Form[Any]) -> None:
    for field, other in (("old", "new"), ("new", "old")):
        pills = partial(st.pills, f"{field.capitalize()} digits", range(CLASSES), selection_mode="multi")
        form.control(field, list(getattr(form.problem, field)), pills, partial(_chosen, field, other))


def _schedule(form: Form[Any]) -> None:
    form.slider("updates", "Updates", 1, MOST_UPDATES)
    form.scale("rate", "Learning rate η", (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5))
    form.slider("runs", "Runs", 2, MOST_RUNS)
    form.number("seed", "First seed")


def setting_controls(form: Form[Any]) -> None:
    form.choice("striped", "Digits on stripes", {"both": "All", "new": "New only", "neither": "None"})
    form.choice("network", "Features", {"convolution": "Convolution", "dense": "Dense"})
    form.fold("Old and new digits", _classes)
    form.fold("Updates, rate and seeds", _schedule)


def lesson_controls(form: Form[Transfer]) -> None:
    form.slider("labels", "Labels for each new class", 1, MOST_LABELS)
    setting_controls(form)


VIEWS = [
    View(
        name="ways",
        title="Three ways to learn",
        question="What do old features bring to new digits?",
        kind="transfer",
        scene=figures.three_ways,
        controls=lesson_controls,
        shares=SETTING,
        explanation=IDEA + TIME + EXPERIMENT,
    ),
    View(
        name="labels",
        title="Against labels",
        question="How many labels does transfer save?",
        kind="transfer_labels",
        scene=figures.against_labels,
        controls=setting_controls,
        shares=SETTING,
        explanation=IDEA + EXPERIMENT,
    ),
    View(
        name="time",
        title="Against training time",
        question="How much work does transfer save?",
        kind="transfer",
        scene=figures.against_time,
        controls=lesson_controls,
        shares=SETTING,
        explanation=IDEA + TIME + EXPERIMENT,
    ),
]

if __name__ == "__main__":
    run()
