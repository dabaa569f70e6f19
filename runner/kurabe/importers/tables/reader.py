"""The formats of tables that people keep, and the steps from their grids to drafts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kurabe.errors import unknown_name
from kurabe.importers.draft import MAX_RESULTS, PriceCell, Reading
from kurabe.importers.format import Format, InputFile
from kurabe.importers.tables.columns import Column, hinted_columns, read_columns
from kurabe.importers.tables.entries import KEY_ROLES, Entries, read_entries, result_cells
from kurabe.importers.tables.facts import CellReader, heading_facts, read_line
from kurabe.importers.tables.figures import decimal_mark, figure_in
from kurabe.importers.tables.grid import MAX_BYTES, Grid, check_size, text_grids
from kurabe.importers.tables.layout import (
    Table,
    beside_device,
    find_tables,
    names_device,
    side_by_side,
    upright,
)
from kurabe.importers.tables.machines import drafts_of, repeated_lines, with_variants
from kurabe.importers.tables.remarks import column_remarks, figure_remarks, heading_remarks, listed, on_lines
from kurabe.importers.tables.values import Valued, read_values
from kurabe.importers.tables.vocabulary import role_of
from kurabe.importers.tables.workbook import is_archive, workbook_grids
from kurabe.reading.dates import day_order_of
from kurabe.reading.numbers import DecimalMark
from kurabe.records.keys import KEYS, flag_of
from kurabe.shell import shell_command

MAX_TABLES = 500

_LINES_TO_RECOGNISE = 1000
_PLACE = re.compile(r"(?i)amazon|aws|azure|google|gcp|colab|kaggle|cloud|lambda|runpod|vast|large|ryzen|xeon")
_ANY_SEPARATOR = re.compile(r"[,\t;|│，\u3000]| {2,}")


@dataclass(frozen=True, eq=False)
class _Understood:
    number: int
    table: Table
    columns: Sequence[Column]

    @property
    def name(self) -> str:
        return f"table {self.number} ({_where(self.table.grid, [self.table.line])})"

    def left_out(self, why: str) -> str:
        return f"{self.name} left out: {why} ({on_lines(self.table.lines)})"

    def has(self, *roles: str) -> bool:
        return any(column.role in roles for column in self.columns)

    def states_device(self, file: InputFile) -> bool:
        lines = (*self.table.headings, *(row.cells[0] for row in self.table.lone[:100]))
        across = any(column.device for column in self.columns)
        return across or self.has("device") or bool(heading_facts(lines, file.catalog).device)


def _where(grid: Grid, lines: Sequence[int]) -> str:
    return (f"sheet {grid.sheet}, " if grid.sheet else "") + on_lines(lines)


def _possible_rows(file: InputFile) -> list[list[str]]:
    lines = [line for line in file.head.split("\n") if line.strip()][:_LINES_TO_RECOGNISE]
    return [[c.strip(' "*') for c in row] for line in lines if (row := _ANY_SEPARATOR.split(line, 200))[1:]]


def has_a_header(file: InputFile) -> bool:
    """Whether a line has a cell that heads devices, workloads or batches."""
    return any(role_of(cell) in KEY_ROLES for cells in _possible_rows(file) for cell in cells[:3])


def _looks_like_a_table(file: InputFile) -> bool:
    """Whether a line could be a row: it has a figure, or the words of a header."""
    rows = _possible_rows(file)
    names_devices = any(role_of(cell) == "device" for cells in rows[:20] for cell in cells)
    return names_devices or any(figure_in(cell) for cells in rows for cell in cells)


def _read(file: InputFile) -> Reading:
    text = None if is_archive(file) else file.text(MAX_BYTES)
    grids, hidden = workbook_grids(file) if text is None else (text_grids(text, file.path), [])
    remarks = [f"hidden sheets left out: {', '.join(hidden)}"] if hidden else []
    check_size(grids, file.path)
    tables = _with_results(_understand(_tables(grids, file, remarks), file, remarks), file, remarks)
    cells = [cell for table in tables for cell in result_cells(table.table, table.columns) if cell]
    if len(cells) > MAX_RESULTS:
        raise file.refusal(f"holds more than the limit of {MAX_RESULTS:,} results; split it")
    headers = " ".join(column.header for table in tables for column in table.columns)
    mark, judged = decimal_mark(cells, tables[0].table.grid.separator, headers)
    if judged and not file.hints.decimal:
        remarks.append(f"in {judged} and the like, the point is the decimal mark (or give --decimal comma)")
    mark = file.hints.decimal or mark
    per_table = [_entries(table, file, mark) for table in tables]
    _refuse_shared_names(tables, per_table, file)
    values = [read_values(found.entries, file, mark) for found in per_table]
    results, variants = with_variants([valued for of_table in values for valued in of_table], file.catalog)
    for table, found, of_table in zip(tables, per_table, values, strict=True):
        lines = _table_remarks(table, found, of_table, variants, file)
        remarks += [f"{table.name}:", *(f"  {line}" for line in lines)] if tables[1:] else lines
    if variants:
        remarks.append(f"only {' and '.join(variants)} told some figures apart, so that is their variant")
    if repeats := repeated_lines(results, file.catalog):
        remarks.append(f"the same case again, each kept as a run of its own: {on_lines(repeats)}")
    priced = ((v.entry.facts, v.entry.place.line) for v in results if "price" in v.entry.facts.case)
    prices = [PriceCell(f.case["price"], f.origins["price"], f.device, f.date, line) for f, line in priced]
    return Reading(tuple(drafts_of(results, file.catalog)), tuple(remarks), True, (*dict.fromkeys(prices),))


def _tables(grids: Sequence[Grid], file: InputFile, remarks: list[str]) -> list[Table]:
    """Whatever row no table takes is named here, so that none can vanish."""
    by_number = any(key.isdecimal() for key in file.hints.columns)
    tables, skipped, stray = [], set(file.hints.skipped_lines), []
    for grid in grids:
        kept = replace(grid, rows=tuple(row for row in grid.rows if row.line not in skipped))
        found, above = find_tables(kept, file.catalog, by_number)
        tables += [part for table in found for part in side_by_side(table)]
        stray += [row.line for row in above]
        taken = {line for table in found for line in table.lines}
        if left := [row.line for row in grid.rows if any(row.cells) and row.line not in taken]:
            why = "for want of a header above" if above else "as text outside any table"
            remarks.append(f"left out {why}{', or by --skip-line' * bool(skipped)}: {_where(grid, left)}")
    if len(tables) > MAX_TABLES:
        raise file.refusal(f"holds more than the limit of {MAX_TABLES} tables; split it")
    if not tables:
        cure = "add a row of column names, or name each by number: --column 1=device --column 2=images/s"
        raise file.refusal(f"no table with a header and figures was found; {cure}", min(stray, default=None))
    return tables


def _understand(tables: Sequence[Table], file: InputFile, remarks: list[str]) -> list[_Understood]:
    wanted = file.hints.tables or range(1, len(tables) + 1)
    if max(wanted) > len(tables):
        raise file.refusal(f"--table is {max(wanted)}, but the file has {len(tables)}; count from 1")
    chosen = {n: upright(table, file.catalog) for n, table in enumerate(tables, 1) if n in wanted}
    others = (_Understood(n, table, ()) for n, table in enumerate(tables, 1) if n not in wanted)
    remarks += [table.left_out("--table does not name it") for table in others]
    named = {key for table in chosen.values() for key, found in hinted_columns(table, file).items() if found}
    if unused := [key for key in file.hints.columns if key not in named]:
        headers = dict.fromkeys(" ".join(parts) for t in chosen.values() for parts in t.headers if parts)
        raise file.refusal(f"--column: {unknown_name('header', unused[0], headers)}")
    return [_Understood(number, table, read_columns(table, file)) for number, table in chosen.items()]


def _with_results(tables: Sequence[_Understood], file: InputFile, remarks: list[str]) -> list[_Understood]:
    kept, first = [table for table in tables if table.has("value")], tables[0]
    if not any(table.table.body for table in tables):
        raise file.refusal("the table has a header and no rows; check that it is complete", first.table.line)
    if not kept:
        titles = listed([column.title for column in first.columns])
        message = f"no column holds a speed or a time (the header has {titles}); say which does, and its unit"
        raise file.refusal(message, first.table.line, ("--column", "HEADER=UNIT"))
    remarks += [t.left_out("no column holds a speed or a time") for t in tables if t not in kept]
    with_device = [table for table in kept if table.states_device(file)]
    others = [table for table in kept if with_device and not file.hints.tables and table not in with_device]
    remarks += [t.left_out(f"it names no device, so give --table {t.number} with --device") for t in others]
    return with_device if others else kept


def _entries(table: _Understood, file: InputFile, mark: DecimalMark | None) -> Entries:
    dates = (cell for c in table.columns if c.role == "date" for cell in table.table.column(c.index))
    units_in_names = not (table.has("unit") or any(column.label.unit for column in table.columns))
    of_cases = table.has(*KEY_ROLES[1:], "facts")
    reader = CellReader(mark, day_order_of(dates), units_in_names, table.has("cpu") and not of_cases)
    found = read_entries(table.table, table.columns, file, reader)
    guessed = any(column.role == "device" and not column.given for column in table.columns)
    for facts in (entry.facts for entry in found.entries):
        # Where a machine has many rows, a remark is about its row, and starts no run of its own.
        if of_cases and facts.note:
            facts.case["reason"] = " ".join(filter(None, [facts.case.get("reason"), facts.note]))
            facts.note = None
        if parts := file.catalog.host_and_card(facts.device or ""):
            facts.machine.setdefault("cpu", parts[0])
            facts.device = parts[1]
        name, _, brackets = (device := facts.device or "").partition("(")
        spelling = {"the device's name": beside_device(device, file.catalog)}
        facts.asides = spelling | facts.asides | {"the table": f"table {table.number}"}
        # "RTX 4090 (70%)" is a setting, and "V100 (Amazon p3)" a place.
        if brackets and guessed and names_device(name, file.catalog) and not _PLACE.search(brackets):
            facts.extras |= spelling
    return found


def _refuse_shared_names(tables: Sequence[_Understood], read: Sequence[Entries], file: InputFile) -> None:
    """`--device GPU=NAME` would file the columns of every machine under one name."""
    machines = {
        found.headings.device: table
        for table, found in reversed([*zip(tables, read, strict=True)])
        if any((entry.facts.device or "").lower() in ("gpu", "cpu") for entry in found.entries)
    }
    if len(machines) > 1:
        first = min(machines.values(), key=lambda table: table.number)
        message = 'its tables say only "GPU" or "CPU", and are of different machines; import one at a time'
        raise file.refusal(message, first.table.line, ("--table", str(first.number)))


def _table_remarks(
    table: _Understood, found: Entries, results: Sequence[Valued], variants: Sequence[str], file: InputFile
) -> Iterator[str]:
    if titles := table.table.title_lines:
        yield f"read as a title, or as the header again: {on_lines(titles)}"
    yield f"read as the header: {on_lines([row.line for row in table.table.header_rows])}"
    yield from column_remarks(table.columns, results, variants)
    yield from (f"{what}: {on_lines(lines)}" for what, lines in found.treated.items())
    yield from (*heading_remarks(found.headings), *figure_remarks(results))
    known = {*file.hints.given, *(key for valued in results for key in valued.entry.facts.origins)}
    known |= {"unit" for valued in results if valued.result.unit}
    for line in reversed((*table.table.grid.prose, *table.table.headings)):
        said = read_line(line, file.catalog)[0]
        mentioned = {"device": said.device, **said.case, "unit": said.unit and said.unit.stored_as(None)[1]}
        new = {key: value for key, value in mentioned.items() if value and key in KEYS and key not in known}
        if flags := shell_command(*(word for key, value in new.items() for word in (flag_of(key), value))):
            yield f'nothing is taken from "{line[:60]}"; if it is about this table, give {flags}'
        known |= {*new}


WORKBOOK = Format("workbook", is_archive, _read)
TABLE = Format("table", _looks_like_a_table, _read)
