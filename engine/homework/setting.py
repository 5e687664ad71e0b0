"""Sets a homework: draws the versions of each question from the lecturer's secret, and names the result."""

import hashlib
import json
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median_low
from typing import Any, NamedTuple, TypeVar

from engine import progress
from engine.caching import cached
from engine.homework.format import MAX_ASKED, Assignment, Calculation, IdeaKey, Item, PrivateFile, seal_of
from engine.homework.wording import Pattern, common_pattern, values_in
from engine.practice.questions import Question, random_question
from engine.problem import InputError, Problem
from engine.working import leaves

SAMPLE = 12
"""The first versions of a question. They decide what all its versions have in common."""
ALL, FINAL = "all", "final"
_PATIENCE = 60  # draws in a row that give nothing new

T = TypeVar("T")


class Value(NamedTuple):
    """A line of working that can be asked for."""

    name: str
    symbol: str
    """Its TeX, with no indices. Names differ between versions, and symbols do not."""
    labels: tuple[str, ...]
    """What fills each # of the symbol."""
    is_final: bool
    """No later line uses it."""


@dataclass(frozen=True)
class Version:
    problem: Problem
    statement: str
    values: tuple[Value, ...]

    @classmethod
    def of(cls, question: Question) -> "Version":
        needed: set[str] = set()
        values, parts = [], {part.line.name for part in question.solution.parts}
        for line in (part.line for part in reversed(question.solution.every_line)):
            if line.name in parts:
                values.append(
                    Value(line.name, line.tex, tuple(map(str, line.labels)), line.name not in needed)
                )
            if line.name in parts or line.name in needed:
                needed.update(leaf.name for leaf in leaves(line.expression))
        return cls(question.problem, question.exercise.text, tuple(reversed(values)))

    @property
    def size(self) -> tuple[int, int]:
        """Its values and its words. A longer statement has more rules to apply, such as momentum."""
        return len(self.values), len(self.statement.split())

    def asked(self, wanted: str | Sequence[str] = ALL) -> list[str]:
        """`wanted` is `ALL`, `FINAL` or a list of symbols."""
        if isinstance(wanted, str):
            return [value.name for value in self.values if wanted == ALL or value.is_final]
        return [value.name for value in self.values if value.symbol in wanted]

    def calculation(self, wanted: str | Sequence[str] = ALL, text: str = "") -> Calculation:
        if not 1 <= len(asked := self.asked(wanted)) <= MAX_ASKED:
            raise InputError("Values asked for", f"choose 1 to {MAX_ASKED}, and not {len(asked)}")
        return Calculation.checked(problem=self.problem, asked=asked, text=text)


def new_secret() -> str:
    return secrets.token_hex(16)


def draws(
    secret: str, name: str, draw: Callable[[int], T | None], identity: Callable[[T], Hashable]
) -> Iterator[T]:
    """Different results of `draw(seed)`, until no more are found. Nobody can find the seeds without the secret."""
    seen, number, misses = set(), 0, 0
    while misses < _PATIENCE:
        drawn = draw(int.from_bytes(hashlib.sha256(f"draw/{secret}/{name}/{number}".encode()).digest()))
        number, misses = number + 1, misses + 1
        if drawn is not None and identity(drawn) not in seen:
            seen.add(identity(drawn))
            misses = 0
            yield drawn


def first(count: int, found: Iterable[T]) -> tuple[T, ...]:
    """At most `count`, with progress."""
    taken = []
    for each in islice(found, count):
        taken.append(each)
        progress.report(len(taken) / count)
    return tuple(taken)


def common_symbols(versions: Sequence[Version]) -> list[str]:
    each = [{value.symbol for value in version.values} for version in versions]
    symbols = dict.fromkeys(value.symbol for value in versions[0].values)
    return [symbol for symbol in symbols if all(symbol in others for others in each)]


@cached
def draw_versions(secret: str, kind: str, difficulty: int, count: int) -> tuple[Version, ...]:
    """At most `count`, all different and of about the same length. A larger count begins with the same ones.

    Each has the symbols and the pattern of words that the first `SAMPLE` share.
    """

    def draw(seed: int) -> Version:
        return Version.of(random_question(kind, difficulty, seed))

    def found(keep: Callable[[Version], bool]) -> Iterator[Version]:
        def kept(seed: int) -> Version | None:
            return version if keep(version := draw(seed)) else None

        return draws(secret, f"{kind}/{difficulty}", kept, lambda version: version.problem.digest)

    values, words = median_low(version.size for version in islice(found(lambda _: True), SAMPLE))

    def has_usual_size(version: Version) -> bool:
        return abs(version.size[0] - values) <= 0.2 * values and abs(version.size[1] - words) <= 0.15 * words

    sample = tuple(islice(found(has_usual_size), SAMPLE))
    if count <= SAMPLE:
        return sample[:count]
    symbols: set[str] = set(common_symbols(sample))
    pattern: Pattern = common_pattern([version.statement for version in sample])

    def is_like_sample(version: Version) -> bool:
        return (
            has_usual_size(version)
            and symbols <= {value.symbol for value in version.values}
            and values_in(version.statement, pattern) is not None
        )

    return first(count, found(is_like_sample))


def homework_id(secret: str, items: Sequence[Item], keys: Sequence[Sequence[IdeaKey]]) -> str:
    """Titles, wording and marks do not change it."""
    content: list[Any] = [secret, [[key.right for key in each] for each in keys]]
    for item in items:
        content.append([version.model_dump(mode="json", exclude={"text"}) for version in item.versions])
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def private_file(
    secret: str,
    title: str,
    items: Sequence[Item],
    keys: Sequence[Sequence[IdeaKey]] = (),
    instructions: str = "",
) -> PrivateFile:
    """`keys` may be left out if there are only calculations."""
    keys = keys or [()] * len(items)
    assignment = Assignment.checked(
        id=homework_id(secret, items, keys),
        seal=seal_of(secret),
        title=title,
        instructions=instructions,
        items=items,
    )
    return PrivateFile.checked(secret=secret, assignment=assignment, keys=keys)
