"""Which type of question comes next: in a numbered paper, or for a student's weakest topics."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, cycle
from typing import NamedTuple

import numpy as np

from engine.practice.standing import Result, due, weakest_first

_CALCULATION_EVERY = 3  # a calculation takes much longer than a question on an idea


class Pool(NamedTuple):
    """The names of a topic's types of question."""

    calculations: Sequence[str]
    ideas: Sequence[str]

    @property
    def names(self) -> list[str]:
        return [*self.calculations, *self.ideas]


def paper_order(pools: Mapping[str, Pool], seed: int, *, repeat_ideas: bool = True) -> Iterator[str]:
    """Every topic comes once before any comes again, and so does each calculation and each idea of a topic."""
    rng = np.random.default_rng(seed)

    def shuffled(names: Sequence[str]) -> list[str]:
        return [names[place] for place in rng.permutation(len(names))]

    queues = []
    for topic in shuffled(list(pools)):
        calculations, ideas = map(shuffled, pools[topic])
        queues.append((cycle(calculations), cycle(ideas) if repeat_ideas else iter(ideas)))
    for turn in count():
        names = []
        for place, both in enumerate(queues):
            first, second = both if (turn + place) % _CALCULATION_EVERY == 0 else both[::-1]
            names.append(next(first, None) or next(second, None))
        if not any(names):
            return
        yield from filter(None, names)


def for_weakest(pools: Mapping[str, Pool], results: Sequence[Result], now: float, seed: int) -> str:
    """From the weakest topic, or from the next if the last question was on it. What was missed goes first."""
    topics = weakest_first(results, pools)
    is_repeat = len(topics) > 1 and results and results[-1].topic == topics[0]
    topic = topics[1] if is_repeat else topics[0]
    pool = pools[topic]
    latest = [result.question for result in results if result.topic == topic]
    missed = [name for name in due(results, now) if name in pool.names]
    # New questions come between the repeated ones, or a student could stay on the same few.
    if missed and latest.count(latest[-1]) == 1:
        return missed[0]
    is_calculation = len(latest) % _CALCULATION_EVERY == 0
    names = (pool.calculations if is_calculation else pool.ideas) or pool.names
    last_asked = {name: place for place, name in enumerate(latest)}
    shuffled = [names[place] for place in np.random.default_rng(seed).permutation(len(names))]
    return min(shuffled, key=lambda name: last_asked.get(name, -1))
