"""The target and features to start from, the same through every interface."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from gini_core.errors import GiniError
from gini_core.model.encoding import kind_of, labels_by_name, require_column
from gini_core.table.limits import Limits
from gini_core.table.target import count_values, is_continuous
from gini_core.wording import listed, quoted

# A category with more levels than this, filled more thinly than this, wins splits by chance.
MANY_LEVELS = 12
ROWS_PER_LEVEL = 30

_IDENTIFIER = "looks like an identifier"
_ROW_NUMBERS = "looks like an identifier: it numbers the rows"

# Names are matched as lower-case words: "PassengerId" is "passenger id".
_IDENTIFIER_NAME = re.compile(
    r"(.* )?(id|uuid|guid|identifier|ssn)( \d+)?|id .*|[cprstu]id|s[lr]?no|"
    r"index|idx|key|row|rownames?|unnamed \d+|"
    r"(row|user|customer|client|patient|order|record|case|emp|employee|student|member)id|"
    r"(.* )?(account|case|code|customer|employee|id|invoice|loan|member|order|patient|phone|"
    r"policy|record|roll|row|s|sample|serial|sl|sr|student|ticket) (no|nr|num|number)|no|nr"
)
# Textbook tables number their rows under such names.
_COUNTER_NAME = re.compile(r"day|example|instance|obs(ervation)?|sample|case|record|item|person")
_MEASURE_NAME = re.compile(
    r"[a-z]( ?\d+)?|(.* )?(age|year|month|week|day|hour|minute|second|time|step|rank|score|size|"
    r"count|value|amount|price|income|dose|depth|length|height|weight|distance|feature)s?( .*)?"
)
_TARGET_NAMES = (  # the surest first
    re.compile(r"target|label|class|classes|outcome|y"),
    re.compile(
        r"(is |has )?(diagnosis|species|survived|churn(ed)?|exited|attrition|default(ed)?|fraud|"
        r"spam|approved|converted|purchased|passed|play|result|decision)|(target|class) .*|"
        r".* (target|label|outcome)"
    ),
)


def guess_target(frame: pd.DataFrame) -> str:
    """The column most likely to be the one to predict: by its name, then by its place."""
    labels = labels_by_name(frame)
    if not labels:
        raise GiniError("The table has no columns.")
    names = list(labels)
    named = [n for hint in _TARGET_NAMES for n in names[::-1] if hint.fullmatch(_words(n))]
    # In a table of x, y and a label, y is a coordinate.
    named = [n for n in named if _words(n) != "y" or "x" not in map(_words, names)]
    last = names[-1:] if frame[labels[names[-1]]].count() > 0.95 * len(frame) else []
    for name in [*named, *last]:
        if _count_classes(frame[labels[name]]):
            return name

    def promise(name: str) -> tuple[bool, ...]:
        series = frame[labels[name]]
        if not (classes := _count_classes(series)):
            return (False,)
        is_text = kind_of(series) != "number"
        return True, series.count() > 0.9 * len(series), is_text, classes == 2, name == names[0]

    return max(reversed(names), key=promise)


def left_out(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """The columns that are no default feature, each with its reason."""
    labels = labels_by_name(frame)
    require_column(str(target), list(labels))
    reasons = {}
    for (name, label), dtype in zip(labels.items(), frame.dtypes.tolist(), strict=True):
        # Most columns are settled by their type and name, without a look at the rows.
        if name == str(target) or dtype.kind in "bM":
            continue
        named = _is_identifier_name(name)
        if (named or dtype.kind != "f") and (reason := _reason(name, frame[label], named)):
            reasons[name] = reason
    first, *others = labels
    if first != str(target) and _numbers_the_rows(first, frame[labels[first]], others):
        reasons = {first: _ROW_NUMBERS, **reasons}
    if len(reasons) == len(labels) - 1:  # with nothing else to split on, a count is the feature
        return {name: reason for name, reason in reasons.items() if reason != _ROW_NUMBERS}
    return reasons


def default_features(frame: pd.DataFrame, target: str) -> list[str]:
    """Every column but the target and those `left_out`, in the table's order."""
    unwanted = {str(target), *left_out(frame, target)}
    return [name for name in labels_by_name(frame) if name not in unwanted]


