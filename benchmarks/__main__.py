"""Prints every figure in one table: python -m benchmarks [PART …]"""

import subprocess
import sys
from importlib import import_module

from benchmarks.figures import print_table

PARTS = (
    "browser",
    "live",
    "first_picture",
    "upload",
    "views",
    "hall",
    "heavy_use",
    "static_site",
    "marking",
    "networks",
    "neurons",
    "graphs",
    "series",
    "networks_scaling",
    "data_scaling",
)


def main(parts: list[str]) -> None:
    if len(parts) == 1:
        print_table(import_module(f"benchmarks.{parts[0]}").figures())
        return
    print_table([])
    for part in parts or PARTS:
        # A process for each part, so that one peer's threads and memory do not weigh on the next.
        rows = subprocess.run(
            [sys.executable, "-m", "benchmarks", part], stdout=subprocess.PIPE, text=True, check=True
        )
        print(*rows.stdout.splitlines()[2:], sep="\n", flush=True)


main(sys.argv[1:])
