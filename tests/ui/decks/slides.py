"""What a slide's view has before the slide leaves anything out."""

from types import SimpleNamespace

from ui.controls import every
from ui.decks.parts import slide_view
from ui.edits import FormState
from ui.form import Form
from ui.requests import Requests
from ui.scene.future import without_future
from ui.solving import solved


def whole_scene(simulation):
    trace = solved(simulation.problem)
    scene = simulation.whole_view.scene(trace, slide_view(simulation).frames(trace, None))
    return scene if simulation.future else without_future(scene)


def all_controls(simulation, view=None):
    view = view or simulation.whole_view
    form = Form(SimpleNamespace(problem=simulation.problem), FormState(), Requests())
    if view.controls:
        view.controls(form)
    return [control for control in every(form.controls) if not control.children]
