"""Reading a cell with only the standard library. `to_python` copies the functions that it needs."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any


def is_blank(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA
        return True


def tidy(text: str) -> str:
    visible = re.sub("[\u200b\ufeff\0]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def narrow(text: str) -> str:
    """Full-width letters and typographic signs as their plain forms."""
    text = re.sub("[\uff01-\uff5e]", lambda wide: chr(ord(wide[0]) - 0xFEE0), text)
    return text.translate(str.maketrans("−–’", "--'"))


def level_key(text: str, keep_case: bool) -> str:
    """What the spellings of one level share."""
    if keep_case:
        return tidy(text)
    capitals = (each.upper() if len(each.upper()) == 1 else each for each in narrow(tidy(text)))
    return re.sub(r"(?<=[^.])\.$", "", "".join(each.lower()[0] for each in capitals))


def read_level(
    value: Any,
    keys: Mapping[str, Any],
    exact: Mapping[str, Any] | None = None,
    typed: Mapping[str, Any] | None = None,
    keep_case: bool = False,
    is_closed: bool = False,
) -> Any:
    if is_blank(value):
        return None
    text = str(value)
    key = tidy(text).lower() if is_closed else level_key(text, keep_case)
    if exact and text in exact:
        return exact[text]
    if typed and not isinstance(value, str) and text.lower() in typed:
        return typed[text.lower()]
    if is_closed and key not in keys:
        raise ValueError(f"Cannot read {value!r} as true or false.")
    return keys.get(key, ...)  # the dots stand for a level that the tree never saw


def read_number(
    value: Any,
    blanks: Collection[str],
    decimal: str = ".",
    units: Sequence[str] = (),
    spelled: Mapping[str, float | None] | None = None,
) -> float | None:
    if not isinstance(value, str):
        return None if is_blank(value) else float(value)
    text = tidy(value)
    if spelled and text in spelled:
        return spelled[text]
    if text.lower() in blanks:
        return None
    if re.fullmatch(r"(?i)[-+]?inf(inity)?", text):
        return float(text)
    unit, group = "|".join(map(re.escape, units)), "[. ']" if decimal == "," else "[, ']"
    found = re.fullmatch(
        rf"([-+(]?) ?({unit})? ?([-+(]?)"
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}})"
        rf"(?:[{decimal}](?:([0-9]+|(?<=[.]))|--?))?"
        rf"([eE][-+]?[0-9]+|[kKM]\b)?([-)]?) ?({unit})?(\)?)",
        narrow(text),
    )
    if found and not ("%" in units and re.fullmatch(r"-?0?[.,]0*[1-9][0-9]*", text)):
        before, prefix, sign, whole, part, power, after, suffix, end = found.groups("")
        signs = before + sign + after + end
        if signs in ("", "+", "-", "()") and (whole or part) and not (prefix and suffix):
            power = {"k": "e3", "K": "e3", "M": "e6"}.get(power, power)
            number = float(f"{re.sub(group, '', whole)}.{part}{power}")
            return -number if signs in ("-", "()") else number
    raise ValueError(f"Cannot read {value!r} as a number.")


def written_date(
    text: str, months: Mapping[int, str], day_first: bool | None, last_year: int
) -> datetime:
    """Such as 31/03/24, 31 Mar 2024, or March 31st, 2024 2:05 pm."""
    whole = re.sub(r"^([12]\d{3})-(\d\d)$", r"\1-\2-01", text.lower().replace(" de ", " "))
    found = re.fullmatch(
        r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
        r"(\d{4}|\d\d?|[^\W\d]+)(?:st|nd|rd|th|er)?(?:[-/ ]|[.,] ?)"
        r"(\d\d?|[^\W\d]+)(?:st|nd|rd|th)?(?:\.?[-/]|\.?,? |[.,])"
        r"(\d{4}|\d\d?)(?:(?:t|,? )(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)?"
        r" ?(?:z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?)?",
        re.sub(r"^([^\W\d]+)[- ](\d{4})$", r"1 \1 \2", whole),
    )
    if not found:
        raise ValueError(f"Cannot read {text!r} as a date.")
    day, month, year, hour, minute, second, half, east, zone, zone_minute = found.groups("")
    if day.isdigit() and len(day) == 4:
        day, year = year, day
    elif len(year) == 1:
        raise ValueError(f"{text!r} has no year.")
    elif day.isdigit() and month.isdigit() and day_first is None and day != month:
        raise ValueError(f"Cannot tell whether {text!r} has the day or the month first.")
    elif not day.isdigit() or (month.isdigit() and not day_first):
        day, month = month, day
    number = next((at for at, names in months.items() if month in names.split()), month)
    full_year = int(year) if len(year) == 4 else last_year - (last_year - int(year)) % 100
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour or 0)
    offset = timedelta(hours=int(zone or 0), minutes=int(zone_minute or 0))
    date = datetime(full_year, int(number), int(day), hours, int(minute or 0))
    date += timedelta(seconds=float(second.replace(",", ".") or 0))
    return date - offset if east == "+" else date + offset


def parsed_date(
    text: str,
    months: Mapping[int, str],
    day_first: bool | None,
    last_year: int,
    declared: str | None,
) -> datetime:
    if declared:
        date = datetime.strptime(text, declared)
    elif re.fullmatch(r"\d{8}", text):
        date = datetime.strptime(text, "%Y%m%d")
    elif re.fullmatch(r"\d{5}(\.\d+)?", text):  # a spreadsheet's day number
        date = datetime(1899, 12, 30) + timedelta(milliseconds=round(float(text) * 86_400_000))
    elif re.fullmatch(r"\d{9,10}|\d{12,13}", text):  # Unix time, in seconds or milliseconds
        scale = 1000 if len(text) <= 10 else 1
        date = datetime(1970, 1, 1) + timedelta(milliseconds=int(text) * scale)
    elif re.fullmatch(r"\d{4}-\d\d-\d\d([T ][\d:.]+(Z|[-+][\d:]+)?)?", text):
        date = datetime.fromisoformat(text)
    else:
        date = written_date(narrow(text), months, day_first, last_year)
    return date.replace(tzinfo=None) - (date.utcoffset() or timedelta())


def read_date(
    value: Any,
    blanks: Collection[str],
    months: Mapping[int, str],
    day_first: bool | None = None,
    last_year: int = 2068,
    declared: str | None = None,
    blanked: Collection[str] = (),
) -> datetime | None:
    text = "" if is_blank(value) else tidy(str(value))
    if text.lower() in blanks:
        return None
    pattern = declared if isinstance(value, str) else None
    try:
        return parsed_date(text, months, day_first, last_year, pattern)
    except ValueError:
        if text in blanked:
            return None
        raise
