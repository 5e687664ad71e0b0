from playwright.sync_api import expect


def test_a_digit_moves_to_the_old_classes_and_the_setting_follows_to_the_next_view(visitor):
    visitor.open("transfer")
    visitor.unfold("Old and new digits")
    with visitor.new_scene():
        visitor.scope.get_by_role("group", name="Old digits").get_by_label("5").click()
    expect(visitor.player).to_contain_text("The 8 labelled digits")
    with visitor.new_scene():
        visitor.mark("image").locator("image").click(position={"x": 8, "y": 8}, force=True)
    visitor.view("Number of labels")
    expect(visitor.said).to_contain_text("1 label for each new class")
    problem = visitor.problem()
    assert (problem["old"], problem["new"]) == ([0, 1, 2, 3, 4, 5], [6, 7, 8, 9])
