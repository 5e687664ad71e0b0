"""The pieces that the readers' errors and notes are made of."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from engine.problem import InputError


def fault(cause: str) -> InputError:
    return InputError("file", cause)


def quoted(text: object) -> str:
    text = str(text)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:5])) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")


def lookalike_notes(names: Iterable[str], things: str) -> list[str]:
    """Names that differ only in case, width or a full stop are often typing mistakes."""
    seen: dict[str, str] = {}
    for name in names:
        plain = unicodedata.normalize("NFKC", name).casefold().strip(". ")
        if (other := seen.setdefault(plain, name)) != name:
            return [f"{quoted(other)} and {quoted(name)} are read as different {things}."]
    return []


def require_within(count: float, limit: int, things: str) -> None:
    if count > limit:
        raise fault(f"it has more than the limit of {limit:,} {things}; use only a part of it")


@contextmanager
def parsing(form: str) -> Iterator[None]:
    """Parsers raise anything from KeyError to RecursionError on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise fault(f"it is not valid {form}, because {quoted(error.args[0])} is missing") from None
    except Exception as error:
        raise fault(f"it is not valid {form} ({str(error).partition(chr(10))[0][:120]})") from None
