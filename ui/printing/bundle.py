"""A paper's files: a question sheet and a key in each format, and many variants in one zip."""

import io
from collections.abc import Callable, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from engine.files.writing import results_csv
from engine.practice.papers import Paper, answer_rows
from engine.practice.questions import DIFFICULTIES, Question
from ui.printing.content import Printed
from ui.printing.html import html_sheet
from ui.printing.ideas import PrintedIdea, ideas_of
from ui.printing.latex import latex_sheet


def sheet_files(title: str, paper: Paper, variant: int, questions: Sequence[Question]) -> dict[str, str]:
    """Questions on ideas come after the calculations, which so keep their numbers."""
    printed: list[Printed | PrintedIdea] = [*map(Printed, questions), *ideas_of(paper, variant)]
    level = DIFFICULTIES[paper.difficulty]
    # With the seed, a student could make the key.
    subtitles = {
        "questions": f"{level}, variant {variant}.",
        "key": f"{level}, seed {paper.seed}, variant {variant}.",
    }
    return {
        f"{name}.{suffix}": write(title, subtitle, printed, name == "key")
        for suffix, write in (("html", html_sheet), ("tex", latex_sheet))
        for name, subtitle in subtitles.items()
    }


def variants_zip(title: str, paper: Paper, count: int, progress: Callable[[int], object]) -> bytes:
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
            progress(variant)
        archive.writestr(ZipInfo("answers.csv"), results_csv(answers), ZIP_DEFLATED)
    return buffer.getvalue()
