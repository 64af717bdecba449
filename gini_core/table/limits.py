"""How large a table may be, and the refusals past that."""

import os
from dataclasses import dataclass, fields, replace
from pathlib import Path

from gini_core.errors import GiniError

MB = 2**20

# The typed table at 8 bytes a cell, and twice as much again to grow a tree on it.
_BYTES_PER_CELL = 24
_TOO_SMALL_TO_CHECK = 8 * MB

_CGROUP = Path("/sys/fs/cgroup")
_CGROUP_FILES = (  # limit, usage, statistics: version 2, then version 1
    ("memory.max", "memory.current", "memory.stat"),
    ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes", "memory/memory.stat"),
)


@dataclass(frozen=True)
class Limits:
    """A variable such as GINI_MAX_CELLS lowers the field of that name, and never raises it."""

    upload_bytes: int = 4096 * MB
    unpacked_bytes: int = 4096 * MB
    cells: int = 500_000_000
    columns: int = 20_000
    classes: int = 100

    @classmethod
    def default(cls) -> "Limits":
        """For Python and the command line."""
        return cls()._lowered()

    @classmethod
    def for_dashboard(cls) -> "Limits":
        return cls(250 * MB, 500 * MB, cells=50_000_000, columns=2_000)._lowered()

    def check_upload(self, size: int) -> None:
        if size > self.upload_bytes:
            raise GiniError(
                f"The file is at least {size_text(size)}, and the limit is "
                f"{size_text(self.upload_bytes)}. Save it as Parquet, or keep fewer rows or "
                "columns."
            )

    def check_unpacked(self, size: int, held: int = 0) -> None:
        """Refuse content of this size, of which `held` bytes are in memory already."""
        if size > self.unpacked_bytes:
            raise GiniError(
                f"The file unpacks to at least {size_text(size)}, and the limit is "
                f"{size_text(self.unpacked_bytes)}. Keep fewer rows or columns."
            )
        check_memory(size - held // 2)

    def check_shape(self, rows: int, columns: int, text_bytes: int = 0) -> None:
        """Refuse too large a table, whose text also takes `text_bytes` while it is read."""
        if columns > self.columns:
            raise GiniError(
                f"The table has {columns:,} columns, and the limit is {self.columns:,}. "
                "Keep only the columns that you need."
            )
        cells = rows * columns
        if cells > self.cells:
            raise GiniError(
                f"The table has at least {cells:,} cells ({rows:,} rows of {columns:,} columns), "
                f"and the limit is {self.cells:,}. Keep fewer rows or columns."
            )
        check_memory(max(cells * _BYTES_PER_CELL, cells * _BYTES_PER_CELL // 2 + text_bytes))

    def _lowered(self) -> "Limits":
        lowered = {}
        for field in fields(self):
            variable = f"GINI_MAX_{field.name.upper()}"
            if text := os.environ.get(variable, "").strip():
                if not text.isdecimal() or int(text) < 1:
                    raise GiniError(f'{variable} is "{text}". Set it to a whole number above 0.')
                lowered[field.name] = min(int(text), getattr(self, field.name))
        return replace(self, **lowered)


def check_memory(needed: int) -> None:
    if needed > _TOO_SMALL_TO_CHECK and needed > (free := available_memory()):
        raise GiniError(
            f"This table needs about {size_text(needed)} of memory, and {size_text(free)} is free. "
            "Keep fewer rows or columns, or use a machine with more memory."
        )


def available_memory(cgroup: Path = _CGROUP) -> int:
    """Free bytes on this machine or, if fewer, under its container's limit."""
    import psutil

    free = int(psutil.virtual_memory().available)
    for names in _CGROUP_FILES:
        try:
            limit, usage, statistics = ((cgroup / name).read_text() for name in names)
            # Cached files count as usage, but the kernel gives them up on demand.
            counts = dict(line.split() for line in statistics.splitlines())
            cached = int(counts.get("total_inactive_file", counts.get("inactive_file", 0)))
            free = min(free, int(limit) - int(usage) + cached)
        except (OSError, ValueError):  # no such container, or its limit is "max"
            continue
    return max(free, 0)


def size_text(size: int) -> str:
    return f"{size / MB:,.1f} MB".replace(".0 ", " ") if size >= MB else f"{size:,} bytes"
