"""Slow preparations that a new server makes after its first visit.

They run in a process of their own, which holds no visitor up and gives its memory back.
"""

import gzip
import io
import os
import subprocess
import sys
from pathlib import Path
from threading import Thread

from engine.kinds import find_kind, solve

GLYPHS = (
    (0x20, 0x17F),  # Latin
    (0x2B0, 0x3FF),  # accents and Greek
    (0x2002, 0x2124),  # punctuation, scripts and letter-like signs
    (0x2190, 0x21D4),  # arrows
    (0x2200, 0x230B),  # operators
    (0x239B, 0x23B7),  # the parts of tall brackets
    (0x27E8, 0x27E9),  # angle brackets
    (0x1D400, 0x1D4CF),  # bold, italic and script letters
    (0x1D538, 0x1D56B),  # double-struck letters
    (0x1D6A4, 0x1D755),  # bold and italic Greek
    (0x1D7CE, 0x1D7E1),  # bold and double-struck digits
)
# Solving these kinds fills numba's cache with all that any view needs for its first picture.
COMPILED_KINDS = ("training", "sentiment_tagger")


def start(font_archive: Path) -> None:
    command = [sys.executable, "-m", __name__, str(font_archive)]
    Thread(
        target=lambda: subprocess.run(command, cwd=Path(__file__).parents[2], check=False), daemon=True
    ).start()


def with_fewer_glyphs(font: bytes) -> bytes:
    from fontTools import subset, ttLib

    smaller, file = ttLib.TTFont(io.BytesIO(font)), io.BytesIO()
    subsetter = subset.Subsetter(
        subset.Options(layout_features=["ssty", "dtls", "flac", "kern"], hinting=False)
    )
    subsetter.populate(unicodes=[code for first, last in GLYPHS for code in range(first, last + 1)])
    subsetter.subset(smaller)
    smaller.save(file)
    return file.getvalue()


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
