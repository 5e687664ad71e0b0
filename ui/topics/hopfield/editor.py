"""Controls for a Hopfield network's patterns and initial state: as pictures, or as vectors to type."""

from typing import Any

from engine import InputError
from engine.numbers import show
from engine.topics.hopfield import pictures
from engine.topics.hopfield.pictures import HopfieldPictures
from engine.topics.hopfield.problem import HopfieldProblem
from engine.topics.hopfield.recall import Hopfield
from engine.typed_numbers import read_whole_numbers
from ui.editors.controls import resized
from ui.editors.matrix import Rows, matrix
from ui.form import Form
from ui.scene import Changes, Rich

MAX_TYPED = 16
_SIDES = (5, 6, 7, 8, 10, 12, 16, 20, 24, 32)


def _noise(form: Form[HopfieldPictures]) -> None:
    n, (_, flips) = form.problem.neurons, pictures.noise_in_start(form.problem)

    def write(problem: HopfieldPictures, count: int) -> Changes:
        return {"start": pictures.with_flips(pictures.noise_in_start(problem)[0], count)}

    counts = [*range(0, n, max(1, n // 100)), n]
    form.scale("noise", "Wrong pixels", counts, value=flips, writer=write, fields=["start"])


def picture_controls(form: Form[HopfieldPictures]) -> None:
    _noise(form)
    with form.row():
        form.button("Flip 10% more", lambda p: {"start": pictures.with_noise(p.start, 0.1)}, anew=True)
        form.button("Erase half", lambda p: {"start": pictures.half_masked(p.start, p.shape)}, anew=True)
    with form.row():
        form.button("Invert all", lambda p: {"start": pictures.inverted(p.start)}, anew=True)
        form.button("Erase all", lambda p: {"start": [-1] * p.neurons})
    form.button("Store the initial state as a pattern", lambda p: {"patterns": (*p.patterns, p.start)})
    letters = form.problem.letters()
    form.text(
        "letters",
        "Store these letters instead",
        value="".join(filter(None, letters)) if all(letters) else "",
        writer=lambda problem, text: pictures.letter_patterns(text, problem.shape),
        replaces=True,
    )
    choose_update(form)
    form.fold("Grid size and order", _grid_and_order)


def _grid_and_order(form: Form[HopfieldPictures]) -> None:
    side = form.problem.shape[1]
    sides = sorted({side, *_SIDES})
    form.scale("side", "Width in pixels", sides, value=side, writer=pictures.resized, reversible=True)
    orders = {"shuffled": "Shuffled", "rows": "Row by row"}
    form.choice("scan", "Update order", orders, writer=lambda _, scan: {"scan": scan, "order": None})


def choose_update(form: Form[Any]) -> None:
    form.choice("update", "Update", {"asynchronous": "Asynchronous", "synchronous": "Synchronous"})


def type_vectors(form: Form[Any]) -> None:
    problem = form.problem
    if problem.neurons > MAX_TYPED:
        form.note(f"Vectors of up to {MAX_TYPED} neurons can be typed here.")
        return
    if problem.patterns:
        matrix(
            form,
            "patterns",
            f"Patterns, of 1 and {show(problem.off)}",
            lambda p: p.as_states(p.patterns).tolist(),
            _write_patterns,
            rows=[Rich(f"x^{{{mu + 1}}}") for mu in range(len(problem.patterns))],
            grow_rows=True,
            grow_columns=True,
            fill=problem.off,
        )
    else:
        numbers = [str(i + 1) for i in range(problem.neurons)]
        form.number("neurons", "Neurons n", 1, value=problem.neurons, writer=_write_size, reversible=True)
        label = "Weights W: row i has the weights into neuron i"
        matrix(form, "weights", label, writer=_write_weights, rows=numbers, columns=numbers, any_size=True)
    matrix(form, "start", "Initial state", _read_probe, _write_probe, rows=["s\N{FIGURE SPACE}"])
    form.choice("states", "States", {"bipolar": "Bipolar ±1", "binary": "Binary 0/1"})


def choose_source(form: Form[Hopfield]) -> None:
    def write(problem: Hopfield, source: str) -> Changes:
        if source == "patterns":
            return {"weights": None, "patterns": problem.patterns or [problem.start]}
        _require_typed_size("Weights", problem.neurons)
        return {"weights": problem.weight_values().tolist(), "patterns": ()}

    source, sources = (
        "given" if form.problem.weights else "patterns",
        {"patterns": "From patterns", "given": "Typed in"},
    )
    form.choice("source", "The weights are", sources, value=source, writer=write, reversible=True)


def type_thresholds(form: Form[Hopfield]) -> None:
    control = matrix(
        form,
        "thresholds",
        "Thresholds θ, in h = Ws − θ",
        lambda problem: [problem.thresholds or [0] * problem.neurons],
        lambda _, rows: {"thresholds": rows[0] if any(rows[0]) else None},
        rows=["θ\N{FIGURE SPACE}"],
    )
    control.setting = "with thresholds" if form.problem.thresholds else ""


def _require_typed_size(label: str, neurons: int) -> None:
    if not 2 <= neurons <= MAX_TYPED:
        raise InputError(label, f"2 to {MAX_TYPED} neurons can be typed here")


def _for_size(problem: HopfieldProblem, neurons: int) -> dict[str, Any]:
    """The other fields that have an entry for each neuron."""
    changes: dict[str, Any] = {
        "start": (problem.start + (-1,) * neurons)[:neurons],
        "order": problem.order if neurons == problem.neurons else None,
    }
    if thresholds := getattr(problem, "thresholds", None):
        changes["thresholds"] = (thresholds + (0,) * neurons)[:neurons]
    return changes


def _write_size(problem: Hopfield, neurons: int) -> Changes:
    _require_typed_size("Neurons", neurons)
    return _write_weights(problem, resized(problem.weights or (), neurons, neurons, 0))


def _write_weights(problem: Hopfield, rows: Rows) -> Changes:
    if len(rows) != len(rows[0]):
        raise InputError("Weights", f"W must be square, but these numbers are {len(rows)} by {len(rows[0])}")
    _require_typed_size("Weights", len(rows))
    return {"weights": rows, **_for_size(problem, len(rows))}


def _read_probe(problem: HopfieldProblem) -> Rows:
    return problem.as_states([problem.start]).tolist()


def _checked(problem: HopfieldProblem, label: str, rows: Rows) -> Rows:
    for value in (value for row in rows for value in row):
        if value not in (1, problem.off):
            hint = ". To use 0, set “States” to “Binary 0/1”" if value == 0 else ""
            raise InputError(label, f"a state is 1 or {show(problem.off)}, not {show(value)}{hint}")
    return rows


def _write_probe(problem: HopfieldProblem, rows: Rows) -> Changes:
    return {"start": _checked(problem, "Initial state", rows)[0]}


def _write_patterns(problem: HopfieldProblem, rows: Rows) -> Changes:
    width = len(rows[0])
    if width > MAX_TYPED:
        raise InputError("Patterns", f"up to {MAX_TYPED} neurons can be typed here")
    return {"patterns": _checked(problem, "Patterns", rows), **_for_size(problem, width)}


def type_order(form: Form[Any]) -> None:
    def write(problem: HopfieldProblem, text: str) -> Changes:
        numbers = read_whole_numbers(text, "Order", "2 1 3")
        if numbers and sorted(numbers) != list(range(1, problem.neurons + 1)):
            raise InputError("Order", f"name each neuron from 1 to {problem.neurons} once")
        return {"order": [number - 1 for number in numbers] or None}

    text = " ".join(str(i + 1) for i in form.problem.sequence())
    control = form.text("order", "Order of the updates", value=text, writer=write)
    control.setting = "" if form.problem.order is None else f"Order: {text}"[:60]
