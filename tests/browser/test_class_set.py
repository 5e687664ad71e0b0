"""Prints a class set to PDF, and reads the pages with Poppler."""

import base64
import re
import subprocess
from itertools import groupby

import pytest

from engine.practice.papers import Paper
from tests.browser.other_browsers import firefox, program
from ui.printing.bundle import class_set

# The hard question on pooling has the widest table.
PAPER = Paper({"perceptron": 1, "backprop": 1, "pagerank": 1, "pooling": 1}, 3, 7, ideas={"hits": 1})
LABEL = re.compile(r"Variant (\d+),?\s+page (\d+)")
COUNT = 2


def in_chromium(file, request):
    page = request.getfixturevalue("browser").new_page()
    page.goto(file.as_uri())
    page.pdf(path=file.with_suffix(".pdf"), format="Letter")
    page.close()


def in_firefox(file, request):
    with firefox() as driver:
        driver.get(file.as_uri())
        file.with_suffix(".pdf").write_bytes(base64.b64decode(driver.print_page()))


def in_latex(file, request):
    command = [program("LaTeX", "pdflatex"), "-halt-on-error", "-interaction=batchmode", file.name]
    subprocess.run(command, cwd=file.parent, check=True)


@pytest.mark.parametrize("is_key", [False, True])
@pytest.mark.parametrize(
    ("printer", "suffix"), [(in_chromium, "html"), (in_firefox, "html"), (in_latex, "tex")]
)
def test_every_page_is_numbered_and_none_ends_in_a_heading(printer, suffix, is_key, tmp_path, request):
    reader, file = program("Printing", "pdftotext"), tmp_path / f"set.{suffix}"
    file.write_bytes(class_set("Week 3", PAPER, COUNT, suffix, is_key))
    printer(file, request)
    text = subprocess.check_output([reader, "-layout", file.with_suffix(".pdf"), "-"], text=True)
    pages = text.split("\f")[:-1]
    raw = subprocess.check_output([reader, "-raw", file.with_suffix(".pdf"), "-"], text=True)
    labels = [tuple(map(int, label)) for (label,) in map(LABEL.findall, raw.split("\f")[:-1])]
    lengths = [len(list(group)) for _, group in groupby(variant for variant, _ in labels)]
    assert len(lengths) == COUNT and min(lengths) > 1
    assert labels == [(n, page + 1) for n, length in enumerate(lengths, 1) for page in range(length)]
    questions = [question for variant in PAPER.variants(COUNT) for question in variant]
    headings = {part.title for question in questions for part in question.solution.parts}
    for (_, number), page in zip(labels, pages, strict=True):
        assert ("Week 3" in page, "Name:" in page) == (number == 1, number == 1 and not is_key)
        last = " ".join(page.strip().splitlines()[-1].split())
        assert last not in headings and not re.match(r"\d\. [A-Z]", last)
