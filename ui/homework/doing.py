"""The student's side of a homework: the id, the questions, and the hand-in file."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from time import time
from typing import Any

from engine import InputError
from engine.homework.format import Assignment, HandIn, plain_id, read_file
from engine.numbers import counted
from ui.controls import Control, Event, Panel
from ui.form import Form
from ui.homework.doing_questions import StudentQuestion, Value, Variant
from ui.homework.doing_sitting import Seat, Sitting
from ui.messages import sentence
from ui.requests import Source, Upload
from ui.session.session import Address, Page, Screen, Session

_DOWNLOADED = "downloaded"  # the entry that holds a digest of the answers in the last hand-in file


def preview(assignment: Assignment, student: str) -> dict[str, Any]:
    """Every question as that student sees it, for `HomeworkPreview` in `web/homework.js`."""
    questions = [
        question.header(question.answer({})) for question in Variant.of(assignment, student).questions
    ]
    return {"title": assignment.title, "instructions": assignment.instructions, "questions": questions}


def _digest(values: Mapping[str, Value]) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def file_name(title: str, student: str) -> str:
    """With the title, so that a student does not submit the file of another week."""
    words = [*re.findall(r"\w+", title[:30]), "hand-in", *re.findall(r"[\w.@+-]+", student)]
    return "-".join(words) + ".json"


class DoingPage(Page):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        self.sitting = self.record(
            address.link_key() if address.p else "homework to do", lambda: Sitting(address.p)
        )

    def arrive(self, how: str) -> None:
        self.sitting.arrive(how)

    def apply(self, event: Event) -> None:
        sitting = self.sitting
        # An event may have been on its way while the id changed.
        is_own = sitting.problem.student and event.get("store") == sitting.store
        if is_own:
            sitting.entries.merge(event["entries"])
            sitting.edited = time()
        match event["action"]:
            case "student":
                sitting.enter(event["text"])
            case "leave":
                sitting.leave()
            case "confirm" if is_own:
                sitting.set(is_confirmed=True)
            case "go" if is_own:
                sitting.set(place=event["place"])
            case "control":
                self._panel().handle(event)

    def _panel(self) -> Panel:
        return Panel(self._controls, self.sitting.form, locked=False)

    def _controls(self) -> list[Control]:
        form: Form[Seat] = Form(self.sitting, self.sitting.form, self.session.requests)
        seat = form.problem
        if seat.is_confirmed:
            name = file_name(self.sitting.variant.title, seat.student)
            form.download("Download my hand-in file", name, self._hand_in)
        if seat.student:
            form.dialog(Upload("Continue from a hand-in file", self._preview_hand_in))
        elif not self.address.p:
            title = "Open another homework file" if self.sitting.file else "Open a homework file"
            form.dialog(Upload(title, self._preview_assignment))
        return form.controls

    def _preview_assignment(self, source: Source) -> Callable[[], None]:
        try:
            assignment = read_file(Assignment, source.data)
        except InputError as error:
            advice = "Open the file or link that your lecturer gave to the class"
            raise InputError(error.field, f"{error.cause.rstrip('.')}. {advice}") from None
        source.note(f"This is “{assignment.title}”, with {counted(len(assignment.items), 'question')}.")
        return lambda: self.sitting.open_file(source.data)

    def _hand_in(self) -> str:
        variant, entries = self.sitting.variant, self.sitting.entries
        hand_in = HandIn.checked(
            assignment=variant.id,
            title=variant.title,
            student=self.sitting.problem.student,
            saved=round(time(), 3),
            answers=variant.answers(entries.values),
        )
        entries.put(_DOWNLOADED, _digest(variant.given(entries.values)), int(1000 * hand_in.saved))
        return hand_in.model_dump_json()

    def _values_in(self, hand_in: HandIn) -> dict[str, Value]:
        student, variant = self.sitting.problem.student, self.sitting.variant
        if hand_in.assignment != variant.id:
            same_title = hand_in.title == variant.title
            other = (
                "another version of this homework" if same_title else f"another homework, “{hand_in.title}”"
            )
            raise InputError("file", f"belongs to {other}")
        if plain_id(hand_in.student) != plain_id(student):
            raise InputError(
                "file", f"belongs to the student id {hand_in.student}, and you entered {student}"
            )
        return variant.given(variant.values(hand_in.answers))

    def _preview_hand_in(self, source: Source) -> Callable[[], None]:
        hand_in, variant, entries = read_file(HandIn, source.data), self.sitting.variant, self.sitting.entries
        opened, here = self._values_in(hand_in), variant.given(entries.values)
        saved, taken = int(1000 * hand_in.saved), opened
        source.note(f"This file has {counted(len(opened), 'answer')}.")
        if different := [name for name in opened if here.get(name, opened[name]) != opened[name]]:
            source.note(f"This browser has a different answer for {len(different)} of them.")
            options = {"file": "The answers in the file", "browser": "The answers in this browser"}
            newer = "file" if saved > max(map(entries.stamp, different)) else "browser"
            if source.choose("Where they differ, keep", options, newer) == "browser":
                taken = {name: value for name, value in opened.items() if name not in different}

        def accept() -> None:
            for name, value in taken.items():
                entries.put(name, value, saved)
            if _DOWNLOADED not in entries.stamped or variant.given(entries.values) == opened:
                entries.put(_DOWNLOADED, _digest(opened), saved)
            self.sitting.set(is_confirmed=True, place=0)

        return accept

    def draw(self) -> Screen:
        header: dict[str, Any] = {"module": "homework_do", "is_link": bool(self.address.p), "controls": []}
        try:
            panel = self._panel()
            header["controls"] = panel.drawn(panel.controls)
            if self.address.p or self.sitting.file:
                variant = self.sitting.variant
                header["homework"] = {
                    "title": variant.title,
                    "instructions": variant.instructions,
                }
            if self.sitting.problem.student:
                header["work"] = self._work()
        except InputError as error:
            header["link_error"] = sentence(error)
        return Screen({"link_error": self.session.notice} | header)

    def _work(self) -> dict[str, Any]:
        seat, entries, variant = self.sitting.problem, self.sitting.entries, self.sitting.variant
        questions, values = variant.questions, entries.values
        answers, last_download = variant.answers(values), values.get(_DOWNLOADED)
        is_current = last_download == _digest(variant.given(values))
        work = {
            **seat.model_dump(),
            "store": self.sitting.store,
            "entries": entries.stamped,
            "questions": list(map(StudentQuestion.progress, questions, answers)),
            "download": "current" if is_current else "outdated" if last_download else "none",
            "file_name": file_name(variant.title, seat.student),
        }
        if seat.is_confirmed and seat.place < len(questions):
            try:
                work["question"] = questions[seat.place].header(answers[seat.place])
            except InputError as error:
                work["error"] = sentence(error)
        return work


PAGE = DoingPage
