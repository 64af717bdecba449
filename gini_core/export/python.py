"""A tree as the source of a Python function that needs only the standard library."""

import keyword
import math
import re
import unicodedata

from gini_core.analysis.rules import named_codes, strays_go_left
from gini_core.export.outline import outline
from gini_core.export.spellings import blank_marks, header_comment, source_header, spellings_by_code
from gini_core.model.column import Column, Level
from gini_core.model.condition import Condition, Grouping, Threshold
from gini_core.model.threshold import format_value
from gini_core.model.tree import Tree
from gini_core.table.safe_text import free_names
from gini_core.wording import counted

# Copied into the generated module, each only if it is called.
_HELPERS = {
    "number": """
def _number(value, blanks=("",)):
    return None if _is_blank(value) or str(value) in blanks else float(value)
""",
    "date": """
def _date(value, blanks=("",)):
    if _is_blank(value) or str(value) in blanks:
        return None
    date = datetime.fromisoformat(str(value).strip())
    return date.astimezone(timezone.utc).replace(tzinfo=None) if date.tzinfo else date
""",
    "level": """
def _level(value, spellings):
    if _is_blank(value):
        return None
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if not isinstance(value, str):
        text = text.removesuffix(" 00:00:00")  # a date that serves as a level
    return spellings.get(value, spellings.get(text, text))
""",
}
_IS_BLANK = """
def _is_blank(value):
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA
        return True
"""
_RESERVED = [*keyword.kwlist, "row", "datetime", "float", "spellings"]


def to_python(tree: Tree) -> str:
    """The source of `predict(row)`, where `row` maps names to values, None or NaN for a blank."""
    columns = tree.used_columns
    names = free_names([_identifier(column.name) for column in columns], _RESERVED)
    variables = {column.name: name for column, name in zip(columns, names, strict=True)}
    kinds = {_helper_for(column) for column in columns}
    # Python obeys "coding:" in the first two lines, so no user's text may stand there.
    lines = ['"""A decision tree from Gini Explorer."""', "", *header_comment(tree, "#")]
    if "date" in kinds:
        lines += ["", "from datetime import datetime, timezone"]
    if spelled := [(column.name, known) for column in columns if (known := _spellings(column))]:
        entries = [f"    {_literal(name)}: {{{', '.join(known)}}}," for name, known in spelled]
        lines += ["", "# Other ways to write a level, or a blank.", "SPELLINGS = {", *entries, "}"]
    lines += ["", "", "def predict(row):"]
    lines.append('    """The class of a row, given as a mapping with None or NaN for a blank."""')
    lines += [f"    {variables[column.name]} = {_reading(column)}" for column in columns]
    lines += [""] * bool(columns)
    for clause in outline(tree):
        indent = "    " * (clause.depth + 1)
        if condition := clause.condition:
            variable = variables[condition.column.name]
            lines.append(f"{indent}if {_test(variable, condition, clause.left)}:")
            indent += "    "
        if leaf := tree.leaves.get(clause.path):
            share = f"{max(leaf.counts):,} of {counted(sum(leaf.counts), 'row')}"
            lines.append(f"{indent}return {_literal(tree.prediction(clause.path))}  # {share}")
    helpers = [source for kind, source in _HELPERS.items() if kind in kinds]
    return "\n".join(["\n".join(lines) + "\n", *helpers, *[_IS_BLANK] * bool(helpers)])


def _helper_for(column: Column) -> str:
    return column.kind if column.is_float else "level"


def _reading(column: Column) -> str:
    """The expression that takes a column's value from the row."""
    name, header = _literal(column.name), _literal(source_header(column))
    arguments = [
        f"row[{name}]" if header == name else f"row[{name} if {name} in row else {header}]"
    ]
    if not column.is_float:
        arguments.append(f"SPELLINGS[{name}]" if _spellings(column) else "{}")
    elif len(marks := blank_marks(column)) > 1:
        arguments.append(f"blanks={{{', '.join(map(_literal, marks))}}}")
    return f"_{_helper_for(column)}({', '.join(arguments)})"


def _spellings(column: Column) -> list[str]:
    """Dictionary entries for the values that are not simply their level's own text."""
    if column.is_float:
        return []
    meanings = [*column.levels, None]
    return [
        f"{_literal(value)}: {_literal(meanings[code])}"
        for code, values in sorted(spellings_by_code(column).items())
        for value in values
        if code < len(meanings) and not (isinstance(value, str) and value == meanings[code])
    ]


def _test(variable: str, condition: Condition, left: bool) -> str:
    takes_strays = strays_go_left(condition) == left
    if isinstance(condition, Grouping):
        meanings = [*condition.column.levels, None]
        named = [_literal(meanings[code]) for code in named_codes(condition)]
        if len(named) > 1:
            return f"{variable} {'not in' if takes_strays else 'in'} {{{', '.join(named)}}}"
        signs = ("is", "is not") if named[0] in ("None", "True", "False") else ("==", "!=")
        return f"{variable} {signs[takes_strays]} {named[0]}"
    blank = f"{variable} is None" if takes_strays else f"{variable} is not None"
    if not isinstance(condition, Threshold):
        return blank
    bound = f"{variable} {'<=' if left else '>'} {_threshold(condition)}"
    return f"{blank} {'or' if takes_strays else 'and'} {bound}"


def _threshold(condition: Threshold) -> str:
    text = format_value(condition.value, condition.column.kind)
    if condition.column.kind == "date":
        parts = [str(int(part)) for part in re.findall(r"\d+", text)]
        return f"datetime({', '.join(parts)})"
    return text if math.isfinite(condition.value) else f'float("{text}")'


def _literal(value: Level | None) -> str:
    text = repr(value)
    return f'"{text[1:-1]}"' if text.startswith("'") and '"' not in text else text


def _identifier(name: str) -> str:
    """A variable that recalls the column. Python itself normalises names to NFKC."""
    plain = unicodedata.normalize("NFKC", name.lower())
    word = "_".join(re.findall(r"[^\W_]+", plain))[:40]
    return next((each for each in (word, f"column_{word}") if each.isidentifier()), "column")
