"""Slow preparations that a new server makes after its first visit.

They run in a process of their own, which holds no visitor up and gives its memory back.
"""

import gzip
import os
import subprocess
import sys
from pathlib import Path
from threading import Thread

from engine.kinds import find_kind, solve
from ui.archives import with_fewer_glyphs

# Solving these kinds fills numba's cache with all that any view needs for its first picture.
COMPILED_KINDS = ("training", "sentiment_tagger")


def start(font_archive: Path) -> None:
    command = [sys.executable, "-m", __name__, str(font_archive)]
    Thread(
        target=lambda: subprocess.run(command, cwd=Path(__file__).parents[2], check=False), daemon=True
    ).start()


def _run(font_archive: Path) -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    smaller = font_archive.with_suffix(".new")
    smaller.write_bytes(gzip.compress(with_fewer_glyphs(gzip.decompress(font_archive.read_bytes()))))
    smaller.replace(font_archive)
    for kind in COMPILED_KINDS:
        solve(next(iter(find_kind(kind).examples.values())))


if __name__ == "__main__":
    _run(Path(sys.argv[1]))
