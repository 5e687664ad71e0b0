"""Tables that declare their columns above the line @data: Weka's ARFF, and the .ts files of sktime.

scipy's reader of ARFF knows neither sparse rows nor text columns, and liac-arff refuses dates and comments.
"""

import re
from collections.abc import Iterator

from engine.files.grids import Grid, as_grid, lines_of, text_grid
from engine.files.messages import fault, parsing

_VALUE = r"""'(?:[^'\\]|\\.)*+'|"[^"]*+"|[^\s,{}]++"""


def declared_table(text: str) -> tuple[list[str] | None, Grid] | None:
    """The names of the columns and the rows, or None if the text has another format."""
    data = re.match(r"\s*@", text) and re.search(r"(?im)^ *@data[ \t]*$", text)
    if not data:
        return None
    head = text[: data.end()]
    rows = "\n" * head.count("\n") + text[data.end() :]  # the lines keep their numbers
    attributes = re.findall(rf"(?im)^[ \t]*@attribute\s+({_VALUE})\s*(\{{?)\s*({_VALUE})", head)
    if re.search(r"(?im)^ *@(?:timestamps true|univariate false|attribute .*\srelational\s*$)", head):
        raise fault("it holds time stamps or several series in a row; save one series in each row")
    if attributes:
        # A sparse row leaves out the zeros. For a list of names, zero is the first name.
        zeros = [first.strip("'\"") if brace else "0" for _, brace, first in attributes]
        with parsing("ARFF"):
            return [name.strip("'\"") for name, *_ in attributes], as_grid(_arff_rows(rows, zeros), ",")
    if not re.search(r"(?im)^ *@(?:class|target)label true", head):
        grid = text_grid(rows, ",")
        return [str(time) for time in range(1, grid.cells.shape[1] + 1)], grid
    grid = text_grid(re.sub(r"(?m)^(.*):(.*)", r"\2,\1", rows), ",")
    return ["class", *map(str, range(1, grid.cells.shape[1]))], grid


def _arff_rows(text: str, zeros: list[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines_of(text), 1):
        cells = re.findall(rf"%.*|({_VALUE})", line)
        row = [re.sub(r"\\(.)", r"\1", cell[1:-1]) if cell[0] in "'\"" else cell for cell in cells if cell]
        if line.lstrip().startswith("{"):
            pairs, row = zip(row[::2], row[1::2], strict=True), zeros.copy()
            for place, cell in pairs:
                row[int(place)] = cell
        if row and len(row) != len(zeros):
            raise fault(f"it declares {len(zeros):,} columns, but line {number} has {len(row):,}")
        yield number, row
