"""Cells wired by hand, and random ones to work on paper. A row of weights is over [h; x]."""

from typing import Any

import numpy as np

from engine.kinds import Preset


def _cell(inputs: list[list[float]], **gates: list[float]) -> dict[str, Any]:
    """One unit. `inputs` has a list for each input, and a gate is its weights followed by its bias."""
    return {
        "inputs": list(zip(*inputs, strict=True)),
        "gates": {name: {"weights": [row[:-1]], "biases": row[-1:]} for name, row in gates.items()},
        "stacking": "h_first",
    }


_LATCH = _cell(
    [[0.9, -0.6, 0.4, -0.8, -0.7, 0.5, 0.9, 0.3], [1, 0, 0, 0, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0, 1, 1]],
    f=[0, 0, -10, 0, 5],
    i=[0, 0, 10, 0, -5],
    a=[0, 1, 0, 0, 0],
    o=[0, 0, 0, 10, -5],
)

PRESETS = (
    Preset(
        "Write, keep and read",
        "This long short-term memory (LSTM) cell stores x₁ when x₂ = 1, and outputs the stored value "
        "when x₃ = 1.",
        _LATCH,
    ),
    Preset(
        "Gomez’s example",
        "This is Aidan Gomez’s worked example of 2016. The hidden state h is 0.5363 and then 0.7720.",
        _cell(
            [[1, 0.5], [2, 3]],
            f=[0.1, 0.7, 0.45, 0.15],
            i=[0.8, 0.95, 0.8, 0.65],
            a=[0.15, 0.45, 0.25, 0.2],
            o=[0.25, 0.6, 0.4, 0.1],
        ),
    ),
    Preset(
        "A counter",
        "Each input of 1 opens the input gate and adds 1 to the cell state c. Because of tanh, h "
        "stays below 1.",
        _cell([[1, 0, 1, 1, 0, 0, 1, 1]], f=[0, 0, 8], i=[0, 16, -8], a=[0, 0, 4], o=[0, 0, 8]),
    ),
    Preset(
        "A reset",
        "The cell state c counts the 1s in x₁. At time 5, x₂ closes the forget gate and the count "
        "starts again.",
        _cell(
            [[1, 1, 0, 1, 0, 1, 0, 1], [0, 0, 0, 0, 1, 0, 0, 0]],
            f=[0, 0, -16, 8],
            i=[0, 16, 0, -8],
            a=[0, 0, 0, 4],
            o=[0, 0, 0, 8],
        ),
    ),
    Preset(
        "A memory that decays",
        "With weights and a bias of 0, the forget gate is ½. The cell state halves at every time step.",
        _cell([[1, 0, 0, 0, 0, 0, 0, 0]], f=[0, 0, 0], i=[0, 0, 8], a=[0, 4, 0], o=[0, 0, 8]),
    ),
    Preset(
        "Forget gate forced to 0",
        "The forget gate is forced to 0 at time 3. This erases the cell state, so the output at time "
        "4 is almost 0.",
        _LATCH | {"forced": [{"gate": "f", "time": 3, "value": 0}]},
    ),
    Preset(
        "Two units, fast and slow",
        "Both units store the same inputs. At each time step, unit 1 keeps 50% of its cell state and "
        "unit 2 keeps 95%.",
        {
            "inputs": [[x] for x in (1, 0, 0, 0, 0, -1, 0, 0)],
            "gates": {
                "f": {"weights": [[0, 0, 0]] * 2, "biases": [0, 3]},
                "i": {"weights": [[0, 0, 0]] * 2, "biases": [8, 8]},
                "a": {"weights": [[0, 0, 4]] * 2},
                "o": {"weights": [[0, 0, 0]] * 2, "biases": [8, 8]},
            },
            "stacking": "h_first",
        },
    ),
    Preset(
        "An initial cell state",
        "The cell starts from c₀ = (2, −1), with its input gates almost closed. Unit 1 halves its "
        "cell state at each time step, and unit 2 keeps almost all of it.",
        {
            "inputs": [[0]] * 4,
            "gates": {
                "f": {"weights": [[0, 0, 0]] * 2, "biases": [0, 5]},
                "i": {"weights": [[0, 0, 0]] * 2, "biases": [-5, -5]},
                "a": {"weights": [[1, 0, 1], [0, 1, 1]]},
                "o": {"weights": [[1, 0, 0], [0, 1, 0]]},
            },
            "h0": [0.5, -0.4],
            "c0": [2, -1],
            "stacking": "h_first",
        },
    ),
)


def random_cell(random: np.random.Generator, difficulty: int) -> dict[str, Any]:
    """One time step; then two, or one of two units; then three with a second input.

    No state starts at 0, so every gate matters.
    """
    units = int(random.integers(1, 3)) if difficulty == 2 else 1
    times, width = difficulty // units, 2 if difficulty == 3 else 1
    tenths = [k / 10 for k in range(-8, 9) if k]
    tables = {gate: random.choice(tenths, (units, units + width + 1)) for gate in "fiao"}
    return {
        "inputs": random.choice([-1, -0.5, 0.5, 1, 2], (times, width)).tolist(),
        "gates": {
            gate: {"weights": table[:, :-1].tolist(), "biases": table[:, -1].tolist()}
            for gate, table in tables.items()
        },
        "h0": random.choice([-0.5, 0.5], units, replace=False).squeeze().tolist(),
        "c0": random.choice([-2, -1, 1, 2], units, replace=False).squeeze().tolist(),
    }
