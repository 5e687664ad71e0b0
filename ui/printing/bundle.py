"""A paper's files: a question sheet and a key in each format, and many variants in one file or one zip."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from engine import InputError, progress
from engine.files.writing import results_csv
from engine.practice.papers import Paper, answer_rows
from engine.practice.questions import DIFFICULTIES, Question
from ui.printing.content import Printed, Sheet
from ui.printing.html import html_file
from ui.printing.ideas import PrintedIdea, ideas_of
from ui.printing.latex import latex_file

_WRITERS = {"html": html_file, "tex": latex_file}
MAX_SET_BYTES = 30 * 2**20
_SAMPLE = 5


def _sheet(paper: Paper, variant: int, printed: Sequence[Printed | PrintedIdea], is_key: bool) -> Sheet:
    """With the seed, a student could make the key."""
    seed = f"seed {paper.seed}, " * is_key
    return Sheet(variant, f"{DIFFICULTIES[paper.difficulty]}, {seed}variant {variant}.", printed)


def _printed(paper: Paper, variant: int, questions: Sequence[Question]) -> list[Printed | PrintedIdea]:
    """Questions on ideas come after the calculations, which so keep their numbers."""
    return [*map(Printed, questions), *ideas_of(paper, variant)]


def sheet_files(title: str, paper: Paper, variant: int, questions: Sequence[Question]) -> dict[str, str]:
    printed = _printed(paper, variant, questions)
    return {
        f"{name}.{suffix}": "".join(write(title, [_sheet(paper, variant, printed, is_key)], is_key))
        for suffix, write in _WRITERS.items()
        for name, is_key in (("questions", False), ("key", True))
    }


def class_set(title: str, paper: Paper, count: int, suffix: str, is_key: bool) -> bytes:
    """Every variant in one file. Its size is judged from the first few, so that a refusal comes early."""
    buffer = io.BytesIO()

    def sheets() -> Iterator[Sheet]:
        for variant, questions in enumerate(paper.variants(count), 1):
            yield _sheet(paper, variant, _printed(paper, variant, questions), is_key)
            fitting = MAX_SET_BYTES * variant // buffer.tell()
            if fitting < count and variant >= min(count, _SAMPLE):
                advice = f"About {int(0.9 * fitting)} variants would fit; or save the variants as a zip"
                raise InputError("variants", f"the file would be larger than the limit of 30 MB. {advice}")
            progress.report(variant / count)

    for piece in _WRITERS[suffix](title, sheets(), is_key):
        buffer.write(piece.encode())
    return buffer.getvalue()


def variants_zip(title: str, paper: Paper, count: int, report: Callable[[int], object]) -> bytes:
    """Keys have a folder of their own, so that the questions' folder can be handed out whole."""
    buffer = io.BytesIO()
    answers: list[dict[str, Any]] = []
    with ZipFile(buffer, "w") as archive:
        for variant, questions in enumerate(paper.variants(count), 1):
            for name, text in sheet_files(title, paper, variant, questions).items():
                folder, suffix = name.split(".")
                # ZipInfo has a fixed date, so the same paper gives the same bytes.
                archive.writestr(ZipInfo(f"{folder}/{folder}-{variant:03}.{suffix}"), text, ZIP_DEFLATED)
            answers += answer_rows(variant, questions)
            for number, idea in enumerate(ideas_of(paper, variant), len(questions) + 1):
                answers.append({"variant": variant, "question": number, **idea.answer_row()})
            report(variant)
        archive.writestr(ZipInfo("answers.csv"), results_csv(answers), ZIP_DEFLATED)
    return buffer.getvalue()
