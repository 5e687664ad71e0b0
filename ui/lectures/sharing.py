"""A lecture as a file, a link and a QR code."""

import re
from functools import lru_cache
from typing import Any

from engine import InputError
from engine.saving import LINK_CHARACTERS, LINK_UNPACKED_BYTES, unpack
from ui.decks.format import Deck
from ui.decks.lecture import Lecture, to_json

_ROOM_FOR_ADDRESS = 200
_QR_BYTES = 2_953  # the most that any QR code holds
_QR_BYTES_FOR_A_ROOM = 1_273  # 117 squares across, each 17 mm wide on a screen 2 m high


def file_name(title: str, fallback: str = "lecture") -> str:
    """Without the ending."""
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:60] or fallback


def deck_file(deck: Deck) -> bytes:
    fields = {"format": deck.format, "version": deck.version}
    return to_json(fields | deck.model_dump(exclude_defaults=True)).encode()


def link_token(lecture: Lecture) -> str:
    """Empty if the lecture is too long for a link."""
    if lecture.size > LINK_UNPACKED_BYTES:
        return ""
    try:
        token = lecture.deck().to_token()
        unpack(token, LINK_CHARACTERS - _ROOM_FOR_ADDRESS)
    except InputError:
        return ""
    return token


@lru_cache(maxsize=16)
def qr_code(link: str) -> dict[str, Any]:
    """The rows of its squares, where 1 is dark. There are none if the link does not fit."""
    import segno

    size = len(link.encode())
    matrix = segno.make_qr(link, error="L").matrix if size <= _QR_BYTES else ()
    return {"rows": ["".join(map(str, row)) for row in matrix], "is_dense": size > _QR_BYTES_FOR_A_ROOM}
