"""A small cache that visitors can share."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """The values used last, up to a total weight. Visitors' threads may share one."""

    def __init__(self, most: int, weigh: Callable[[Value], int] = lambda value: 1) -> None:
        self._most, self._weigh = most, weigh
        self._values: dict[Hashable, Value] = {}
        self._making: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def items(self) -> list[tuple[Any, Value]]:
        """Newest first."""
        with self._lock:
            return list(reversed(self._values.items()))

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """A class that opens one link together waits for one `make`, not thirty."""
        with self._lock:
            making = self._making.setdefault(key, threading.RLock())
        with making:
            value = self._values.get(key)
            return self._keep(key, make() if value is None else value)

    def _keep(self, key: Hashable, value: Value) -> Value:
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = value
            while (
                len(self._values) > 1 and sum(map(self._weigh, self._values.values())) > self._most
            ):
                del self._values[next(iter(self._values))]
        return value
