"""Set homework: the lecturer's draft, its preview, and the files that it gives."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from engine import InputError
from engine.homework.format import MAX_ID, plain_id
from engine.homework.setting import new_secret
from engine.numbers import counted, show
from ui.classroom.choosing import choose_questions
from ui.controls import Control, Panel
from ui.edits import FormState
from ui.form import Form
from ui.homework.doing import preview
from ui.homework.moodle import moodle_xml
from ui.homework.qti import qti_zip
from ui.homework.setting_draft import Draft
from ui.homework.setting_files import SavedHomework, Setter
from ui.homework.setting_ideas import homework_ideas
from ui.homework.setting_question import QuestionForm, idea_title
from ui.lectures.boxes import note, text_box
from ui.lectures.sharing import file_name
from ui.messages import sentence
from ui.requests import Source, Upload
from ui.session.records import Choices
from ui.session.session import Address, Event, Page, Screen, Session

_CLASS = 200
_MOST = 0.8  # a question with this share of the wanted versions needs no warning
_KEEP = (
    "Keep the private file: without it, nobody can mark this homework. "
    "Never give it to students, because it gives the answers."
)
_SAME = (
    "You have changed only words or marks, so the hand-ins stay valid. "
    "Save the private file again to get the new link and file for students."
)
_NEW = (
    "Your changes make a new homework, in which students get other questions. "
    "Hand-ins for the earlier one can be marked only with its own private file."
)


class Drafting(Choices[Draft]):
    def __init__(self) -> None:
        super().__init__(Draft())
        self.homework: SavedHomework | None = None
        self.earlier: tuple[Draft, SavedHomework | None] | None = None
        """What a new or an opened homework replaced."""

    def replace(self, draft: Draft, homework: SavedHomework | None) -> None:
        self.earlier = self.problem, self.homework
        self.problem, self.homework, self.form = draft, homework, FormState()
        self.set()

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        draft, before = self.earlier or (None, None)
        names = {"file": self.homework and self.homework.name, "earlier_file": before and before.name}
        data = super().saved()[0] | names | {"earlier": draft and draft.model_dump(mode="json")}
        return data, {each.name: each.packed for each in (self.homework, before) if each}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        """The drafts of two tabs may be different homeworks, so they are not merged."""
        latest = copies[0]
        super().restore([latest], parts)
        self.homework = latest["file"] and SavedHomework.unpacked(parts[latest["file"]])
        if latest["earlier"]:
            before = latest["earlier_file"] and SavedHomework.unpacked(parts[latest["earlier_file"]])
            self.earlier = Draft.checked(**latest["earlier"]), before


def _sharing(versions: int) -> str:
    if versions == 1:
        return "all students get the same one"
    return f"about {counted(round(_CLASS / versions), 'student')} in a class of {_CLASS} will get each one"


def _heading(form: Form[Draft], text: str) -> None:
    form.add(Control("note", f"heading {text}", text))


class SettingPage(Page):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        self.drafting = self.record("homework draft", Drafting)

    @property
    def _ready(self) -> SavedHomework | None:
        """Students get nothing until the private file that marks it has been saved."""
        homework = self.drafting.homework
        return homework if homework and homework.draft.gives_same_files(self.drafting.problem) else None

    def _setter(self) -> Setter:
        return Setter(self.drafting.problem, self.drafting.homework)

    def _controls(self) -> list[Control]:
        form: Form[Draft] = Form(self.drafting, self.drafting.form, self.session.requests)
        for add_controls in (self._choose, self._edit, self._give, self._give_more, self._try):
            with form.row() as column:
                column.type = "column"
                add_controls(form)
            column.name = add_controls.__name__.lstrip("_")
        return form.controls

    def _choose(self, form: Form[Draft]) -> None:
        drafting = self.drafting
        with form.row():
            form.action("Start a new homework", lambda: drafting.replace(Draft(), None))
            form.dialog(Upload("Open a private file", self._open))
            if earlier := drafting.earlier:
                form.action(
                    f"Go back to “{earlier[0].title}”", lambda: drafting.replace(*earlier)
                ).name = "back"
        _heading(form, "1. Choose the questions")
        form.text("title", "Title")
        instructions = form.text(
            "instructions", "Instructions, such as the deadline and where to hand in", lines=2
        )
        instructions.details = partial(dict, instructions.details(), wraps=True)
        choose_questions(form, homework_ideas, "choose, order, match")
        with form.row():
            form.number("versions", "Versions of each question")
            form.button("Draw new numbers", lambda _: {"secret": new_secret()})
        versions = form.problem.versions
        form.add(note("sharing", f"With {counted(versions, 'version')}, {_sharing(versions)}."))

    def _open(self, source: Source) -> Callable[[], None]:
        homework = SavedHomework(source.data)
        source.note(
            f"This homework has {counted(len(homework.counts), 'question')}. It will replace your draft."
        )
        return partial(self.drafting.replace, homework.draft, homework)

    def _edit(self, form: Form[Draft]) -> None:
        _heading(form, "2. Set the marks, values and wording")
        setter, questions = self._setter(), form.problem.questions
        with form.row() as folds:
            folds.type = "column"
            for number, (key, question) in enumerate(questions.items(), 1):
                form.fold(key, QuestionForm(form, setter, key).add_controls)
                settings = question.settings
                title = settings.title + (f": {idea_title(settings.idea)}" if settings.idea else "")
                is_refused = any(name.startswith(f"{key} ") for name in form.state.refused)
                label = f"{number}. {title} ({_marks(settings.marks)})"
                folds.children[-1].label = label + ". An entry was refused." * is_refused
        folds.name = "questions"
        total = sum(question.settings.marks for question in questions.values())
        form.add(note("total", f"{counted(len(questions), 'question')}, with {_marks(total)} in total."))

    def _file_name(self, ending: str) -> str:
        homework = self.drafting.homework
        assert homework
        return f"{file_name(homework.draft.title, 'homework')}-{homework.id[:6]}-{ending}"

    def _give(self, form: Form[Draft]) -> None:
        _heading(form, "3. Save it, and give it to your students")
        if self.drafting.homework and not self._ready:
            form.add(note("changed", _SAME if self._setter().saved else _NEW))
        form.download("Save the private file", partial(self._file_name, "private.json"), self._save)
        form.add(note("warning", _KEEP))
        if not self._ready:
            form.add(
                note("next", "The link and the file for students will appear here when you have saved it.")
            )

    def _save(self) -> bytes:
        homework = self.drafting.homework = self._ready or SavedHomework.of(self._setter().private_file())
        self.drafting.set()
        return homework.data()

    def _give_more(self, form: Form[Draft]) -> None:
        """What stands under the link."""
        if not (homework := self._ready):
            return
        if not homework.token:
            text = "This homework is too long for a link, so give your students the file."
            form.add(
                note("long", f"{text} They open it under “Do homework”. Fewer versions make it shorter.")
            )
        form.download(
            "Save the file for students",
            self._file_name("students.json"),
            lambda: homework.file().assignment.model_dump_json(),
        )
        for number, count in enumerate(homework.counts, 1):
            if count < _MOST * homework.draft.versions:
                text = f"Question {number} has only {counted(count, 'version')}, so {_sharing(count)}."
                form.add(note(f"few {number}", text))
        form.fold("Let Moodle or Canvas do the marking", partial(self._export, homework))

    def _export(self, homework: SavedHomework, form: Form[Draft]) -> None:
        form.add(
            note("exports", "Import one of these as a quiz. They hold the answers, so keep them private.")
        )
        with form.row():
            form.download("Moodle XML", self._file_name("moodle.xml"), lambda: moodle_xml(homework.file()))
            form.download("QTI for Canvas", self._file_name("qti.zip"), lambda: qti_zip(homework.file()))

    def _try(self, form: Form[Draft]) -> None:
        _heading(form, "Preview")
        options = form.state.options
        label = "Student id: type any id to see that student's homework"
        student = options.get("student", "")
        form.add(text_box("student", label, student, MAX_ID, lambda text: options.update(student=text)))

    def _preview(self) -> dict[str, Any]:
        """All versions are drawn only for this and for the files."""
        if not plain_id(student := self.drafting.form.options.get("student", "")):
            return {}
        try:
            assignment = self._setter().private_file().assignment
            return {"preview_sheet": preview(assignment, student)}
        except InputError as error:
            return {"preview_error": sentence(error)}

    def _panel(self) -> Panel:
        return Panel(self._controls, self.drafting.form, locked=False)

    def apply(self, event: Event) -> None:
        self._panel().handle(event)

    def draw(self) -> Screen:
        panel, ready = self._panel(), self._ready
        header = {
            "module": "homework_set",
            "link_error": self.session.notice,
            "controls": panel.drawn(panel.controls),
            "token": ready.token if ready else "",
        }
        return Screen(header | self._preview())


def _marks(marks: float) -> str:
    return f"{show(marks)} mark" + "s" * (marks != 1)


PAGE = SettingPage
