"""Mark homework: the private file and the hand-ins go in; the gradebook, the report and the feedback come out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine import InputError
from engine.homework.format import HandIn, PrivateFile, read_file
from engine.homework.marking import MarkedClass, mark_class
from engine.homework.reading import Received, read_hand_ins, unreadable
from engine.numbers import counted
from ui.controls import Control, Panel
from ui.edits import FormState
from ui.homework.marking_files import feedback_zip, report_html
from ui.homework.marking_report import files_table, report_tables, students_table, summary
from ui.lectures.boxes import button, group, note
from ui.lectures.sharing import file_name
from ui.messages import sentence
from ui.requests import BatchUpload, File, Source, Upload
from ui.session.session import Address, Event, Page, Screen, Session

_KEY = "homework marking"
_PRIVATE_FILE = "You saved it in “Set homework”. The students' file cannot be used for marking."
_HAND_INS = "Then add the students' hand-in files, or the zip of them that Moodle or Canvas makes."
_RESULTS = "You get a gradebook for Moodle or Canvas, a class report, and feedback for each student."
_NOT_STORED = "Students' data is not stored. After a reload, you must add the files again."


class Marking:
    """A record that gives the browser nothing to store, because it holds students' data."""

    def __init__(self) -> None:
        self.form = FormState()
        self.set(None, ())

    def set(self, private: PrivateFile | None, files: Sequence[Received]) -> None:
        self.private, self.files = private, files
        self._outcome: tuple[MarkedClass, dict[str, Any]] | None = None

    def outcome(self) -> tuple[MarkedClass, dict[str, Any]]:
        """The marks and their tables. Python 3.11's `cached_property` would make lecturers wait for one another."""
        assert self.private
        if self._outcome is None:
            marked = mark_class(self.private, self.files)
            tables = {
                "summary": summary(marked),
                "files": files_table(marked),
                "report": report_tables(marked),
                "students": students_table(marked),
            }
            self._outcome = marked, tables
        return self._outcome

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        return {}, {}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None: ...


class MarkingPage(Page):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        state = session.records.setdefault(_KEY, Marking())
        assert isinstance(state, Marking)
        self.state = state

    def _preview_private(self, source: Source) -> Callable[[], None]:
        try:
            private = read_file(PrivateFile, source.data)
        except InputError as error:
            advice = "Open the private file that you saved in “Set homework”"
            raise InputError("Not opened", f"{unreadable(error)} {advice}") from None
        source.note(f"This is the private file of {_described(private)}")
        return lambda: self.state.set(private, self.state.files)

    def _preview_hand_ins(self, given: Sequence[tuple[bytes, str]]) -> tuple[str, Callable[[], None]]:
        earlier = self.state.files
        files = read_hand_ins(given, earlier)
        new = files[len(earlier) :]
        hand_ins = sum(isinstance(file.content, HandIn) for file in new)
        found = f"Found {counted(hand_ins, 'new hand-in' if earlier else 'hand-in')}"
        found += f" and {counted(len(new) - hand_ins, 'other file')}" * (len(new) > hand_ins)
        return f"{found}.", lambda: self.state.set(self.state.private, files)

    def _dialog(self, name: str, upload: Upload | BatchUpload) -> Control:
        return button(name, upload.title, lambda: setattr(self.session.requests, "upload", upload), "upload")

    def _download(self, label: str, ending: str, content: Callable[[MarkedClass, Event], bytes]) -> Control:
        def make(event: Event) -> None:
            marked, requests = self.state.outcome()[0], self.session.requests
            name = f"{file_name(marked.private.assignment.title or 'homework')}-{ending}"
            requests.files.append(File(requests.number, name, content(marked, event)))

        return replace(button(ending, label, lambda: None, "download"), act=make)

    def _report(self, marked: MarkedClass, event: Event) -> bytes:
        site = found[0] if (found := re.fullmatch(r"https?://\S+/", str(event.get("site")))) else ""
        return report_html(marked, self.state.outcome()[1]["report"], site)

    def _steps(self) -> list[Control]:
        private, files = self.state.private, self.state.files
        title = "Open another private file" if private else "Open the private file"
        first = [
            note("first heading", "1. Your private file"),
            note("first", _described(private) if private else _PRIVATE_FILE),
            self._dialog("private", Upload(title, self._preview_private)),
        ]
        upload = BatchUpload(
            "Add more hand-ins" if files else "Add the hand-ins", "Mark", self._preview_hand_ins
        )
        actions = [self._dialog("hand-ins", upload)] * bool(private)
        actions += [button("clear", "Remove the hand-ins", lambda: self.state.set(private, ()))] * bool(files)
        second = [
            note("second heading", "2. The hand-ins"),
            note(
                "second",
                f"{counted(len(files), 'file')} added. You can add late ones." if files else _HAND_INS,
            ),
            group("row", "adding", *actions),
        ]
        downloads = [
            self._download("Gradebook, CSV", "gradebook.csv", lambda marked, _: marked.gradebook()),
            self._download("Class report, HTML", "report.html", self._report),
            self._download("Feedback, zip", "feedback.zip", lambda marked, _: feedback_zip(marked)),
        ]
        has_marks = private and any(
            getattr(file.content, "assignment", "") == private.assignment.id for file in files
        )
        third = [
            note("third heading", "3. Save the results"),
            note("third", _NOT_STORED if has_marks else _RESULTS),
            group("row", "saving", *(downloads if has_marks else ())),
        ]
        return [
            group("column", f"step {number}", *step) for number, step in enumerate((first, second, third))
        ]

    def apply(self, event: Event) -> None:
        Panel(self._steps, self.state.form, locked=False).handle(event)

    def draw(self) -> Screen:
        marking, panel = self.state, Panel(self._steps, self.state.form, locked=False)
        header = {
            "module": "homework_mark",
            "link_error": self.session.notice,
            "controls": panel.drawn(panel.controls),
        }
        try:
            return Screen(
                header | {"results": marking.outcome()[1] if marking.private and marking.files else None}
            )
        except InputError as error:
            return Screen(header | {"link_error": sentence(error), "results": None})


def _described(private: PrivateFile) -> str:
    items = private.assignment.items
    marks = sum(item.marks for item in items)
    return f"“{private.assignment.title}”: {counted(len(items), 'question')}, marked out of {marks:g}."


PAGE = MarkingPage
