"""Share and save: the link, the problem file, figures, the table of steps and the Python call."""

import json
from collections.abc import Sequence
from fractions import Fraction
from pprint import pformat
from typing import Any

import numpy as np
import streamlit as st

from engine import Problem, Trace
from engine.files.writing import csv_bytes
from engine.saving import from_json
from ui.components import mount
from ui.form import Form
from ui.links import link_query, open_problem
from ui.staging import solved
from ui.views import View

_STEPS_SHOWN = 200
_STEPS_SAVED = 20_000
_INLINE_CHARACTERS = 6_000


def python_call(problem: Problem) -> str:
    if len(problem.as_json) > _INLINE_CHARACTERS:
        source = f'with open("{problem.kind}.json", encoding="utf-8") as file:\n    problem = json.load(file)'
        imports = "import json\n\nimport engine"
    else:
        source = f"problem = {pformat(json.loads(problem.as_json), width=90, compact=True, sort_dicts=False)}"
        imports = "import engine"
    return f"{imports}\n\n{source}\ntrace = engine.solve(problem)\nprint(trace.answer)"


def steps_csv(trace: Trace[Any]) -> bytes:
    steps = np.linspace(0, trace.steps - 1, min(trace.steps, _STEPS_SAVED)).round().astype(int)
    return csv_bytes(trace.table(steps.tolist()))


def share_and_save(form: Form[Any], page: str, views: Sequence[View], view: View) -> None:
    problem = form.problem
    mount(form.desk, "share", "share", {"query": link_query(problem, view), "page": page})
    left, right = st.columns(2)
    with left:
        name = f"{problem.kind}.json"
        st.download_button(
            "Save the problem", lambda: problem.as_json, name, "application/json", on_click="ignore"
        )
        st.code(python_call(problem), "python", height=220)
    with right, form.slot("open") as key:

        def open_file() -> None:
            if file := st.session_state[key]:
                form.desk.attempt(
                    key, lambda: open_problem(form.desk, page, views, from_json(file.getvalue()), view.name)
                )

        st.file_uploader("Open a saved problem", key=key, on_change=open_file, disabled=form.desk.locked)
    if not form.unsolved:
        _steps(solved(problem))


def _steps(trace: Trace[Any]) -> None:
    rows = trace.table(range(min(trace.steps, _STEPS_SHOWN)))
    if not rows:
        return
    st.dataframe(
        [
            {name: float(cell) if isinstance(cell, Fraction) else cell for name, cell in row.items()}
            for row in rows
        ],
        height=280,
    )
    if trace.steps > _STEPS_SHOWN:
        saved = "all of them" if trace.steps <= _STEPS_SAVED else f"{_STEPS_SAVED:,} of them, evenly spaced"
        st.caption(f"The first {_STEPS_SHOWN} of {trace.steps:,} steps. The file holds {saved}.")
    name = f"{trace.problem.kind}-steps.csv"
    st.download_button("Save the steps as CSV", lambda: steps_csv(trace), name, "text/csv", on_click="ignore")
