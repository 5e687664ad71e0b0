"""Makes a server as slow as a small share of a cloud host."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import psutil

_PERIOD_SECONDS = 0.1  # that of Linux's CPU quotas


def cpu_seconds(server: psutil.Process) -> float:
    """With the processes that it has started."""
    return sum(server.cpu_times()[:4]) + sum(sum(child.cpu_times()[:2]) for child in server.children())


def _newest_server() -> psutil.Process:
    return max(psutil.Process().children(), key=psutil.Process.create_time)


def wait_for_warm_up() -> None:
    while _newest_server().children():
        time.sleep(0.5)


@contextmanager
def on_share_of_a_core(share: float) -> Iterator[psutil.Process]:
    """Keeps the newest server on one core, and pauses it whenever it has used its share."""
    server, ended = _newest_server(), Event()
    for thread in server.threads():
        psutil.Process(thread.id).cpu_affinity(server.cpu_affinity()[-1:])

    def limit() -> None:
        credit, used, before = 0.0, cpu_seconds(server), time.monotonic()
        while not ended.wait(_PERIOD_SECONDS / 10):
            with suppress(psutil.NoSuchProcess):
                now, now_used = time.monotonic(), cpu_seconds(server)
                credit = min(credit + share * (now - before), share * _PERIOD_SECONDS) - (now_used - used)
                used, before = now_used, now
                for process in (server, *server.children()):
                    process.suspend() if credit < 0 else process.resume()

    limiter = Thread(target=limit if share < 1 else None)
    limiter.start()
    try:
        yield server
    finally:
        ended.set()
        limiter.join()
        for process in (server, *server.children()):
            process.resume()
