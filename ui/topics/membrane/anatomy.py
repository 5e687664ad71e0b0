"""The labelled neuron, a synapse close up, and the three classes of neuron."""

from collections.abc import Callable
from typing import Any

from engine.numbers import Ints
from engine.topics.membrane.neuron_anatomy import PART_TITLES, PARTS, AnatomyTrace
from ui.scene import Box, Diagram, Dot, Drawing, Each, Mark, Scene, Segment, Text, colours, either

from .section import circle_path

_BODY = colours.TEAL
_MYELIN: dict[str, Any] = {"radius": 14, "fill": colours.GOLD, "colour": colours.PAPER, "width": 1.5}
_SOMA = "M196 92Q224 106 250 88Q258 118 286 126V144Q258 152 250 182Q224 164 196 178Q196 150 172 135Q196 120 196 92Z"
_HILLOCK = "M280 121Q306 130 332 130V140Q306 140 280 149Z"
_TRUNKS = (
    "M198 95Q170 76 140 70M174 135Q140 128 104 138M198 175Q172 196 140 202"
    "M249 91Q252 70 240 50M249 179Q252 198 242 216"
)
_TWIGS = (
    "M140 70Q120 50 98 48M140 70Q112 78 84 70M166 78Q160 58 172 42M104 138Q84 120 56 120M104 138Q88 156 60 158"
    "M140 202Q114 192 92 200M140 202Q126 214 112 215M240 50Q226 42 220 28M240 50Q248 38 246 26M242 216Q230 224 226 236"
)
_BRANCHES = "".join(
    f"M820 135Q{branch}"
    for branch in ("860 135 884 104T930 84", "880 128 940 120", "880 142 936 156", "856 138 878 168T920 192")
)
_TERMINAL = "M4 50H60Q86 50 100 24Q116 6 186 10Q196 65 186 120Q116 124 100 106Q86 80 60 80H4"
_BOUTONS = ((930, 84), (940, 120), (936, 156), (920, 192))
# For each kind of connection: the other cell's fibre, where it ends, and where its name goes.
_CONTACTS = {
    "axodendritic": ("M8 26Q56 20 86 42", (88, 43), (6, 10)),
    "axosomatic": ("M330 38Q300 60 274 100", (272, 103), (290, 22)),
    "axoaxonal": ("M420 48Q366 68 352 116", (351, 120), (428, 48)),
    "dendrodendritic": ("M6 196Q24 166 52 160M24 175Q12 166 4 168", (52, 160), (6, 232)),
}


def _label(part: str, x: float, y: float, to: tuple[float, float], steps: Ints) -> list[Mark]:
    pointer = Segment(x, y + (12 if to[1] > y else -12), *to, colour=colours.MUTED, width=1)
    return [
        pointer,
        Text(
            x,
            y,
            PART_TITLES[part],
            size=19,
            bold=Each(steps == PARTS.index(part)),
            highlights=[part],
        ),
    ]


def _cell(colour_of: Callable[[str], str | Each]) -> list[Mark]:
    return [
        Drawing(_TRUNKS, colour=colour_of("dendrite"), width=9, id="dendrite"),
        Drawing(_TWIGS, colour=colour_of("dendrite"), width=4.5),
        Segment(326, 135, 822, 135, colour=colour_of("axon"), width=10, id="axon"),
        Drawing(_BRANCHES, colour=colour_of("terminals"), width=5, id="terminals"),
        *(Dot(x, y, 10, fill=colour_of("terminals")) for x, y in _BOUTONS),
        Drawing(_SOMA, fill=colour_of("soma"), colour=colour_of("soma"), width=6, id="soma"),
        Drawing(_HILLOCK, fill=colour_of("axon hillock"), id="axon hillock"),
        Dot(228, 135, 19, fill=colours.PAPER, opacity=0.75, tip="The nucleus"),
        Dot(232, 132, 6, fill=_BODY),
        *(Box(x, 120, 76, 30, **_MYELIN) for x in range(376, 800, 88)),
    ]


def _contact(name: str, colour: str, *, faint: bool = False, id: str | None = None) -> list[Mark]:
    """Another cell's fibre. An axon ends in a round terminal, and a dendrite does not."""
    fibre, end, _ = _CONTACTS[name]
    return [
        Drawing(fibre, colour=colour, width=4, opacity=0.5 if faint else 1),
        Dot(*end, 4 if name == "dendrodendritic" else 8, fill=colour, id=id),
    ]


def plain_neuron() -> Diagram:
    """The neuron with all four synapses, and no names."""
    contacts = [mark for name in _CONTACTS for mark in _contact(name, colours.PURPLE)]
    return Diagram("", 960, 242, [*_cell(lambda _: _BODY), *contacts])


