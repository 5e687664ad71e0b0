"""The views of a page show one problem, an example's settings end with it, and no control destroys work."""

import pytest

from tests.ui.visit import Visit

TWO_NODES = {"nodes": ["x", "y"], "edges": [["x", "y"]]}


def draw_a_node(visit):
    return visit.draw("Node", "space", x=300, y=60)


@pytest.mark.parametrize(
    ("page", "label", "text", "view", "field", "value"),
    [
        ("pagerank", "Damping factor c", "0.5", "methods", "damping", 0.5),
        ("gradient_descent", "Function f", "x^2 + 3y^2", "race", "function", "x^2 + 3y^2"),
        ("gradient_descent", "Function f", "x^4", "newton", "function", "x^4"),
        ("rbf", "Width factor", "1.25", "descent", "spread", 1.25),
        ("rbf", "Width factor", "1.25", "classes", "spread", 1.25),
        ("perceptron", "Learning rate", "0.03", "adaline", "rate", 0.03),
        ("rnn", "Inputs", "1 2", "bptt", "inputs", [1, 2]),
    ],
)
def test_a_typed_value_follows_to_another_view(page, label, text, view, field, value):
    assert Visit(page).type(label, text).view(view).problem[field] == value


def test_the_norm_follows_on_hits():
    visit = Visit("hits").send("control", name="norm", value="l1")
    assert visit.view("methods").problem["norm"] == "l1"


def test_an_examples_rate_does_not_follow_to_a_method_that_needs_another():
    visit = Visit("perceptron").draw("Class 1", "space", x=3, y=3)
    adaline = visit.view("adaline").problem
    assert (adaline["points"][-1], adaline["rate"]) == ([3, 3], 0.01)


def test_a_value_that_cannot_follow_is_announced_and_not_overwritten():
    visit = Visit("activations").choose("Function", "softmax").view("vanishing")
    assert "cannot use all that you entered" in visit.header["warning"]["text"]
    assert visit.type("Layers", "5").view("curves").problem["function"] == "softmax"


def test_pooling_starts_from_the_feature_map_until_the_user_types_one():
    visit = Visit(
        "convolution", {"kind": "convolution", "image": [[1, 2, 3]] * 3, "kernel": [[1, 0], [0, 1]]}
    )
    assert visit.view("pooling").problem["image"] == [[3, 5], [3, 5]]
    visit.type("Image", "9", "0,0").view("kernel").type("Bias b", "1")
    assert visit.problem["image"] == [[1, 2, 3]] * 3
    assert visit.view("pooling").problem["image"] == [[9, 5], [3, 5]]
    assert visit.press("Use the feature map").problem["image"] == [[4, 6], [4, 6]]


def test_a_typed_network_does_not_inherit_mazurs_frozen_biases():
    visit = Visit("backprop")
    assert "biases are fixed" in visit.type("Learning rate", "0.3").changed_settings
    problem = visit.view("matrices").type("Layer sizes", "2-3-1").problem
    assert (problem["biases_frozen"], problem["rate"]) == (False, 0.3)
    assert "“Biases”" in visit.control("The example has ended")["label"]


@pytest.mark.parametrize("way", ["Clear", "Start my own", "upload"])
def test_a_new_graph_does_not_keep_the_teleport_vector_of_an_example(way):
    visit = Visit("pagerank").choose("Example", "Personalised")
    assert draw_a_node(visit).problem["teleport"] and "personalised teleport vector" in visit.changed_settings
    visit.load("Paste or upload", "A -> B\nB -> C\nC -> D") if way == "upload" else visit.press(way)
    assert visit.problem["teleport"] == visit.view("surfer").problem["teleport"] == {}


def test_an_examples_setting_ends_when_another_view_replaces_the_data():
    visit = Visit("perceptron").choose("Example", "AND with a fixed threshold")
    assert not visit.view("separable").press("Remove all points").view("rule").problem["bias_frozen"]


def test_a_chosen_convention_stays_through_random_and_examples_that_are_not_about_it():
    visit = Visit("backprop").choose("Example", "XOR").choose("Logarithm", "log base 2")
    assert visit.press("Random").problem["log_base"] == "2"
    assert visit.choose("Example", "Softmax output").problem["log_base"] == "2"
    assert visit.control("Example")["value"] == "Softmax output"
    visit.choose("Biases", "biases are fixed").choose("Biases", "biases are trained")
    assert visit.choose("Example", "Mazur").problem["biases_frozen"]
    assert not visit.choose("Example", "XOR").problem["biases_frozen"]


def test_each_changed_setting_leads_to_its_control():
    visit = Visit("pagerank").type("Damping factor c", "0.5").use("Dangling node", value="leak")
    assert {
        each["text"]: (each["control"], each["folds"])
        for each in visit.header["settings"]
        if each["is_changed"]
    } == {
        "a dangling node's rank is lost": ("dangling", ["fold Conventions"]),
        "Damping factor c: 0.5": ("damping", []),
        "Tolerance ε: 0.0001": ("tolerance", []),
    }


def test_the_number_of_basis_functions_keeps_centres_placed_by_hand():
    problem = {"kind": "rbf_regression", "points": [[x, x % 3] for x in range(9)], "centres": [0.3, 2.7, 5.1]}
    visit = Visit("rbf", problem | {"placement": "fixed"})
    assert visit.use("Basis functions", value=4).problem["centres"] == [0.3, 2.7, 5.1, 8]
    assert visit.use("Basis functions", value=1).problem["centres"] == [0.3]
    assert visit.use("Basis functions", value=3).problem["centres"] == [0.3, 2.7, 5.1]


