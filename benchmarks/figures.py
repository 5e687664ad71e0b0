"""What every benchmark yields: a figure beside its target, as one row of one table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from time import process_time

from threadpoolctl import threadpool_limits

Work = Callable[[], object]


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None
    """None where there is no target."""
    beside: str = ""
    """The yardstick from the same run, or other detail."""


def at_most(what: str, value: float, limit: float, unit: str, beside: str = "") -> Figure:
    return Figure(
        what, f"{short(value)} {unit}".strip(), f"≤ {limit:,g} {unit}".strip(), value <= limit, beside
    )


def at_least(what: str, value: float, limit: float, unit: str, beside: str = "") -> Figure:
    return Figure(
        what, f"{short(value)} {unit}".strip(), f"≥ {limit:,g} {unit}".strip(), value >= limit, beside
    )


def short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def cpu_milliseconds(works: Mapping[str, Work], seconds: float = 1) -> dict[str, float]:
    """The least CPU time of each work, warm and on one thread. They take turns, so noise falls on all alike."""
    least = dict.fromkeys(works, float("inf"))
    for work in works.values():
        work()
    with threadpool_limits(1):
        for _ in range(3):
            for name, work in works.items():
                until = process_time() + seconds / 3
                while (began := process_time()) < until:
                    work()
                    least[name] = min(least[name], 1000 * (process_time() - began))
    return least


def race(what: str, ours: Work, peers: Mapping[str, Work], target: float) -> Figure:
    """How many times faster `ours` is than the fastest of the peers."""
    times = cpu_milliseconds({"engine": ours, **peers})
    fastest = min(peers, key=times.__getitem__)
    beside = ", ".join(f"{name} {short(taken)} ms" for name, taken in times.items())
    return at_least(f"{what}: {fastest} ÷ engine", times[fastest] / times["engine"], target, "", beside)


def print_table(figures: Iterable[Figure]) -> None:
    print(f"| What | Measured | Target | Met | In the same run |\n|{'---|' * 5}")
    for figure in figures:
        met = {True: "yes", False: "**no**", None: ""}[figure.met]
        print(
            f"| {figure.what} | {figure.measured} | {figure.target} | {met} | {figure.beside} |", flush=True
        )
