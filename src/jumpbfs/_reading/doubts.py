"""The signs that a file was meant otherwise than it would be read. Each refuses the file.

A sign is a function that returns what it found, such as a line's number, or else something false.
`DOUBTS` gives each its cause and its remedy, spelled for the library and then for the commands.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from .._errors import InputError, printable, quote
from .._values import EMPTY, GOAL, PIECE, START, WALL
from .fields import PACKED, characters
from .header import DIGIT, SKIP, counts_up
from .legend import GIVE_A_LEGEND, NAME_A_NUMBER, USUAL, as_symbol, has_numbers
from .table import Table
from .translator import UNKNOWN, Translator
from .values import MAY_BE_COSTS

_SHORTEST_COUNT = 3  # 0, 1 is too likely to be two cells.
_SHORTEST_COUNT_OF_COSTS = 5  # from 1, since 1, 2, 3 are likely costs
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.eE])")


def check_doubts(evidence: Table | Translator) -> None:
    """A table shows the layout of a text, and a translator the symbols of a whole board."""
    if isinstance(evidence, Table) and not evidence.rows:
        raise InputError("the input ends with no row of cells in it", evidence.header.top or None)
    if isinstance(evidence, Table) and evidence.translator.has_met_binary:
        return  # Junk shows every sign by chance, and has a message of its own.
    for kind, sign, message in DOUBTS:
        if isinstance(evidence, kind) and (found := sign(evidence)):
            options = _options(evidence) if isinstance(evidence, Table) else {}
            line = found if type(found) is int else None
            error = InputError(message.format(found, **options), line)
            error.names_options = sign not in (_another_locale, _empty_row, _index_saved_twice)
            raise error


def _options(table: Table) -> dict[str, str]:
    header, first = table.header, table.numbers[0]
    rows = table.numbers[-1] + 1 - first if table.is_literal else len(table.rows)
    size = f"put the size, '{rows} {max(table.widths)}', on a line above the rows"
    keep = SKIP.format(header.top) if header.is_alone else size
    seen = table.translator.seen
    floor = "".join(str(s) for s, cell in seen.items() if cell == EMPTY)[:24]
    otherwise = ", or else remove them" * bool(floor)
    unknown = [s for s, cell in seen.items() if cell == UNKNOWN and len(str(s)) == 1]
    if unknown and table.gaps == {" "} and not floor:
        commonest = printable(max(map(str, unknown[:24]), key=table.text.count))
        otherwise = f', or if they part the cells, floor="{commonest}" (--floor "{commonest}")'
    return {
        "line": quote(table.line(first)),
        "drop": SKIP.format(first) if header.is_alone else "delete it",
        "keep": keep,
        "size": size,
        "whole": size if header.top else keep,
        "floor": f'floor=" {floor}" (--floor " {floor}")' + otherwise,
    }


def _counts_up(table: Table, fields: Sequence[str]) -> bool:
    firsts = (0, 1) if table.is_board or len(fields) >= _SHORTEST_COUNT_OF_COSTS else (0,)
    return PACKED not in table.gaps and len(fields) >= _SHORTEST_COUNT and counts_up(fields, firsts)


def _possible_heading(table: Table) -> int:
    """The number of the first row's line, or 0 if that is certainly cells."""
    is_open = table.header.may_skip and not table.header.column_names and len(table.rows) > 1
    return table.numbers[0] if is_open else 0


def _is_drawn(table: Table) -> bool:
    """Whether this is a grid of characters, with nothing but spaces between them."""
    if not table.is_board or table.is_literal or "".join(table.gaps).strip(" "):
        return False
    top = DIGIT.sub("0", "\n".join(table.header.lines[table.numbers[0] - 1 :][:10_000])[:10_000])
    return 2 * top.count("0") < len("".join(top.split()))


