"""What a question gives, drawn with no results."""

from typing import Any

from ui.scene import Diagram, Dot, Edge, Mark, Panel, Rich, Text, colours

_MAX_TIMES = 3
_COLUMN = 105
_ROWS = {"y": 52, "a": 142, "x": 232}


def diagram(problem: Any) -> Panel | None:
    if problem.kind not in ("elman_jordan", "bptt"):
        return None
    is_trained = problem.kind == "bptt"
    times = len(problem.inputs) if is_trained else min(len(problem.inputs), _MAX_TIMES)
    networks, width = ["Elman"] if is_trained else problem.networks, _COLUMN * times + 10
    marks = [
        mark
        for place, network in enumerate(networks)
        for mark in _unrolled(network, times, place * width, "ŷ" if is_trained else "y")
    ]
    return Diagram("", width * len(networks), 262, marks)


def _unrolled(network: str, times: int, left: float, output: str) -> list[Mark]:
    def arrow(source: str, target: str, weight: str, colour: str = colours.MUTED) -> Edge:
        label = Rich(f"W_{{{weight}}}")
        return Edge(
            network + source, network + target, head="arrow", colour=colour, label=label, label_at=0.42
        )

    marks: list[Mark] = [Text(left + _COLUMN * times / 2, 12, f"{network} network", bold=True, size=17)]
    for t in range(1, times + 1):
        for row, y in _ROWS.items():
            label = Rich(f"{output if row == 'y' else row}_{{{t}}}")
            style: dict[str, Any] = {"fill": colours.PANEL, "colour": colours.INK, "size": 18}
            marks.append(
                Dot(left + _COLUMN * (t - 0.5), y, 20, id=f"{network}{row}{t}", label=label, **style)
            )
        marks += [arrow(f"x{t}", f"a{t}", "i"), arrow(f"a{t}", f"y{t}", "o")]
        if t > 1:
            marks.append(arrow(f"{'y' if network == 'Jordan' else 'a'}{t - 1}", f"a{t}", "h", colours.PURPLE))
    return marks
