from playwright.sync_api import expect


def test_type_a_sequence_and_drag_the_eigenvalue(visitor):
    visitor.open("rnn").example("A running total")
    with visitor.new_scene():
        visitor.type("Inputs, up to 5", "1, 2, 4")
    expect(visitor.summary).to_contain_text("Elman network is 7, and that of the Jordan network is 7")
    visitor.view("Cells")
    with visitor.new_scene():
        visitor.select("Cell", "Leaky")
    expect(visitor.summary).to_contain_text("h is 0.4833")  # 0.2 × (0.8² tanh 2 + 0.8 tanh 4 + tanh 8)
    visitor.view("Gradients")
    x, y = visitor.centre("eigenvalue0")
    with visitor.new_scene():
        visitor.drag((x, y), (x + 30, y))
    expect(visitor.summary).to_contain_text("can explode")


def test_type_a_sentence_and_jump_to_the_lstm(visitor):
    visitor.open("rnn", view="names")
    with visitor.new_scene():
        visitor.type("Your sentence", "Holly found the gizmo.")
    expect(visitor.summary).to_contain_text("Names found in sentence 1: “holly”.")
    visitor.type("Go to", "3")
    expect(visitor.said).to_contain_text("“gizmo”, an unknown word")
    visitor.view("Memory")
    link = visitor.scope.get_by_role("link", name="See the gates of this LSTM").get_attribute("href")
    visitor.page.goto(link)
    expect(visitor.ready().summary).to_contain_text("which is correct")


def test_the_race_is_drawn_when_an_edit_takes_away_the_step_shown(visitor):
    visitor.open("rnn", view="memory")
    assert visitor.step == 1
    with visitor.new_scene():
        visitor.type("Sequence lengths, 6 to 60", "20")
    expect(visitor.said).to_contain_text("Sequences of 20")


def test_type_vectors_and_paste_matrices(visitor):
    visitor.open("rnn").example("A running total")
    with visitor.new_scene():
        visitor.type("Inputs, up to 5", "(1, 1) (2, 3)")
    with visitor.new_scene():
        visitor.unfold("Network and sizes").select("Hidden units", "2")
    with visitor.new_scene():
        visitor.paste("Input weights Wᵢ, a₁, x₁", "1 2\n2 0")
    with visitor.new_scene():
        visitor.unfold("Initial state").type("Initial a₀, a₁", "10")
    expect(visitor.summary).to_contain_text("Elman network is 21.")  # 10 + (1 + 2) + (2 + 6)
