"""How the uncleaned source file spells what a tree asks about."""

from collections import defaultdict

from gini_core.model.column import Column, Level
from gini_core.model.encoding import level_codes
from gini_core.model.tree import Tree
from gini_core.table.names import name_key
from gini_core.table.safe_text import printable
from gini_core.wording import counted


def source_header(column: Column) -> str:
    """The file's own header, unless that was blank or a repeat and so names no one column."""
    header = column.reading.header
    return header if header and name_key(header) == name_key(column.name) else column.name


def spellings_by_code(column: Column) -> dict[int, list[Level]]:
    """Every value that stands for each level, the level itself first, and for a blank."""
    texts = [*map(str, column.levels), *column.reading.spellings]
    values = list(dict.fromkeys([*column.levels, *texts]))
    spellings: dict[int, list[Level]] = defaultdict(list)
    for value, code in zip(values, level_codes(column, values).tolist(), strict=False):
        spellings[code].append(value)
    return spellings


def blank_marks(column: Column) -> list[str]:
    """The text, such as `?`, that stands for a blank among numbers or dates."""
    return sorted({"", *(raw for raw, level in column.reading.spellings.items() if level is None)})


def header_comment(tree: Tree, mark: str, *more: str) -> list[str]:
    """Comment lines that say what generated code predicts and what it needs."""
    leaves = "1 leaf" if len(tree.leaves) == 1 else f"{len(tree.leaves):,} leaves"
    rows = counted(sum(tree.nodes[""].counts), "row")
    lines = [f'Predicts "{tree.target.name}" with a tree of {leaves}, grown on {rows}.']
    for kind, need in (("number", "numbers"), ("date", "dates or ISO 8601 text")):
        names = [f'"{source_header(each)}"' for each in tree.used_columns if each.kind == kind]
        if names:
            lines.append(f"Must arrive as {need}: {', '.join(names)}.")
    if any(not column.is_float for column in tree.used_columns):
        lines.append("Levels match as spelled here; any other goes the way that more rows went.")
    return [f"{mark} {printable(line)}" for line in (*lines, *more)]
