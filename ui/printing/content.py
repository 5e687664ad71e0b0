"""What a worksheet says about one question, in no particular format."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from engine.practice.questions import Question
from engine.typeset import Typeset, typeset
from ui.classroom.topics import all_topics
from ui.frames import Focus, choose_frames
from ui.ideas.diagrams import calculation_diagram
from ui.printing.figure import Figure, printed_panel, still
from ui.printing.ideas import PrintedIdea


@dataclass(frozen=True)
class Printed:
    question: Question

    @property
    def topic(self) -> str:
        return all_topics()[self.question.problem.kind].title

    @cached_property
    def stages(self) -> list[tuple[str, list[Typeset]]]:
        grouped = groupby(self.question.solution.parts, lambda part: part.title)
        return [(title, [typeset(part.line) for part in parts]) for title, parts in grouped]

    @cached_property
    def diagram(self) -> Figure | None:
        """What the question gives, with no results."""
        return printed_panel(calculation_diagram(self.question.problem))

    @cached_property
    def figure(self) -> Figure | None:
        """The simulator's picture of the last results that the question asks for."""
        trace, exercise = self.question.solution.trace, self.question.exercise
        step = exercise.steps[-1] if exercise.figure_step is None else exercise.figure_step
        frames = choose_frames(trace, Focus(step))
        scene = all_topics()[self.question.problem.kind].view.scene(trace, frames)
        return still(scene, int(np.searchsorted(frames, step)), trace.working(step))


@dataclass(frozen=True)
class Sheet:
    """One variant of a paper."""

    variant: int
    subtitle: str
    questions: Sequence[Printed | PrintedIdea]

    @property
    def max_pages(self) -> int:
        """More than it can fill."""
        stages = (each.stages for each in self.questions if isinstance(each, Printed))
        return 1 + 3 * len(self.questions) + sum(len(lines) for each in stages for _, lines in each) // 4
