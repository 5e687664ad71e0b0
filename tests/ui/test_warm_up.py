"""The maths font that a new server shrinks must keep what the pages show."""

import html
import io
import re
import zlib
from importlib import import_module

import orjson
import pytest
from fontTools.ttLib import TTFont

from ui.archives import package_file, with_fewer_glyphs
from ui.catalogue import TOPICS
from ui.explanations import explanation
from ui.rendering import render


@pytest.mark.slow
def test_the_smaller_font_has_every_glyph_of_the_formulas():
    markup = ""
    for topic in TOPICS:
        for view in import_module(f"pages.{topic.stem}").VIEWS:
            run = zlib.decompress(render(view, next(iter(view.engine.examples.values())), None, 4).payload)
            markup += "".join([*orjson.loads(run)["templates"], *explanation(topic.stem, view.name).values()])
    used = set(map(ord, html.unescape("".join(re.findall(r"<math.*?</math>", markup, re.DOTALL)))))
    whole = package_file("ziamath", "fonts/STIXTwoMath-Regular.ttf")
    smaller = with_fewer_glyphs(whole)
    before, after = (TTFont(io.BytesIO(font)) for font in (whole, smaller))
    assert [chr(code) for code in used & before.getBestCmap().keys() - after.getBestCmap().keys()] == []
    assert ord("η") in used and "MATH" in after and len(smaller) < len(whole) / 3
