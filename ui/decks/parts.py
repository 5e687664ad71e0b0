"""A view that has only the panels, marks, steps and controls that a slide shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from engine import Trace
from engine.numbers import Ints
from ui.controls import Control
from ui.decks.format import Appearance, PanelParts, Simulation
from ui.form import Form
from ui.frames import MAX_FRAMES, Focus
from ui.ideas.stills import matches, selectors, tool_keys
from ui.scene import Chart, Diagram, Edge, Mark, Panel, Scene, Table, Text, colours
from ui.scene.future import without_future
from ui.views import View

_NEVER_OFFERED = ("upload", "download", "link")


def step_in(trace: Trace[Any], step: int | None) -> int:
    """An edit may have made the run shorter."""
    if step is None:
        return trace.opening_step()
    return min(max(step + trace.steps * (step < 0), 0), trace.steps - 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class SlideView(View):
    first: int | None
    last: int | None
    looks_back: bool
    """Predict first begins with the picture of the step before."""

    def frames(self, trace: Trace[Any], focus: Focus | None) -> Ints:
        first, last = sorted(step_in(trace, step) for step in (self.first, self.last))
        first = max(0, first - self.looks_back)
        if last - first <= MAX_FRAMES:
            return np.arange(first, last + 1)
        if (first, last) == (0, trace.steps - 1):
            return super().frames(trace, focus)
        return np.unique(np.linspace(first, last, MAX_FRAMES).round().astype(np.int64))


def slide_view(simulation: Simulation) -> SlideView:
    look = Appearance(**{name: getattr(simulation, name) for name in Appearance.model_fields})
    first, last = (simulation.step if end is None else end for end in (simulation.first, simulation.last))
    return _slide_view(simulation.whole_view, look, first, last)


@lru_cache(maxsize=512)
def _slide_view(view: View, look: Appearance, first: int | None, last: int | None) -> SlideView:
    """Cached, because visitors share a drawn scene only if they have the same view."""
    sketch = view.sketch
    changes: dict[str, Any] = {
        "scene": lambda trace, steps: _scene(view.scene(trace, steps), look),
        "sketch": sketch and (lambda problem: _with_tools(sketch(problem), look.tools)),
        "controls": partial(_add_controls, view, look),
    }
    usual = {field.name: getattr(view, field.name) for field in fields(View)}
    return SlideView(**usual | changes, first=first, last=last, looks_back=look.predict)


def _add_controls(view: View, look: Appearance, form: Form[Any]) -> None:
    for slider in look.sliders:
        try:
            form.slider(slider.field, slider.label, slider.low, slider.high, slider.step)
        except LookupError:  # another control has removed that number
            continue
    if view.controls and look.controls:
        whole: Form[Any] = Form(form.editor, form.state, form.requests)
        whole.solves = form.solves
        view.controls(whole)
        taken = {slider.field for slider in look.sliders}
        form.controls += _chosen(whole.controls, set(look.controls) - taken)


def _chosen(controls: Sequence[Control], names: set[str]) -> Iterator[Control]:
    for control in controls:
        if control.name in names and control.type not in _NEVER_OFFERED and not control.children:
            yield replace(control, folds=())
        yield from _chosen(control.children, names)


def _with_tools(scene: Scene, names: Sequence[str]) -> Scene:
    panels = [
        replace(each, tools=[tool for tool in each.tools if tool.name in names]) for each in scene.panels
    ]
    return replace(scene, panels=panels)


def _scene(whole: Scene, look: Appearance) -> Scene:
    scene = whole if look.future else without_future(whole)
    chosen = [parts for parts in look.panels if parts.panel < len(scene.panels)]
    keyed = [_with_tool_keys(panel, look.tools) for panel in scene.panels]
    panels = [_panel(keyed[parts.panel], parts) for parts in chosen] or keyed
    share = scene.share if len(panels) == len(scene.panels) and not look.arrange else 0.5
    scene = replace(scene, panels=panels, share=share, arrange=look.arrange or scene.arrange)
    return _with_tools(scene, look.tools)


def _with_tool_keys(panel: Panel, offered: Sequence[str]) -> Panel:
    """The button of a tool may be the only key to its dots."""
    hidden = replace(panel, tools=[tool for tool in panel.tools if tool.name not in offered])
    return replace(panel, legend=[*tool_keys(hidden, getattr(panel, "marks", ())), *panel.legend])


def _panel(panel: Panel, parts: PanelParts) -> Panel:
    def stays(names: Sequence[str]) -> bool:
        return (not parts.keep or matches(names, parts.keep)) and not matches(names, parts.hide)

    title = panel.title if parts.title is None else parts.title
    if isinstance(panel, Table):
        places = [place for place in parts.columns if 0 <= place < len(panel.columns)]
        rows = [row for row in panel.rows if stays([row.id or "", *(row.groups or ())])]
        if not places:
            return replace(panel, title=title, rows=rows)
        rows = [replace(row, cells=[row.cells[k] for k in places if k < len(row.cells)]) for row in rows]
        return replace(panel, title=title, rows=rows, columns=[panel.columns[place] for place in places])
    marks: Sequence[Mark] = getattr(panel, "marks", ())
    if parts.keep or parts.hide or parts.unlabel:
        named = [(mark, list(selectors(mark))) for mark in marks]
        marks = [_unlabelled(m) if matches(names, parts.unlabel) else m for m, names in named if stays(names)]
        dots = {mark.id for mark in marks}
        marks = [mark for mark in marks if not isinstance(mark, Edge) or {mark.source, mark.target} <= dots]
    notes = [Text(*note.at, note.text, colour=colours.INK, size=16, bold=True) for note in parts.notes]
    changes: dict[str, Any] = {"title": title, "marks": [*marks, *notes]}
    if isinstance(panel, Diagram) and parts.size:
        changes["width"], changes["height"] = parts.size
    if isinstance(panel, Chart):
        x_title, y_title = parts.axis_titles or (panel.x.title, panel.y.title)
        changes |= {"x": replace(panel.x, title=x_title), "y": replace(panel.y, title=y_title)}
        changes["traces"] = [trace for place, trace in enumerate(panel.traces) if stays([f"trace:{place}"])]
    used = str([(m.colour, m.fill, m.label_colour, getattr(m, "colours", "")) for m in marks])
    used += str(changes.get("traces"))
    return replace(
        panel, legend=[key for key in panel.legend if parts.legend and key.colour in used], **changes
    )


def _unlabelled(mark: Mark) -> Mark:
    blank: dict[str, Any] = {"label": None, "caption": None, "tip": None, "text": ""}
    return replace(mark, **{name: value for name, value in blank.items() if hasattr(mark, name)})
