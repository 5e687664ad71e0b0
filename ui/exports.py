"""Share and save: the link, the problem file, figures, the table of steps and the Python call."""

import json
from collections.abc import Callable
from numbers import Real
from pprint import pformat
from typing import Any
from urllib.parse import urlencode

import numpy as np

from engine import InputError, Problem, Trace
from engine.files.writing import results_csv
from engine.numbers import show
from engine.saving import LINK_CHARACTERS, from_json, token_within
from ui.controls import Control
from ui.form import Form
from ui.requests import Source, Upload
from ui.session.following import page_of
from ui.session.work import Work
from ui.source_code import code_block
from ui.views import View

_ROOM_FOR_ADDRESS = 200
_ROWS_SHOWN = 1_000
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
    return results_csv(trace.table(steps.tolist()))


def open_in_its_view(work: Work, problem: Problem, origin: str = "") -> None:
    work.open_problem(_view_for(work, problem).name, problem, origin)


def _view_for(work: Work, problem: Problem) -> View:
    """The open view if it shows this kind, and otherwise the first that does."""
    view = work.topic.views[work.state.view]
    if problem.kind not in work.topic.first_views:
        raise InputError("kind", f"this problem belongs on the page “{page_of(problem.kind).title}”")
    return view if view.kind == problem.kind else work.topic.first_views[problem.kind]


def share_and_save(form: Form[Any], work: Work, view: View) -> None:
    problem, trace = form.problem, form.trace

    def link() -> dict[str, Any]:
        """The browser adds its own address and the step."""
        token = token_within(problem, LINK_CHARACTERS - _ROOM_FOR_ADDRESS)
        return {
            "query": token and urlencode({"p": token, "view": view.name}),
            "page": work.topic.page,
            "is_stale": any(form.state.refused.values()),
        }

    def hand_over(saved: Problem) -> None:
        form.requests.go_to, form.requests.incoming = page_of(saved.kind).stem, saved

    def preview(source: Source) -> Callable[[], None]:
        saved = source.read(from_json)
        if saved.kind not in work.topic.first_views:
            source.note(f"This problem opens on the page “{page_of(saved.kind).title}”.")
            return lambda: hand_over(saved)
        source.note(f"This problem opens in the view “{_view_for(work, saved).title}”.")
        return lambda: open_in_its_view(work, saved)

    form.add(Control("share", "link", details=link, edits=False))
    form.add(Control("note", "subheading", "Save the problem and its results", edits=False))
    with form.row():
        form.download("Save the problem", f"{problem.kind}.json", lambda: problem.as_json)
        form.dialog(Upload("Open a saved problem", preview))
        if trace:
            form.download("Save the steps as CSV", f"{problem.kind}-steps.csv", lambda: steps_csv(trace))
    form.fold("The same problem in Python", _python, costly=True)
    if trace:
        form.fold("The steps as a table", _steps, costly=True)
    form.add(Control("storage", "storage", edits=False))


def _python(form: Form[Any]) -> None:
    form.add(code_block("Python", python_call(form.problem)))


def _steps(form: Form[Any]) -> None:
    trace = form.trace

    def table() -> dict[str, Any]:
        rows = trace.table(range(min(trace.steps, _STEPS_SHOWN)))[:_ROWS_SHOWN]
        columns = list({name: None for row in rows for name in row})
        return {"columns": columns, "rows": [[_cell(row.get(name)) for name in columns] for row in rows]}

    form.add(Control("table", "steps", "Steps", table, edits=False))
    saved = "every step" if trace.steps <= _STEPS_SAVED else f"{_STEPS_SAVED:,} steps, evenly spaced"
    form.note(
        f"The table shows up to {_STEPS_SHOWN} steps and {_ROWS_SHOWN:,} rows. The CSV file holds {saved}."
    )


def _cell(value: Any) -> str:
    return show(value, 8) if isinstance(value, Real) else "" if value is None else str(value)
