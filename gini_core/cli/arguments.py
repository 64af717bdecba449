"""The commands' options, and their help."""

import argparse
from importlib.metadata import PackageNotFoundError, version
from typing import NoReturn

from gini_core.cli import commands
from gini_core.errors import GiniError
from gini_core.export.sql import DIALECTS
from gini_core.table.request import TYPE_CHOICES

COMMANDS = {
    "tree": (commands.tree, "grow a tree and print it as rules, code, a picture or a document"),
    "splits": (commands.splits, "rank the rival splits at a node, and show the arithmetic"),
    "predict": (commands.predict, "score a file with a saved tree, as CSV"),
}
_ABOUT = """See why a decision tree splits where it does.

With no command, opens the dashboard, on FILE if one is given. Streamlit's own
flags are passed on, as in: gini-explorer churn.xlsx --server.port 9000"""
_EXAMPLES = """examples:
  gini-explorer tree churn.csv --target churned --max-depth 3
  gini-explorer splits churn.csv --target churned --node LR
  gini-explorer tree churn.csv --target churned --format json --output tree.json
  gini-explorer predict tree.json new.csv --output scored.csv"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GiniError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        "gini-explorer",
        usage="%(prog)s [FILE] [STREAMLIT FLAGS]\n       %(prog)s COMMAND ...",
        description=_ABOUT,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    group = top.add_subparsers(title="commands", metavar="COMMAND", prog=top.prog, required=True)
    for name, (run, summary) in COMMANDS.items():
        command = group.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        command.set_defaults(run=run)
        add = command.add_argument
        if name == "predict":
            add("tree", metavar="TREE.json", help="saved by the dashboard, or by --format json")
        add("file", metavar="FILE", help="CSV or other text, Excel, Parquet or ARFF; - for stdin")
        add("-o", "--output", metavar="PATH", help="write here, and only if all went well")
        _add_reading(command, with_types=name != "predict")
        if name != "predict":
            _add_growth(command)
    _add_formats(group.choices["tree"])
    group.choices["splits"].add_argument(
        "--node", metavar="PATH", default="", help="L and R steps, such as LR (default: the root)"
    )
    return top


def _add_reading(command: argparse.ArgumentParser, with_types: bool) -> None:
    add = command.add_argument_group("reading the file").add_argument
    add("--sheet", metavar="NAME", help="a workbook's sheet (default: the one with the table)")
    add(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns (default: worked out)",
    )
    add("--encoding", metavar="NAME", help="such as cp1250 (default: worked out)")
    add("--keep-all", action="store_true", help="put back the rows that reading skipped")
    add(
        "--leave-out",
        metavar="LINE",
        type=int,
        action="append",
        default=[],
        help="drop this line of the file; may be repeated",
    )
    if not with_types:
        return
    add(
        "--type",
        metavar="COLUMN=TYPE",
        action="append",
        default=[],
        help=f"read a column as one of: {', '.join(TYPE_CHOICES)}; may be repeated",
    )
    add(
        "--order",
        metavar="COLUMN=LOW,...,HIGH",
        action="append",
        default=[],
        help="make a column an ordered category; may be repeated",
    )


def _add_growth(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("growing the tree").add_argument
    add("--target", metavar="COLUMN", help="the column to predict (default: a guess)")
    add(
        "--features",
        metavar="COLUMN",
        nargs="+",
        action="extend",
        help="separated by spaces or commas (default: all but identifiers and free text)",
    )
    add(
        "--max-depth",
        metavar="N",
        type=int,
        help="most splits from root to leaf (default: no limit)",
    )
    add("--min-leaf", metavar="N", type=int, default=1, help="fewest rows in a leaf (default: 1)")
    add(
        "--criterion",
        choices=("gini", "entropy", "variance"),
        help="(default: gini, or variance for an amount)",
    )
    add(
        "--alpha", type=float, default=0.0, help="prune splits that save no more than this per leaf"
    )
    add("--ranges", metavar="N", type=int, help="cut a number or date target into N ranges")
    add(
        "--cost",
        metavar="CLASS=COST",
        action="append",
        default=[],
        help="the cost of missing a class, where the others cost 1; may be repeated",
    )
    add("--counts", metavar="COLUMN", help="how many rows each row stands for")
    add("--no-counts", dest="counts", action="store_const", const=False, help="never guess those")
    add("--weights", metavar="COLUMN", help="each row's say")


def _add_formats(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("what to print").add_argument
    add(
        "--format",
        choices=commands.FORMATS,
        default="text",
        help="(default: text, as rules)",
    )
    add("--focus", metavar="CLASS", help="the class whose rate a report or an SVG shows")
    add("--table", metavar="NAME", default="customers", help="the SQL's table (default: customers)")
    add(
        "--dialect",
        metavar="NAME",
        choices=DIALECTS,
        default="sqlite",
        help=f"the SQL's dialect: {', '.join(DIALECTS)} (default: sqlite)",
    )


def _version() -> str:
    try:
        return version("gini-explorer")
    except PackageNotFoundError:
        return "(not installed)"
