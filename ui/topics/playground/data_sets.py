"""The choice of the playground's data set, from a small picture of each."""

from functools import cache

from engine.topics.playground.data import DATA_TITLES, MAX_COORDINATE, SURFACES, generate
from engine.topics.playground.training import Training
from ui.editors.pictures import Picture, choose_picture, dots
from ui.editors.points import CLASS_STYLES
from ui.form import Form
from ui.scene import Changes

_POINTS = 120


@cache
def _picture(name: str) -> Picture:
    if name == "own":
        return Picture(DATA_TITLES[name], symbol="+")
    points, labels = generate(name, _POINTS, noise=0, seed=0)
    classes = labels >= 0 if name in SURFACES else labels
    styles = enumerate(CLASS_STYLES[: int(classes.max()) + 1])
    limit = 1.07 * MAX_COORDINATE
    return Picture(DATA_TITLES[name], [dots(points[classes == k], limit, *style[:2]) for k, style in styles])


def _set_data(_: Training, name: str) -> Changes:
    return {"data": name, "points": (), "labels": (), "features": (), "classes": (), "edits": ()}


def choose_data(form: Form[Training]) -> None:
    pictures = {name: _picture(name) for name in DATA_TITLES}
    choose_picture(form, "data", "Data set", pictures, writer=_set_data, reversible=True)
