"""The navigation: one line for each file in `pages/`."""

from typing import NamedTuple


class Entry(NamedTuple):
    group: str
    stem: str
    """The page's file name and its URL path."""
    title: str
    teaser: str


TOPICS = (
    Entry("Neurons", "membrane", "Membrane", "Stimulate a neuron and find the threshold of its spike."),
    Entry("Neurons", "mp_neuron", "MP neurons", "Wire threshold units into any logic gate."),
    Entry("Neurons", "perceptron", "Perceptron", "Draw two classes and watch a line learn to part them."),
    Entry(
        "Neurons", "activations", "Activations", "See what each function does to a signal and its gradient."
    ),
    Entry("Learning", "backprop", "Backpropagation", "Follow the chain rule from the loss to every weight."),
    Entry(
        "Memory and sequences",
        "hopfield",
        "Hopfield network",
        "Paint a pattern, damage it and watch it come back.",
    ),
    Entry("Memory and sequences", "lstm", "LSTM", "Open and shut the gates of a memory cell."),
    Entry("Graphs and series", "pagerank", "PageRank", "Draw a web and watch rank flow along its links."),
    Entry("Graphs and series", "time_series", "Time series", "Describe a long signal with a few segments."),
)
CLASSROOM = (
    Entry("Classroom", "practice", "Practice", "Answer endless exam-style questions, marked line by line."),
    Entry("Classroom", "worksheets", "Worksheets", "Print question sheets and keys, in up to 200 variants."),
)
CATALOGUE = TOPICS + CLASSROOM
