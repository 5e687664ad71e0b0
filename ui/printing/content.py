"""What a worksheet says about one question, in no particular format."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from engine.practice.questions import Question
from engine.typeset import Typeset, typeset
from ui.classroom.topics import question_topics
from ui.frames import Focus, choose_frames
from ui.printing.figure import Figure, still
from ui.scene import Chart, Diagram


@dataclass(frozen=True)
class Printed:
    question: Question

    @property
    def topic(self) -> str:
        return question_topics()[self.question.problem.kind].title

    @cached_property
    def stages(self) -> list[tuple[str, list[Typeset]]]:
        grouped = groupby(self.question.script.parts, lambda part: part.title)
        return [(title, [typeset(part.line) for part in parts]) for title, parts in grouped]

    @cached_property
    def figure(self) -> Figure | None:
        """The simulator's first picture, at the question's last step."""
        trace, step = self.question.script.trace, self.question.exercise.steps[-1]
        frames = choose_frames(trace, Focus(step))
        scene = question_topics()[self.question.problem.kind].view.scene(trace, frames)
        frame = int(np.searchsorted(frames, step))
        stills = (still(panel, frame) for panel in scene.panels if isinstance(panel, Chart | Diagram))
        return next(filter(None, stills), None)
