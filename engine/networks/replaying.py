"""Many sets of weights over the same inputs: exact loss curves, and every unit's output as it learnt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.networks.costs import require_replayable
from engine.networks.elementary import Array
from engine.networks.interpreter import REPLAY, Records, Rule
from engine.networks.kernel_arguments import compiled_kernel, data_table, memory_for, program_of
from engine.networks.operations import LOSS
from engine.networks.tracing import Network, Weights


class Replay(NamedTuple):
    losses: Array  # per snapshot: the mean over the samples, with no penalty or dropout; NaN without targets
    values: dict[str, NDArray[np.float32]]  # (snapshots, samples, size), with time steps side by side


def replay(
    net: Network,
    snapshots: Weights,
    inputs: ArrayLike,
    targets: ArrayLike | None = None,
    names: Sequence[str] = (),
) -> Replay:
    """The forward pass of each snapshot, keeping only the nodes in `names`."""
    data = data_table(net, inputs, targets)
    count, samples = len(next(iter(snapshots.values()))), len(data)
    rows = [np.r_[tuple(node.rows for node in net.named[name])] for name in names]
    watched = np.concatenate([np.empty(0, np.int64), *rows])
    require_replayable(net, samples, count, len(watched))
    program = program_of(net)
    if targets is None:
        needed = program.steps[:, 0] != LOSS
        program = program._replace(steps=program.steps[needed], constants=program.constants[needed])
    losses, seen = np.empty(count), np.empty((count, len(watched), samples), np.float32)
    records = Records(losses, np.arange(count), net.flatten(snapshots, count), watched, seen)
    memory, order = memory_for(net, None), np.arange(samples)[np.newaxis]
    compiled_kernel()(program, memory, Rule(REPLAY), data, order, samples, 0, records)
    parts = np.split(seen.swapaxes(1, 2), np.cumsum([len(part) for part in rows], dtype=int), axis=2)
    values = dict(zip(names, parts[:-1], strict=True))
    return Replay(np.full(count, np.nan) if targets is None else losses, values)
