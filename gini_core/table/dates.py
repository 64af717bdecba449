"""Dates as people write them: 2024-03-31, 31/03/24, 31 Mar 2024, March 31st, 2024 2:05 pm."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gini_core.model.arrays import Values
from gini_core.table.text import among, matches, parts_of, to_floats

# In English, German, French, Spanish, Portuguese, Italian and Dutch.
_NAMES = (
    "january jan januar jänner janvier janv enero ene janeiro gennaio gen januari",
    "february feb februar février févr fév febrero fevereiro fev febbraio februari",
    "march mar märz mär mrz mars marzo março maart mrt",
    "april apr avril avr abril abr aprile",
    "may mai mayo maio maggio mag mei",
    "june jun juni juin junio junho giugno giu",
    "july jul juli juillet juil julio julho luglio lug",
    "august aug août agosto ago augustus",
    "september sep sept septembre septiembre setembro set settembre",
    "october oct oktober okt octobre octubre outubro out ottobre ott",
    "november nov novembre noviembre novembro",
    "december dec dezember dez décembre déc diciembre dic dezembro dicembre",
)
_MONTHS = {name: number for number, names in enumerate(_NAMES, 1) for name in names.split()}
_MONTH = "|".join(_MONTHS)
_SHAPE = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
    rf"(?P<a>\d{{4}}|\d\d?|{_MONTH})(?:st|nd|rd|th|er)?(?P<gap>[-/ ]|[.,] ?)"
    rf"(?P<b>\d\d?|{_MONTH})(?:st|nd|rd|th)?\.?(?:[-/]|,? ?)(?P<c>\b\d{{4}}|\b\d\d?)"
    r"(?:(?:t|,? )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<part>\d+))?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?P<zone>[-+]\d\d?):?(?P<zone_minute>\d\d)?)?)?$"
)
_DAY = 86_400_000_000  # microseconds
_NO_DATE = np.datetime64("NaT", "us")


class Calendar:
    """Tidy text taken apart as dates, before the order of day and month is known."""

    def __init__(self, text: Any) -> None:
        text = pc.replace_substring(pc.utf8_lower(text), " de ", " ")  # 5 de mayo de 2024
        # A month alone stands for its first day.
        text = pc.replace_substring_regex(text, r"^([12]\d{3})-(\d\d)$", r"\1-\2-01")
        text = pc.replace_substring_regex(text, rf"^({_MONTH})[- ](\d{{4}})$", r"1 \1 \2")
        self._parts = parts = parts_of(text, _SHAPE)
        self._a, self._b, self._c = (_number(parts[name]) for name in "abc")
        self._year_first = matches(parts["a"], r"\d{4}")
        self._month_named_first = matches(parts["a"], "[a-z]")
        named = self._month_named_first | matches(parts["b"], "[a-z]")
        full_year = self._year_first | matches(parts["c"], r"\d{4}")
        # 1.2.10 is a version, and 1-2-3 and "10 11 12" are no dates either.
        short = matches(text, r"^(\d\d?/\d\d?/|\d\d[-.]\d\d[-.])\d\d\b")
        self.shaped = ~np.isnan(self._a) & (full_year | short | named)
        self.short_year = self.shaped & ~full_year
        self.zoned = matches(parts["zone"], ".")
        # Only these depend on the order of day and month.
        self.open = self.shaped & ~self._year_first & ~named
        self.ambiguous = self.open & (self._a != self._b) & (self._a <= 12) & (self._b <= 12)
        self.day_first = self.open & (self._a > 12) & (self._a <= 31) & (self._b <= 12)
        self.month_first = self.open & (self._b > 12) & (self._b <= 31) & (self._a <= 12)

    def proven_order(self) -> bool | None:
        """Whether the day comes first, if these cells show it one way only."""
        if self.day_first.any() != self.month_first.any():
            return bool(self.day_first.any())
        return None

    def is_dotted(self) -> bool:
        """Whether they are written 01.02.2024, which by custom puts the day first."""
        return bool(matches(self._parts["gap"], r"\.")[self.open].all())

    def values(self, day_first: bool) -> Values:
        """NaT where a cell is no date. Times with an offset are given in UTC."""
        month_leads = self._month_named_first | (self.open & (not day_first))
        year = np.where(self._year_first, self._a, self._c)
        year = np.where(self.short_year, year + np.where(year < 69, 2000, 1900), year)
        month = np.where(month_leads, self._a, self._b)
        day = np.where(self._year_first, self._c, np.where(month_leads, self._b, self._a))
        time = self._microseconds()
        valid = self.shaped & (year >= 1) & (month >= 1) & (month <= 12) & ~np.isnan(time)
        months = np.where(valid, (year - 1970) * 12 + month - 1, 0).astype(np.int64).view("M8[M]")
        days = months.astype("M8[D]") + _span(np.where(valid, day - 1, 0), "D")
        valid &= days.astype("M8[M]") == months  # 31 February would roll over
        return np.where(valid, days + _span(np.where(valid, time, 0), "us"), _NO_DATE)

    def _microseconds(self) -> Values:
        parts = self._parts
        hour, minute, second, zone, zone_minute = (
            np.nan_to_num(to_floats(parts[name], matches(parts[name], ".")))
            for name in ("hour", "minute", "second", "zone", "zone_minute")
        )
        valid = (hour <= 24) & (minute < 60) & (second <= 60)
        hour = np.where(among(parts["half"], [""]), hour, hour % 12)
        hour += 12 * among(parts["half"], ["pm"])
        minute -= zone * 60 + np.copysign(zone_minute, zone)
        micro = pc.utf8_slice_codeunits(pc.utf8_rpad(parts["part"], 6, "0"), 0, 6)
        total = ((hour * 60 + minute) * 60 + second) * 1e6 + to_floats(micro, valid)
        return np.asarray(total)


def dates_from_numbers(text: Any) -> Values:
    """For a column known to hold dates: 20240331, spreadsheet day numbers and Unix times."""
    dashed = pc.replace_substring_regex(text, r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3")
    dates = Calendar(dashed).values(day_first=True)
    for shape, scale, origin in (
        (r"^\d{5}(\.\d+)?$", _DAY, "1899-12-30"),
        (r"^\d{9,10}$", 1e6, "1970"),
        (r"^\d{12,13}$", 1e3, "1970"),
    ):
        chosen = matches(text, shape)
        since = np.round(to_floats(text, chosen)[chosen] * scale, -3)
        dates[chosen] = np.datetime64(origin, "us") + _span(since, "us")
    return dates


def _number(part: Any) -> Values:
    """Digits, or a month's name, as a number."""
    values = to_floats(part, matches(part, r"\d"))
    month = pc.index_in(part, pa.array(list(_MONTHS))).fill_null(-1).to_numpy()
    return np.where(month < 0, values, np.array(list(_MONTHS.values()))[month])


def _span(counts: Values, unit: str) -> Values:
    return counts.astype(np.int64).view(f"m8[{unit}]")
