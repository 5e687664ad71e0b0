"""What a class got wrong. It names no student."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.homework.marking import MarkedClass
from engine.homework.marks import MarkedLine

BANDS = 10


class Case(NamedTuple):
    """One line of one student."""

    student: int
    question: int
    """From 0."""
    place: int
    line: MarkedLine


@dataclass(frozen=True)
class WrongLine:
    asked: int
    """How many students. A line may be in only some versions of its question."""
    wrong: int
    empty: int
    example: Case


@dataclass(frozen=True)
class Cause:
    text: str
    students: int
    questions: list[int]
    example: Case


def spread(marked: MarkedClass) -> list[int]:
    """How many students have 0% to under 10% of the marks, and so on. The last band includes 100%."""
    shares = (
        round(script.marks / marked.out_of * BANDS, 9) if marked.out_of else 0 for script in marked.scripts
    )
    counts = Counter(min(int(share), BANDS - 1) for share in shares)
    return [counts[band] for band in range(BANDS)]


def _cases(marked: MarkedClass) -> Iterator[Case]:
    for student, script in enumerate(marked.scripts):
        for number, question in enumerate(script.questions):
            yield from (Case(student, number, question.place, line) for line in question.lines)


def wrong_lines(marked: MarkedClass) -> list[WrongLine]:
    """The most often wrong first. A value that only carries an earlier error is not wrong."""
    groups = defaultdict(list)
    for case in _cases(marked):
        groups[case.question, case.line.name].append(case)
    found = []
    for cases in groups.values():
        if wrong := [case for case in cases if case.line.verdict == "wrong"]:
            empty = sum(case.line.verdict == "empty" for case in cases)
            found.append(WrongLine(len(cases), len(wrong), empty, wrong[0]))
    return sorted(found, key=lambda line: -line.wrong)


def causes(marked: MarkedClass) -> list[Cause]:
    """By how many students made each, at least once. A wrong value counts for its likeliest cause only."""
    groups: dict[tuple[object, str], list[tuple[str, Case]]] = defaultdict(list)
    for case in (case for case in _cases(marked) if case.line.verdict == "wrong"):
        if calculations := marked.private.assignment.items[case.question].calculations:
            for text in case.line.notes[:1]:
                groups[calculations[case.place].problem.kind, text].append((text, case))
        else:
            for text in case.line.notes:  # each version has its own numbers in the same sentence
                groups[case.question, re.sub(r"[−-]?\d[\d./]*", "", text)].append((text, case))
    found = []
    for group in groups.values():
        text, clearest = min(group, key=lambda each: len(each[1].line.notes))
        students, questions = ({getattr(case, name) for _, case in group} for name in ("student", "question"))
        found.append(Cause(text, len(students), sorted(questions), clearest))
    return sorted(found, key=lambda cause: -cause.students)
