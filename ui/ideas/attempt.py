"""A student's way through one question on ideas, and what `web/idea.js` shows of it."""

import secrets
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

from pydantic import NonNegativeInt

from engine import InputError, Problem
from engine.problem import Model
from engine.saving import from_token, to_token
from ui.controls import Event
from ui.ideas.building import Workbench
from ui.ideas.diagrams import packed
from ui.ideas.pictures import picture, target_name
from ui.ideas.question import IdeaQuestion, draw_question
from ui.messages import sentence
from ui.solving import trace_or_error

_TRIES = 2
_NOTHING = -1


class _Saved(Model):
    version: Literal[1] = 1
    name: str
    seed: NonNegativeInt
    id: str
    wording: int
    """A checksum of the options. If a later release changes them, places in them mean nothing."""
    answer: tuple[int, ...]
    built: str = ""
    """The token of the student's problem."""
    wrong: tuple[tuple[int, ...], ...]
    is_finished: bool
    is_known: bool


class IdeaAttempt:
    def __init__(self, name: str, seed: int) -> None:
        self.question = question = draw_question(name, seed)
        self.id, self.name, self.seed, self.page = secrets.token_hex(6), name, seed, name.partition("/")[0]
        self.answer = self._blank()
        self.bench = Workbench(question, question.problem) if question.spec.type == "build" else None
        self.wrong: list[tuple[int, ...]] = []
        """The wrong answers that were checked."""
        self.is_finished = self.is_known = False
        self._checked: Problem | None = None
        self._notice = ""

    def _blank(self) -> tuple[int, ...]:
        if self.question.spec.type == "order":
            return tuple(range(len(self.question.options)))
        return (_NOTHING,) * len(self.question.prompts)

    @property
    def _response(self) -> Sequence[int] | Problem:
        return self.bench.problem if self.bench else self.answer

    @property
    def is_answered(self) -> bool:
        if self.bench:
            return self.bench.problem.digest != self.question.problem.digest
        return self.answer != self._blank()

    @property
    def is_right(self) -> bool:
        return not self.question.faults(self._response)

    @property
    def mistakes(self) -> list[str]:
        """What the student should remember: the reason for the answer, if they chose a wrong one."""
        return [self.question.plain_why] * bool(self.wrong)

    def handle(self, event: Event, feedback: bool = True) -> None:
        if event["id"] != self.id or self.is_finished:
            return
        self._notice = ""
        match event["do"]:
            case "answer":
                self._enter(tuple(event["answer"]))
            case "check" if feedback:
                self._check()
            case "reveal" if feedback:
                self.finish()
            case "edit" if self.bench:
                try:
                    self.bench.handle(event["edit"])
                except InputError as error:
                    self._notice = sentence(error)

    def _enter(self, answer: tuple[int, ...]) -> None:
        question, places = self.question, range(len(self.question.options))
        if question.spec.type == "order":
            fits = sorted(answer) == list(places)
        elif question.prompts:
            fits = len(answer) == len(question.prompts) and set(answer) <= {_NOTHING, *places}
        else:
            answer = tuple(sorted(set(answer)))
            fits = set(answer) <= set(places) and (question.takes_several or len(answer) < 2)
        if fits:
            self.answer = answer

    def _obstacle(self) -> str:
        """Why checking would waste a try."""
        if self.bench:
            return "First correct the entry that is marked in red." * any(self.bench.state.refused.values())
        if _NOTHING in self.answer:
            return "Choose an answer for every row first."
        if not self.answer:
            return "Choose an answer first."
        return "You have already tried this answer. Change it first." * (self.answer in self.wrong)

    def _check(self) -> None:
        self._notice = self._obstacle()
        if self._notice:
            return
        question = self.question
        if self.is_right:
            self.is_finished, self.is_known = True, not self.wrong
        elif self.bench:
            self._checked = self.bench.problem
        else:
            self.wrong.append(self.answer)
            self.is_finished = len(self.wrong) == _TRIES or len(question.options) == 2
            if not self.is_finished and len(self.answer) == 1 and not question.takes_several:
                self.answer = ()

    def finish(self) -> None:
        """Marks whatever has been entered."""
        if self.is_finished:
            return
        self.is_finished, self.is_known, self._notice = True, self.is_right and not self.wrong, ""
        if self.is_answered and not self.is_right and not self.bench and self.answer not in self.wrong:
            self.wrong.append(self.answer)

    def saved(self) -> dict[str, Any]:
        return _Saved(
            name=self.name,
            seed=self.seed,
            id=self.id,
            wording=_checksum(self.question),
            answer=self.answer,
            built=to_token(self.bench.problem) if self.bench and self.is_answered else "",
            wrong=tuple(self.wrong),
            is_finished=self.is_finished,
            is_known=self.is_known,
        ).model_dump(mode="json")

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> Self:
        record = _Saved.checked(**saved)
        attempt = cls(record.name, record.seed)
        attempt.id, attempt.is_finished, attempt.is_known = record.id, record.is_finished, record.is_known
        if record.wording != _checksum(attempt.question):
            attempt.answer = attempt.question.key if record.is_known else attempt.answer
            return attempt
        for answer in record.wrong:
            attempt._enter(answer)
            attempt.wrong.append(attempt.answer)
        attempt._enter(record.answer)
        if (
            attempt.bench
            and record.built
            and (built := from_token(record.built)).kind == attempt.bench.problem.kind
        ):
            attempt.bench.problem = built
        return attempt

    def header(self, feedback: bool = True) -> dict[str, Any]:
        """Until the question is finished this holds no answer, so the page's source gives none away."""
        question, bench = self.question, self._shown_bench()
        header: dict[str, Any] = {
            "id": self.id,
            "type": question.spec.type,
            "text": question.text,
            "instruction": question.instruction,
            "several": question.takes_several,
            "options": self._options(),
            "prompts": [prompt.text for prompt in question.prompts],
            "answer": list(self.answer),
            "picture": packed(picture(question, bench.problem if bench else None)),
            "can_check": feedback and not self.is_finished,
            "notice": self._notice,
            **self._marks(),
        }
        if bench:
            panel = bench.panel(locked=self.is_finished)
            header |= {"controls": panel.drawn(panel.controls), "undo": bench.can_undo}
        if self.is_finished:
            header["solution"] = {"key": list(question.key), "why": question.why, "links": self._links()}
        return header

    def _shown_bench(self) -> Workbench | None:
        """A build task that ends unsolved shows the model answer."""
        if (
            not self.is_finished
            or self.is_right
            or not isinstance(model := self.question.model_answer, Problem)
        ):
            return self.bench
        return Workbench(self.question, model)

    def _options(self) -> list[str]:
        options = self.question.options
        if self.question.spec.type != "point":
            return [option.text for option in options]
        names = [target_name(option, place) for place, option in enumerate(options)]
        return [
            f"{name}: {option.text}" if self.is_finished and option.text != name else name
            for name, option in zip(names, options, strict=True)
        ]

    def _marks(self) -> dict[str, Any]:
        """`faults` are by place in the options or prompts; `remarks` concern the whole answer."""
        question, is_right = self.question, self.is_known or (self.is_finished and self.is_right)
        checked: Sequence[Any] = self.wrong
        if self.bench:
            is_checked = self._checked is self.bench.problem or (self.is_finished and self.is_answered)
            checked = [self.bench.problem] * is_checked
        elif question.takes_several or question.spec.type in ("order", "match"):
            checked = self.wrong[-1:] * (not is_right)
        faults = [fault for answer in checked for fault in question.faults(answer)]
        if is_right:
            verdict, status = "right", "Right." if self.is_known else "Right, but not at the first try."
        elif self.is_finished:
            shown = "One answer that works is now shown." if self.bench else "The answer is shown above."
            verdict, status = "wrong", "Your answer is not right. " * bool(faults) + shown
        elif faults:
            verdict, status = "again", "Not right yet. Read the feedback and try again."
        else:
            verdict = status = ""
        about = "About your answer: " * self.is_finished
        return {
            "verdict": verdict,
            "status": status,
            "faults": {str(fault.place): fault.feedback for fault in faults if fault.place is not None},
            "remarks": [about + fault.feedback for fault in faults if fault.place is None],
        }

    def _links(self) -> list[list[str]]:
        question, bench = self.question, self.bench
        if not bench:
            return [["See why in the simulator", question.link()]]
        model = question.model_answer
        assert isinstance(model, Problem)
        links = [["Open one right answer in the simulator", question.link(model)]]
        if self.is_answered and not isinstance(trace_or_error(bench.problem), InputError):
            links.insert(0, ["Open your answer in the simulator", question.link(bench.problem)])
        return links


def _checksum(question: IdeaQuestion) -> int:
    return zlib.crc32("\n".join(part.text for part in (*question.options, *question.prompts)).encode())
