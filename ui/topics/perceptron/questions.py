"""Pictures and checks for this topic's questions on ideas."""

from engine.topics.perceptron.separability import Separability, SeparableTrace, solve
from ui.editors.points import point_chart
from ui.scene import Chart

_CLEAR = 0.4


def points_only(problem: Separability) -> Chart:
    return point_chart(problem, "")


def is_clear(problem: Separability) -> bool:
    """Whether the answer can be seen: the gap is wide, or the classes still overlap if one is moved a little."""
    trace = solve(problem)
    if isinstance(trace, SeparableTrace):
        return trace.margin > _CLEAR
    moves = [(across, up) for across in (-_CLEAR, _CLEAR) for up in (-_CLEAR, _CLEAR)]
    moved = (problem.replace(points=(problem.x + problem.y[:, None] * move).tolist()) for move in moves)
    return not any(isinstance(solve(each), SeparableTrace) for each in moved)
