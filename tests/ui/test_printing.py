import csv
import io
import json
import shutil
import subprocess
from html.parser import HTMLParser
from zipfile import ZipFile

import pytest

import engine
from engine.kinds import validate
from engine.practice.papers import Paper
from ui.classroom.topics import question_topics
from ui.printing.bundle import sheet_files, variants_zip
from ui.printing.latex import escaped

NAMES = ["<b>x</b>", "$x$", "=1+1", r"\input{a}%_#&", "[y]"]
AWKWARD = validate(
    {
        "kind": "pagerank",
        "graph": {"edges": [[a, b] for a, b in zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)]},
    }
)
TITLE = r"<script>1</script> & \end{document} 50% 中Ж"
# By hand: z = −0.5, y = 0, e = 1, w = (2, 0.5), b = 1.
SAVED = validate(
    {
        "kind": "perceptron",
        "points": [[2, 3], [-1, 2]],
        "labels": [1, 0],
        "weights": [1, -1],
        "bias": 0.5,
        "rate": 0.5,
    }
)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        assert not {"src", "href"} & dict(attributes).keys()

    def handle_data(self, data):
        self.texts.append(data)


def files_of(paper, title="Sheet"):
    return sheet_files(title, paper, 1, next(paper.variants()))


def test_the_key_has_the_working_and_a_diagram_and_the_questions_have_neither():
    files = files_of(Paper({}, 1, 0, [SAVED]))
    key, questions = Page(files["key.html"]), Page(files["questions.html"])
    assert "−0.5" in key.texts and "svg" in key.tags and r"\begin{tikzpicture}" in files["key.tex"]
    assert (
        "−0.5" not in questions.texts and "svg" not in questions.tags and "-0.5" not in files["questions.tex"]
    )


def test_users_text_stays_text():
    files = files_of(Paper({}, 1, 0, [AWKWARD]), TITLE)
    page = Page(files["key.html"])
    assert not {"script", "b"} & page.tags and set(NAMES) <= set(page.texts)
    assert files["key.tex"].count(r"\end{document}") == 1 and r"\input" not in files["key.tex"]
    assert escaped("$x$ 5%") == r"\$x\$ 5\%"


def test_variants_differ_and_the_same_seed_gives_the_same_zip():
    paper, done = Paper({"perceptron": 2}, 1, 5, [SAVED]), []
    data = variants_zip("Sheet", paper, 6, done.append)
    assert data == variants_zip("Sheet", paper, 6, str) and done == [1, 2, 3, 4, 5, 6]
    archive = ZipFile(io.BytesIO(data))
    assert len(archive.namelist()) == 6 * 4 + 1
    assert archive.read("key/key-001.html").decode() == files_of(paper)["key.html"]
    rows = list(csv.DictReader(io.StringIO(archive.read("answers.csv").decode("utf-8-sig"))))
    keys = {json.dumps([row["answer"] for row in rows if row["variant"] == str(variant)]) for variant in done}
    assert len(keys) == 6
    assert [float(row["answer"]) for row in rows if row["question"] == "3"][:6] == [-0.5, 0, 1, 2, 0.5, 1]


@pytest.mark.parametrize(
    ("paper", "count", "cause"),
    [
        (Paper({}, 1, 0), 1, "1 to 30, not 0"),
        (Paper({"perceptron": 1}, 1, 0), 201, "1 to 200"),
        (Paper({}, 1, 0, [SAVED]), 2, "add a topic"),
    ],
)
def test_an_impossible_paper_is_refused(paper, count, cause):
    with pytest.raises(engine.InputError, match=cause):
        next(paper.variants(count))


@pytest.mark.parametrize("difficulty", [1, 3])
def test_every_topic_prints(tmp_path, difficulty):
    kinds = list(question_topics())
    for start in range(0, len(kinds), 20):
        files = files_of(Paper(dict.fromkeys(kinds[start : start + 20], 1), difficulty, 1, [AWKWARD]), TITLE)
        assert files["key.html"].count("<h2>") == len(kinds[start : start + 20]) + 1
        assert "U+" not in files["key.tex"].replace("U+4E2D", "").replace("U+0416", ""), (
            "a symbol of ours has no LaTeX form"
        )
        for name in ("questions.tex", "key.tex") if shutil.which("pdflatex") else ():
            (tmp_path / name).write_text(files[name], "utf-8")
            run = subprocess.run(
                ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", name],
                cwd=tmp_path,
                capture_output=True,
            )
            assert run.returncode == 0, run.stdout.decode(errors="replace")[-800:]
