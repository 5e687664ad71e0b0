"""From uploaded bytes to text. A workbook's sheet becomes tab-separated text, like pasted cells."""

import csv
import io
import re
import unicodedata
import zipfile
from typing import Any

from charset_normalizer import from_bytes

from engine.files.messages import fault, listed, parsing, require_within
from engine.problem import InputError

MAX_MB = 20
MAX_UNPACKED_MB = 50
MAX_SHEET_CELLS = 2_000_000

_OTHER_FILES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"%PDF"): "an image or a PDF, not a data file",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ"): "compressed; unpack it first",
    (b"\xd0\xcf\x11\xe0",): "an old Office file, or has a password; save it as .xlsx or CSV",
}


def check_upload(data: bytes) -> None:
    require_within(len(data) / 2**20, MAX_MB, "MB")
    for starts, what in _OTHER_FILES.items():
        if data.startswith(starts):
            raise fault(f"it is {what}")


def refuse_entities(xml: bytes) -> None:
    if b"<!ENTITY" in xml.replace(b"\0", b""):  # UTF-16 has a zero byte beside each of these letters
        raise fault("it defines XML entities, which are not read")


def is_xml(data: bytes) -> bool:
    return bool(re.match(rb"(?i)\W*?<(?:\?xml|!|graphml|gexf|html|svg)", data[:1000].replace(b"\0", b"")))


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def file_text(data: bytes, sheet: str | None, encoding: str, notes: list[str]) -> str:
    """The text of a file, or of the chosen sheet if it is a workbook. Its lines end with a line feed."""
    check_upload(data)
    text = _sheet_text(data, sheet) if is_workbook(data) else _decoded(data, encoding, notes)
    if not text or text.isspace():
        raise fault("it is empty")
    return unicodedata.normalize("NFC", text)


def _decoded(data: bytes, encoding: str, notes: list[str]) -> str:
    # These settings stop the library from judging whether the text looks like prose, which a table does not.
    encodings = ["utf_8", "utf_16", "utf_32", encoding]
    match = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=encodings).best()
    if match is None or len(re.findall("[\x01-\x08\x0e-\x19]", str(match)[:4096])) > 2:
        raise fault("it is not text in Unicode or in the chosen alphabet; save it as “CSV UTF-8”")
    if not match.encoding.startswith("utf"):
        notes.append(f"The file is read as {match.encoding}. If letters look wrong, choose another alphabet.")
    text = str(match).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").strip("\ufeff\x1a")
    return re.sub(r"(?m)^```\w* *$", "", text) if "```" in text else text  # pasted from a chat or a README


def visible_sheets(data: bytes) -> dict[str, Any]:
    """Those that are not empty, by name."""
    from openpyxl import load_workbook  # type: ignore[import-untyped, unused-ignore]

    check_upload(data)
    with parsing("xlsx"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise fault("it is an archive, but not an Excel workbook; unpack it, or save it as .xlsx or CSV")
        unpacked = sum(part.file_size for part in archive.infolist())
        require_within(unpacked / 2**20, MAX_UNPACKED_MB, "MB unpacked")
        for content in map(archive.read, archive.infolist()):
            refuse_entities(content)
            # openpyxl would take many seconds to reach this limit.
            require_within(content.count(b"</c>"), MAX_SHEET_CELLS, "cells in a workbook")
        book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs state a wrong size
        return {sheet.title: sheet for sheet in visible if next(sheet.iter_rows(), None) is not None}


def _sheet_text(data: bytes, name: str | None) -> str:
    if not (sheets := visible_sheets(data)):
        return ""
    if name not in sheets and (name is not None or len(sheets) > 1):
        raise InputError("sheet", f"choose one of the workbook's sheets: {listed(list(sheets))}")
    text, width = io.StringIO(), 1
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    with parsing("xlsx"):
        for number, row in enumerate(sheets[name or next(iter(sheets))].iter_rows(values_only=True), 1):
            width = max(width, len(row))
            require_within(number * width, MAX_SHEET_CELLS, "cells in a workbook")
            writer.writerow([*map(_cell_text, row), *[""] * (width - len(row))])
    return text.getvalue()


def _cell_text(value: object) -> str:
    text = "" if value is None else str(value)
    # The text 1.234 could mean 1234, but the number in a cell cannot.
    return text + "0" if isinstance(value, float) and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
