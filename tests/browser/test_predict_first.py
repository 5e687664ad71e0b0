"""The player hides what tests/ui/test_future.py finds hidden in the scenes."""

from playwright.sync_api import expect

from tests.browser.test_live import hold_slider
from tests.ui.student import TWO_SAMPLES

BOUNDARY = '.ns-mark:has(title:text("The decision boundary")) > .ns-body'


def slope(visitor):
    line = visitor.page.locator(BOUNDARY)
    x1, y1, x2, y2 = line.evaluate("""(path) => [0, path.getTotalLength()].flatMap((along) => {
        const { x, y } = path.getPointAtLength(along);
        return [x, -y];
    })""")
    return round((y2 - y1) / (x2 - x1), 1)


def test_the_perceptron_starts_from_its_first_weights_and_ends_with_its_outcome(arrive):
    """The first update takes w from (1, −1) to (2, 0.5), and the line's slope is −w₁/w₂."""
    visitor = arrive(reduced_motion="reduce").open("perceptron", TWO_SAMPLES, step=0, present="guess")
    page = visitor.page
    assert slope(visitor) == 1
    expect(visitor.summary).to_be_hidden()
    expect(page.locator(".barlayer .point")).to_have_count(0)
    for _ in range(6):
        page.keyboard.press("PageDown")
    assert (visitor.step, slope(visitor)) == (0, -4)
    visitor.button("To the end").click()
    expect(visitor.summary).to_be_visible()

    visitor.button("To the start").click()
    assert slope(visitor) == 1
    hold_slider(visitor, 0.9)
    page.locator(".ns-player[data-previews]").wait_for()
    assert slope(visitor) == 1
    with visitor.new_scene():
        page.mouse.up()
    assert slope(visitor) == 1
    visitor.button("Predict first").click()
    expect(page.locator(".barlayer .point").first).to_be_attached()
    assert slope(visitor) != 1


def test_an_offline_file_holds_back_cells_and_the_rows_of_a_charts_table(arrive, tmp_path):
    file = tmp_path / "lstm.html"
    author = arrive().open("lstm", view="time").unfold("Share and save")
    file.write_bytes(author.download("Download for offline"))
    reader = arrive(offline=True)
    reader.page.goto(file.as_uri())
    for name in ("To the start", "Present", "Show as a table"):
        reader.button(name).click()
    unknown, rows = reader.player.locator('text:text-is("?")'), reader.player.locator(".ns-table tbody tr")
    expect(unknown).to_have_count(0)
    reader.button("Predict first").click()
    expect(unknown).to_have_count(6 * 8)  # six quantities, at eight time steps
    expect(rows).to_have_count(0)
    reader.button("To the end").click()
    expect(unknown).to_have_count(0)
    expect(rows.first).to_be_visible()
