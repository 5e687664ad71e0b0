"""A build task is done with its view's own controls and tools, on the fields that it lets the student change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine import InputError, Problem
from ui.controls import Control, Event, Panel
from ui.edits import Edit, FormState
from ui.form import Form
from ui.ideas.format import BuildSpec
from ui.ideas.pictures import picture
from ui.ideas.question import IdeaQuestion
from ui.requests import Requests
from ui.scene import Gesture

_MAX_UNDO = 30
_MAX_CHARACTERS = 4_000  # so that the student's answer stays hand-sized, and fits a link


@dataclass
class Workbench:
    question: IdeaQuestion
    problem: Problem
    state: FormState = field(default_factory=FormState)
    past: list[Problem] = field(default_factory=list)

    @property
    def spec(self) -> BuildSpec:
        assert isinstance(self.question.spec, BuildSpec)
        return self.question.spec

    def apply(self, edit: Edit) -> None:
        edited = self.problem.replace(**edit.changes(self.problem))
        fixed = type(edited).model_fields.keys() - set(self.spec.may_change)
        if any(getattr(edited, name) != getattr(self.problem, name) for name in fixed):
            raise InputError("This task", "that part must stay as it is")
        if len(edited.as_json) > max(_MAX_CHARACTERS, 2 * len(self.question.problem.as_json)):
            raise InputError("This task", "a much smaller answer is enough")
        self.move_to(edited)

    def move_to(self, problem: Problem) -> None:
        if problem.digest != self.problem.digest:
            self.past, self.problem = [*self.past[-_MAX_UNDO:], self.problem], problem

    @property
    def can_undo(self) -> bool:
        return bool(self.past) or any(self.state.refused.values())

    def handle(self, event: Event) -> None:
        """Takes the events of a topic's page."""
        match event["action"]:
            case "control":
                self.panel().handle(event)
            case "undo":
                self.undo()
            case "restart":
                self.restart()
            case _:
                self._gesture(event)

    def undo(self) -> None:
        if any(self.state.refused.values()):
            self.state = FormState()
        elif self.past:
            self.problem = self.past.pop()

    def restart(self) -> None:
        self.state = FormState()
        self.move_to(self.question.problem)

    def controls(self) -> list[Control]:
        form: Form[Problem] = Form(self, self.state, Requests())
        if self.question.view.controls:
            self.question.view.controls(form)
        return list(self._offered(form.controls))

    def _offered(self, controls: Sequence[Control]) -> Iterator[Control]:
        spec = self.spec
        for control in controls:
            if spec.controls is None:
                is_offered = bool(set(control.fields) & set(spec.may_change))
            else:
                is_offered = control.name in spec.controls
            if is_offered and control.type not in ("upload", "download", "link"):
                yield control
            else:
                yield from self._offered(control.children)

    def panel(self, locked: bool = False) -> Panel:
        return Panel(self.controls, self.state, locked=locked)

    def _gesture(self, event: Event) -> None:
        drawn = picture(self.question, self.problem)
        try:
            tool = next(tool for tool in (drawn.tools if drawn else ()) if tool.name == event["tool"])
            if (action := getattr(tool, f"on_{event['action']}")) is None:
                raise LookupError(event["action"])
            self.apply(Edit(lambda problem: action(problem, Gesture(**event["gesture"]))))
        except (LookupError, StopIteration):
            raise InputError("Drawing", "that part has just changed; try again") from None


def offered_controls(question: IdeaQuestion) -> list[Control]:
    return Workbench(question, question.problem).controls()
