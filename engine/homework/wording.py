"""One wording for all versions of a question. <1>, <2> and so on stand for what differs between them."""

import re
from collections.abc import Sequence
from itertools import groupby

from engine.problem import InputError

Pattern = tuple[str, ...]
"""The words that all statements share. A value stands between each two."""

_PLACEHOLDER = re.compile(r"<(\d{1,3})>")
_SENTENCE = re.compile(r".+?(?:[.?!](?=\s)|$)|\s+", re.DOTALL)
_TOKEN = re.compile(r"[−-]?\d+(?:[./]\d+)*|\w+|.", re.DOTALL)


def common_pattern(statements: Sequence[str]) -> Pattern:
    pattern = [""]
    for is_value, pieces in groupby(_shared(statements, _SENTENCE), lambda piece: piece is None):
        if is_value:
            pattern.append("")
        else:
            pattern[-1] = "".join(filter(None, pieces))
    return tuple(pattern)


def _shared(texts: Sequence[str], unit: re.Pattern[str]) -> list[str | None]:
    """The pieces that all texts have in the same place, and None where they differ."""
    split = [unit.findall(text) for text in texts]
    is_aligned = len(set(map(len, split))) == 1
    if unit is _SENTENCE:
        groups = zip(*split, strict=True) if is_aligned else [texts]
        return [piece for group in groups for piece in _shared(group, _TOKEN)]
    start = [group[0] if len(set(group)) == 1 else None for group in zip(*split, strict=False)]
    if is_aligned:
        return start
    start = start[: [*start, None].index(None)]
    ends = zip(*(reversed(tokens[len(start) :]) for tokens in split), strict=False)
    end = [group[0] if len(set(group)) == 1 else None for group in ends]
    return [*start, None, *reversed(end[: [*end, None].index(None)])]


def template(pattern: Pattern) -> str:
    return pattern[0] + "".join(f"<{number}>{words}" for number, words in enumerate(pattern[1:], 1))


def values_in(statement: str, pattern: Pattern) -> list[str] | None:
    """None if the statement does not have this pattern."""
    if len(pattern) == 1:
        return [] if statement == pattern[0] else None
    if not statement.startswith(pattern[0]) or not statement[len(pattern[0]) :].endswith(pattern[-1]):
        return None
    rest, values = statement[len(pattern[0]) : len(statement) - len(pattern[-1])], []
    for words in pattern[1:-1]:
        # Words are not looked for inside a number, as the full stop of "0.5".
        inside = {at for token in _TOKEN.finditer(rest) for at in range(token.start() + 1, token.end())}
        at = next((at for at in range(len(rest)) if at not in inside and rest.startswith(words, at)), None)
        if at is None:
            return None
        values.append(rest[:at])
        rest = rest[at + len(words) :]
    return [*values, rest]


def check_wording(wording: str, pattern: Pattern) -> None:
    used, needed = {int(number) for number in _PLACEHOLDER.findall(wording)}, set(range(1, len(pattern)))
    if missing := needed - used:
        raise InputError("Wording", f"it must keep <{min(missing)}>, which differs between the versions")
    if unknown := used - needed:
        raise InputError("Wording", f"this question has no <{min(unknown)}>")


def reworded(statement: str, pattern: Pattern, wording: str) -> str:
    """The wording with this statement's own values."""
    check_wording(wording, pattern)
    if (values := values_in(statement, pattern)) is None:
        raise InputError(
            "Wording", "it was written for another form of this question; restore the original wording"
        )
    return _PLACEHOLDER.sub(lambda found: values[int(found[1]) - 1], wording)
