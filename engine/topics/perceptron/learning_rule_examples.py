"""The examples of the perceptron learning rule."""

from engine.data.toy_data import AND, CORNERS, NARROW_MARGIN, SMALL_CLOUDS, XOR
from engine.kinds import Preset

PRESETS = [
    Preset(
        "Two clouds",
        "Each misclassified point is added to or subtracted from the weights. A correct point changes nothing.",
        {**SMALL_CLOUDS, "weights": [1.5, -1.5], "bias": 1, "rate": 0.2},
    ),
    Preset(
        "AND",
        "Only (1, 1) must give the output 1, so the final bias must be negative.",
        {**AND, "weights": [0, 0], "rate": 0.5},
    ),
    Preset(
        "OR",
        "The first sample has exactly z = 0. Change the convention for z = 0, and the training changes.",
        {"points": CORNERS, "labels": [0, 1, 1, 1], "rate": 0.5},
    ),
    Preset(
        "XOR",
        "The classes are not linearly separable, so the weights repeat in a cycle.",
        {**XOR, "weights": [1, 0.5], "bias": -0.25, "rate": 0.5},
    ),
    Preset(
        "Narrow margin",
        "The classes are linearly separable, but the gap is narrow, so the training needs many epochs.",
        {**NARROW_MARGIN, "weights": [1, 1], "bias": -1, "rate": 0.1},
    ),
    Preset(
        "AND with a fixed threshold",
        "θ stays at 0.2. Several sums are exactly equal to it, so rounding errors would give a different table.",
        {
            **AND,
            "weights": [0.3, -0.1],
            "bias": -0.2,
            "rate": 0.1,
            "bias_form": "threshold",
            "bias_frozen": True,
        },
    ),
    Preset(
        "AND with a dead zone",
        "A sum near 0 counts as an error, so the training continues until no point is near the boundary.",
        {
            "points": CORNERS[::-1],
            "labels": [1, 0, 0, 0],
            "coding": "bipolar",
            "rule": "target",
            "dead_zone": 0.2,
        },
    ),
    Preset(
        "Hebbian learning with three inputs",
        "Every sample adds ηyx, whatever the output is. Here one epoch learns the majority of three inputs.",
        {
            "points": [[1, 1, -1], [1, -1, -1], [1, -1, 1], [-1, 1, -1], [-1, 1, 1], [-1, -1, 1]],
            "labels": [1, 0] * 3,
            "coding": "bipolar",
            "rule": "hebb",
        },
    ),
]
