"""A cross-section of the membrane, whose channels and pump move with a recording."""

from functools import cache, partial

import numpy as np

from engine.numbers import Floats, Ints
from engine.topics.membrane.recording import Recording
from ui.figures.groups import in_group
from ui.scene import Box, Curve, Diagram, Dot, Drawing, Each, Key, Mark, Text, colours, either
from ui.scene.marks import Shape

SODIUM, POTASSIUM = colours.ORANGE, colours.BLUE
WIDTH, HEIGHT = 540, 400
_TOP, _MIDDLE, _BOTTOM = 164, 200, 236
_NA_LEAK, _K_LEAK, _NA_GATE, _K_GATE, _PUMP = 36, 116, 226, 346, 468
_NAMES = 322
_PUMP_CYCLE = 10  # ms
_TRAVEL = 92  # how far from the middle of the membrane a crossing ion appears

# The left half of a channel, with its pore at x = 0.
_LOBE = (
    "M-9 -49C-3 -44 -6 -26 -1 -12C1 -4 1 4 -1 12C-6 26 -3 44 -9 49"
    "C-24 56 -31 44 -30 26C-28 8 -28 -8 -30 -26C-31 -44 -24 -56 -9 -49Z"
)
_SLIM_LOBE = "M-3 -44C0 -20 0 20 -3 44C-8 50 -17 48 -17 38C-15 12 -15 -12 -17 -38C-17 -48 -8 -50 -3 -44Z"
_PUMP_LOBE = "M-3 -52C0 -44 -12 -36 -13 -20V20C-12 36 0 44 -3 52C-22 62 -42 40 -42 0C-42 -40 -22 -62 -3 -52Z"

_IONS_OUTSIDE = [(150, 30), (196, 62), (246, 24), (288, 70), (330, 34), (378, 78), (410, 26), (452, 58), (508, 30),
                  (22, 66), (76, 58), (160, 104), (514, 88), (286, 116)]  # fmt: skip
_IONS_INSIDE = [(164, 286), (300, 276), (404, 284), (136, 374), (184, 382), (236, 372), (286, 384), (334, 372),
                 (430, 378), (476, 368), (518, 382), (72, 286)]  # fmt: skip


def circle_path(x: float, y: float, r: float) -> str:
    return f"M{x - r:g} {y:g}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"


def ion(sodium: bool, x: float | Each, y: float | Each, opacity: float | Each = 1) -> Dot:
    shape: Shape = "circle" if sodium else "diamond"
    r, fill = (7, SODIUM) if sodium else (7.5, POTASSIUM)
    tween = True if isinstance(y, Each) else None
    return Dot(x, y, r, shape=shape, fill=fill, colour=colours.PAPER, width=1, opacity=opacity, tween=tween)


_BACKGROUND_IONS = (
    *(ion(True, x, y, 0.45) for x, y in [*_IONS_OUTSIDE, (384, 380)]),
    *(ion(False, x, y, 0.45) for x, y in [*_IONS_INSIDE, (402, 112)]),
)
_ION_KEYS = [Key("sodium ion, Na⁺", SODIUM, "circle"), Key("potassium ion, K⁺", POTASSIUM, "diamond")]


@cache
def bilayer(left: int, right: int, middle: float, half: float = 36) -> tuple[Mark, ...]:
    across = range(left + 6, right, 12)
    heads = "".join(circle_path(x, side * (half - 5), 5.5) for x in across for side in (-1, 1))
    root, bend = half - 11, (half - 14) / 2
    tails = "".join(
        f"M{x + leg} {side * root}q2 {-side * bend / 2:g} 0 {-side * bend:g}t0 {-side * bend:g}"
        for x in across
        for side in (-1, 1)
        for leg in (-2, 2)
    )
    return (
        Box(left, middle - half + 5, right - left, 2 * half - 10, fill=colours.PAPER),
        Box(left, middle - half + 5, right - left, 2 * half - 10, fill=colours.GOLD, opacity=0.16),
        Drawing(tails, 0, middle, colour=colours.GOLD, width=1.4, opacity=0.8),
        Drawing(heads, 0, middle, fill=colours.GOLD, colour=colours.PAPER, width=1),
    )


def _rounded(values: Floats, places: int = 0) -> Each:
    return Each(values.round(places) if places else values.round().astype(int))


def _pore(x: float, half: float) -> Mark:
    return Box(x - half, _TOP - 2, 2 * half, _BOTTOM - _TOP + 4, fill=colours.PANEL)