def test_own_points_come_back_after_a_ready_made_set_and_a_restart():
    points = {"points": [[0, 0], [1, 1], [2, 0], [3, 1]], "labels": [0, 1, 0, 1]}
    visit = Visit("playground", {"kind": "training", "epochs": 2, **points}).choose("Data set", "Spiral")
    visit.type("Epochs", "3").choose("Data set", "Circle").restart()
    assert visit.choose("Data set", "Your own").problem.items() >= (points | {"epochs": 3}).items()


def test_each_cell_keeps_its_typed_weights():
    visit = Visit("rnn", view="cells").type("Weights", "0.77", "1,1")
    gru = visit.problem["rows"]
    leaky = visit.choose("Cell", "Leaky").type("Weights", "0.33", "0,0").problem["rows"]
    assert visit.choose("Cell", "Deep").choose("Cell", "GRU").problem["rows"] == gru
    assert visit.choose("Cell", "Leaky").problem["rows"] == leaky


def test_switching_the_loss_keeps_the_samples_and_says_what_is_wrong():
    samples = {"predictions": [3, 5], "targets": [2, 7]}
    visit = Visit("losses", {"kind": "sample_losses", **samples}).choose("Loss", "Binary log")
    assert visit.problem.items() >= samples.items() and len(visit.messages) == 1


def test_the_grid_keeps_its_goal_through_any_sizes_but_not_an_erased_one():
    grid = [[2, 0, 0, 1], [0, 0, 0, 0], [4, 0, 0, 0], [0, 0, 0, 3]]
    visit = Visit("paradigms", {"kind": "q_learning", "grid": grid})
    for label, size in [("Rows", 3), ("Rows", 2), ("Columns", 2), ("Rows", 5), ("Columns", 4), ("Rows", 4)]:
        visit.use(label, value=size)
    assert visit.problem["grid"] == grid
    visit.draw("Wall", "stroke", key=[["grid"], 4, 4], points=[[3, 3]])
    assert visit.use("Rows", value=3).use("Rows", value=4).problem["grid"][3] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("page", "view", "label", "there", "back"),
    [
        ("backprop", "neurons", "Layer sizes", {"text": "1-1"}, {"text": "2-2-2"}),
        ("pagerank", "ranks", "Directed", {"value": False}, {"value": True}),
        ("hopfield", "pictures", "Width in pixels", {"value": 5}, {"value": 10}),
        ("perceptron", "xor", "Design", {"value": "False"}, {"value": "True"}),
        ("convolution", "kernel", "Image rows", {"value": "4"}, {"value": "8"}),
        ("echo_state", "hand", "Units", {"value": "1"}, {"value": "2"}),
        ("mp_neuron", "network", "Inputs", {"text": "1"}, {"text": "2"}),
        ("activations", "linear", "Layers", {"value": 2}, {"value": 3}),
    ],
)
def test_a_control_that_is_set_back_brings_back_what_it_removed(page, view, label, there, back):
    visit = Visit(page, view=view)
    before = visit.problem
    assert visit.use(label, cell="", **there).problem != before
    after = visit.use(label, cell="", **back).problem
    assert after | {"biases_frozen": None} == before | {"biases_frozen": None}


def test_an_example_on_hits_leaves_the_graph_drawn_on_pagerank():
    visit = draw_a_node(Visit("pagerank"))
    drawn = visit.problem["graph"]
    assert visit.open("hits").problem["graph"] == drawn
    assert visit.choose("Example", "Cycle").problem["graph"] != drawn
    assert draw_a_node(visit).open("pagerank").problem["graph"] == drawn
    assert len(visit.press("Use my graph from HITS").problem["graph"]["nodes"]) != len(drawn["nodes"])


def test_loading_a_table_keeps_typed_weights():
    visit = Visit("perceptron").type("Starting weights", "0.3 -0.2 0.1", "0,0")
    visit.load("Load a table", "a,b,t\n0,0,0\n1,1,1")
    assert (visit.problem["weights"], visit.problem["bias"]) == ([0.3, -0.2], 0.1)


def test_a_pinned_run_goes_with_its_data():
    visit = Visit("playground", {"kind": "training", "data": "xor", "epochs": 2}).press("Pin this run")
    assert visit.type("Epochs", "3").problem["pinned"]
    assert visit.choose("Data set", "Circle").problem["pinned"] is None
    assert visit.send("undo").press("New sample").problem["pinned"] is None


def test_the_users_problem_stays_in_the_list_of_examples():
    visit = Visit("time_series").type("Values", "3 1 4 1 5 9 2 6")
    for _ in range(30):
        visit.press("Random").type("Segments", "1")
    earlier = [
        text for _, text in visit.restart().control("Example")["options"] if text.startswith("Your earlier")
    ]
    assert visit.choose("Example", earlier[-1]).problem["series"] == [3, 1, 4, 1, 5, 9, 2, 6]


def test_undo_goes_to_the_view_whose_edit_it_undoes():
    visit = Visit("membrane", view="rest").type("Temperature", "20").view("pump").send("undo")
    assert (visit.header["view"], visit.problem["celsius"]) == ("membrane/rest", 37)
    assert visit.send("redo").problem["celsius"] == 20
