"""The navigation: one line for each file in `pages/`."""

from typing import NamedTuple


class Entry(NamedTuple):
    group: str
    stem: str
    """The page's file name and its URL path."""
    title: str
    teaser: str


NEURONS, LEARNING, IMAGES = "Neurons", "Learning", "Images"
MEMORY, GRAPHS = "Memory and sequences", "Graphs and series"

TOPICS = (
    Entry(NEURONS, "membrane", "Membrane", "Stimulate a neuron and find the threshold of its spike."),
    Entry(NEURONS, "mp_neuron", "MP neurons", "Wire threshold units into any logic gate."),
    Entry(NEURONS, "perceptron", "Perceptron", "Draw two classes and watch a line learn to part them."),
    Entry(NEURONS, "activations", "Activations", "See what each function does to a gradient."),
    Entry(LEARNING, "losses", "Losses and norms", "Drag an outlier and see which fit follows it."),
    Entry(LEARNING, "gradient_descent", "Gradient descent", "Type a function and step downhill on it."),
    Entry(LEARNING, "backprop", "Backpropagation", "Follow the chain rule from the loss to every weight."),
    Entry(LEARNING, "playground", "Playground", "Train a network, and scrub back through the run."),
    Entry(LEARNING, "rbf", "RBF networks", "Place bumps, then solve for their weights."),
    Entry(LEARNING, "paradigms", "Learning paradigms", "Learn with labels, without them, or from reward."),
    Entry(IMAGES, "convolution", "Convolution", "Slide a kernel over an image that you paint."),
    Entry(IMAGES, "autoencoder", "Autoencoder", "Squeeze digits through a bottleneck and back."),
    Entry(IMAGES, "transfer", "Transfer learning", "Reuse learnt features on new classes."),
    Entry(MEMORY, "hopfield", "Hopfield network", "Paint a pattern, damage it and watch it come back."),
    Entry(MEMORY, "rnn", "Recurrent networks", "Unroll a loop and send gradients back in time."),
    Entry(MEMORY, "lstm", "LSTM", "Open and shut the gates of a memory cell."),
    Entry(MEMORY, "echo_state", "Echo state networks", "Forecast a series with a random reservoir."),
    Entry(GRAPHS, "graph_matrices", "Graph matrices", "Store one graph five ways, and count its walks."),
    Entry(GRAPHS, "pagerank", "PageRank", "Draw a web and watch rank flow along its links."),
    Entry(GRAPHS, "hits", "HITS", "Let hubs and authorities score each other."),
    Entry(GRAPHS, "similarity", "Similarity", "Pick two nodes and see how alike they are."),
    Entry(GRAPHS, "time_series", "Time series", "Describe a long signal with a few segments."),
)
CLASSROOM = (
    Entry("Classroom", "practice", "Practice", "Answer endless exam-style questions, marked line by line."),
    Entry("Classroom", "worksheets", "Worksheets", "Print question sheets and keys, in up to 200 variants."),
    Entry("Classroom", "glossary", "Glossary", "Look up a term of the course, and see it in a simulation."),
)
CATALOGUE = TOPICS + CLASSROOM
TITLES = {entry.stem: entry.title for entry in CATALOGUE}
