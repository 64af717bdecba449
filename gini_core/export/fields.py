"""Checked access to JSON from a file that anyone may have edited."""

import json
import math
from collections.abc import Collection
from typing import Any, NoReturn

from gini_core.errors import GiniError

NULL = type(None)
LEVEL = (str, bool, int, float)

_NAMES: dict[type, str] = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "an object",
    NULL: "null",
}
_REQUIRED: Any = object()


class Fields:
    """One JSON object, and where it stands in the file, such as `nodes[3].split`."""

    def __init__(self, values: dict[str, Any], place: str = "") -> None:
        self.values, self._place = values, place

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise GiniError(
            f"The saved tree is damaged: {self._place}{key[:60]} {problem}. "
            "Save the tree again, or restore the file."
        )

    def get(self, key: str, *kinds: type, default: Any = _REQUIRED) -> Any:
        if key in self.values:
            return self._checked(key, self.values[key], kinds)
        if default is _REQUIRED:
            self.refuse(key, "is missing")
        return default

    def choice(self, key: str, choices: Collection[str | None], default: Any = _REQUIRED) -> Any:
        value = self.get(key, str, NULL, default=default)
        if value not in choices:
            self.refuse(key, f"must be {' or '.join(map(json.dumps, choices))}")
        return value

    def items(self, key: str, *kinds: type) -> tuple[Any, ...]:
        return tuple(self._checked(f"{key}[]", item, kinds) for item in self.get(key, list))

    def mapping(self, key: str, *kinds: type) -> dict[str, Any]:
        """An object whose keys are free. It may be absent."""
        entries = self.get(key, dict, default={}).items()
        return {self._checked(key, k, [str]): self._checked(key, v, kinds) for k, v in entries}

    def record(self, key: str) -> "Fields":
        return Fields(self.get(key, dict), f"{self._place}{key}.")

    def records(self, key: str) -> list["Fields"]:
        items = enumerate(self.items(key, dict))
        return [Fields(item, f"{self._place}{key}[{at}].") for at, item in items]

    def _checked(self, key: str, value: Any, kinds: Collection[type]) -> Any:
        if type(value) not in kinds:
            self.refuse(key, f"must hold {' or '.join(_NAMES[kind] for kind in kinds)}")
        if type(value) is float and not math.isfinite(value):
            self.refuse(key, "holds a number that is not finite")
        if type(value) is str and not value.isascii():
            try:
                value.encode()
            except UnicodeEncodeError:
                self.refuse(key, "holds text that is not valid Unicode")
        return value
