"""What the browser needs besides Python's answers: the player, Plotly and the maths font."""

import io
import json
from importlib.util import find_spec
from pathlib import Path

WEB = Path(__file__).parent / "web"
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


def archive_contents() -> dict[str, bytes]:
    sources = sorted([*WEB.glob("*.js"), *WEB.glob("*.css")])
    player = {file.name: file.read_text("utf-8") for file in sources}
    return {
        "player": json.dumps(player, ensure_ascii=False).encode(),
        "plotly": package_file("plotly", "package_data/plotly.min.js"),
        "font": package_file("ziamath", "fonts/STIXTwoMath-Regular.ttf"),
    }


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


def package_file(package: str, path: str) -> bytes:
    """Without importing the package, which takes time and memory."""
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return (Path(spec.origin).parent / path).read_bytes()
