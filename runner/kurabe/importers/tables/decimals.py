"""Which decimal mark a file's results use."""

import math
import statistics
from collections.abc import Iterable, Sequence

from kurabe.importers.tables.figures import figure_in
from kurabe.importers.tables.grid import TypedNumber
from kurabe.reading.numbers import DecimalMark, decimal_mark_of, is_ambiguous, parse_number
from kurabe.records.fields import JAPANESE

# The two readings of 1,234 are a factor of 1,000 apart. Within 10 of one, a figure is 100 from the other.
_NEAR_DECADES = 1


def decimal_mark(
    cells: Iterable[str], separator: str | None, headers: str
) -> tuple[DecimalMark | None, str | None]:
    """The mark, or None where 1,234 must be refused; and a figure that rests on a judgement, if one does."""
    figures = (figure_in(cell) for cell in cells if not isinstance(cell, TypedNumber))
    numbers = [figure.number for figure in figures if figure and figure.number]
    doubtful = [number for number in numbers if is_ambiguous(number)]
    if (shown := decimal_mark_of(numbers)) or not doubtful:
        return shown, None
    fitting = _fitting_mark(doubtful, [parse_number(n) for n in numbers if not is_ambiguous(n)])
    writes_points = separator == "," or JAPANESE.search(headers)
    usual = writes_points or fitting == "." or not any("," in number for number in doubtful)
    # Semicolons are the sign of a spreadsheet that writes the decimal comma.
    return (".", doubtful[0]) if usual and separator != ";" and fitting != "," else (None, None)


def _fitting_mark(doubtful: Sequence[str], clear: Sequence[float]) -> DecimalMark | None:
    """The mark that brings the doubtful figures near the clear ones: beside 875, 1,234 is no 1.2."""
    if not (sizes := [math.log10(number) for number in clear if number > 0]):
        return None
    marks: tuple[DecimalMark, ...] = (".", ",")
    near = [
        mark
        for mark in marks
        if abs(min(math.log10(abs(parse_number(n, mark))) for n in doubtful) - statistics.median(sizes))
        <= _NEAR_DECADES
    ]
    return near[0] if len(near) == 1 else None
