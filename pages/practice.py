"""Practice: a map of what the student knows, questions with feedback, and a mock exam."""

from collections.abc import Callable, Mapping, Sequence
from time import time
from typing import Any, cast

from engine.numbers import counted
from engine.practice.questions import DIFFICULTIES
from engine.practice.standing import merged
from ui.catalogue import TITLES
from ui.classroom.exam import LENGTHS, Exam, ExamSettings
from ui.classroom.overview import groups, overview, topic_standing
from ui.classroom.practising import (
    BOTH,
    CALCULATIONS,
    IDEAS,
    MIXED,
    WEAKEST,
    Practice,
    Settings,
    from_version_1,
)
from ui.classroom.record import MAX_RESULTS, PracticeRecord, from_file, to_file
from ui.classroom.syllabus import syllabus
from ui.classroom.topics import question_topics
from ui.controls import Control, Panel
from ui.form import Form
from ui.requests import Source, Upload
from ui.session.records import Choices, Preferences
from ui.session.session import Address, Event, Page, Screen, Session

_PAPERS = {MIXED: "All topics", WEAKEST: "My weakest topics"}
_EXTRAS = "Include extras, which go beyond the course notes"


class PracticePage(Page):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__(session, address)
        # It is not among this page's records, because those are stored for each tab.
        self.results = cast(PracticeRecord, session.records.setdefault("results", PracticeRecord()))
        self.preferences = self.record("preferences", lambda: Choices(Preferences()))
        self.key = address.link_key() if address.p else address.page
        self.practice = self.record(self.key, lambda: Practice(self.results))
        self.exam = self.record("mock exam", lambda: Exam(self.results))

    def arrive(self, how: str) -> None:
        if how == "returned":
            return
        if self.address.p:
            self.practice.open_question(self.address.p)
        elif self.address.topic:
            self.practice.open_topic(self.address.topic)
        else:
            self.practice.show("map")

    def restore_version_1(self, keys: Sequence[str], stored: Mapping[str, Any]) -> None:
        saved = stored.get("practice")
        if saved and self.key in keys and self.address.p in ("", saved["link"]):
            self.practice.restore([from_version_1(saved)], {})

    def apply(self, event: Event) -> None:
        practice, exam = self.practice, self.exam
        self.results.confirm(event.get("written"))
        exam.end_if_over()
        match event["action"]:
            case "record":
                self.results.receive(event["entries"])
            case "clear record":
                self.results.clear()
            case "tab":
                practice.show(event["to"])
            case "practise":
                practice.start(event["topic"], event.get("only", BOTH))
            case "exam topics":
                others = [topic for topic in exam.problem.topics if topic not in event["topics"]]
                exam.set(topics=others + event["topics"] * event["chosen"])
            case "control":
                self._panel().handle(event)
            case _:  # each of these ignores an event that names another's question
                practice.handle(event)
                exam.handle(event)

    def _panel(self) -> Panel:
        if self.practice.problem.tab == "exam":
            return Panel(self._exam_controls, self.exam.form, locked=False)
        is_map = self.practice.problem.tab == "map"
        return Panel(self._map_controls if is_map else self._paper_controls, self.practice.form, locked=False)

    def _map_controls(self) -> list[Control]:
        form: Form[Settings] = Form(self.practice, self.practice.form, self.session.requests)
        if results := self.results.results:
            form.download("Save my record", "neurostep-record.json", lambda: to_file(results))
        form.dialog(Upload("Open a saved record", self._preview_record))
        form.toggle("extras", _EXTRAS)
        return form.controls

    def _preview_record(self, source: Source) -> Callable[[], None]:
        opened, own = from_file(source.data, time()), self.results.results
        together = len(merged(own, opened))
        source.note(f"This file has the results of {counted(len(opened), 'question')}.")
        if own:
            source.note(
                f"New to this browser: {together - len(own):,}. The results that are here now also stay."
            )
        if together > MAX_RESULTS:
            source.note(
                f"But a record holds {MAX_RESULTS:,} results, so the oldest {together - MAX_RESULTS:,} will be "
                "deleted. To keep those, close this box and save your record first."
            )
        return lambda: self.results.add(opened)

    def _paper_controls(self) -> list[Control]:
        form: Form[Settings] = Form(self.practice, self.practice.form, self.session.requests)
        topic, pools = form.problem.topic, syllabus(form.problem.extras)
        titles = {stem: TITLES[stem] for stem in syllabus(True) if stem in pools or stem == topic}
        form.choice("topic", "Topic", _PAPERS | titles)
        pool = pools.get(topic)
        if pool is None or pool.calculations:
            sorts = {BOTH: "All", CALCULATIONS: "Calculations only", IDEAS: "Ideas only"}
            names = pool.calculations if pool and len(pool.calculations) > 1 else ()
            sorts |= {name: question_topics()[name].title.split(": ", 1)[-1] for name in names}
            only = form.problem.only
            if only not in sorts:
                only = CALCULATIONS if pool and only in pool.calculations else BOTH
            form.choice("only", "Questions", sorts, value=only)
            form.choice("difficulty", "Difficulty", DIFFICULTIES)
        if topic != WEAKEST:
            form.number("seed", "Paper number")
        return form.controls

    def _exam_controls(self) -> list[Control]:
        form: Form[ExamSettings] = Form(self.exam, self.exam.form, self.session.requests)
        if not self.exam.attempts:
            form.choice("length", "Number of questions", {length: str(length) for length in LENGTHS})
            chosen = len(syllabus(self.practice.problem.extras).keys() & form.problem.topics)
            if chosen > form.problem.length:
                form.note(f"{form.problem.length} of your {chosen} topics will be picked at random.")
            form.choice("difficulty", "Difficulty of the calculations", DIFFICULTIES)
            form.number("minutes", "Time limit in minutes", 5, empty="No timer")
            form.action("Start the exam", lambda: self.exam.start(self.practice.problem.extras))
        return form.controls

    def draw(self) -> Screen:
        self.exam.end_if_over()
        tab, panel = self.practice.problem.tab, self._panel()
        content = {"map": self._map, "questions": self._paper, "exam": self._exam}[tab]()
        header = {
            "module": "practice",
            "tab": tab,
            "controls": panel.drawn(panel.controls),
            "link_error": self.practice.link_error
            or self.session.notice
            or self.exam.notice * (tab == "exam"),
            "record": self.results.header(),
        }
        return Screen(header | content)

    def _map(self) -> dict[str, Any]:
        practice, exam = self.practice, self.exam
        paper, unfinished = practice.paper, []
        if exam.is_running:
            unfinished.append({"tab": "exam", "text": "Continue the mock exam"})
        if paper.attempt and (paper.attempt.is_started or paper.number > 1):
            title = (_PAPERS | TITLES).get(practice.problem.topic, _PAPERS[MIXED])
            unfinished.append({"tab": "questions", "text": f"Continue: {title}, question {paper.number}"})
        more = {"unfinished": unfinished, "results": len(self.results.results)}
        return {"map": overview(practice.results, practice.problem.extras) | more}

    def _paper(self) -> dict[str, Any]:
        practice, attempt = self.practice, self.practice.attempt
        is_repeat, number = practice.paper.source == "missed", practice.paper.number
        notes = ["You missed this type of question before, so here it is again."] * practice.was_missed
        notes += ["Your change applies from the next question."] * practice.is_change_waiting
        # The lines that are still to come would otherwise lower the standing while the student works.
        results = practice.results if attempt.is_finished else practice.earlier_results
        paper = {
            "heading": "Repeated question" if is_repeat else f"Question {number}",
            "note": " ".join(notes),
            "question": attempt.header(self.preferences.problem.digits, feedback=True),
            "progress": attempt.status(),
            "is_finished": attempt.is_finished,
            "standing": topic_standing(results, attempt.page),
        }
        return {"paper": paper}

    def _exam(self) -> dict[str, Any]:
        if self.exam.attempts:
            return {"exam": self.exam.header(self.preferences.problem.digits)}
        topics = syllabus(self.practice.problem.extras)
        return {
            "setup": {"groups": groups(self.practice.results, topics), "chosen": self.exam.problem.topics}
        }


PAGE = PracticePage

if __name__ == "__main__":
    from ui.host.shell import run

    run()
