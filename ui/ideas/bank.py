"""The questions that the topics' folders hold. A question's name is "<page>/<its heading in the file>"."""

import tomllib
from functools import cache
from importlib import import_module
from importlib.resources import files

from pydantic import TypeAdapter

from engine import InputError
from ui.catalogue import TOPICS
from ui.ideas.format import Situation, Spec
from ui.views import View

_FILE = TypeAdapter(dict[str, Spec])


def read_questions(text: str) -> dict[str, Spec]:
    return _FILE.validate_python(tomllib.loads(text))


@cache
def questions_of(page: str) -> dict[str, Spec]:
    """By name, in the order of the file."""
    if not any(entry.stem == page for entry in TOPICS):
        return {}
    file = files("ui.topics") / page / "questions.toml"
    specs = read_questions(file.read_text("utf-8")) if file.is_file() else {}
    return {f"{page}/{heading}": spec for heading, spec in specs.items()}


def find_spec(name: str) -> Spec:
    if (spec := questions_of(name.partition("/")[0]).get(name)) is None:
        raise InputError("question", f"there is none called “{name[:60]}”")
    return spec


def view_of(name: str, spec: Situation) -> tuple[str, View]:
    """The page and the view that simulate a question."""
    other_page, _, wanted = spec.view.rpartition("/")
    page = other_page or name.partition("/")[0]
    views = {view.name: view for view in import_module(f"pages.{page}").VIEWS}
    if wanted not in views:
        raise LookupError(f"{name}: the views of {page} are {', '.join(views)}, and not {wanted}")
    return page, views[wanted]


def idea_names(page: str, extras: bool = False) -> list[str]:
    """Those that go beyond the course notes are left out unless `extras` asks for them."""
    return [
        name
        for name, spec in questions_of(page).items()
        if extras or not (spec.extra or view_of(name, spec)[1].extra)
    ]