def _neuron(trace: AnatomyTrace, steps: Ints) -> Diagram:
    problem = trace.problem
    signal = colours.BLUE if problem.excites else colours.ORANGE
    passes = {"dendrite": "dendritic" in problem.connection, "axon": trace.fires, "terminals": trace.fires}
    on_axon = (steps == PARTS.index("axon")) & trace.fires
    target = "to a muscle" if problem.role == "motor" else "to other neurons"

    def colour_of(part: str) -> Each:
        return either((steps == PARTS.index(part)) & passes.get(part, True), signal, _BODY)

    marks: list[Mark] = [
        *_cell(colour_of),
        Segment(380, 100, 800, 100, colour=signal, width=2, head="arrow", flow=9, shown=Each(on_axon)),
        *_label("dendrite", 134, 166, (140, 134), steps),
        *_label("soma", 292, 214, (250, 162), steps),
        *_label("axon hillock", 388, 196, (308, 142), steps),
        *_label("axon", 546, 196, (546, 141), steps),
        *_label("terminals", 850, 56, (880, 104), steps),
        Text(956, 224, target, anchor="end", size=17, colour=colours.MUTED),
        Segment(678, 184, 678, 151, colour=colours.MUTED, width=1),
        Text(678, 196, "myelin", size=17, colour=colours.MUTED),
    ]
    for name, (_, _, caption) in _CONTACTS.items():
        chosen = name == problem.connection
        colour, text = (signal, f"{name} synapse") if chosen else (colours.MUTED, name)
        marks += [
            *_contact(name, colour, faint=not chosen, id="synapse" if chosen else None),
            Text(*caption, text, anchor="start", size=16, colour=colour, bold=chosen),
        ]
    return Diagram("A neuron, and the four types of synaptic connection", 960, 242, marks)


def _synapse(trace: AnatomyTrace, steps: Ints) -> Diagram:
    excites = trace.problem.excites
    colour, rows = colours.BLUE if excites else colours.ORANGE, range(32, 100, 22)
    sender = "dendrite" if trace.problem.connection == "dendrodendritic" else "terminal"
    transmitter = f"{trace.problem.transmitter} neurotransmitter"
    vesicles = ((112, 50), (120, 82), (148, 38), (156, 68), (150, 96))
    marks: list[Mark] = [
        Drawing(_TERMINAL, fill=colours.PANEL, colour=colours.MUTED),
        Drawing("".join(circle_path(x, y, 10) for x, y in vesicles), colour=colour, fill=colours.PAPER),
        Drawing("".join(circle_path(x, y, 3) for x, y in vesicles), fill=colour),
        Box(262, 8, 234, 114, radius=14, fill=colours.PANEL, colour=_BODY, width=3),
        *(Box(254, y - 8, 20, 16, radius=5, fill=colours.PAPER, colour=_BODY, width=3) for y in rows),
        *(
            Segment(198, 65 + (y - 65) / 3, 252, y, colour=colour, width=0, flow=either(steps == 0, 8, 0))
            for y in rows
        ),
        *(Dot(262, y, 4.5, fill=colour) for y in rows),
        Text(6, 100, sender, anchor="start", size=16),
        Text(224, 116, "cleft", size=16),
        Text(386, 36, transmitter, size=15, bold=True, colour=colour),
        Text(386, 66, f"receptors let {'Na⁺' if excites else 'Cl⁻'} in,", size=17),
        Text(386, 90, f"so V {'rises' if excites else 'falls'}", size=17),
    ]
    return Diagram("A chemical synapse", 500, 130, marks)


def _classes(trace: AnatomyTrace) -> Diagram:
    marks: list[Mark] = [
        Box(2, 32, 78, 44, radius=10, fill=colours.PANEL, label="receptor", size=16),
        Box(214, 6, 214, 118, radius=14, colour=colours.FAINT, dashed=True, width=1.5),
        Text(321, 20, "central nervous system", colour=colours.MUTED),
        Box(478, 32, 70, 44, radius=20, fill=colours.RED_WASH, label="muscle", size=16),
    ]
    # A sensory neuron's soma sits on a side branch; the others' is at the start of the axon.
    for role, start, end, soma in (
        ("sensory", 82, 232, (150, 28)),
        ("relay", 250, 340, (250, 54)),
        ("motor", 360, 476, (360, 54)),
    ):
        chosen = role == trace.problem.role
        colour = _BODY if chosen else colours.MUTED
        marks += [
            Segment(start, 54, end, 54, colour=colour, width=4, head="arrow"),
            Segment(soma[0], 54, *soma, colour=colour, width=4),
            Dot(*soma, 14, fill=colour),
            Dot(*soma, 5, fill=colours.PAPER),
            Text(min((start + end) / 2, 388), 94, role, size=18, bold=chosen, colour=colour),
        ]
    return Diagram("The three classes of neuron", 550, 130, marks)


def anatomy(trace: AnatomyTrace, steps: Ints) -> Scene:
    panels = [_neuron(trace, steps), _synapse(trace, steps), _classes(trace)]
    return Scene(panels, arrange="above", share=0.65, pace=0.5)