def _protein(
    lobe: str, x: float, gap: Floats | float, tilt: Floats | None, colour: str, name: str
) -> list[Mark]:
    """Two lobes, each painted twice so that the pale one hides the lipids behind it."""
    marks: list[Mark] = []
    for side, turn in ((-1, 0), (1, 180)):
        place = _rounded(x + side * gap, 1) if isinstance(gap, np.ndarray) else x + side * gap
        angle = turn if tilt is None else _rounded(turn + side * tilt, 1)
        drawn = partial(Drawing, lobe, place, _MIDDLE, angle=angle, tween=True)
        marks += [
            drawn(fill=colours.PAPER, colour=colour, width=2.5),
            drawn(fill=colour, opacity=0.4, highlights=[name]),
        ]
    return marks


def _stream(sodium: bool, x: float, outward: Floats, shown: Floats, t: Floats, count: int) -> list[Mark]:
    """Ions that pass through a pore. Speed grows as √current, or the leaks would seem to stand still."""
    speed = np.sign(outward) * np.sqrt(abs(outward)) * 0.055
    moved = np.cumsum((speed * np.diff(t, prepend=t[0])).clip(-0.12, 0.12))
    index = np.arange(count)[:, np.newaxis]  # a row for each ion
    along = 1 - 2 * ((moved + (index + 0.6) / count) % 1)
    fan = (index % 3 - 1) * 34 * ((abs(along) - 0.5).clip(0) * 2) ** 2
    opacity = shown * ((1 - abs(along)) * 5).clip(0, 1)
    jumps = abs(np.diff(along)) > 1
    opacity[:, :-1][jumps] = opacity[:, 1:][jumps] = 0
    xs, ys = ((x + fan).round().astype(int), (_MIDDLE + _TRAVEL * along).round().astype(int))
    return [
        ion(sodium, Each(across) if count > 2 else x, Each(y), Each(faded))
        for across, y, faded in zip(xs, ys, opacity.round(1), strict=True)
    ]


def _name(x: float, name: str, state: str | Each, colour: str, highlight: str) -> list[Mark]:
    return [
        Text(x, _NAMES, name, colour=colour, bold=True, size=17, id=f"{highlight} name", groups=[highlight]),
        Text(x, _NAMES + 20, state, size=16),
    ]


def _leaks(recording: Recording, steps: Ints) -> list[Mark]:
    cell, v, t = recording.cell, recording.v[steps], recording.t[steps]
    # The leak is split into a Na⁺ part and a K⁺ part that add up to it.
    sodium_share = (cell.e_leak - cell.e_k) / (cell.e_na - cell.e_k)
    marks: list[Mark] = []
    for sodium, x, share, reversal in (
        (True, _NA_LEAK, sodium_share, cell.e_na),
        (False, _K_LEAK, 1 - sodium_share, cell.e_k),
    ):
        marks.append(_pore(x, 12))
        marks += _protein(_SLIM_LOBE, x, 9, None, colours.GREEN, "I_L")
        marks += _stream(sodium, x, cell.g_leak * share * (v - reversal), np.ones(len(t)), t, 2)
    return marks + _name((_NA_LEAK + _K_LEAK) / 2, "Leaky channels", "always open", colours.GREEN, "I_L")


def _gated(recording: Recording, steps: Ints) -> list[Mark]:
    m, h, n, t = recording.m[steps], recording.h[steps], recording.n[steps], recording.t[steps]
    (g_na, g_k), (i_na, i_k, _) = recording.conductances, recording.currents
    na_open, k_open = (np.sqrt(g[steps] / 8).clip(0, 1) for g in (g_na, g_k))
    plugged = ((0.55 - h) / 0.47).clip(0, 1)
    marks: list[Mark] = []
    for sodium, x, opening, flowing, current, colour, name in (
        (True, _NA_GATE, np.sqrt(m**3 * 3).clip(0, 1), na_open * (1 - 0.55 * plugged), i_na, SODIUM, "I_Na"),
        (False, _K_GATE, np.sqrt(n**4 * 5).clip(0, 1), k_open, i_k, POTASSIUM, "I_K"),
    ):
        marks.append(_pore(x, 22))
        marks += _protein(_LOBE, x, 11 * opening, None, colour, name)
        marks += _stream(sodium, x, current[steps], ((flowing - 0.25) * 2.5).clip(0, 1), t, 7)
    # The inactivation gate: a ball on a chain, which swings up into the pore as h falls.
    anchor = complex(_NA_GATE + 32, _BOTTOM + 12)
    ball = anchor + 32 * np.exp(1j * np.radians(75 + 102 * plugged))
    chain = np.column_stack([np.full(len(t), anchor), ball])
    marks += [
        Curve(_rounded(chain.real), _rounded(chain.imag), colour=colours.RED, width=3, tween=True),
        Dot(_rounded(ball.real), _rounded(ball.imag), 12, fill=colours.RED, colour=colours.PAPER, width=1.5, tween=True,
            tip="The inactivation gate"),
    ]  # fmt: skip
    conducts, blocked = recording.sodium_open[steps], recording.sodium_inactivated[steps]
    state = np.select(
        [conducts & blocked, conducts, blocked], ["inactivating", "open", "inactivated"], "closed"
    )
    marks += _name(_NA_GATE, "Na⁺ channel", Each(state), SODIUM, "I_Na")
    k_state = either(recording.potassium_open[steps], "open", "closed")
    heading = Text((_NA_GATE + _K_GATE) / 2, _NAMES - 20, "Voltage-gated", bold=True, size=17)
    return [*marks, heading, *_name(_K_GATE, "K⁺ channel", k_state, POTASSIUM, "I_K")]


