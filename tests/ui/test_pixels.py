import pytest

from engine.problem import Matrix, Model, Vector
from ui.editors.pixels import brush, canvas, soft_brush
from ui.scene import Gesture


class Pictures(Model):
    rows: Matrix = ((0, 0, 0.5), (0, 0, 0))
    flat: tuple[Vector, ...] = ((0,) * 6, (0,) * 6)


def stroke(tool, path, cells, image=((0, 0, 0), (0, 0, 0))):
    raster, *_ = canvas(path, 0, 0, 10, image, name="Image")
    return tool.on_stroke(Pictures(), Gesture(key=raster.handle.key, points=cells))


def test_a_brush_keeps_the_layout_of_the_field():
    assert stroke(brush("Ink", 2), "rows", [[0, 0], [1, 2]]) == {"rows": [[2, 0, 0.5], [0, 0, 2]]}
    assert stroke(brush("Ink", 2), "flat.1", [[1, 0]]) == {"flat": [(0,) * 6, [0, 0, 0, 2, 0, 0]]}


def test_a_soft_brush_greys_only_fainter_neighbours():
    assert stroke(soft_brush("Pen", 1), "rows", [[0, 1]]) == {"rows": [[0.33, 1, 0.5], [0, 0.33, 0]]}


def test_a_stroke_on_an_image_that_has_been_resized_is_dropped():
    with pytest.raises(LookupError):
        stroke(brush("Ink", 1), "rows", [[0, 0]], image=[[0, 0], [0, 0]])
