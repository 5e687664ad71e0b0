"""Settings for a process in which each visitor is a thread."""

import gc
import os
import sys

from threadpoolctl import threadpool_limits


def share_the_process() -> None:
    # No visitor may take every core for linear algebra.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threadpool_limits(1)
    # The server's thread gives up the interpreter at each message that it sends, and waits this long for it.
    sys.setswitchinterval(0.0005)
    # A scene makes thousands of short-lived objects, and collecting after every 700 would be a third of its cost.
    gc.set_threshold(20_000)
