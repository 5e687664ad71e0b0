"""Problems as JSON files and as the `p` of a share link."""

import base64
import json
import zlib
from typing import Any

from engine.kinds import validate
from engine.problem import InputError, Problem

LINK_CHARACTERS = 7_000
LINK_UNPACKED_BYTES = 1_000_000
FILE_BYTES = 20 * 2**20
FILE_LISTS = 1_000_000  # the largest graph needs 600,000


def from_json(data: bytes, source: str = "file") -> Problem:
    return validate(read_json(data, source, "a saved problem"))


def read_json(data: bytes, source: str, expected: str) -> Any:
    if len(data) > FILE_BYTES:
        raise InputError(source, "is larger than the limit of 20 MB")
    if data.count(b"[") + data.count(b"{") > FILE_LISTS:  # building millions would take seconds
        raise InputError(source, f"holds more than the limit of {FILE_LISTS:,} lists")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(source, f"is not {expected}: its JSON breaks at line {error.lineno}") from None
    except UnicodeDecodeError:
        raise InputError(source, f"is not {expected}: it cannot be read as JSON") from None
    except RecursionError:
        raise InputError(source, f"is not {expected}: its JSON is nested too deeply") from None
    except ValueError:
        raise InputError(source, "holds a number with thousands of digits; the limit is 10¹⁵") from None


def to_token(problem: Problem) -> str:
    return pack(problem.as_json)


def pack(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def token_within(problem: Problem, max_characters: int) -> str | None:
    """None if `from_token` would refuse it at that length."""
    if len(problem.as_json) > LINK_UNPACKED_BYTES or len(problem.as_json.encode()) > LINK_UNPACKED_BYTES:
        return None
    token = to_token(problem)
    return token if len(token) <= max_characters else None


def from_token(token: str, max_characters: int = LINK_CHARACTERS) -> Problem:
    return from_json(unpack(token, max_characters), "link")


def unpack(token: str, max_characters: int = LINK_CHARACTERS) -> bytes:
    if len(token) > max_characters:
        raise InputError("link", f"is longer than {max_characters:,} characters; share a file instead")
    damaged = InputError("link", "is damaged or was cut short; ask for it again")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(token + "=="), LINK_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(data) > LINK_UNPACKED_BYTES:
        raise InputError("link", "unpacks to more than 1 MB; share a file instead")
    if not unpacker.eof:
        raise damaged
    return data
