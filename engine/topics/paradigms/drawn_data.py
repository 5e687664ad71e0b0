"""The data set that the paradigms share. They differ in how many of its labels they use."""

from functools import cached_property
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from engine.data.points import MAX_POINTS, InThePlane
from engine.numbers import Floats, Ints, counted
from engine.problem import InputError, Number

Point = tuple[Number, Number]


class DrawnData(InThePlane):
    @model_validator(mode="before")
    @classmethod
    def _default_labels(cls, fields: Any) -> Any:
        """Clustering and regression read no labels, so they may be left out."""
        if isinstance(fields, dict) and isinstance(fields.get("points"), list | tuple | np.ndarray):
            return {"labels": [0] * len(fields["points"])} | fields
        return fields

    def require_points(self, minimum: int) -> None:
        if len(self.points) < minimum:
            raise InputError("points", f"needs at least {minimum}, but has {len(self.points)}; add some")

    def require_at_most(self, limit: int, method: str) -> None:
        """This is not part of validation, because the views share their points but have different limits."""
        if len(self.points) > limit:
            cause = f"there are {len(self.points):,}, and the limit for {method} is {limit:,}"
            raise InputError("points", cause)

    def point_named(self, item: str) -> int | None:
        """The point that a pick names."""
        named = item.isascii() and item.isdigit() and len(item) < 10 and int(item) < len(self.points)
        return int(item) if named else None

    @cached_property
    def mean(self) -> Floats:
        return self.x.mean(axis=0)

    @cached_property
    def spread(self) -> Floats:
        """Each coordinate's standard deviation, or 1 if it does not vary."""
        deviation = self.x.std(axis=0)
        return np.where(deviation > 1e-9 * abs(self.mean) + 1e-30, deviation, 1.0)

    def standardised(self, x: Floats) -> Floats:
        return (x - self.mean) / self.spread

    def new_point(self, chosen: Point | None) -> Floats:
        """The point on which a trained model is tested. By default it is near the middle of the data."""
        if chosen:
            return np.array(chosen)
        return np.round(self.mean + self.spread * [0.2, -1], 1 - int(np.floor(np.log10(self.spread.min()))))


class FewLabels(DrawnData):
    given: Annotated[int, Field(ge=1, le=MAX_POINTS)] = 1
    """The learner sees the labels of this many points of each class, the first in order."""

    @cached_property
    def labelled(self) -> NDArray[np.bool_]:
        place_in_class = np.where(self.y == 1, np.cumsum(self.y), np.cumsum(1 - self.y))
        return place_in_class <= self.given

    @property
    def unlabelled_count(self) -> int:
        return int((~self.labelled).sum())

    def require_hidden_labels(self) -> None:
        self.require_both_classes()
        if self.labelled.all():
            cause = (
                "every point has its label, so there is nothing to predict; add points or give fewer labels"
            )
            raise InputError("given", cause)

    def score(self, guesses: Ints) -> int:
        """How many hidden labels are guessed right."""
        return int((guesses == self.y)[~self.labelled].sum())

    def score_text(self, guesses: Ints) -> str:
        return f"{self.score(guesses):,} of {counted(self.unlabelled_count, 'unlabelled point')} correct"
