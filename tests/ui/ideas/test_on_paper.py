import csv
import io
import re
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from engine import InputError
from engine.practice.papers import Paper
from tests.ui.test_printing import Page, files_of
from tests.ui.visit import Visit
from ui.catalogue import TOPICS
from ui.classroom.topics import question_topics
from ui.printing.bundle import variants_zip
from ui.printing.ideas import printable_ideas


def test_the_key_names_the_letter_that_each_variant_prints(questions):
    paper = Paper({"perceptron": 1}, 1, 3, ideas={"activations": 1})
    archive = ZipFile(io.BytesIO(variants_zip("Sheet", paper, 8, str)))
    rows = csv.DictReader(io.StringIO(archive.read("answers.csv").decode("utf-8-sig")))
    letters = [row["answer"] for row in rows if row["question"] == "2"]
    assert len(letters) == 8 and len(set(letters)) > 1
    for variant, letter in enumerate(letters, 1):
        sheet, key = (
            archive.read(f"{name}/{name}-{variant:03}.html").decode() for name in ("questions", "key")
        )
        assert f"<b>{letter}</b> <span>Its derivative is 0" in sheet and f"Answer: {letter}." in key
        assert "chain rule" in key and "chain rule" not in sheet


def test_a_sheet_does_not_name_the_targets(questions):
    files = files_of(Paper({}, 1, 0, ideas={"membrane": 2}))
    for name in ("questions.html", "questions.tex"):
        assert "releases neurotransmitter" in files[name].replace("\\ ", " ")
        assert not re.search("terminal|soma", files[name], re.I)
    assert "svg" in Page(files["questions.html"]).tags


def test_questions_on_ideas_do_not_change_the_calculations(questions):
    alone, mixed = (files_of(Paper({"backprop": 2}, 2, 9, ideas=ideas)) for ideas in ({}, {"pagerank": 2}))
    assert mixed["key.tex"].startswith(alone["key.tex"].removesuffix("\\end{document}\n"))


def test_more_questions_than_a_topic_has_are_refused(questions):
    with pytest.raises(InputError, match="has only 2"):
        files_of(Paper({}, 1, 0, ideas={"pagerank": 3}))
    visit = Visit("worksheets").use("Questions on ideas:", option="pagerank", chosen=True)
    assert visit.control("Preview of")["page"].count("<h2>") == 5
    assert "1 to 2" in visit.type("Questions on ideas in PageRank", "3").messages[0]


def test_extras_are_offered_only_when_asked_for():
    visit, extras = (
        Visit("worksheets"),
        {kind for kind, topic in question_topics().items() if topic.view.extra},
    )
    assert "q_learning" in extras and not extras & dict(visit.control("Calculations")["options"]).keys()
    assert extras <= dict(visit.use("Include extras", value=True).control("Calculations")["options"]).keys()


@pytest.mark.slow
@pytest.mark.parametrize("page", [entry.stem for entry in TOPICS])
def test_every_question_prints(page, tmp_path):
    files = files_of(Paper({}, 1, 1, ideas={page: len(printable_ideas(page, True))}, extras=True))
    assert not re.findall(r"U\+\w+", files["key.tex"]), "a symbol has no LaTeX form"
    for name in ("questions.tex", "key.tex") if shutil.which("pdflatex") else ():
        (tmp_path / name).write_text(files[name], "utf-8")
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", name]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True)
        assert run.returncode == 0, run.stdout.decode(errors="replace")[-800:]
