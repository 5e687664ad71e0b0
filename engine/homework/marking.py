"""Marks a class. A hand-in gives only an id and typed answers: the versions and the marks are worked out here."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine import progress
from engine.files.writing import csv_bytes
from engine.homework.checks import Remark, remarks_on, sole_senders
from engine.homework.format import Answer, HandIn, PrivateFile, plain_id
from engine.homework.marks import MarkedQuestion, mark_calculation, mark_idea
from engine.homework.reading import Received, Sender
from engine.practice.questions import set_question

_CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


@dataclass(frozen=True)
class Script:
    """A marked hand-in."""

    file: Received
    hand_in: HandIn
    questions: Sequence[MarkedQuestion]

    @property
    def student(self) -> str:
        """The id without spaces. Its letters keep their case, which a platform may compare."""
        return "".join(unicodedata.normalize("NFKC", self.hand_in.student).split())

    @property
    def marks(self) -> float:
        return round(sum(question.marks for question in self.questions), 2)


@dataclass(frozen=True)
class MarkedClass:
    private: PrivateFile
    scripts: Sequence[Script]
    """The one that counts for each student, in the order of their ids."""
    remarks: Sequence[Remark]
    """On every file that did not count, or that the lecturer should look at."""
    senders: dict[str, Sender]
    """By `plain_id`, where the platform's names leave no doubt."""

    @property
    def out_of(self) -> float:
        return round(sum(item.marks for item in self.private.assignment.items), 2)

    def gradebook(self) -> bytes:
        """Canvas requires these columns, and Moodle lets the lecturer choose any.

        Canvas's optional row "Points Possible" is left out, because Moodle would take it for an unknown student.
        """
        title = " ".join(self.private.assignment.title.split())
        column = title if title and title not in _CANVAS_COLUMNS else "Homework"
        rows = []
        for script in self.scripts:
            sender = self.senders.get(plain_id(script.student))
            number = sender.number if sender and sender.platform == "Canvas" else ""
            cells = (sender.name if sender else script.student, number, script.student, script.student, "")
            rows.append(dict(zip(_CANVAS_COLUMNS, cells, strict=True)) | {column: script.marks})
        return csv_bytes(rows)


def mark_class(private: PrivateFile, files: Sequence[Received]) -> MarkedClass:
    """`files` come from `read_hand_ins`. Nothing in them raises an error."""
    usable, remarks = [], []
    for file in files:
        if isinstance(hand_in := file.content, str):
            remarks.append(Remark("damaged" if file.is_damaged else "other file", file, hand_in))
        elif hand_in.assignment != private.assignment.id:
            text = f"It answers another homework, or another edition of this one: “{hand_in.title}”."
            remarks.append(Remark("other homework", file, text, hand_in.student))
        elif not plain_id(hand_in.student):
            remarks.append(Remark("damaged", file, "It has no student id."))
        else:
            usable.append((file, hand_in))
    marked = _mark_all(private, [hand_in for _, hand_in in usable])
    by_student = defaultdict(list)
    for (file, hand_in), questions in zip(usable, marked, strict=True):
        by_student[plain_id(hand_in.student)].append(Script(file, hand_in, questions))
    scripts = [_counted(by_student[student], remarks) for student in sorted(by_student)]
    remarks += remarks_on(private.assignment, usable, [script.file for script in scripts])
    return MarkedClass(private, scripts, remarks, sole_senders(usable))


def _mark_all(private: PrivateFile, hand_ins: Sequence[HandIn]) -> list[list[MarkedQuestion]]:
    """Version by version, so that each is solved once and only one is in memory."""
    items = private.assignment.items
    places = [private.assignment.places_for(hand_in.student) for hand_in in hand_ins]
    marked: list[list[MarkedQuestion]] = [[] for _ in hand_ins]
    done = 0
    for number, item in enumerate(items):
        for place in sorted({each[number] for each in places}):
            question = set_question(item.calculations[place].problem) if item.calculations else None
            for index in (index for index, each in enumerate(places) if each[number] == place):
                answer = next(iter(hand_ins[index].answers[number:]), Answer(place=place))
                if question:
                    lines = mark_calculation(question, item.calculations[place], answer.lines)
                else:
                    lines = mark_idea(item.ideas[place], private.keys[number][place], answer.chosen)
                marked[index].append(MarkedQuestion(place, item.marks, lines))
                done += 1
                progress.report(done / (len(items) * len(hand_ins)))
    return marked


def _counted(scripts: Sequence[Script], remarks: list[Remark]) -> Script:
    """Each sender's last file. Of those the best, so that nobody can lower another's mark by using their id."""
    in_order = sorted(scripts, key=lambda script: script.hand_in.saved)
    last = {script.file.sender: script for script in in_order}
    if None in last and len(last) == 2:  # a file that came by email is from the same student
        last = {script.file.sender: in_order[-1] for script in scripts}
    counted = max(last.values(), key=lambda script: script.marks)
    for script in in_order:
        if script is counted:
            continue
        if last[script.file.sender] is not counted:
            reason = "another person submitted the same id, and the higher mark counts"
        elif script.hand_in.saved < counted.hand_in.saved:
            reason = "it was saved later"
        else:
            reason = "both were saved at the same time, and it was added later"
        text = (
            f"“{counted.file.path}” counts in its place, because {reason}. "
            f"That file earns {counted.marks:g}, and this one would earn {script.marks:g}."
        )
        remarks.append(Remark("duplicate", script.file, text, script.student))
    return counted
