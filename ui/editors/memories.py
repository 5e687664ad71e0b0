"""Controls for a Hopfield network's patterns and probe: as pictures, or as vectors to type."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from engine import InputError
from engine.memory import hopfield_pictures as pictures
from engine.memory.hopfield_pictures import HopfieldPictures
from engine.memory.memories import Memories
from engine.numbers import show
from ui.editors.matrix import Rows, matrix
from ui.form import Form, chooser
from ui.scene import Changes, Rich

_MOST_TYPED = 16
_SIDES = (5, 6, 7, 8, 10, 12, 16, 20, 24, 32)


def picture_controls(form: Form[HopfieldPictures]) -> None:
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        form.button("Flip 10% of probe", lambda p: {"start": pictures.with_noise(p.start, 0.1)}, anew=True)
        form.button("Mask half", lambda p: {"start": pictures.half_masked(p.start, p.shape)}, anew=True)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        form.button("Invert probe", lambda p: {"start": pictures.inverted(p.start)}, anew=True)
        form.button("Clear probe", lambda p: {"start": [-1] * p.neurons})
    form.button("Store the probe as a pattern", lambda p: {"patterns": (*p.patterns, p.start)})
    letters = form.problem.letters()
    form.text(
        "letters",
        "Store these letters instead",
        "".join(filter(None, letters)) if all(letters) else "",
        lambda problem, text: pictures.spelt(text, problem.shape),
    )
    choose_update(form)
    form.fold("Grid size and order", _grid_and_order)


def _grid_and_order(form: Form[HopfieldPictures]) -> None:
    side = form.problem.shape[1]
    sides = sorted({side, *_SIDES})
    form.control("side", side, partial(st.select_slider, "Pixels across", sides), pictures.resized)
    orders = {"shuffled": "Shuffled", "rows": "Row by row"}
    form.choice("scan", "Order of a sweep", orders, writer=lambda _, scan: {"scan": scan, "order": None})


def choose_update(form: Form[Any]) -> None:
    widget = chooser("Update", {"asynchronous": "Asynchronous", "synchronous": "Synchronous"})
    form.control("update rule", form.problem.update, widget, lambda _, update: {"update": update})


def type_vectors(form: Form[Any]) -> None:
    problem = form.problem
    if problem.neurons > _MOST_TYPED:
        st.caption(f"Vectors of up to {_MOST_TYPED} neurons can be typed here.")
        return
    names = [Rich(f"x^{{{mu + 1}}}") for mu in range(len(problem.patterns))]
    matrix(
        form,
        "patterns",
        f"Patterns, of 1 and {show(problem.off)}",
        lambda p: [_coded(p, x) for x in p.patterns],
        _write_patterns,
        rows=names,
        grow_rows=True,
        grow_columns=True,
    )
    matrix(form, "start", "Probe", lambda p: [_coded(p, p.start)], _write_probe, rows=["s\N{FIGURE SPACE}"])


def _coded(problem: Memories, signs: Sequence[int]) -> list[int]:
    return [1 if value > 0 else problem.off for value in signs]


def _checked(problem: Memories, label: str, rows: Rows) -> Rows:
    for value in (value for row in rows for value in row):
        if value not in (1, problem.off):
            hint = " (for 1 and 0, switch the states under Conventions)" if value == 0 else ""
            raise InputError(label, f"a state is 1 or {show(problem.off)}, not {show(value)}{hint}")
    return rows


def _write_probe(problem: Memories, rows: Rows) -> Changes:
    return {"start": _checked(problem, "Probe", rows)[0]}


def _write_patterns(problem: Memories, rows: Rows) -> Changes:
    """A grid grows by cells of 0, which here are neurons that are off."""
    width = len(rows[0])
    if (len(rows), width) != (len(problem.patterns), problem.neurons):
        rows = [[value or problem.off for value in row] for row in rows]
    return {
        "patterns": _checked(problem, "Patterns", rows),
        "start": (problem.start + (-1,) * width)[:width],
        "order": problem.order if width == problem.neurons else None,
    }


def type_order(form: Form[Any]) -> None:
    def write(problem: Memories, text: str) -> Changes:
        numbers = re.findall(r"[^\s,;()]+", text)
        if numbers and sorted(numbers) != sorted(str(i + 1) for i in range(problem.neurons)):
            raise InputError("Order", f"name each neuron from 1 to {problem.neurons} once")
        return {"order": [int(number) - 1 for number in numbers] or None}

    form.text("order", "Order of the neurons", " ".join(str(i + 1) for i in form.problem.sequence()), write)
