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
    Entry(
        NEURONS,
        "membrane",
        "Membrane",
        "Stimulate a biological neuron, and find the threshold of its action potential.",
    ),
    Entry(NEURONS, "mp_neuron", "MP neurons", "Build logic gates from McCulloch–Pitts neurons."),
    Entry(
        NEURONS,
        "perceptron",
        "Perceptron",
        "Draw two classes, and train a perceptron to separate them with a line.",
    ),
    Entry(
        NEURONS, "activations", "Activation functions", "Compare activation functions and their derivatives."
    ),
    Entry(
        LEARNING,
        "losses",
        "Losses and regularisation",
        "Compare the L1, L2 and log losses, vector norms, lasso and ridge.",
    ),
    Entry(
        LEARNING,
        "gradient_descent",
        "Gradient descent",
        "Type a function and find its minimum, one update at a time.",
    ),
    Entry(
        LEARNING,
        "backprop",
        "Backpropagation",
        "Train a multi-layer perceptron: forward propagation, the loss and each gradient.",
    ),
    Entry(
        LEARNING,
        "playground",
        "Playground",
        "Train a multi-layer perceptron on your own points, and see it overfit.",
    ),
    Entry(
        LEARNING,
        "rbf",
        "RBF networks",
        "Choose the centres and widths of radial basis functions, and solve for their weights.",
    ),
    Entry(
        LEARNING,
        "paradigms",
        "Learning paradigms",
        "Compare supervised, unsupervised, semi-supervised and reinforcement learning.",
    ),
    Entry(
        IMAGES,
        "convolution",
        "Convolution",
        "Compute feature maps, and train a convolutional neural network.",
    ),
    Entry(
        IMAGES,
        "autoencoder",
        "Autoencoder",
        "Encode images of digits as a few numbers, and reconstruct them.",
    ),
    Entry(
        IMAGES, "transfer", "Transfer learning", "Reuse the layers of a trained network to learn new classes."
    ),
    Entry(
        MEMORY,
        "hopfield",
        "Hopfield network",
        "Store patterns by Hebbian learning, and recall one from a noisy copy.",
    ),
    Entry(
        MEMORY,
        "rnn",
        "Recurrent networks",
        "Unroll a recurrent network, and train it by backpropagation through time.",
    ),
    Entry(MEMORY, "lstm", "LSTM", "See how three gates control a long short-term memory cell."),
    Entry(
        MEMORY,
        "echo_state",
        "Echo state networks",
        "Forecast a time series with a fixed random reservoir and a trained readout.",
    ),
    Entry(
        GRAPHS,
        "graph_matrices",
        "Graph representations",
        "Store a graph as a matrix or a list, and count its walks and spanning trees.",
    ),
    Entry(
        GRAPHS, "pagerank", "PageRank", "Draw a graph of web pages and calculate how important each page is."
    ),
    Entry(GRAPHS, "hits", "HITS", "Calculate hub and authority scores by Hyperlink-Induced Topic Search."),
    Entry(GRAPHS, "similarity", "Node similarity", "Compare two nodes by Jaccard similarity and by SimRank."),
    Entry(
        GRAPHS,
        "time_series",
        "Time series",
        "Reduce the dimension of a time series by replacing it with a few segments.",
    ),
)
CLASSROOM = (
    Entry("Classroom", "lesson", "Lessons", "Learn a topic from the beginning, one idea at a time."),
    Entry(
        "Classroom",
        "practice",
        "Practice",
        "Answer exam questions, find your weak topics, and take a mock exam.",
    ),
    Entry("Classroom", "lecture", "My lecture", "Collect simulations as slides, and present or share them."),
    Entry(
        "Classroom",
        "worksheets",
        "Worksheets",
        "Print question sheets and their answers, in up to 200 variants.",
    ),
    Entry(
        "Classroom",
        "homework",
        "Homework",
        "Set homework with different numbers for each student, and mark it automatically.",
    ),
    Entry("Classroom", "glossary", "Glossary", "Look up a term of the course, and see it in a simulation."),
)
CATALOGUE = TOPICS + CLASSROOM
TITLES = {entry.stem: entry.title for entry in CATALOGUE}