def _pump(t: Floats) -> list[Mark]:
    """It tilts to face inwards and outwards in turn: three Na⁺ leave, then two K⁺ enter."""
    turn = (t / _PUMP_CYCLE + 0.9) % 1

    def keyframes(*keys: tuple[float, float]) -> Floats:
        return np.interp(turn, [when for when, _ in keys], [value for _, value in keys])

    tilt = keyframes((0.2, -11), (0.3, 11), (0.7, 11), (0.8, -11))
    marks = [_pore(_PUMP, 24)]
    moving = _protein(_PUMP_LOBE, _PUMP, 7, tilt, colours.PURPLE, "pump")
    for sodium, start, way, sites in ((True, 0, -1, (-1, 0, 1)), (False, 0.5, 1, (-0.6, 0.6))):
        along = keyframes(
            *((start + when, where) for when, where in ((0, -1), (0.18, 0), (0.3, 0), (0.5, 1)))
        )
        opacity = _rounded(((1 - abs(along)) * 5).clip(0, 1), 1)
        apart = abs(along) ** 3
        for site in sites:
            x, y = _PUMP + site * 26 * apart, _MIDDLE + way * 84 * along + 17 * site * (1 - apart)
            moving.append(ion(sodium, _rounded(x), _rounded(y), opacity))
    name = _name(_PUMP, "Na⁺–K⁺ pump", "3 Na⁺ out, 2 K⁺ in", colours.PURPLE, "pump")
    return [*marks, *moving, *name]


def _charges(v: Floats) -> list[Mark]:
    strength = _rounded((abs(v) / 25).clip(0, 1), 1)
    places = (76, 156, 174, 278, 296, 394, 410, 529)
    plus = "".join(f"M{x - 5} 0h10m-5 -5v10" for x in places)
    minus = "".join(f"M{x - 5} 0h10" for x in places)
    outer, inner = _TOP - 13, _BOTTOM + 13
    return [
        Drawing(plus, 0, either(v < 0, outer, inner), colour=colours.INK, width=2.5, opacity=strength),
        Drawing(minus, 0, either(v < 0, inner, outer), colour=colours.INK, width=2.5, opacity=strength),
    ]


def cross_section(recording: Recording, steps: Ints) -> Diagram:
    v = recording.v[steps]
    depolarisation = ((v - recording.v[0]) / 110).clip(0, 1)
    inside = (0, _MIDDLE, WIDTH, HEIGHT - _MIDDLE)
    marks = [
        Box(0, 0, WIDTH, _MIDDLE, fill=colours.PANEL, radius=12),
        Box(*inside, fill=colours.BLUE_WASH, radius=12, opacity=_rounded(1 - depolarisation, 2)),
        Box(*inside, fill=colours.ORANGE_WASH, radius=12, opacity=_rounded(depolarisation, 2)),
        *_BACKGROUND_IONS,
        *bilayer(0, WIDTH, _MIDDLE),
        *_charges(v),
        *_leaks(recording, steps),
        *in_group("gated", _gated(recording, steps)),
        *in_group("pump parts", _pump(recording.t[steps])),
        Text(14, 22, "Outside", anchor="start", size=18, bold=True, colour=colours.MUTED),
        Text(14, HEIGHT - 22, "Inside", anchor="start", size=18, bold=True, colour=colours.MUTED),
    ]
    return Diagram("The cell membrane", WIDTH, HEIGHT, marks, legend=_ION_KEYS)