def chosen_features(
    frame: pd.DataFrame, target: str, features: Iterable[str] | None
) -> Iterable[str]:
    """The features asked for, or else the default ones. If there are none of those, why not."""
    if features is not None:
        return features
    if not (names := default_features(frame, target)) and (reasons := left_out(frame, target)):
        why = listed([f"{quoted(name)} {reason}" for name, reason in reasons.items()])
        raise GiniError(
            f"No column makes a default feature: {why}. Name the features, or change a type."
        )
    return names


def _numbers_the_rows(name: str, series: "pd.Series[Any]", others: list[str]) -> bool:
    """Whether a first column is an index saved by pandas or R, or runs 1, 2, 3 or D1, D2, D3."""
    if len(series) < 3:
        return False
    if name == "column 1" and "column 2" not in others:
        return series.dtype.kind in "iu" and series.is_unique
    if not _COUNTER_NAME.fullmatch(_words(name)) or len(series) > 1000:
        return False
    numbers = series.astype("str").str.replace(r"^\D*", "", regex=True).fillna("")
    return set(numbers) == {str(number + 1) for number in range(len(series))}


def _reason(name: str, series: "pd.Series[Any]", named: bool) -> str | None:
    kind = kind_of(series)
    if kind == "category":
        return _category_reason(name, series, named)
    if kind != "number":
        return None
    if named:
        values = series.dropna().to_numpy(np.float64)
        distinct = series.nunique()
        varied = distinct == len(values) > 2 or distinct > max(MANY_LEVELS, len(values) / 30)
        return _IDENTIFIER if varied and (values == np.floor(values)).all() else None
    if len(series) < 30 or series.dtype.kind not in "iu" or _MEASURE_NAME.fullmatch(_words(name)):
        return None
    # A repeat or a wide gap among any few rows already rules out a run.
    few = series.array[:200].dropna().tolist()
    if not few or len(set(few)) < len(few) or max(few) - min(few) >= len(series):
        return None
    is_run = int(series.max()) - int(series.min()) + 1 == len(series) and series.is_unique
    return _ROW_NUMBERS if is_run else None


def _category_reason(name: str, series: "pd.Series[Any]", named: bool) -> str | None:
    if isinstance(series.dtype, pd.CategoricalDtype):
        if len(series.dtype.categories) < 3:
            return None
        sizes = np.bincount(np.add(series.cat.codes.to_numpy(), 1, dtype=np.intp))[1:]
        levels, rows = int(np.count_nonzero(sizes)), int(sizes.sum())
    else:
        levels, rows = count_values(series), int(series.count())
    fewest = 3 if named or _words(name).endswith("name") else 8
    all_differ = levels == rows >= fewest and rows > len(series) / 2
    if not all_differ and (levels <= MANY_LEVELS or rows >= levels * ROWS_PER_LEVEL):
        return None
    if levels > rows / 2 and series.dropna().astype("str").str.count(" ").mean() >= 4:
        return "looks like free text"
    if levels > 0.9 * rows:
        return _IDENTIFIER
    return f"has {levels:,} levels in {rows:,} rows, so it would win splits by chance"


def _count_classes(series: "pd.Series[Any]") -> int:
    """How many classes a column would give, or 0 if it makes a poor target."""
    if kind_of(series) == "date" or is_continuous(series):
        return 0
    classes = count_values(series)
    most = max(3, series.count() / (2 if classes <= MANY_LEVELS else 4))
    return classes if 2 <= classes <= min(Limits.classes, most) else 0


def _is_identifier_name(name: str) -> bool:
    words = _words(name)
    return bool(_IDENTIFIER_NAME.fullmatch(words)) if words else name.strip() in ("", "#")


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
