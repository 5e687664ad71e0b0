"""What training will cost, judged from sizes alone: which problems are accepted, and which are compiled."""

import math

from engine.compiled import numba_is_installed
from engine.networks.network import Network

MAX_SECONDS = 5.0
# Work with `seconds` = 5 really takes up to 15 s, the most with batches of one sample or long sequences.
TOO_LONG = "would take longer than the limit, which is about 5 to 15 s"
MAX_NUMBERS = 12_000_000  # about 100 MB
# By the kind of the first layer: longer work is compiled. The LSTM's limit keeps its examples free of numba.
MAX_NUMPY_SECONDS = {"dense": 0.1, "elman": 0.25, "gru": 0.25, "lstm": 0.5, "convolution": math.inf}

# For each kind of layer, at each time step: the microseconds of numpy's calls in one update.
_CALLS = {"dense": 8, "dropout": 4, "loss": 0, "convolution": 70, "elman": 12, "gru": 26, "lstm": 26}


def seconds(net: Network, samples: int, batch: int, epochs: int) -> float:
    """The measure of work that `MAX_SECONDS` limits. Stored problems rely on it, so it must never rise."""
    operations = sum(size.repeats * size.operations for size in net.sizes)
    nanoseconds_per_16 = 100 + 55 * operations + 3.5 * sum(net.products) + 0.5 * net.values
    nanoseconds_per_batch = 170 + 1.5 * net.size + math.ceil(batch / 16) * nanoseconds_per_16
    return 1e-9 * epochs * (30 * samples + math.ceil(samples / batch) * nanoseconds_per_batch)


def numpy_seconds(net: Network, samples: int, batch: int, epochs: int) -> float:
    """Roughly the CPU time of `train` without numba, on a quiet core of a server."""
    calls = 20 + sum(_CALLS[size.kind] * (1 if size.kind == "dense" else size.repeats) for size in net.sizes)
    nanoseconds_per_batch = 1000 * calls + 6 * net.size
    nanoseconds_per_sample = 0.15 * sum(net.products) + 2.5 * net.values
    return (
        1e-9
        * epochs
        * (math.ceil(samples / batch) * nanoseconds_per_batch + samples * nanoseconds_per_sample)
    )


def is_worth_compiling(net: Network, samples: int, batch: int, epochs: int) -> bool:
    limit = MAX_NUMPY_SECONDS[net.sizes[0].kind]
    return numpy_seconds(net, samples, batch, epochs) > limit and numba_is_installed()
