"""A typed function as a curve, a contour map or a surface, with a start that can be clicked or dragged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints
from engine.topics.gradient_descent.rules import DescentProblem, Path
from ui.figures.curves import growing, moving_dot
from ui.figures.traces import line
from ui.scene import Axis, Changes, Chart, Curve, Dot, Each, Gesture, Handle, Key, Mark, Tool, colours
from ui.scene.future import given

_MAP_SHADES = [[0, colours.BLUE], [1, colours.PAPER]]
_SURFACE_SHADES = [[0, colours.BLUE], [1, colours.FAINT]]
_FIRST_POINTS = 6


@dataclass(frozen=True)
class FunctionPlot:
    problem: DescentProblem
    paths: Sequence[Path]

    @property
    def is_curve(self) -> bool:
        return len(self.problem.start) == 1

    @property
    def title(self) -> str:
        text = self.problem.f.text
        return text if len(text) < 70 else "Your function"

    @cached_property
    def window(self) -> list[tuple[float, float]]:
        """The problem's own, or a box round the paths. Of a path that diverges, only the first points count."""
        given, start = self.problem.window, self.problem.start
        if len(given) == len(start) and all(
            low <= at <= high and high - low > 1e-6 for (low, high), at in zip(given, start, strict=True)
        ):
            return list(given)
        converging = [
            path.points
            for path in self.paths
            if path.verdict != "diverged" and path.values[-1] <= path.values[0]
        ]
        early = self.paths[0].points[:_FIRST_POINTS]
        points = np.concatenate(
            converging or [early[abs(early - start).max(axis=1) <= 10 + 10 * abs(early[0]).max()]]
        )
        middle = (points[0] + 3 * points[-1]) / 4 if converging else points.mean(axis=0)
        reach = 1.3 * max(abs(points - middle).max(), 1)
        return [(at - reach, at + reach) for at in middle.tolist()]

    def grid(self, count: int) -> tuple[list[Floats], Floats]:
        axes = [np.linspace(low, high, count) for low, high in self.window]
        return axes, self.problem.f.value(np.meshgrid(*axes)).clip(-1e100, 1e100)

    def height_range(self, heights: Floats) -> tuple[float, float]:
        """All of the heights, unless a pole would flatten the rest."""
        known = np.r_[heights[np.isfinite(heights)], self.paths[0].values[0]]
        lowest, low, high, highest = np.percentile(known, [0, 8, 92, 100])
        low = min(known[-1], low if low - lowest > 3 * (high - low) else lowest)
        high = max(known[-1], high if highest - high > 3 * (high - low) else highest)
        room = 0.08 * (high - low) + 1e-9 * abs(high) or 1
        return float(low - room), float(high + room)

    def places(self, path: Path) -> tuple[Floats, Floats]:
        return path.points[:, 0], path.values if self.is_curve else path.points[:, 1]

    def trail(self, path: Path, reached: Ints, colour: str, name: str, **dot: Any) -> list[Mark]:
        """The path as far as each frame has `reached`, ending in a dot."""
        x, y = self.places(path)
        marks = growing(x, y, reached, colour, ahead=False, width=2.5, tween=True, **dot)
        for mark, part in zip(marks, ("path", "current point"), strict=True):
            mark.tip = f"{name}: {part}"
        return marks

    def _set_start(self, _: DescentProblem, gesture: Gesture) -> Changes:
        return {"start": (gesture.x, gesture.y)[: len(self.window)], "window": self.window}

    def chart(self, marks: Sequence[Mark], legend: Sequence[Key] = ()) -> Chart:
        f, (x, y) = self.problem.f, self.places(self.paths[0])
        handle = Handle("start", "x" if self.is_curve else "xy")
        start = Dot(x[0], y[0], 11, id="start", colour=colours.INK, handle=handle, tip="The start")
        hint = "Click to start there." + ("" if self.is_curve else " Darker blue means a lower f.")
        tool = Tool("Start", hint, "◯", on_space=self._set_start, on_drag=self._set_start)
        axes, heights = self.grid(301 if self.is_curve else 61)
        if self.is_curve:
            across, up = Axis(f.names[0], self.window[0]), Axis("f", self.height_range(heights))
            trace = line(axes[0], heights, colours.BLUE, 3, name="f")
        else:
            options = {"constrain": "domain", "showgrid": False, "zeroline": False}
            across, up = (Axis(*axis, options=options) for axis in zip(f.names, self.window, strict=True))
            trace = {"x": axes[0], "y": axes[1], **self._contours(heights)}
        traces, marks = [trace | {"hoverinfo": "skip"}], [*marks, start]
        return Chart(
            self.title, across, up, traces, marks, equal=not self.is_curve, legend=legend, tools=[tool]
        )

    def _contours(self, heights: Floats) -> dict[str, Any]:
        """The levels are closer together near the lowest point, where evenly spaced levels would show nothing."""
        low, high = self.height_range(heights)
        above = (heights.clip(low, high) - low) / (high - low)
        above -= np.nanmin(np.r_[above.ravel(), 1])
        typical = np.median(above[above > 0]) if np.any(above > 0) else 1
        return {
            "type": "contour",
            "name": "Contour level (rises with f)",
            "z": np.log1p(above / typical / (4 * typical)).round(4),
            "colorscale": _MAP_SHADES,
            "contours": {"coloring": "fill"},
            "ncontours": 18,
            "opacity": 0.5,
            "line": {"color": colours.MUTED, "width": 1},
            "showscale": False,
        }

    def surface(self, reached: Ints) -> Chart:
        (xs, ys), heights = self.grid(41)
        path, names, (low, high) = self.paths[0], self.problem.f.names, self.height_range(heights)
        x, y, z = places = np.vstack([path.points.T, path.values])
        lowest, highest = np.transpose([*self.window, (low, high)])
        # A point far outside the box could be projected to anywhere.
        outside = (abs(places.T - (lowest + highest) / 2) > highest - lowest).any(axis=1)
        places[:, outside] = np.nan
        # As marks, the path and the ball move without WebGL drawing the surface again.
        trail = Curve(x, y, zs=z, upto=Each(reached + 1), colour=colours.ORANGE, width=3, tip="The path")
        ahead = Curve(
            x, y, zs=z, colour=colours.ORANGE, dashed=True, width=1.5, tip="The whole path", ahead=True
        )
        ball = moving_dot(x, y, reached, colours.ORANGE, r=8, z=Each(z[reached]), id="ball", tween=True)
        ball.colour, ball.tip = colours.INK, "The current point"
        trace = {"type": "surface", "name": "f", "x": xs, "y": ys, "z": heights}
        axes = zip("xyz", (*names, "f"), (*self.window, (low, high)), strict=True)
        style = {"gridcolor": colours.FAINT, "showspikes": False, "nticks": 5, "tickfont": {"size": 12}}
        scene: dict[str, Any] = {
            f"{axis}axis": {"title": {"text": name}, "range": span, **style} for axis, name, span in axes
        }
        scene["aspectratio"] = {"x": 1, "y": 1, "z": 0.55}
        scene["camera"] = {"eye": {"x": -0.85, "y": -1.35, "z": 1}, "center": {"x": 0, "y": 0, "z": -0.27}}
        layout = {"scene": scene, "margin": {"l": 0, "r": 0, "t": 0, "b": 0}, "hovermode": False}
        traces, marks = (
            [trace | {"colorscale": _SURFACE_SHADES, "showscale": False}],
            [ahead, *given([trail, ball])],
        )
        turn = Tool("Turn", "Drag to turn the surface.")
        return Chart(self.title, Axis(""), Axis(""), traces, marks, layout=layout, tools=[turn])
