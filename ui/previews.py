"""While something is dragged, the player asks what letting go would give. The visitor's work does not change."""

from time import monotonic
from typing import Any

from engine import InputError, solve
from engine.progress import listening
from ui.controls import Event, every
from ui.edits import Edit, FormState
from ui.form import Form
from ui.frames import OPENING, frame_at
from ui.payload import pack_scene
from ui.requests import Requests
from ui.session.session import Screen
from ui.session.work import Work
from ui.views import View

_MAX_SECONDS = 0.3
_MAX_CHARACTERS = 100_000


class _TooSlowError(Exception):
    pass


class Trial:
    """An editor that only remembers the edited problem."""

    def __init__(self, work: Work, view: View) -> None:
        self.work, self.view = work, view
        self.problem: Any = work.shown(view.kind).problem
        self.is_large = len(self.problem.as_json) > _MAX_CHARACTERS
        self.starts_again = False

    def apply(self, edit: Edit) -> None:
        if not self.is_large:
            self.problem, self.starts_again = self.work.edited(self.problem, edit)[0], edit.anew

    def move_slider(self, event: Event) -> None:
        form: Form[Any] = Form(self, FormState(), Requests())
        form.solves = False
        if self.view.controls:
            self.view.controls(form)
        slider = next((each for each in every(form.controls) if each.name == event["name"]), None)
        if slider is None or slider.type != "slider" or slider.act is None:
            raise InputError("Slider", "it has just changed")
        slider.act(event)

    def draw(self, step: int, digits: int) -> Screen:
        """One frame. It bypasses the caches, which one drag would fill with problems that no one opens again."""
        deadline = monotonic() + _MAX_SECONDS

        def check_time(_: float) -> None:
            if self.is_large or monotonic() > deadline:
                raise _TooSlowError

        view, focus = self.view, None if self.starts_again else self.work.state.focus.get(self.view.kind)
        try:
            check_time(0)
            with listening(check_time):
                trace = solve(self.problem)
                # Curves and axes depend on all the frames, so the scene is built as it will be after the release.
                frames = view.frames(trace, focus)
                scene = view.scene(trace, frames)
        except _TooSlowError:
            return Screen({"is_slow": True})
        frame = frame_at(trace, frames, OPENING if self.starts_again else step)
        payload = pack_scene(scene, trace, frames, digits, worked={frame}, only=frame)
        return Screen({}, payload)
