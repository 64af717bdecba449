"""Random numbers that are the same on every machine, whatever its Python or NumPy."""

from hashlib import sha256


class Dice:
    def __init__(self, seed: int, number: int) -> None:
        self._state = f"{seed}:{number}".encode()

    def roll(self, least: int, most: int) -> int:
        self._state = sha256(self._state).digest()
        return least + int.from_bytes(self._state, "big") % (most - least + 1)

    def share_out(self, total: int, parts: int) -> tuple[int, ...]:
        """Counts, 0 or more, that add up to `total`."""
        ends = sorted(self.roll(0, total) for _ in range(parts - 1))
        return tuple(high - low for low, high in zip([0, *ends], [*ends, total], strict=True))
