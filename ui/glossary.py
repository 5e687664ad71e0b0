"""The course's terms, from each topic's `glossary.toml`."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from urllib.parse import urlencode

from ui.catalogue import TOPICS

_LONG_WORD = 10
_UNAMBIGUOUS = {"Adam", "bias", "dropout", "epoch", "logit", "optimiser", "outlier", "sigmoid", "softmax"}


@dataclass(frozen=True)
class Term:
    name: str
    topic: str
    definition: str
    view: str
    also: Sequence[str] = ()
    """Abbreviations and other names."""
    example: str = ""
    step: int | None = None

    @property
    def names(self) -> list[str]:
        return [self.name, *self.also]

    @property
    def link(self) -> str:
        """To the step that shows it."""
        step = {} if self.step is None else {"step": self.step}
        return f"{self.topic}?{urlencode({'view': self.view, 'example': self.example or 1, **step})}"


@cache
def terms_of(topic: str) -> list[Term]:
    file = files("ui.topics") / topic / "glossary.toml"
    entries = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
    return [Term(name, topic, **entry) for name, entry in entries.items()]


def all_terms() -> list[Term]:
    return [term for entry in TOPICS for term in terms_of(entry.stem)]


class TermFinder:
    """Finds the terms in a topic's text, also in the plural and at the start of a sentence."""

    def __init__(self, topic: str) -> None:
        others = {name: term for term in all_terms() for name in term.names if _has_one_meaning(name)}
        self._terms = others | {name: term for term in terms_of(topic) for name in term.names}
        self._terms = {name[0].upper() + name[1:]: term for name, term in self._terms.items()} | self._terms
        names = "|".join(map(re.escape, sorted(self._terms, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<![\w-])({names})(?:e?s)?(?![\w-])")

    def find(self, text: str) -> list[tuple[int, int, Term]]:
        return [(*match.span(), self._terms[match[1]]) for match in self._pattern.finditer(text)]


def _has_one_meaning(name: str) -> bool:
    """A short plain word, such as weight or Gaussian, may mean something else in another topic."""
    return name in _UNAMBIGUOUS or len(name) >= _LONG_WORD or not (name.isalpha() and name[1:].islower())
