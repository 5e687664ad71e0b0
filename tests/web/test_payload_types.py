"""What Python sends has only the fields and types that ui/web/payload.d.ts declares."""

import json
import shutil
import subprocess
import zlib
from importlib import import_module
from pathlib import Path

import pytest

from tests.ui.visit import Visit
from ui.catalogue import TOPICS

ROOT = Path(__file__).parents[2]
TSC = shutil.which("tsc", path=ROOT / "node_modules" / ".bin")

pytestmark = pytest.mark.skipif(not TSC, reason="TypeScript is not installed. Run `npm ci`.")


def outline(value):
    """Equal for two values that differ only in their numbers and words, but not in their `type`."""
    if isinstance(value, dict):
        return tuple((name, item if name == "type" else outline(item)) for name, item in value.items())
    return frozenset(map(outline, value)) if isinstance(value, list) else type(value)


def shortened(value):
    """A long list keeps one item of each outline. A short one may be a tuple, and stays whole."""
    if isinstance(value, dict):
        return {name: shortened(item) for name, item in value.items()}
    if not isinstance(value, list):
        return value
    items = value if len(value) <= 3 else {outline(item): item for item in value}.values()
    return [shortened(item) for item in items]


def type_errors(folder, payloads):
    """`payloads` holds pairs of a type's name and a value. TypeScript refuses a literal with an unknown field."""
    lines = (f"({json.dumps(shortened(value))}) satisfies Payload.{name};" for name, value in payloads)
    (folder / "payloads.ts").write_text("\n".join(lines))
    settings = {
        "extends": str(ROOT / "tsconfig.json"),
        "include": ["payloads.ts", str(ROOT / "ui" / "web" / "*.d.ts")],
    }
    (folder / "tsconfig.json").write_text(json.dumps(settings))
    result = subprocess.run([TSC], cwd=folder, capture_output=True, text=True, check=False)
    assert result.stdout or not result.returncode, result.stderr
    return result.stdout


def open_every_fold(visit):
    while closed := [control for control in visit.controls if control.get("open") is False]:
        visit.send("control", name=closed[0]["name"], open=True)
    return visit


def payloads_of(visit):
    yield "TopicHeader", visit.header
    yield "Run", json.loads(zlib.decompress(visit.session.respond(visit.address, []).scene))


@pytest.mark.slow
@pytest.mark.parametrize("stem", [entry.stem for entry in TOPICS])
def test_each_view_sends_what_is_declared(stem, tmp_path):
    payloads = []
    for view in import_module(f"pages.{stem}").VIEWS:
        visit = open_every_fold(Visit(stem, view=view.name))
        payloads += payloads_of(visit)
        payloads += payloads_of(visit.press("Start my own"))
    assert type_errors(tmp_path, payloads) == ""


@pytest.mark.slow
def test_refusals_files_and_the_other_pages_send_what_is_declared(tmp_path):
    visit = Visit("perceptron")
    payloads = [
        ("TopicHeader", visit.press("Save the problem").header),
        ("TopicHeader", visit.type("Learning rate", "x").header),
        ("Header", Visit("worksheets").header),
        ("HomeHeader", Visit("").header),
    ]
    assert type_errors(tmp_path, payloads) == ""


def test_a_field_that_is_not_declared_is_found(tmp_path):
    marks = [{"type": "Dot", "x": 1}] * 9 + [{"type": "Dot", "color": "red"}]
    assert "color" in type_errors(tmp_path, [("Mark[]", marks)])