def _number_as_characters(evidence: Table | Translator) -> object:
    translator = evidence.translator if isinstance(evidence, Table) else evidence
    for text in translator.legend.texts:
        number, unnamed = as_symbol(text), translator.seen.keys() - translator.legend.named.keys()
        is_cell = not isinstance(number, str) and number in unnamed
        if is_cell or (translator.has_numbers and re.search(r"\d[ ,]+\d|\d[-.]|[-.]\d", text)):
            return quote(text)
    return None


def _another_locale(table: Table) -> object:
    if {",", ";"} <= table.gaps:
        return "both commas and semicolons part the values"
    if "," in table.gaps and any(" " in line or "\t" in line for line in table.distinct):
        lines = (line for line in table.distinct if re.search(r"\d[ \t]+\d", line))
        return any(re.search(r"\d,\d", line) for line in lines) and "a comma may be in a number"
    if not table.gaps & {";", "\t"}:
        return None
    if re.search("\\d[ \xa0\u202f]\\d", table.text):
        return "a space parts digits, as in 1 000"
    are_thousands = "." in table.text and "." not in _THOUSANDS.sub("", table.text)
    return are_thousands and "every point may mark thousands, as in 1.000"


def _another_separator(table: Table) -> object:
    for gap in {"|", ":"} - {table.header.separator} - table.translator.legend.named.keys():
        row = re.compile(rf"\s*\|?\s*[+-]?\d+(?:\s*[{gap}]\s*[+-]?\d+)++\s*\|?\s*")
        if all(gap in line and row.fullmatch(line) for line in table.distinct):
            return gap
    return None


def _empty_row(table: Table) -> object:
    blanks = " " if "\t" in table.gaps else None
    return next((number for number in table.blank_lines if table.line(number).strip(blanks)), None)


def _header(table: Table) -> object:
    return (line := _possible_heading(table)) and _counts_up(table, table.symbols(line)) and line


def _size_among_costs(table: Table) -> object:
    if table.is_board or not table.header.is_alone or not (line := _possible_heading(table)):
        return None
    return [*map(as_symbol, table.symbols(line))] == [len(table.rows) - 1, 2] and line


def _title(table: Table) -> object:
    legend, line = table.translator.legend, _possible_heading(table)
    if not legend.roles or not line or has_numbers(table.line(line)):
        return None
    marks = {s for s in USUAL.keys() - legend.named.keys() if USUAL[s] in (START, GOAL)}
    symbols = set(characters("".join(table.symbols(line)))) - {" ", *marks}
    below = set("".join(table.header.lines[line:]))
    counted = (s for s in symbols if s[0].isalnum() or s == ";")
    strangers = sum(as_symbol(s) not in legend.named and s[0] not in below for s in counted)
    is_size = re.match(r"\s*[1-9]\d*[xX×][1-9]", table.line(line))
    return (is_size or (strangers >= 2 and 2 * strangers > len(symbols))) and line


def _several_boards(table: Table) -> object:
    # Among characters, a line of spaces may be a row of floor, which is a doubt of its own.
    is_drawn = table.blank_lines and _is_drawn(table)
    partings = [number for number in table.blank_lines if not (is_drawn and table.line(number))]
    ends = [table.numbers[0] - 1, *partings, table.numbers[-1] + 1]
    blocks = sum(end - start > 2 for start, end in pairwise(ends))
    return table.header.may_skip and blocks > 1 and partings[0]


def _index(table: Table) -> object:
    is_certain = table.header.size or table.header.skip_lines == 0 or table.header.column_names
    is_likely = not is_certain and _counts_up(table, table.first_column(_SHORTEST_COUNT_OF_COSTS))
    return is_likely and _counts_up(table, table.first_column())


def _index_saved_twice(table: Table) -> object:
    name = "".join(table.header.column_names[:1])
    if not re.fullmatch(r"Unnamed: \d+|index|level_0|X", name):
        return None
    return counts_up(["".join(table.symbols(n)[1:2]) for n in table.numbers], (0, 1)) and name


