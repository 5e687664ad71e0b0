import csv
import io
import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from zipfile import ZipFile

import pytest

import engine
from engine.kinds import find_kind, validate
from engine.practice.papers import Paper
from engine.practice.questions import random_question
from ui.classroom.topics import question_topics
from ui.printing.bundle import class_set, sheet_files, variants_zip
from ui.printing.content import Printed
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


def test_the_key_has_the_working_and_a_diagram_and_the_questions_have_no_result():
    files = files_of(Paper({}, 1, 0, [SAVED]))
    key, questions = Page(files["key.html"]), Page(files["questions.html"])
    assert "−0.5" in key.texts and "svg" in key.tags and r"\begin{tikzpicture}" in files["key.tex"]
    assert "−0.5" not in questions.texts and "-0.5" not in files["questions.tex"]
    assert {"#1", "#2"} <= set(questions.texts) and r"\begin{tikzpicture}" in files["questions.tex"]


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


@pytest.mark.parametrize("suffix", ["html", "tex"])
def test_a_class_set_has_every_variant_and_only_its_keys_have_the_seed(suffix):
    paper = Paper({"perceptron": 1}, 1, 987654, [SAVED])
    questions, keys = (class_set("Sheet", paper, 3, suffix, is_key).decode() for is_key in (False, True))
    assert re.findall(r"Easy, variant (\d)", questions) == ["1", "2", "3"]
    assert re.findall(r"seed 987654, variant (\d)", keys) == ["1", "2", "3"] and "987654" not in questions
    assert (questions.count("Name:"), keys.count("Name:")) == (3, 0)
    assert class_set("Sheet", paper, 1, suffix, False).decode() == files_of(paper)[f"questions.{suffix}"]


def test_a_class_set_that_is_too_large_is_refused_early(monkeypatch):
    paper, reported = Paper({"perceptron": 1}, 1, 5), []
    monkeypatch.setattr("ui.printing.bundle.MAX_SET_BYTES", len(class_set("Sheet", paper, 10, "html", True)))
    monkeypatch.setattr("engine.progress.report", reported.append)
    with pytest.raises(engine.InputError, match=r"About [789] variants would fit"):
        class_set("Sheet", paper, 200, "html", True)
    assert reported[-1] == 4 / 200


def test_the_table_of_answers_has_no_rounding_error():
    # z = 0.1 + 0.2 − 0.3 = 0, e = 1, and w₁ = 0.1 + 0.1 × 1 × 1 = 0.2, w₂ = 0.3, b = −0.2.
    samples = {"points": [[1, 1], [0, 2], [3, 0]], "labels": [1, 0, 0]}
    saved = validate({"kind": "adaline", **samples, "weights": [0.1, 0.2], "bias": -0.3, "rate": 0.1})
    paper = Paper({"backprop": 2, "gradient_descent": 2}, 2, 1, [saved])
    table = ZipFile(io.BytesIO(variants_zip("Sheet", paper, 3, str))).read("answers.csv").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [row["answer"] for row in rows if row["question"] == "5"][:5] == ["0", "1", "0.2", "0.3", "-0.2"]
    assert not [row for row in rows if re.search(r"0{9}|9{9}|^-0$|e-1\d", row["answer"])]


@pytest.mark.parametrize(
    "problem",
    [{"kind": "convolution", "kernel": [[1, 0], [0, -1]]}, {"kind": "pooling", "size": 2, "stride": 1}],
)
def test_a_key_shades_each_value_of_an_image_differently(problem):
    image = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    files = files_of(Paper({}, 1, 0, [validate({**problem, "image": image})]))
    in_html = [
        bytes.fromhex(code) for code in re.findall(r'<path [^>]*fill="#(\w{6})', files["key.html"])[:9]
    ]
    in_latex = re.findall(r"fill=\{rgb,255:red,(\d+);green,(\d+);blue,(\d+)\}", files["key.tex"])[:9]
    assert [tuple(map(str, colour)) for colour in in_html] == in_latex
    reds = [red for red, _, _ in in_html]
    assert reds == sorted(set(reds), reverse=True) and all(blue > red for red, _, blue in in_html)


def test_the_pagerank_key_shows_the_ranks_of_the_last_iteration_asked():
    # With c = 0.5, from 1/3 each: (1/3, 1/4, 5/12), then (3/8, 1/4, 3/8).
    edges = [["a", "b"], ["a", "c"], ["b", "c"], ["c", "a"]]
    problem = validate({"kind": "pagerank", "graph": {"edges": edges}, "damping": 0.5})
    key = files_of(Paper({}, 1, 0, [problem]))["key.html"]
    texts = Page(key[key.index("<figure") :]).texts
    assert texts.count("0.3750") == 2 and "0.4167" not in texts


@pytest.mark.parametrize("kind", question_topics())
def test_a_keys_figure_is_of_the_last_step_asked(kind):
    for difficulty in (1, 2, 3):
        question = random_question(kind, difficulty, 1)
        trace, last = question.solution.trace, question.solution.parts[-1].step
        if figure := Printed(question).figure:
            # An update's result may first be drawn at the next step.
            titles = [trace.working(step).title for step in range(last, min(last + 2, trace.steps))]
            assert any(f"“{title.rstrip('.')}”" in figure.title for title in titles) and figure.marks


@pytest.mark.parametrize("kind", ["descent_surface", "rbf_features"])
def test_a_saved_problem_prints_even_if_its_kind_makes_no_questions(kind):
    problem = next(iter(find_kind(kind).examples.values()))
    assert files_of(Paper({}, 1, 0, [problem]))["key.html"].count("<h2>") == 1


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
