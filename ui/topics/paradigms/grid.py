"""The scene of Q-learning: the painted grid with its table, value iteration's answer, and each episode's reward."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.numbers import Floats, Ints, show
from engine.topics.paradigms.grid_world import (
    ARROWS,
    ENDINGS,
    FLOOR,
    MOVES,
    START,
    WALL,
    GridWorld,
    best_moves,
)
from engine.topics.paradigms.q_learning import QTrace
from ui.editors.pixels import brush, canvas, painting_tool, picture
from ui.figures.axes import counting_axis, span
from ui.figures.curves import moving_dot
from ui.figures.signs import SIGNED
from ui.scene import (
    Axis,
    Box,
    Chart,
    Curve,
    Diagram,
    Dot,
    Each,
    Key,
    Mark,
    Scene,
    Segment,
    Text,
    colours,
    either,
)
from ui.scene.future import from_step, held_back, with_before

_MARGIN = 22
_MIN_NUMBERED_CELL = 72
_ENDING_COLOURS = {"goal": colours.GREEN, "pit": colours.RED, "coin": colours.PURPLE}
# Bit a of an index says whether move a is among the best.
_ARROW_SETS = np.array(
    ["".join(ARROWS[a] for a in range(4) if bits >> a & 1) for bits in range(15)] + [""], object
)


def _place_start(image: Floats, touched: NDArray[np.bool_]) -> Floats:
    moved = np.where(image == START, FLOOR, image)
    moved.flat[int(touched.argmax())] = START
    return moved


_BRUSHES = [
    brush("Wall", WALL, "■", colours.MUTED),
    brush("Floor", FLOOR, "□"),
    *(brush(name.title(), cell, "●", _ENDING_COLOURS[name]) for cell, name in ENDINGS.items()),
]
_TOOLS = [
    *(replace(tool, hint="Click or drag on the grid.") for tool in _BRUSHES),
    painting_tool("Start", "Click a cell.", _place_start, "S"),
]


class _Board:
    """The positions of the cells in a diagram of a given size."""

    def __init__(self, world: GridWorld, width: float, height: float, margin: float = _MARGIN) -> None:
        self.world, self.margin = world, margin
        self.shape = rows, columns = len(world.grid), len(world.grid[0])
        self.cell = min((width - margin - 2) // columns, (height - margin - 2) // rows, 120)
        self.size = margin + columns * self.cell + 2, margin + rows * self.cell + 2
        row, column = np.divmod(np.arange(rows * columns), columns)
        self.x, self.y = margin + (column + 0.5) * self.cell, margin + (row + 0.5) * self.cell

    def special_cells(self, with_rewards: bool = True) -> list[Mark]:
        marks: list[Mark] = []
        side, world = self.cell - 4, self.world
        for state, kind in enumerate(world.cells.tolist()):
            box = self.x[state] - side / 2, self.y[state] - side / 2, side, side
            if kind == WALL:
                marks.append(Box(*box, fill=colours.MUTED, radius=3))
            elif kind == START:
                marks.append(Box(*box, colour=colours.INK, dashed=True, radius=3, width=1.5))
            elif kind in ENDINGS:
                name, reward = ENDINGS[kind], show(world.arrival_rewards[state], 3)
                has_room = with_rewards and self.cell >= _MIN_NUMBERED_CELL
                label = f"{name} {reward}" if has_room else name[0].upper()
                ending = Box(*box, fill=_ENDING_COLOURS[name], radius=3, label=label, bold=True)
                ending.label_colour, ending.size = colours.PAPER, min(17, self.cell * 0.7)
                marks.append(ending)
        return marks

    def editor(self, shades: Any = None) -> list[Mark]:
        rows, columns = self.shape
        shows = np.zeros(self.shape) if shades is None else shades
        return [
            *canvas(
                "grid", self.margin, self.margin, self.cell, self.world.grid, name="The grid: paint on it",
                shows=shows, id="grid", low=-2.5, high=2.5, colours=SIGNED,
            ),
            *(Text(self.x[j], 10, self.world.cell_name(j)[0], colour=colours.MUTED) for j in range(columns)),
            *(Text(10, self.y[i * columns], str(i + 1), colour=colours.MUTED) for i in range(rows)),
            *self.special_cells(),
        ]  # fmt: skip


def _arrows(q: Floats) -> NDArray[Any]:
    """The best moves as text; none where all four tie."""
    return _ARROW_SETS[best_moves(q) @ (1, 2, 4, 8)]


def sketch(problem: GridWorld) -> Scene:
    board = _Board(problem, 620, 360)
    return Scene([Diagram("Your grid", *board.size, board.editor(), tools=_TOOLS)])


def q_learning(trace: QTrace, steps: Ints) -> Scene:
    q = trace.tables(steps)
    table = with_before(_table(trace, steps, q), _table(trace, steps[:1], np.zeros_like(q[:1])))
    return Scene([table, _optimum(trace, steps), _returns(trace, steps)], share=0.64, pace=3)


def _table(trace: QTrace, steps: Ints, q: Floats) -> Diagram:
    world = trace.problem
    board = _Board(world, 598, 350)
    scale = abs(world.arrival_rewards).max() or 1
    marks = board.editor(Each((q.max(axis=2) / scale).clip(-1, 1).reshape(-1, *board.shape)))
    _, s, a, s_next, _ = trace.moves[steps].T
    down, across = np.array(MOVES)[a].T
    numbered = board.cell >= _MIN_NUMBERED_CELL
    offset = 0.34 * board.cell
    if numbered:
        left, top = board.x[s] + 0.85 * offset * across - 19, board.y[s] + offset * down - 10
        marks.append(Box(Each(left), Each(top), 38, 20, fill=colours.GOLD, opacity=0.55, radius=5))
    else:
        tips = Each(board.x[s] + 1.4 * offset * across), Each(board.y[s] + 1.4 * offset * down)
        marks.append(Segment(Each(board.x[s]), Each(board.y[s]), *tips, colour=colours.GOLD, width=5))
    agent = Each(board.x[s_next]), Each(board.y[s_next]), board.cell * (0.16 if numbered else 0.36)
    marks.append(Dot(*agent, fill=colours.TEAL, colour=colours.PAPER, opacity=0.65, tween=True))
    arrows = _arrows(q)
    values, places = np.unique(q[:, world.open_states] if numbered else [], return_inverse=True)
    texts = np.array([_brief(value) for value in values.tolist()], object)[places]
    for place, state in enumerate(world.open_states):
        x, y = board.x[state], board.y[state]
        size = min(13 if numbered else 16, 0.45 * board.cell)
        marks.append(Text(x, y, Each(arrows[:, state]), size=size, bold=True))
        for move, (dy, dx) in enumerate(MOVES if numbered else ()):
            shown = texts.reshape(len(steps), -1, 4)[:, place, move]
            marks.append(Text(x + 0.85 * offset * dx, y + offset * dy, Each(shown), size=14))
    agreeing = trace.agrees(q)[:, world.open_states].sum(axis=1)
    titles = Each([f"Q table: optimal in {count} of {len(world.open_states)} cells" for count in agreeing])
    legend = [
        Key("agent", colours.TEAL, "circle"),
        Key("updated", colours.GOLD, "area"),
        Key("start", colours.INK, "dashed"),
    ]
    return Diagram(titles, *board.size, marks, tools=_TOOLS, legend=legend)


def _brief(value: float) -> str:
    """At most four characters for the usual rewards, so that four values fit a cell."""
    return show(round(value, 1 if abs(value) < 9.95 else 0))


def _optimum(trace: QTrace, steps: Ints) -> Diagram:
    board, arrows = _Board(trace.problem, 350, 170, margin=2), _arrows(trace.optimal)
    marks = [
        *picture(2, 2, board.cell, board.shape, np.zeros(board.shape)),
        *board.special_cells(with_rewards=False),
    ]
    for state in trace.problem.open_states:
        size = min(22, board.cell * min(0.55, 1.0 / max(1, len(arrows[state]))))
        marks.append(Text(board.x[state], board.y[state], arrows[state] or "·", size=size, bold=True))
        from_step(trace.steps - 1, steps, marks[-1], text="?")
    return Diagram("Optimal policy (by value iteration)", *board.size, marks)


def _returns(trace: QTrace, steps: Ints) -> Chart:
    returns, episodes = trace.returns, trace.moves[steps, 0]
    done = np.searchsorted(trace.episode_ends, steps, "right")

    numbers = np.arange(len(returns)) + 1
    marks = [
        Curve(numbers, returns, colour=colours.FAINT, width=1, ahead=True),
        Curve(numbers, returns, upto=Each(done, [0]), colour=colours.PURPLE, width=1.5),
        moving_dot(numbers, returns, episodes, colours.PURPLE, r=5, opacity=either(done > episodes, 1, 0.4)),
    ]
    held_back(Each(done > episodes, [False]), marks[-1])
    across, up = counting_axis("episode", len(returns), first=1), Axis("reward", span(returns, room=0.1))
    return Chart("Total reward", across, up, marks=marks)
