from playwright.sync_api import expect


def test_a_drawn_point_follows_to_the_other_paradigms(visitor):
    visitor.open("paradigms")
    with visitor.new_scene():
        visitor.drag(visitor.centre("start0"), visitor.spot(0.8, 0.8))
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.spot(0.3, 0.15))
    visitor.view("Label propagation")
    expect(visitor.summary).to_contain_text("of 39 unlabelled points")
    visitor.button("Give label").click()
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre("point40"))
    assert visitor.problem()["points"][0][1] > 1


def test_a_painted_wall_changes_the_world_and_milestones_link_to_pages(visitor):
    visitor.open("paradigms", {"kind": "q_learning", "grid": [[2, 0, 3], [0, 0, 0]]})
    expect(visitor.summary).to_contain_text("of 5 cells")
    box = visitor.mark("grid").locator(".ns-body").bounding_box()
    with visitor.new_scene():
        visitor.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 4)
    expect(visitor.summary).to_contain_text("of 4 cells")
    visitor.view("AI map")
    visitor.page.get_by_role("link", name="1960 ADALINE").click()
    expect(visitor.page.get_by_role("radio", name="ADALINE").first).to_be_checked()


def test_a_loaded_table_replaces_the_drawing_in_every_paradigm(visitor):
    visitor.open("paradigms")
    rows = b"mass,span,bird\n10,15,wren\n900,100,hawk\n11,16,wren\n950,110,hawk\n9,14,wren\n880,95,hawk\n"
    visitor.upload("Load a table", "birds.csv", rows)
    with visitor.new_scene():
        visitor.button("Use this data").click()
    expect(visitor.summary).to_contain_text("Points in each cluster: 3, 3")
    visitor.view("Self-training")
    expect(visitor.summary).to_contain_text("4 of 4 unlabelled points correct")


def test_the_new_point_can_be_typed(visitor):
    visitor.open("paradigms", view="classify").unfold("Type the new point")
    with visitor.new_scene():
        visitor.type("The new point, x₁", "-3")
    expect(visitor.said).to_contain_text("the new point (−3, ")
    expect(visitor.said).to_contain_text("The SVM predicts class 0")


def test_a_start_that_was_chosen_at_random_can_be_typed_over(visitor):
    visitor.open("paradigms", {"kind": "kmeans_clustering", "points": [[0, 0], [0, 0], [4, 0]]})
    with visitor.new_scene():
        visitor.type("Starting centres, centre 1, x₂", "9")
    first, second = visitor.problem()["centres"]
    assert (first[1], second[1]) == (9, 0) and {first[0], second[0]} == {0, 4}
