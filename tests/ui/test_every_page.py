"""What must hold on every page, whatever its views and controls are."""

import random
import re
import subprocess
import sys
from itertools import permutations

import pytest

from engine import InputError
from engine.kinds import validate
from tests.ui.visit import Visit, every
from ui.catalogue import CATALOGUE, TOPICS
from ui.session.following import find_topic

STEMS = [entry.stem for entry in TOPICS]
CODE_NAME = re.compile(r"\w\[\d|[a-z]_[a-z]|\]\.\w")


def test_pages_run_without_streamlit():
    pages = [entry.stem for entry in CATALOGUE]
    script = f"""
import sys
from ui.session.session import Address, Session
for page in {pages}:
    __import__("pages." + page)
Session().respond(Address("perceptron"), [])
assert "streamlit" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("stem", STEMS)
@pytest.mark.slow
def test_every_common_field_follows_unless_a_view_gives_a_reason(stem):
    """Each example is opened as the user's own problem, by a link, and then looked at in each other view."""
    topic = find_topic(stem)
    for source, target in permutations(topic.first_views.values(), 2):
        fields = [set(view.engine.model.model_fields) - {"kind", "version"} for view in (source, target)]
        common = {
            name
            for name in set.intersection(*fields)
            if source.separate.get(name) == target.separate.get(name)
        }
        for example in list(source.engine.examples.values())[:4] if common else ():
            visit = Visit(stem, example.model_dump(mode="json"))
            entered = visit.problem
            shown = visit.view(target.name).problem
            if any(shown[name] != entered[name] for name in common):
                assert "cannot use all that you entered" in visit.header["warning"]["text"], (
                    source.name,
                    target.name,
                )
                with pytest.raises(InputError):
                    validate(shown | {name: entered[name] for name in common})
            assert visit.view(source.name).problem == entered


@pytest.mark.parametrize("stem", STEMS)
def test_each_reason_names_a_field_that_another_view_has(stem):
    views = find_topic(stem).first_views.values()
    for view in views:
        others = {name for other in views if other is not view for name in other.engine.model.model_fields}
        assert not view.separate or view.separate.keys() & others, view.name


@pytest.mark.parametrize("stem", STEMS)
@pytest.mark.slow
def test_start_my_own_has_the_defaults_and_can_be_undone(stem):
    for view in find_topic(stem).views.values():
        visit = Visit(stem, view=view.name).choose("Example", view.presets[-1].name)
        before = visit.problem
        visit.press("Start my own")
        assert (visit.messages, visit.changed_settings) == ([], []), view.name
        assert not visit.header["unsolved"] or view.sketch or view.name == "baskets", view.name
        assert visit.send("undo").problem == before


def use_at_random(visit, spec, rng):
    name, texts = (
        spec["name"],
        ["0", "1", "2", "3", "0.5", "-1", "7", "1e9", "x", "", "1 2", "1,2", "2 1\n0 1"],
    )
    match spec["type"]:
        case "grid" if spec["cells"] and spec["resizers"] and rng.random() < 0.3:
            visit.send("control", name=name, **rng.choice(spec["resizers"]))
        case "grid" if spec["cells"]:
            cell = f"{rng.randrange(len(spec['cells']))},{rng.randrange(len(spec['cells'][0]))}"
            visit.send("control", name=name, cell=rng.choice([cell, "0,0"]), text=rng.choice(texts))
        case "number" if rng.random() < 0.3:
            visit.send("control", name=name, step=rng.choice([-1, 1]))
        case "slider" if rng.random() < 0.6:
            visit.send("control", name=name, value=rng.choice(spec["stops"][:4]))
        case "text" | "number" | "slider":
            visit.send("control", name=name, cell="", text=rng.choice(texts))
        case "choice" | "segments" | "pictures":
            visit.send("control", name=name, value=rng.choice(spec["options"])[0])
        case "several":
            visit.send("control", name=name, option=rng.choice(spec["options"])[0], chosen=rng.random() < 0.5)
        case "toggle":
            visit.send("control", name=name, value=not spec["value"])
        case "button" | "download":
            visit.send("control", name=name)


@pytest.mark.parametrize("stem", STEMS)
@pytest.mark.slow
def test_every_control_works_or_explains_itself_and_its_edit_is_kept(stem):
    rng = random.Random(stem)
    for view in find_topic(stem).views:
        visit = Visit(stem, view=view).unfold()
        names = [spec["name"] for spec in every([*visit.header["main"], *visit.header["controls"]])]
        assert len(names) == len(set(names)), view
        for name in names:
            spec = next((spec for spec in visit.controls if spec["name"] == name), None)
            if spec is None or name in ("example", "Start my own", "Random", "digits"):
                continue
            before = visit.problem
            use_at_random(visit, spec, rng)
            unsolved = [visit.header["unsolved"]["text"]] if visit.header["unsolved"] else []
            assert not [text for text in visit.messages + unsolved if CODE_NAME.search(text)], (view, name)
            if (after := visit.problem) != before:
                assert visit.restart().problem == after, (view, name)
                assert visit.send("undo").problem == before, (view, name)
            elif visit.header["warning"]:
                visit.send("undo")
