"""What is typed, pasted or loaded is what is solved, or it stays on the screen with the reason why not."""

import json

import numpy as np
import pytest

import engine
from tests.ui.visit import Visit

AND_ROWS = "1,1,1\n0,0,0\n0,1,0\n1,0,0"


def test_a_refused_cell_stays_marked_while_its_neighbour_is_accepted():
    visit = Visit("perceptron").type("Starting weights", "0.3.", "0,0").type("Starting weights", "0.4", "0,1")
    refusal = {"text": "0.3.", "message": "Starting weights, w₁: “0.3.” is not a number."}
    for shown in (visit, visit.restart()):
        assert shown.control("Starting weights")["refused"] == {"0,0": refusal}
        assert "out of date" in shown.header["warning"]["text"]
    assert "first correct the entry" in visit.press("Save the problem").messages[-1]
    visit.type("Starting weights", "0.3", "0,0")
    assert (visit.header["warning"], json.loads(visit.download("Save the problem"))["weights"]) == (
        None,
        [0.3, 0.4],
    )


def test_text_refused_in_the_picture_stays_in_a_box():
    visit = Visit("pagerank").draw("Edit", "type", key=["A", "B"], text="0.3.")
    assert visit.messages == [visit.header["notice"]] == ["Weight: “0.3.” is not a number."]
    assert "out of date" in visit.restart().header["warning"]["text"]
    assert ["A", "B", 0.3] in visit.type("What you typed in the picture", "0.3").problem["graph"]["edges"]
    assert visit.header["warning"] is None


def test_hopfield_zeros_wait_until_the_states_are_1_and_0():
    visit = Visit("hopfield", {"kind": "hopfield", "patterns": [[1, 1, 1, -1, 1]]})
    for column, text in enumerate("01101"):
        visit.type("Patterns", text, f"0,{column}")
    assert list(visit.control("Patterns")["refused"]) == ["0,0", "0,3"]
    visit.choose("States", "Binary")
    assert (visit.messages, visit.control("Patterns")["cells"]) == ([], [list("01101")])


def test_a_button_at_a_limit_is_disabled():
    visit = Visit("hopfield", {"kind": "hopfield", "patterns": [[1] * 16]})
    limits = {
        (each["axis"], each["by"]): bool(each["limit"]) for each in visit.control("Patterns")["resizers"]
    }
    assert limits == {("row", 1): False, ("row", -1): True, ("column", 1): True, ("column", -1): False}
    assert len(visit.use("Patterns", axis="column", by=1).problem["patterns"][0]) == 16
    visit.open("pagerank", {"kind": "pagerank", "graph": {"nodes": list(range(40))}})
    assert visit.unfold().control("Add a node")["disabled"]


def test_the_arrows_of_a_box_count_exactly():
    visit = Visit("activations", view="maxout").type("Learning rate", "0.06").use("Learning rate", step=1)
    assert visit.problem["rate"] == 0.07


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("1 2", [[1], [2]]),
        ("[1,2]", [[1], [2]]),
        ("1 2\n3 4", [[1, 3], [2, 4]]),
        ("(1, 2), (3, 4)", [[1, 2], [3, 4]]),
    ],
)
def test_the_lstms_time_runs_from_left_to_right(text, inputs):
    assert Visit("lstm").type("Sequence: time runs from left to right", text).problem["inputs"] == inputs


@pytest.mark.parametrize(
    ("page", "label", "cell", "text", "message"),
    [
        ("lstm", "Sequence", "", "1,2", "Sequence: “1,2” could mean 1.2 or 1, 2; type one of those."),
        ("lstm", "Forced gates", "", "f99=0", "Forced gates: in “f99=0” the time must be from 1 to 8."),
        ("perceptron", "Learning rate", "", "-1", "Learning rate η: must be greater than 0."),
        ("perceptron", "Epoch limit", "", "1e9", "Epoch limit: must be at most 10,000,000."),
        ("perceptron", "Epoch limit", "", "2.5", "Epoch limit: must be a whole number."),
        ("perceptron", "Points", "0,2", "2", "Row 1: the class must be 0 or 1, or else −1 or 1."),
        ("perceptron", "Points", "0,0", "1 2 1\n3 4", "Points: pasted row 2 has 2 numbers, but row 1 has 3."),
        (
            "backprop",
            "Layer 1",
            "0,0",
            "1,200",
            "Layer 1, to 1, x₁: “1,200” could mean 1200 or 1.200; type one of those.",
        ),
        ("time_series", "Values", "", "1 2 x", "Values, value 3: “x” is not a number."),
    ],
)
def test_an_error_is_given_once_in_the_words_on_the_screen(page, label, cell, text, message):
    visit = Visit(page).unfold()
    control = next(
        spec
        for spec in visit.controls
        if spec["label"].startswith(label) and (spec["type"] == "grid") == bool(cell)
    )
    visit.send("control", name=control["name"], cell=cell, text=text)
    assert (visit.messages, visit.header["notice"], visit.header["unsolved"]) == ([message], "", None)


def test_a_thousands_separator_in_a_series_makes_one_value():
    assert Visit("time_series").type("Values", "1,200.50\n980.25").problem["series"] == [1200.5, 980.25]


def test_a_pasted_block_replaces_the_table_and_a_column_does_not():
    visit = Visit("perceptron").type("Points", f"x1,x2,t\n{AND_ROWS}", "0,0")
    assert (visit.problem["points"], visit.problem["labels"]) == (
        [[1, 1], [0, 0], [0, 1], [1, 0]],
        [1, 0, 0, 0],
    )
    assert visit.type("Points", "1\n0\n1", "0,2").problem["labels"] == [1, 0, 1, 0]
    visit.open("convolution").send("control", name="fold Type the kernel", open=True)
    assert visit.send("control", name="kernel", cell="0,0", text="1 2\n3 4").problem["kernel"] == [
        [1, 2],
        [3, 4],
    ]


