from playwright.sync_api import expect


def test_the_decoded_digit_follows_a_drag_before_its_release(visitor):
    visitor.open("autoencoder", view="codes")
    decoded, mouse = visitor.mark("decoded").locator("image"), visitor.page.mouse
    box = visitor.mark("atlas").locator(".ns-body").bounding_box()
    scene = visitor.player.get_attribute("data-scene")
    mouse.move(*visitor.centre("start"))
    mouse.down()
    for across, down in ((0.5, 0.2), (0.7, 0.9)):
        before = decoded.get_attribute("href")
        mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=3)
        expect(decoded).not_to_have_attribute("href", before)
    assert visitor.player.get_attribute("data-scene") == scene
    with visitor.new_scene():
        mouse.up()
    x, y = visitor.problem()["start"]
    assert abs(x - 1) < 0.1 and abs(y + 2) < 0.1


def test_a_digit_is_copied_cleared_painted_and_picked(visitor):
    visitor.open("autoencoder")
    drawn = visitor.results()
    with visitor.new_scene():
        visitor.page.mouse.click(*visitor.centre("sample0"))
    assert visitor.results() != drawn
    visitor.page.mouse.click(*visitor.centre("rebuilt"))
    expect(visitor.said).to_contain_text("The pixel in row")
    with visitor.new_scene():
        visitor.button("Clear your digit").click()
    box = visitor.mark("image").locator(".ns-body").bounding_box()
    x = box["x"] + 4.5 / 8 * box["width"]
    with visitor.new_scene():
        visitor.drag((x, box["y"] + 6), (x, box["y"] + box["height"] - 6))
    visitor.unfold("Type your digit")
    with visitor.new_scene():
        cell = visitor.page.locator(".ns-matrix input").nth(1)
        cell.fill("0.5")
        cell.press("Enter")
    column = [0, 0, 0, 0.33, 1, 0.33, 0, 0] * 8
    assert visitor.problem()["image"] == [0, 0.5, *column[2:]]