def _spaces_may_be_floor(table: Table) -> object:
    if not _is_drawn(table):
        return None
    if len(table.gaps) > 1:
        return "the cells are spaced unevenly"
    if any(" " in table.line(number) for number in table.blank_lines):
        return "a line of spaces stands between rows"
    if PACKED in table.gaps:
        indents = {len(line) - len(line.lstrip()) for line in table.distinct}
        return len(indents) > 1 and "the rows are indented unequally"
    has_floor = {EMPTY, PIECE} & set(table.translator.seen.values())
    return not has_floor and "spaces part the cells, and none is floor"


def _stray_spaces(table: Table) -> object:
    ends = {n: characters(table.line(n).rstrip(" "))[-1:] for n in table.overhanging_rows()}
    return next((n for n, end in ends.items() if table.translator.row(end) != bytes([WALL])), None)


def _another_alphabet(translator: Translator) -> object:
    seen = translator.seen
    if translator.legend.roles or translator.alphabet is not USUAL:
        return None
    for cell, noun in (WALL, "wall"), (GOAL, "goal"):
        spellings = {str(symbol).upper(): repr(symbol) for symbol in seen if seen[symbol] == cell}
        if len(spellings) > 1:
            return f"{' and '.join(spellings.values())} would each be a {noun}"
    return "O" in seen and "." not in seen and "'O' would be a piece, and no cell is floor"


def _lost_mark(translator: Translator) -> object:
    """Beside `walls` alone it stays a mark, unless two letters could be the same one."""
    marks = [(c, "start" if USUAL[c] == START else "goal") for c in translator.lone_marks]
    has_rivals = len({role for _, role in marks}) < len(marks)
    return marks and (translator.legend.rest == WALL or has_rivals) and marks[-1]


def _odd_floor(translator: Translator) -> object:
    numbers = (s for s in translator.seen if not isinstance(s, str) and s % 1 != 0)
    unnamed = (str(number) for number in numbers if number not in translator.legend.named)
    return translator.legend.rest == EMPTY and next(unnamed, None)


_DROP_OR_KEEP = "; {drop}, or if it is cells, {keep}"
# What it looks at, its sign, and its cause with the remedy. `_options` fills in the names.
DOUBTS: list[tuple[Any, Callable[[Any], object], str]] = [
    (object, _number_as_characters, "the legend's {} names characters; " + NAME_A_NUMBER),
    (Table, _another_locale, "{}; save plain numbers with a decimal point, and commas between"),
    (
        Table,
        _another_separator,
        "{0!r} seems to part the numbers; use commas, or if it is a cell, name it in the legend",
    ),
    (Table, _empty_row, "a row of empty fields; fill it in, or delete it"),
    (Table, _header, "{line} counts up like a header" + _DROP_OR_KEEP),
    (Table, _size_among_costs, "{line} may be the size of the rest" + _DROP_OR_KEEP),
    (Table, _title, "{line} may be a title" + _DROP_OR_KEEP),
    (
        Table,
        _several_boards,
        "an empty line may part several boards; save a file for each, or {keep}",
    ),
    (Table, _index, "the first column counts up like an index; save with no index, or {whole}"),
    (Table, _index_saved_twice, "the column {!r} is an index; save the file with no index"),
    (Table, _spaces_may_be_floor, "{}; if spaces are floor, give {floor}"),
    (Table, _stray_spaces, "spaces reach past all that is drawn; trim them, or {size}"),
    (Translator, _another_alphabet, "{}; " + GIVE_A_LEGEND),
    (
        Translator,
        _lost_mark,
        "{0[0]!r} occurs once, so it may mark the {0[1]}; "
        'give {0[1]}="{0[0]}" (--{0[1]}-mark {0[0]}), or {0[1]}="" for none',
    ),
    (
        Translator,
        _odd_floor,
        "{} would be floor, as it is not named as a wall; "
        "give floor= (--floor) in place of walls, or apply a threshold, as in array > 0.5"
        + MAY_BE_COSTS,
    ),
]