def test_a_block_without_its_last_column_keeps_its_meaning():
    problem = Visit("perceptron").press("Start my own").type("Points", "1 1\n0 2", "0,0").problem
    assert (problem["points"], problem["labels"]) == ([[1, 1], [0, 2]], [0, 0])
    layer = (
        Visit("backprop").send("control", name="layers.0", cell="0,0", text="1 2\n3 4").problem["layers"][0]
    )
    assert (layer["weights"], layer["biases"]) == ([[1, 2], [3, 4]], [0.35, 0.35])


def test_minus_one_can_be_typed_as_a_class():
    visit = Visit("perceptron").type("Points", "-1", "0,2")
    assert (visit.problem["labels"][:3], visit.problem["coding"]) == ([0, 0, 1], "bipolar")
    assert [row[2] for row in visit.control("Points")["cells"][:3]] == ["-1", "-1", "1"]


@pytest.mark.parametrize(
    ("yes", "no"), [("1", "0"), ("1", "-1"), ("+1", "-1"), ("2", "1"), ("Yes", "No"), ("TRUE", "FALSE")]
)
def test_a_loaded_and_is_not_nand(yes, no):
    visit = Visit("perceptron")
    visit.load("Load a table", f"x1,x2,t\n1,1,{yes}\n0,0,{no}\n0,1,{no}\n1,0,{no}")
    assert (visit.problem["labels"], visit.problem["points"][0]) == ([1, 0, 0, 0], [1, 1])
    assert visit.problem["coding"] == ("bipolar" if no == "-1" else "binary")


def customers(*more):
    rng = np.random.default_rng(0)
    columns = {"id": np.arange(1, 201)} if "id" in more else {}
    columns |= {"age": rng.integers(18, 40, 200), "income": rng.integers(15, 140, 200) * 1000}
    columns |= (
        {"bought": (columns["income"] > 70_000).astype(int)}
        if "bought" in more
        else {"spend": rng.integers(1, 99, 200)}
    )
    rows = np.column_stack(list(columns.values())).tolist()
    return "\n".join(",".join(map(str, row)) for row in [list(columns), *rows])


@pytest.mark.parametrize(("view", "second"), [("kmeans", "income"), ("regress", "spend")])
@pytest.mark.parametrize("table", [customers(), customers("id")], ids=["plain", "with an id"])
def test_clustering_and_regression_need_no_label_and_keep_every_row(view, second, table):
    visit = Visit("paradigms", view=view)
    said = visit.load("Load a table", table)
    assert (len(visit.problem["points"]), visit.problem["features"]) == (200, ["age", second])
    assert "The page uses “age” as" in said and not visit.header["unsolved"]


def test_no_class_is_left_out_unasked():
    visit = Visit("perceptron")
    said = visit.load("Load a table", "a,b,kind\n1,0,ash\n2,1,elm\n3,0,oak\n4,1,oak")
    assert visit.problem["labels"] == [0, 1, 1, 1] and "Class 1 (“elm or oak”) has 3 rows." in said


def test_a_network_learns_a_loaded_table_of_any_scale():
    visit = Visit("playground")
    said = visit.load("Load a table", customers("id", "bought"))
    assert "standardised" in said and "“id” only numbers the rows" in said
    assert engine.solve(visit.problem).answer["test_accuracy"] > 0.9


def test_rbf_descent_does_not_diverge_on_a_loaded_table():
    visit = Visit("rbf", view="descent")
    visit.load("Load a table", customers())
    assert "diverges" not in engine.solve(visit.problem).summary()


def test_the_preview_of_a_graph_can_ignore_weights():
    visit = Visit("pagerank")
    visit.load("Paste or upload", "A -> B: 3\nA -> C\nA -> C")
    assert visit.problem["graph"]["edges"] == [["A", "B", 3], ["A", "C", 2]]
    visit.load("Paste or upload", "A -> B: 3\nA -> C\nA -> C", Ignore_the_weights=True)
    assert visit.problem["graph"]["edges"] == [["A", "B"], ["A", "C"]]


def test_refused_text_makes_other_views_out_of_date_and_is_not_lost_by_undo_or_an_example():
    visit = Visit("pagerank").type("Damping factor c", "0.5.")
    assert "in the view “Step by step”" in visit.view("matrices").header["warning"]["text"]
    assert visit.view("ranks").send("undo").messages == []
    assert visit.send("redo").control("Damping factor c")["refused"][""]["text"] == "0.5."
    assert visit.choose("Example", "Trap").messages == []
    assert visit.restart().send("undo").control("Damping factor c")["refused"][""]["text"] == "0.5."


@pytest.mark.parametrize(
    "table",
    [
        "x0,x1,x2,t\n1,1,1,1\n1,0,0,0\n1,0,0.5,0",
        "x1,x2,t\n1,1,1\n0,0,0\n0,1/2,0",
        "x1,x2,t\n1,1,true\n0,0,false\n0,0.5,False",
    ],
    ids=["a column of ones", "a fraction", "letter case"],
)
def test_a_table_is_read_as_textbooks_print_it(table):
    visit = Visit("perceptron")
    visit.load("Load a table", table)
    assert (visit.problem["points"], visit.problem["labels"]) == ([[1, 1], [0, 0], [0, 0.5]], [1, 0, 0])


def test_a_table_with_one_class_is_refused():
    with pytest.raises(engine.InputError, match="“t” has the same value in every row"):
        Visit("perceptron").load("Load a table", "x1,x2,t\n1,1,1\n0,0,1")
