"""Dropout masks. They come from a hash of a counter, so any epoch's masks can be made without those before."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.networks.network import Network
from engine.numbers import Floats


def scramble(counter: NDArray[np.integer[Any]]) -> NDArray[np.uint32]:
    """A hash onto 0 … 2³² − 1."""
    x: NDArray[Any] = counter.astype(np.uint32)
    for _ in range(2):
        x = (x ^ (x >> 16)) * np.uint32(0x45D9F3B)
    return x ^ (x >> 16)


def dropout_masks(net: Network, key: int, epochs: int, samples: int, batch: int) -> Floats:
    """0 with probability p and otherwise 1 / (1 − p), as (epochs, samples, units). `key` rises by 1 with each batch."""
    units, p = map(np.array, zip(*net.masks, strict=True))
    batches, places = np.divmod(np.arange(samples), batch)
    batch_sizes = np.minimum(batch, samples - batches * batch)
    keys = scramble(key + np.add.outer(np.arange(epochs, dtype=np.int64) * (batches[-1] + 1), batches))
    by_sample, by_unit = (keys + places).astype(np.uint32), np.outer(batch_sizes, units).astype(np.uint32)
    drawn = scramble(by_sample[..., np.newaxis] + by_unit)
    masks: Floats = (drawn >= np.ceil(p * 2**32).astype(np.uint32)) * (1 / (1 - p))
    return masks
